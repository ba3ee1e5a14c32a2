import type { JSX } from "preact";
import type { Reason, Role } from "../../engine/protocol";
import { useWorkbench } from "../../state";
import { Message, PlaceLink, revealOnClick } from "../../ui";

export const ROLE_LABELS: Record<Role, string> = {
  decides: "Decides",
  supports: "Also",
  overridden: "Overridden",
  "near-miss": "Near miss",
  unchecked: "Not checked",
};

interface ReasonsProps {
  reasons: Reason[] | null;
  /** Leaves the roles out, for steps that tell a story. */
  plain?: boolean;
}

/** Reasons in the order given. A click on one selects its place. */
export function Reasons({ reasons, plain }: ReasonsProps): JSX.Element | null {
  const workbench = useWorkbench();
  if (!reasons?.length) return null;
  return (
    <ul class="reasons">
      {reasons.map((reason, index) => (
        // biome-ignore lint/a11y/useKeyWithClickEvents: the place link does the same for the keyboard
        <li
          key={index}
          class="reason"
          data-role={reason.role}
          onClick={revealOnClick(workbench, reason.file === undefined ? undefined : reason)}
        >
          {!plain && (
            <span class="reason-role">{reason.role !== reasons[index - 1]?.role && ROLE_LABELS[reason.role]}</span>
          )}
          <Message text={reason.message} />
          {reason.file !== undefined && <PlaceLink place={reason} />}
        </li>
      ))}
    </ul>
  );
}

/** One reason as running text, with its place after it. */
export function ReasonText({ reason }: { reason: Reason }): JSX.Element {
  return (
    <>
      <Message text={reason.message} /> {reason.file !== undefined && <PlaceLink place={reason} />}
    </>
  );
}
