import type { JSX } from "preact";
import type { CapabilityChange } from "../../engine/protocol";
import { Badge, Message } from "../../ui";

/** What the audit finds in one version and not in the other. */
export function CapabilityChanges({ changes = [] }: { changes?: CapabilityChange[] }): JSX.Element | null {
  if (changes.length === 0) return null;
  return (
    <ul class="card facts" aria-label="Capabilities gained or lost">
      {changes.map(({ gained, summary }) => (
        <li key={summary}>
          <Badge tone={gained ? "warn" : "good"} icon={gained ? "up" : "down"}>
            {gained ? "gained" : "lost"}
          </Badge>
          <div>
            <Message text={summary} />
          </div>
        </li>
      ))}
    </ul>
  );
}
