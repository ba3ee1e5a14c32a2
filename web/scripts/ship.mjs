// Packs what build.mjs wrote: a site archive and an npm tarball, each with the schemas, the licence and the notices.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root, version } from "./bundle.mjs";

const dist = join(root, "dist");
const release = `permlens-${version()}`;
const archives = [`${release}-site.tar.gz`, `${release}.tgz`];
const contents = ["index.html", "permlens.js", "permlens.d.ts", "schemas", "LICENSE", "THIRD-PARTY-NOTICES.txt"];

/** Writes SHA256SUMS as `sha256sum --check` reads it. */
function writeChecksums(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  const sum = (name) =>
    createHash("sha256")
      .update(readFileSync(join(folder, name)))
      .digest("hex");
  const lines = names.filter((name) => name !== "SHA256SUMS").map((name) => `${sum(name)}  ${name}\n`);
  writeFileSync(join(folder, "SHA256SUMS"), lines.join(""));
}

for (const name of readdirSync(dist).filter((name) => /\.(tgz|tar\.gz)$|^schemas$/.test(name))) {
  rmSync(join(dist, name), { recursive: true });
}
cpSync(join(root, "schemas"), join(dist, "schemas"), { recursive: true, filter: (path) => !path.endsWith(".go") });
cpSync(join(root, "LICENSE"), join(dist, "LICENSE"));
cpSync(join(root, "web/src/library/permlens.d.ts"), join(dist, "permlens.d.ts"));

const stage = mkdtempSync(join(tmpdir(), "permlens-ship-"));
const folder = join(stage, release);
for (const name of contents) cpSync(join(dist, name), join(folder, name), { recursive: true });
writeChecksums(folder);
execFileSync("tar", ["-czf", join(dist, archives[0]), "--numeric-owner", "-C", stage, release]);

const manifest = {
  name: "permlens",
  version: version(),
  description: "See what an AI agent may do, and why: check, explain, diff and mask permission policies and events.",
  license: "MIT",
  type: "module",
  engines: { node: ">=20.16" },
  types: "./permlens.d.ts",
  exports: {
    ".": { types: "./permlens.d.ts", default: "./permlens.js" },
    "./index.html": "./index.html",
    "./schemas/*": "./schemas/*",
  },
  files: contents,
};
writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
cpSync(join(root, "docs/embedding.md"), join(folder, "README.md"));
execFileSync("npm", ["pack", "--silent", "--pack-destination", dist], { cwd: folder });
rmSync(stage, { recursive: true });

writeChecksums(dist);
console.log(`dist/: ${archives.join(", ")}`);
