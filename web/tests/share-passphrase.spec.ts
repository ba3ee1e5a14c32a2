import { readFileSync } from "node:fs";
import { App } from "./support/app.ts";
import { expect, pageFile, test } from "./support/index.ts";
import { openShare } from "./support/share.ts";

const PHRASE = "plum élan orbit tack";
const SLOW = { timeout: 60_000 };

/** Browsers withhold WebCrypto from plain http, loopback excepted. The test answers for this address. */
const INSECURE = "http://permlens.test/";
const serveInsecurely = (page) =>
  page.route(INSECURE, (route) => route.fulfill({ contentType: "text/html", body: readFileSync(pageFile) }));

test("a locked link asks for its passphrase, loses nothing, and keeps it nowhere", async ({
  page,
  freshPage,
  requests,
}) => {
  test.setTimeout(180_000);
  await page.setViewportSize({ width: 380, height: 800 });
  await serveInsecurely(page);
  const share = await openShare(page, { "shared.json": '{"bird": "bluebird"}' }, INSECURE);
  expect(await page.evaluate(() => typeof crypto.subtle)).toBe("undefined");
  await share.makeLink();
  await share.unfold("Lock with a passphrase");
  await share.dialog.getByLabel("Passphrase", { exact: true }).fill(PHRASE);
  await expect(share.app.button("Copy link"), "the open link is not offered meanwhile").toBeDisabled();
  await share.dialog.getByRole("button", { name: "Lock", exact: true }).click();
  await expect(share.field).toHaveValue(/#pl1e/, SLOW);
  await share.expectTidy();
  const link = await share.field.inputValue();

  const colleague = new App(await freshPage());
  await serveInsecurely(colleague.page);
  await colleague.page.goto(link);
  const prompt = colleague.page.getByRole("dialog", { name: "This link is locked" });
  const field = prompt.getByLabel("Passphrase", { exact: true });
  await prompt.getByRole("button", { name: "Cancel" }).click();
  await expect(colleague.notice).toContainText("needs its passphrase");
  expect(colleague.page.url()).toBe(link);

  await colleague.openFiles({ "mine.json": "[1]" });
  await colleague.paste(link);
  await expect(field).toBeFocused();
  await field.fill("plum");
  await field.press("Enter");
  await expect(prompt.getByRole("alert")).toContainText("This passphrase does not open the link.", SLOW);
  await colleague.expectAccessible();
  await expect(colleague.documentNames).toHaveText(["mine.json"]);

  await field.fill(PHRASE.normalize("NFD"));
  await field.press("Enter");
  await expect(colleague.editor).toContainText("bluebird", SLOW);
  await expect(prompt).toHaveCount(0);
  const stored = (tab) =>
    tab.evaluate(() => JSON.stringify([{ ...sessionStorage }, { ...localStorage }, location.href]));
  await expect.poll(() => stored(colleague.page)).toContain("bluebird");
  expect((await stored(page)) + (await stored(colleague.page))).not.toContain("orbit");
  expect(requests.splice(0)).toEqual([INSECURE, INSECURE]);
});
