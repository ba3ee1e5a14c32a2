import type { JSX } from "preact";

/** Characters that show nothing, pass for a space, or reorder their neighbours. Tabs and line breaks are not among them. */
export const HIDDEN_CHARACTER = /(?![ \t\n]|\r\n)[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Z}\p{Default_Ignorable_Code_Point}]/gu;

/** Spells a character as the core's messages do, such as `\u202e`. */
export function spellOut(code: number): string {
  const hex = code.toString(16);
  return code > 0xffff ? `\\U${hex.padStart(8, "0")}` : `\\u${hex.padStart(4, "0")}`;
}

/** A user's text for where no markup can go, such as an option or a label. */
export function visible(text: string): string {
  return text.replace(HIDDEN_CHARACTER, (character) => spellOut(character.codePointAt(0) ?? 0));
}

/** Quotes a user's text for a `Message`, in a code span that the text cannot close. */
export function quote(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = "`".repeat(longest + 1);
  return `${fence} ${text} ${fence}`;
}

/** Replaces each match of a global pattern with an element. */
function interleave(
  text: string,
  pattern: RegExp,
  render: (match: RegExpExecArray) => JSX.Element,
): (string | JSX.Element)[] {
  const parts: (string | JSX.Element)[] = [];
  let done = 0;
  for (const match of text.matchAll(pattern)) {
    parts.push(text.slice(done, match.index), render(match));
    done = match.index + match[0].length;
  }
  return [...parts, text.slice(done)];
}

/** A user's text, with hidden characters spelt out and marked. */
export function UserText({ text }: { text: string }): JSX.Element {
  return (
    <span class="user-text">
      {interleave(text, HIDDEN_CHARACTER, ([character]) => (
        <span class="hidden-character">{visible(character)}</span>
      ))}
    </span>
  );
}

const CODE_SPAN = /(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)/gs;

/** What a code span holds, without the spaces that keep it apart from its backticks. */
function unpadded(code: string): string {
  return code.trim() ? code.replace(/^ (.*) $/s, "$1") : code;
}

/** A `Message` for where no markup can go, such as a tooltip. */
export function plainText(message: string): string {
  return visible(message.replace(CODE_SPAN, (_span, _fence, code: string) => unpadded(code)));
}

/** Plain text with Markdown code spans. Nothing else in it is markup. */
export function Message({ text }: { text: string }): JSX.Element {
  const parts = interleave(text, CODE_SPAN, ([, , code = ""]) => (
    <code>
      <UserText text={unpadded(code)} />
    </code>
  ));
  return <span class="message">{parts.map((part) => (typeof part === "string" ? visible(part) : part))}</span>;
}

/** "1 event" or "1,200 events". The noun must take a plain "s". */
export function count(n: number, noun: string): string {
  return `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
}

/** A number of bytes in the unit that reads best. */
export function byteSize(bytes: number): string {
  if (bytes < 1e3) return count(bytes, "byte");
  return bytes < 1e6 ? `${Number((bytes / 1e3).toFixed(1))} kB` : `${Number((bytes / 1e6).toFixed(1))} MB`;
}
