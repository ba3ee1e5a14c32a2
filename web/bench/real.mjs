// Real rules and commands, from ../shared beside the checkout.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../scripts/bundle.mjs";

const REAL = join(root, "../shared/claude-code/real");
export const WEEK = join(REAL, "week");
export const hasWeek = existsSync(WEEK);

export function realRules() {
  // Its comments keep the real file from loading.
  const { permissions } = JSON.parse(
    readFileSync(join(REAL, "settings-020.json"), "utf8").replace(/^\s*\/\/.*$/gm, ""),
  );
  return [...permissions.allow, ...permissions.deny];
}

/** The week's commands of one line. */
export function realCommands() {
  const logs = readdirSync(WEEK).filter((name) => name.endsWith(".jsonl"));
  const text = logs.map((name) => readFileSync(join(WEEK, name), "utf8")).join("");
  const commands = [...text.matchAll(/"command":("(?:[^"\\]|\\.)*")/g)].map(([, quoted]) => JSON.parse(quoted));
  return [...new Set(commands)].filter((command) => !command.includes("\n"));
}
