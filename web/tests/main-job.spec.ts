// The harness fails any test that makes a request after the page has loaded.

import { sharedFile, test } from "./support/index.ts";
import { runMainJob } from "./support/main-job.ts";

test("the main job, on published examples", async ({ page, freshPage }) => {
  await runMainJob({ page, freshPage }, "/", [
    sharedFile("articles/agent.json"),
    sharedFile("articles/tool-use-denied.json"),
    // The published agent has bash on always_ask, and the published event says that auto decided.
    "denied.json has 1 warning",
  ]);
});

test("the main job, on our own examples", ({ page, freshPage }) => runMainJob({ page, freshPage }, "/"));
