// The licences of all that is built into the page and the script, gathered from the packages themselves.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

function licenceIn(folder) {
  const names = readdirSync(folder).filter((name) => /^(licen[sc]e|copying|notice)/i.test(name));
  return names.map((name) => readFileSync(join(folder, name), "utf8").trim()).join("\n\n");
}

function goModules(go) {
  const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}";
  const modules = new Set(go("list", "-deps", "-f", format, "./wasm").split("\n").filter(Boolean));
  // Some distributions move the toolchain's licence out of its root.
  const toolchain = licenceIn(go("env", "GOROOT")) || "BSD-3-Clause. Copyright 2009 The Go Authors.";
  return [
    [`Go ${go("env", "GOVERSION")}`, toolchain],
    ...[...modules].map((line) => line.split("\t")).map(([name, folder]) => [name, licenceIn(folder)]),
  ];
}

function npmPackages(web, inputs) {
  const folders = inputs.map((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0]).filter(Boolean);
  return [...new Set(folders)].map((relative) => {
    const folder = join(web, relative);
    const { name, version, license, main } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    // A package without a licence file has its notice at the top of its script.
    const banner = () =>
      existsSync(join(folder, main)) && readFileSync(join(folder, main), "utf8").match(/^\/\*!(.*?)\*\//s)?.[1];
    return [
      `${name} ${version}`,
      licenceIn(folder) ||
        (banner() &&
          `${license}\n${banner()
            .replace(/^ \* ?/gm, "")
            .trim()}`),
    ];
  });
}

/** `inputs` are the files that the bundler read, relative to `web`. */
export function gatherNotices({ go, web, inputs }) {
  const entries = [...goModules(go), ...npmPackages(web, inputs)].sort(([a], [b]) => a.localeCompare(b, "en"));
  const sections = entries.map(([name, text]) => {
    if (!text) throw new Error(`Found no licence for ${name}.`);
    return `== ${name}\n\n${text.replaceAll("\r\n", "\n")}\n`;
  });
  return ["Permlens includes this software.\n", ...sections].join("\n");
}
