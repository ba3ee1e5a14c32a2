// Checks what plain JavaScript passes. An option that was silently dropped could give a wrong verdict, or leave a secret unmasked.

type Rule = [wanted: string, accepts: (value: unknown) => boolean];
type Rules = Record<string, Rule>;

const isText = (value: unknown): value is string => typeof value === "string";
export const isObject = (value: unknown): value is object =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const TEXT: Rule = ["a string", isText];
export const FILLED: Rule = ["a string that is not empty", (value) => isText(value) && value.trim() !== ""];
export const FLAG: Rule = ["true or false", (value) => typeof value === "boolean"];
export const LIST: Rule = ["an array", Array.isArray];
export const SOURCE: Rule = ["a document", (value) => isText(value) || isObject(value)];
export const CALL: Rule = [
  "a string that is not empty, or { tool, input }",
  (value) => FILLED[1](value) || isObject(value),
];
export const ADDRESS: Rule = ["a string", (value) => isText(value) || value instanceof URL];
export const INDENT: Rule = [
  "a string, or a number from 1 to 8",
  (value) => isText(value) || (Number.isInteger(value) && Number(value) >= 1 && Number(value) <= 8),
];
const TEXTS: Rule = ["an array of strings", (value) => Array.isArray(value) && value.every(isText)];

export const CONTEXT = {
  mode: TEXT,
  cwd: TEXT,
  home: TEXT,
  agent: TEXT,
  allowedTools: TEXT,
  disallowedTools: TEXT,
  skill: TEXT,
  subagent: TEXT,
  workflow: TEXT,
  job: TEXT,
  hookAnswers: ["an object of answers by command", isObject] as Rule,
  hooks: TEXT,
  sandbox: TEXT,
  folder: TEXT,
  baselineFolder: TEXT,
  baseline: TEXT,
};
export const MASK = { words: TEXTS, hosts: TEXTS, pathParts: TEXTS };
export const CONTENT = { fullText: FLAG, putBack: TEXTS, putBackCalls: TEXTS, acceptChanges: FLAG };

export function checkValue(name: string, value: unknown, [wanted, accepts]: Rule): void {
  if (!accepts(value)) throw new TypeError(`\`${name}\` must be ${wanted}.`);
}

export function checkOptions(options: unknown, rules: Rules): void {
  const known = Object.keys(rules).join(", ");
  if (!isObject(options)) throw new TypeError(`The options are an object: { ${known} }.`);
  for (const [name, value] of Object.entries(options)) {
    const rule = Object.hasOwn(rules, name) ? rules[name] : undefined;
    if (!rule) throw new TypeError(`There is no option \`${name}\` among { ${known} }.`);
    if (value !== undefined) checkValue(name, value, rule);
  }
}
