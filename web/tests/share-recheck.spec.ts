import { LOOKS } from "./support/app.ts";
import { expect, test } from "./support/index.ts";
import { openShare } from "./support/share.ts";

const permissions = { allow: ["WebFetch(domain:*.corp.example)"], deny: ["Read(./wages/**)"] };
const CASE = JSON.stringify({
  version: 1,
  documents: [{ name: "settings.json", text: JSON.stringify({ permissions }, null, 2) }],
  context: { mode: "acceptEdits", cwd: "/home/marisol/payroll" },
  expect: [
    { tool: "WebFetch", input: { url: "https://api.corp.example/" }, verdict: "allow" },
    { tool: "Read", input: { file_path: "wages/may.csv" }, verdict: "deny" },
    { tool: "Edit", input: { file_path: ".git/config" }, verdict: "ask" },
  ],
});
const open = (page) => openShare(page, { "case.json": CASE }, "/", ["settings.json"]);

test("ticked hosts and path parts are masked, and the verdicts stay", async ({ page }) => {
  const share = await open(page);
  await expect(share.dialog.getByRole("checkbox")).toHaveCount(0);
  await share.unfold("Mask hosts and paths");
  await share.tick("api.corp.example");
  await share.tick("wages");
  await expect(share.text).toContainText("Read(./maskedpath1/**)");
  await expect(share.text).toContainText("WebFetch(domain:*.maskedhost1.example)");
  await expect(share.dialog.getByRole("status").first()).toHaveText("The masked case gives the same verdicts.");

  await page.keyboard.press("Escape");
  await share.app.button("Share").click();
  await share.makeLink();
  expect(await share.save("Case file")).not.toMatch(/corp|wages|marisol/);
});

for (const [colorScheme, width] of LOOKS) {
  test(`a changed verdict is told, and can be undone: ${colorScheme}, ${width} px`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    const share = await open(page);
    await share.unfold("Mask hosts and paths");
    await share.tick("payroll");
    await share.tick(".git");
    await expect(share.dialog.getByRole("list", { name: "Changed answers" })).toContainText(
      /Edit .* goes from ask to allow\. It rests on what stood for maskedpath2 \(path part\)/,
    );
    await share.expectTidy();
    await expect(share.app.button("Make link")).toBeDisabled();
    await share.tick("Share it with the changed answers");
    await expect(share.app.button("Make link")).toBeEnabled();
    await share.app.button("Leave it in").click();
    await expect(share.dialog).toContainText("The masked case gives the same verdicts.");
    await expect(share.headline).toHaveText("Masked 2 secrets, and left 1 in.");
  });
}
