import { App, LOOKS } from "./support/app.ts";
import { expect, test } from "./support/index.ts";
import { openShare } from "./support/share.ts";

/** A held call in each turn. The session waits for the last. */
function session(turns) {
  const events = [];
  const add = (type, rest) => {
    const id = `sevt_${events.length}`;
    events.push({ type, id, processed_at: new Date(1775e9 + 1000 * events.length).toISOString(), ...rest });
    return id;
  };
  for (let turn = 1; turn <= turns; turn++) {
    add("user.message", { content: [{ type: "text", text: `Task ${turn}` }] });
    const input = { command: `make step-${turn}-of-all` };
    const id = add("agent.tool_use", { name: "bash", input, evaluated_permission: "ask" });
    add("session.status_idle", { stop_reason: { type: "requires_action", event_ids: [id] } });
    if (turn === turns) break;
    add("user.tool_confirmation", { tool_use_id: id, result: "allow" });
    add("agent.tool_result", { tool_use_id: id, content: [{ type: "text", text: "ok ".repeat(300) }] });
    add("session.status_idle", { stop_reason: { type: "end_turn" } });
  }
  return { "session.jsonl": events.map((event) => JSON.stringify(event)).join("\n") };
}

test("one problem in a long log makes a short link with the same story", async ({ page, freshPage }) => {
  test.slow();
  const share = await openShare(page, session(2000));
  await expect(share.dialog).toContainText("The masked case gives the same verdicts.");
  const story = await page.locator("main .headline").first().textContent();
  await share.tick("Share only the selected calls");
  await expect(share.headline).toContainText("Kept 2 of 2,000 calls.");
  await share.unfold("Select more calls");
  await share.dialog.getByRole("searchbox").fill("step-77-");
  await share.tick("step-77-of-all");
  await expect(share.headline).toContainText("Kept 4 of 2,000 calls.");
  await expect(share.text).toContainText("step-77-of-all");
  const link = await share.makeLink();
  expect(link.length).toBeLessThan(1200);

  const colleague = new App(await freshPage(link));
  await expect(colleague.page.locator("main .headline").first()).toHaveText(story);
  await expect(colleague.page.locator(".tally")).toHaveCount(0);
});

test("a log that is too big for a link starts cut down", async ({ page }) => {
  test.slow();
  const share = await openShare(page, session(6500));
  await expect(share.dialog).toContainText("too big for a link");
  await expect(share.headline).toContainText("Kept 2 of 6,500 calls.");
  expect((await share.makeLink()).length).toBeLessThan(1200);

  await share.app.button("Back").click();
  await share.dialog.getByRole("checkbox", { name: "Share only the selected calls" }).uncheck();
  await expect(share.headline).toHaveText("Left out results and prompts. Found no secret to mask.", {
    timeout: 60_000,
  });
});

for (const [colorScheme, width] of LOOKS) {
  test(`the list of calls is accessible and fits: ${colorScheme}, ${width} px`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    const share = await openShare(page, session(60));
    await share.tick("Share only the selected calls");
    await share.unfold("Select more calls");
    await expect(share.dialog.getByRole("checkbox", { name: "step-60-" })).toBeDisabled();
    await expect(share.headline).toContainText("Kept 2 of 60 calls.");
    await share.expectTidy();
  });
}
