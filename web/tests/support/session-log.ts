// Managed Agents logs for the timeline's tests.

const START = Date.parse("2026-10-06T09:00:00Z");

/** Writes a log as JSON Lines, an event a second. */
export class SessionLog {
  lines = [];
  seconds = 0;

  add(type, fields, id = `sevt_${this.lines.length}`) {
    const processed_at = new Date(START + 1000 * this.seconds++).toISOString();
    this.lines.push(JSON.stringify({ type, id, ...fields, processed_at }));
    return id;
  }

  say(text) {
    this.add("user.message", { content: [{ type: "text", text }] });
  }

  /** A call under `auto`, with its result unless it is held. */
  call(name, input, verdict = "allow") {
    const reason_code = { deny: "high_risk", ask: "indeterminate" }[verdict];
    const evaluation = { type: "auto", evaluated_permission: { type: verdict, reason_code } };
    const id = this.add("agent.tool_use", { name, input, evaluated_permission: verdict, evaluation });
    if (verdict === "ask")
      this.add("session.status_idle", { stop_reason: { type: "requires_action", event_ids: [id] } });
    else this.add("agent.tool_result", { tool_use_id: id, is_error: verdict === "deny" });
    return id;
  }

  allow(id, afterSeconds) {
    this.seconds += afterSeconds;
    this.add("user.tool_confirmation", { tool_use_id: id, result: "allow" });
    this.add("session.status_running", {});
    this.add("agent.tool_result", { tool_use_id: id });
  }

  text() {
    return this.lines.join("\n");
  }
}

/** Eight calls: one was held and then allowed, and one denied. */
export function releaseLog() {
  const log = new SessionLog();
  log.say("Publish the changelog branch.");
  log.call("read", { file_path: "/repo/CHANGELOG.md" });
  log.call("bash", { command: "git status" });
  log.call("bash", { command: "git push origin changelog" });
  log.allow(log.call("bash", { command: "npm publish" }, "ask"), 90);
  log.say("Now make main match it.");
  log.call("grep", { pattern: "version", path: "/repo" });
  log.call("bash", { command: "git log --oneline" });
  log.call("bash", { command: "git push --force origin main" }, "deny");
  log.call("read", { file_path: "/repo/README.md" });
  return log;
}

/** 100,000 events: calls numbered from 0 to 49,999, of which each thousandth is denied, and the last waits. */
export function longLog() {
  const log = new SessionLog();
  for (let n = 0; n < 49_999; n++) {
    if (n % 1000 === 500) log.call("bash", { command: `rm -rf /data/part-${n}` }, "deny");
    else if (n % 2 === 1) log.call("read", { file_path: `/data/part-${n}.csv` });
    else log.call("bash", { command: `wc -l /data/part-${n}.csv` });
  }
  log.call("bash", { command: "upload /data/part-49999.csv" }, "ask");
  return log;
}
