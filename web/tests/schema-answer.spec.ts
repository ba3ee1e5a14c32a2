import { openExplain } from "./support/app.ts";
import { expect, test } from "./support/index.ts";

const AGENT = `name: Helper
model: claude-sonnet-4-5
tools:
  - type: custom
    name: open_path
    description: Opens a path.
    input_schema: {type: object, properties: {path: {type: string, pattern: "^(?!/etc)"}, depth: {type: integer}}}
`;

test("an input that cannot be checked gets the reason in place of an answer", async ({ page }) => {
  const app = await openExplain(page);
  await app.paste(AGENT);
  await app.settled();
  await page.getByRole("textbox", { name: "Try a call" }).fill('{"name": "open_path", "arguments": {"path": "/etc"}}');
  await expect(page.locator(".decision-fit")).toContainText(/unknown.*lookahead/);
});
