import type { JSX } from "preact";
import type { ModelElsewhere, SetupChoice, SetupKind } from "../../engine/protocol";
import { chooseCaller, useWorkbench } from "../../state";
import { Callout, Message, plainText, Select, VerdictBadge, visible } from "../../ui";

const GROUPS: Partial<Record<SetupKind, string>> = {
  skill: "Skills and commands",
  subagent: "Subagents",
  job: "Jobs and command lines",
};

/** Chooses who makes the calls in a project. */
export function CallerSwitch({ callers }: { callers: SetupChoice[] }): JSX.Element {
  const workbench = useWorkbench();
  return (
    <Select
      label="Called by"
      value={String(callers.findIndex(({ isChosen }) => isChosen))}
      choices={callers.map(({ kind, name }, index) => ({
        id: String(index),
        label: kind === "project" ? "Main session" : visible(name),
        group: GROUPS[kind],
      }))}
      onChange={(index) => chooseCaller(workbench, callers[Number(index)]?.choice ?? {})}
    />
  );
}

/** Says that the context names what the files do not have, as it does once a skill is removed. */
export function ContextProblem({ problem }: { problem: string }): JSX.Element {
  const workbench = useWorkbench();
  const { skill, subagent, workflow, hookAnswers } = workbench.work.value.context ?? {};
  return (
    <Callout tone="warn">
      <Message text={problem} />{" "}
      {(skill || subagent || workflow) && (
        <button type="button" class="link" onClick={() => chooseCaller(workbench, {})}>
          Go back to the main session
        </button>
      )}{" "}
      {hookAnswers && (
        <button type="button" class="link" onClick={() => workbench.setContext({ hookAnswers: undefined })}>
          Forget the hooks’ answers
        </button>
      )}
    </Callout>
  );
}

/** The other setups in which a call gets more access. */
export function Elsewhere({ others }: { others: ModelElsewhere[] }): JSX.Element {
  const workbench = useWorkbench();
  return (
    <ul class="changes" aria-label="In other setups">
      {others.map(({ setup, choice, verdict, summary }) => (
        <li key={setup}>
          <span class="change-goal">
            <VerdictBadge verdict={verdict} />
          </span>
          <span class="change-text">
            <button
              type="button"
              class="link"
              title={plainText(summary)}
              onClick={() => chooseCaller(workbench, choice)}
            >
              <Message text={`In ${setup}`} />
            </button>
          </span>
        </li>
      ))}
    </ul>
  );
}
