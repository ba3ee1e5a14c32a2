import type { FunctionComponent, JSX } from "preact";
import { useId } from "preact/hooks";
import type { Advised, Subject } from "../../engine/protocol";
import { type Outcome, useWorkbench } from "../../state";
import { Headline, Select, Tabs, type Tone, toneOf, VERDICT_TONES } from "../../ui";
import { SecondFileQuestion } from "../diff";
import { ProposalsView } from "../replay";
import { Timeline } from "../timeline";
import { Waiting } from "../Waiting";
import { CallBox } from "./CallBox";
import { CallerSwitch, ContextProblem } from "./Callers";
import { Faults } from "./Faults";
import { type ModeLook, useDecision } from "./modeLook";
import { OWN_PANELS, type OwnPanel, PLATFORM_PARTS } from "./platforms";
import { SetupSwitch } from "./SetupSwitch";

interface PanelProps {
  subject: Subject;
  /** To the call that is being tried. */
  answer: Outcome<Advised>;
  look: ModeLook;
}

interface Panel extends Omit<OwnPanel, "Content"> {
  appliesTo(subject: Subject): boolean;
  Content: FunctionComponent<PanelProps>;
}

const PANELS: Panel[] = [
  { id: "session", label: "Session", appliesTo: ({ hasLog }) => hasLog, Content: SessionPanel },
  { id: "policy", label: "Policy", appliesTo: ({ hasPolicy }) => hasPolicy, Content: PolicyPanel },
  ...OWN_PANELS.map((own) => ({ ...own, appliesTo: ({ panels = {} }: Subject) => own.id in panels })),
];

export function ExplainTool(): JSX.Element {
  const workbench = useWorkbench();
  const element = useId();
  const { result: subjects = [], error, pending } = workbench.subjects.value;
  const view = workbench.view.value;
  const [platformId, panelId = view.call ? "policy" : undefined] = view.panel?.split("/") ?? [];
  const subject = subjects.find(({ platform }) => platform === platformId) ?? subjects[0];
  // An example in docs offers no panel that its documents do not call for.
  const isSpare = (id: string): boolean =>
    Boolean(workbench.embedding) &&
    (id === "pins" || (id === "resume" && panelId !== id && Boolean(subject?.hasPolicy)));
  const panels = PANELS.filter(({ id, appliesTo }) => subject && appliesTo(subject) && !isSpare(id));
  const panel = panels.find(({ id }) => id === panelId) ?? panels[0];
  // The call is asked along with the subjects, so that a link's answer does not wait for them to be drawn.
  const awaitsSubjects = !subject && pending && !workbench.isOpeningLink.value;
  const showsPolicy = (awaitsSubjects ? panelId : panel?.id) === "policy";
  const call = showsPolicy && view.call?.trim() ? view.call : undefined;
  const platform = subjects.length > 1 ? subject?.platform : undefined;
  const [answer, look] = useDecision(call ? { platform, call } : undefined);
  if (!subject) return <Waiting error={error} />;

  const hasTabs = panel && panels.length > 1;
  const show = (chosen: string, id = panel?.id): void => workbench.setView({ panel: `${chosen}/${id}` });
  const worst = toneOf(workbench.report.value?.findings.filter(({ file }) => file !== workbench.baseline.value) ?? []);
  const tone: Tone = worst !== "good" ? worst : subject.isWaiting ? "warn" : "info";
  const isPending = pending || workbench.check.value.pending;
  const isAnsweredBelow = workbench.embedding?.isBrief && panel?.id === "policy";
  const { PolicyHeadline } = (subject.hasPolicy && !subject.hasLog && PLATFORM_PARTS[subject.platform]) || {};
  const Answer = panel?.Answer ?? PolicyHeadline ?? Headline;

  return (
    <>
      {subjects.length > 1 && (
        <Select
          label="Platform"
          value={subject.platform}
          choices={subjects.map(({ platform, name }) => ({ id: platform, label: name }))}
          onChange={(chosen) => show(chosen)}
        />
      )}
      {subject.setups && <SetupSwitch setups={subject.setups} />}
      {subject.callers && <CallerSwitch callers={subject.callers} />}
      {subject.problem && <ContextProblem problem={subject.problem} />}
      {!isAnsweredBelow && (
        <div class="explain-answer" data-panel={panel?.id} aria-busy={pending || answer.pending}>
          {answer.result ? (
            <CallHeadline advised={answer.result} isFaulty={worst === "bad"} pending={isPending || answer.pending} />
          ) : (
            <Answer text={subject.panels?.[panel?.id ?? ""] ?? subject.headline} tone={tone} pending={isPending} />
          )}
        </div>
      )}
      <SecondFileQuestion />
      <Faults />
      {hasTabs && (
        <div class="explain-tabs">
          <Tabs
            label="Explain"
            panel={element}
            tabs={panels}
            selected={panel}
            content={({ label }) => label}
            onSelect={({ id }) => show(subject.platform, id)}
          />
        </div>
      )}
      {panel && (
        <section key={subject.platform} id={element} class="explain-panel stack" aria-label={panel.label}>
          <panel.Content subject={subject} answer={answer} look={look} />
        </section>
      )}
    </>
  );
}

function CallHeadline(props: { advised: Advised; isFaulty: boolean; pending: boolean }): JSX.Element {
  const { headline, summary, verdict, fit } = props.advised;
  const misfit = fit?.fits === false ? " Its input does not fit the tool’s schema." : "";
  const text = (headline ?? summary) + misfit;
  if (props.isFaulty || misfit) return <Headline text={text} tone="bad" pending={props.pending} />;
  return <Headline text={text} tone={VERDICT_TONES[verdict]} icon={verdict} pending={props.pending} />;
}

function SessionPanel({ subject }: { subject: Subject }): JSX.Element {
  const { Reply } = PLATFORM_PARTS[subject.platform] ?? {};
  return (
    <>
      {Reply && subject.isWaiting && <Reply subject={subject} />}
      {subject.hasPolicy && <ProposalsView platform={subject.platform} />}
      <Timeline platform={subject.platform} />
    </>
  );
}

function PolicyPanel({ subject, answer, look }: PanelProps): JSX.Element {
  const { Context, Policy, callHint } = PLATFORM_PARTS[subject.platform] ?? {};
  const callBox = <CallBox platform={subject.platform} hint={callHint} answer={answer} look={look} />;
  if (useWorkbench().embedding?.isBrief) return callBox;
  return (
    <>
      {Context && <Context subject={subject} />}
      {callBox}
      {Policy && <Policy subject={subject} />}
    </>
  );
}
