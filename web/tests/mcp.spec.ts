import { openExplain } from "./support/app.ts";
import { expect, sharedFile, test } from "./support/index.ts";

const server = (page, name) => page.getByRole("article", { name, exact: true });

test("the example leads from a server to its rules, and mends the deny that misses it", async ({ page }) => {
  const app = await openExplain(page);
  await app.chooseExample("Which MCP servers load, and what may they do?");
  await expect(server(page, "tracker, project").locator("header")).toContainText("connects");
  await expect(server(page, "tracker, project")).toContainText("TRACKER_TOKEN comes from the environment");
  await expect(server(page, "browser, project")).toContainText("wins over any approval");
  const orders = server(page, "orders.db, project");
  await expect(orders.locator("header")).toContainText("needs approval");
  await expect(orders.locator(".server-rules .badge")).toHaveText(["allow", "allow"]);

  await page.getByRole("button", { name: "Change to mcp__orders_db__drop_table" }).click();
  await expect(orders.locator(".server-rules .badge")).toHaveText(["deny", "allow", "allow"]);
  await orders.locator(".server-rules .place").first().click();
  await expect.poll(() => app.selectedText()).toBe('"mcp__orders_db__drop_table"');
});

test("an MCP file alone gets a headline and its servers", async ({ page }) => {
  const app = await openExplain(page);
  await app.paste(sharedFile("articles/mcp.json"));
  await expect(app.headline).toHaveText("The MCP server docs waits for approval.");
  await expect(server(page, "docs, project")).toContainText("Every tool under mcp__docs__");
  await server(page, "docs, project").locator("header .place").click();
  await expect.poll(() => app.selectedText()).toBe('"docs"');
});

test("a local server of ~/.claude.json wins over the user's", async ({ page }) => {
  const app = await openExplain(page);
  const holding = (command) => ({ mcpServers: { "<b>db": { command } } });
  await app.paste(JSON.stringify({ numStartups: 3, ...holding("old"), projects: { "/srv/app": holding("new") } }));
  await expect(app.headline).toHaveText("Of 2 MCP servers, 1 connects and 1 is off.");
  await expect(server(page, "<b>db, user")).toContainText("The local server of this name is used instead");
});

test("a pasted ~/.claude.json gets that name, and the working directory picks its project", async ({ page }) => {
  const app = await openExplain(page);
  const holding = (name) => ({ mcpServers: { [name]: { command: name } } });
  await app.paste(JSON.stringify({ projects: { "/srv/a": holding("a"), "/srv/b": holding("b") } }));
  await expect(app.documentNames).toHaveText(["~/.claude.json"]);
  await expect(app.headline).toHaveText("Of 2 MCP servers, 2 may or may not load.");
  await page.getByText("Context", { exact: true }).click();
  await page.getByRole("textbox", { name: "Working directory" }).fill("/srv/b");
  await expect(server(page, "b, local").locator("header")).toContainText("connects");
  await expect(app.headline).toHaveText("Of 2 MCP servers, 1 connects and 1 is off.");
});
