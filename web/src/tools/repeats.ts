import type { Finding, Fix, Place, Severity } from "../engine/protocol";

/** Findings that say the same thing at different places, in reading order. */
export type Repeats = [Finding, ...Finding[]];

/** Fewer than this read better one by one. */
const FOLD_FROM = 3;

/** Each of these has one cause, though a file's first syntax error also tells what comes of it. */
const ONE_CAUSE = new Set(["syntax/comment", "syntax/trailing-comma", "syntax/missing-comma"]);

const SEVERITIES: Severity[] = ["error", "warning", "hint"];

/** Errors, then warnings, then hints, each in the order given. */
export function worstFirst(findings: Finding[]): Finding[] {
  return SEVERITIES.flatMap((wanted) => findings.filter(({ severity }) => severity === wanted));
}

/** Folds repeated findings into the first, so that a hundred comments do not bury another fault. */
export function foldRepeats(findings: Finding[]): Repeats[] {
  const keyOf = ({ file, severity, code, message, fix }: Finding): string =>
    JSON.stringify([file, severity, code, fix?.title, ONE_CAUSE.has(code) ? "" : message]);
  const groups = new Map<string, Repeats>();
  const groupOf = findings.map((finding) => {
    const key = keyOf(finding);
    const group = groups.get(key);
    if (group) group.push(finding);
    else groups.set(key, [finding]);
    return groups.get(key) as Repeats;
  });
  return findings.flatMap((finding, index): Repeats[] => {
    const group = groupOf[index] as Repeats;
    if (group.length < FOLD_FROM) return [[finding]];
    return group[0] === finding ? [group] : [];
  });
}

function startsBeforeEnd(a: Place, b: Place): boolean {
  return (a.line - b.endLine || a.column - b.endColumn) < 0;
}

/** Every finding's fix as one. There is none if two of them touch the same text. */
export function fixAll(repeats: Repeats): Fix | undefined {
  const edits = repeats.flatMap(({ fix }) => fix?.edits ?? []).sort((a, b) => a.line - b.line || a.column - b.column);
  const clash = edits.some((edit, index) => {
    const before = edits[index - 1];
    return before && (startsBeforeEnd(edit, before) || (edit.line === before.line && edit.column === before.column));
  });
  return edits.length > 0 && !clash ? { title: `Fix all ${repeats.length.toLocaleString("en")}`, edits } : undefined;
}
