import type { JSX } from "preact";
import type { Part } from "../../engine/protocol";
import { UserText, VerdictBadge } from "../../ui";
import { Reasons } from "./Reasons";

/** The commands of a line, each with its own verdict. */
export function Parts({ parts }: { parts: Part[] }): JSX.Element {
  return (
    <ol class="parts" aria-label="Commands of the line">
      {parts.map(({ text, verdict, reasons }, index) => (
        <li key={index}>
          <VerdictBadge verdict={verdict} />
          <code>
            <UserText text={text} />
          </code>
          <Reasons reasons={reasons} plain />
        </li>
      ))}
    </ol>
  );
}
