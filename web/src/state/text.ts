import type { Edit } from "../engine/protocol";

/** The UTF-16 offset, within a line, of a column that counts code points from 1. */
export function columnOffset(line: string, column: number): number {
  let offset = 0;
  for (let at = 1; at < column && offset < line.length; at++) {
    offset += (line.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
  }
  return offset;
}

export function lineBreakOf(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

/** Applies edits that do not overlap, and keeps every other character. New lines end as the text's own do. */
export function applyEdits(text: string, edits: Edit[]): string {
  const starts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
  const offset = (line: number, column: number): number => {
    const start = starts[line - 1] ?? text.length;
    return start + columnOffset(text.slice(start, starts[line]), column);
  };
  const changes = edits
    .map((edit) => ({ from: offset(edit.line, edit.column), to: offset(edit.endLine, edit.endColumn), edit }))
    .sort((a, b) => a.from - b.from);

  const lineBreak = lineBreakOf(text);
  let result = "";
  let done = 0;
  for (const { from, to, edit } of changes) {
    result += text.slice(done, from) + edit.text.replace(/\r?\n/g, lineBreak);
    done = to;
  }
  return result + text.slice(done);
}
