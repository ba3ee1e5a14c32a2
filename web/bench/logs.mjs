// Seeded event logs of a coding agent's session, in the proportions of published ones.

const WORDS =
  `the a of to and in is for that with test build file error value request config module handler result user cache
  index schema client server update return import const function failed passed warning timeout retry naïve 注文`.split(
    /\s+/,
  );
const COMMANDS = [
  "git status --short",
  "npm test -- --run",
  "grep -rn TODO src",
  "go build ./...",
  "ls -la",
  "cat package.json",
];
const BASE62 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

function dice(seed) {
  let state = seed;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const below = (n) => Math.floor(next() * n);
  return { next, below, pick: (items) => items[below(items.length)] };
}

/** Yields the events of an endless session. One call in 500 has a mistake that the schema finds. */
function* session(seed) {
  const { next, below, pick } = dice(seed);
  const words = (count) => Array.from({ length: count }, () => pick(WORDS)).join(" ");
  const path = () => `/workspace/src/${pick(WORDS)}/${pick(WORDS)}_${below(40)}.ts`;
  const line = () =>
    pick([() => `  ${words(7)}`, () => `const ${pick(WORDS)} = "${words(3)}";`, () => `${path()}:${below(300)}`])();
  // Most results are short, and a few are a whole file.
  const output = () => Array.from({ length: 1 + Math.floor(next() ** 3 * 60) }, line).join("\n");
  const content = (text) => [{ type: "text", text }];
  let time = Date.parse("2026-10-06T09:00:00Z");
  const event = (type, fields) => {
    time += 5 + below(900);
    const id = `sevt_01${Array.from({ length: 22 }, () => pick(BASE62)).join("")}`;
    return { id, type, ...fields, processed_at: new Date(time).toISOString() };
  };

  for (let calls = 1; ; ) {
    yield event("user.message", { content: content(words(10 + below(40))) });
    yield event("session.status_running", {});
    for (let step = 3 + below(12); step > 0; step--, calls++) {
      const start = event("span.model_request_start", {});
      yield start;
      if (next() < 0.4) yield event("agent.message", { content: content(words(8 + below(50))) });
      const roll = next();
      const verdict = roll < 0.86 ? "allow" : roll < 0.96 ? "ask" : "deny";
      const reason_code = { ask: "indeterminate", deny: "high_risk" }[verdict];
      const isMcp = next() < 0.15;
      const call = isMcp
        ? {
            mcp_server_name: "tracker",
            name: pick(["search_issues", "get_issue"]),
            input: { query: words(4), limit: 20 },
          }
        : pick([
            () => ({ name: "bash", input: { command: `${pick(COMMANDS)} && echo ${words(2)}` } }),
            () => ({ name: "read", input: { file_path: path() } }),
            () => ({ name: "edit", input: { file_path: path(), old_string: line(), new_string: line() } }),
          ])();
      const use = event(isMcp ? "agent.mcp_tool_use" : "agent.tool_use", {
        ...call,
        ...(calls % 500 === 0 && { input: "not an object" }),
        evaluated_permission: verdict,
        evaluation: { type: "auto", evaluated_permission: { type: verdict, reason_code } },
      });
      yield use;
      yield event("span.model_request_end", {
        model_request_start_id: start.id,
        is_error: false,
        model_usage: {
          input_tokens: below(9000),
          output_tokens: below(900),
          cache_creation_input_tokens: 0,
          cache_read_input_tokens: below(90_000),
        },
      });
      if (verdict === "ask") {
        yield event("session.status_idle", { stop_reason: { type: "requires_action", event_ids: [use.id] } });
        yield event("user.tool_confirmation", { tool_use_id: use.id, result: "allow" });
        yield event("session.status_running", {});
      }
      yield event(isMcp ? "agent.mcp_tool_result" : "agent.tool_result", {
        [isMcp ? "mcp_tool_use_id" : "tool_use_id"]: use.id,
        content: content(verdict === "deny" ? "Permission to use this tool has been denied." : output()),
        is_error: verdict === "deny",
      });
    }
    yield event("session.status_idle", { stop_reason: { type: "end_turn" } });
  }
}

/** The lines of a log of about so many bytes. */
export function logLines(bytes, seed = 1) {
  const lines = [];
  let size = 0;
  for (const event of session(seed)) {
    if (size >= bytes) return lines;
    lines.push(JSON.stringify(event));
    size += lines.at(-1).length + 1;
  }
}

/** The same lines with 20 values edited, and one event inserted in the middle. */
export function edited(lines) {
  const copy = [...lines];
  for (let n = 1; n <= 20; n++) {
    const at = Math.floor((n * lines.length) / 21);
    copy[at] = JSON.stringify({ ...JSON.parse(copy[at]), processed_at: "2026-10-07T00:00:00.000Z" });
  }
  return copy.toSpliced(lines.length >> 1, 0, logLines(1, 2)[0]);
}

/** A transcript of so many calls. No two are alike, so that each needs a verdict of its own. */
export function transcriptOf(commands, count) {
  const line = (_, id) => {
    const input = { command: `${commands[id % commands.length]} # ${id}` };
    const content = [{ type: "tool_use", id: `t${id}`, name: "Bash", input }];
    return `${JSON.stringify({ type: "assistant", sessionId: "s", cwd: "/srv/app", message: { content } })}\n`;
  };
  return Array.from({ length: count }, line).join("");
}
