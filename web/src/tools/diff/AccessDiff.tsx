import "./access.css";
import type { ComponentChildren, JSX } from "preact";
import type { Access, Reason, ReviewChange, Summary } from "../../engine/protocol";
import { count, FoldedList, Icon, Message, type Tone, VerdictBadge } from "../../ui";
import { Reasons, ReasonText } from "../decision";

/** The headline starts with the summary's word, so its colour only repeats it. */
export const SUMMARY_TONES: Record<Summary, Tone> = {
  same: "good",
  narrower: "good",
  wider: "warn",
  mixed: "warn",
  unknown: "unsure",
};

const SHOWN_AT_FIRST = 8;

interface AccessDiffProps {
  access: Access & { tightened?: Reason[] };
  /** The buttons of a change that holds as the case stands. */
  actions?(change: ReviewChange, index: number): ComponentChildren;
}

/** What a change to a policy lets through, the most dangerous first. */
export function AccessDiff({ access, actions }: AccessDiffProps): JSX.Element {
  return (
    <>
      <Changes title="Calls that are decided differently" changes={access.changes} actions={actions} />
      <Changes title="Only under a condition" changes={access.conditional} />
      {access.omitted && <p class="muted">Past the limit of these lists: {count(access.omitted, "more change")}.</p>}
      <Remarks title="Changed, with no call to show it" reasons={access.unseen} />
      <Remarks title="Tightened, with no call to show it" reasons={access.tightened ?? []} />
      <Remarks title="In doubt" reasons={access.doubts} />
    </>
  );
}

interface ChangesProps extends Pick<AccessDiffProps, "actions"> {
  title: string;
  changes: ReviewChange[];
}

function Changes({ title, changes, actions }: ChangesProps): JSX.Element | null {
  if (changes.length === 0) return null;
  return (
    <section class="diff-part" aria-label={title}>
      <h3 class="section-title">{title}</h3>
      <div class="card">
        <FoldedList class="witnesses" shownAtFirst={SHOWN_AT_FIRST} noun="change">
          {changes.map((change, index) => (
            <Witness key={index} change={change}>
              {actions?.(change, index)}
            </Witness>
          ))}
        </FoldedList>
      </div>
    </section>
  );
}

function Witness({ change, children }: { change: ReviewChange; children: ComponentChildren }): JSX.Element {
  return (
    <li class="witness">
      <div class="witness-head">
        <p class="witness-summary">
          <span class={`witness-way tone-${change.widens ? "warn" : "neutral"}`}>
            <Icon name={change.widens ? "up" : "down"} />
            <span class="visually-hidden">{change.widens ? "More access: " : "Less access: "}</span>
          </span>
          <Message text={change.summary} />
        </p>
        {children && <div class="witness-actions">{children}</div>}
      </div>
      <dl class="witness-sides">
        <Side label="Before" verdict={change.before} reason={change.beforeReason} />
        <Side label="After" verdict={change.after} reason={change.afterReason} />
      </dl>
    </li>
  );
}

function Side({ label, verdict, reason }: { label: string; verdict: string; reason: Reason }): JSX.Element {
  return (
    <>
      <dt>{label}</dt>
      <dd class="witness-verdict">
        <VerdictBadge verdict={verdict} />
      </dd>
      <dd class="witness-reason">
        <ReasonText reason={reason} />
      </dd>
    </>
  );
}

function Remarks({ title, reasons }: { title: string; reasons: Reason[] }): JSX.Element | null {
  if (reasons.length === 0) return null;
  return (
    <section class="diff-part" aria-label={title}>
      <h3 class="section-title">{title}</h3>
      <div class="card access-remarks">
        <Reasons reasons={reasons} plain />
      </div>
    </section>
  );
}
