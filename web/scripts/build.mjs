// Writes dist/index.html and dist/permlens.js, and fails if the page has outgrown its budget.
// With --quick the engine is packed loosely, so the budget does not apply.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildAll, root } from "./bundle.mjs";

const gzippedBudget = 3_000_000;
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;

const quick = process.argv.includes("--quick");
const built = await buildAll({ quick });
const page = Buffer.from(built.page);
mkdirSync(join(root, "dist"), { recursive: true });
writeFileSync(join(root, "dist/index.html"), page);
writeFileSync(join(root, "dist/permlens.js"), built.script);
writeFileSync(join(root, "dist/THIRD-PARTY-NOTICES.txt"), built.notices);

if (quick) {
  console.log('dist/index.html: a quick build. "make dist" writes the smallest, for publishing.');
} else {
  const gzipped = gzipSync(page).length;
  console.log(`dist/index.html: ${megabytes(page.length)}, ${megabytes(gzipped)} gzipped`);
  if (gzipped > gzippedBudget) {
    console.error(`That is over the budget of ${megabytes(gzippedBudget)} gzipped.`);
    process.exitCode = 1;
  }
}
