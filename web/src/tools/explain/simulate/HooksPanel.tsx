import "./facts.css";
import type { JSX } from "preact";
import type { HookAnswer, ModelListedHook } from "../../../engine/protocol";
import { useOperation, useWorkbench } from "../../../state";
import { Checkbox, Message, PlaceLink, Select, UserText, visible } from "../../../ui";
import { Waiting } from "../../Waiting";

/** Every hook, with what it can do. The user says what it answers, as Permlens runs none. */
export function HooksPanel(): JSX.Element {
  const workbench = useWorkbench();
  const { result: hooks, error, pending } = useOperation("claude-code.hooks", {});
  if (!hooks) return <Waiting error={error} />;
  return (
    <>
      {hooks.some(({ answers }) => answers) && (
        <Checkbox
          label="Take the hooks with no stated answer to stay silent"
          checked={workbench.work.value.context?.hooks === "none"}
          onChange={(isSilent) => workbench.setContext({ hooks: isSilent ? "none" : undefined })}
        />
      )}
      <ul class="card facts" aria-label="Hooks" aria-busy={pending}>
        {hooks.map((hook, index) => (
          <li key={index}>
            <b>
              <UserText text={hook.event} />
            </b>
            <div>
              <code>
                <UserText text={hook.command} />
              </code>
              <p class="muted">
                {(hook.matcher || hook.if) && (
                  <UserText text={`For ${[hook.matcher, hook.if].filter(Boolean).join(", if ")}. `} />
                )}
                <Message text={hook.effect} /> <PlaceLink place={hook.place} />
              </p>
            </div>
            {hook.answers && <Answer hook={hook} answers={hook.answers} />}
          </li>
        ))}
      </ul>
    </>
  );
}

function Answer({ hook: { command }, answers }: { hook: ModelListedHook; answers: HookAnswer[] }): JSX.Element {
  const workbench = useWorkbench();
  const stated = new Map(Object.entries(workbench.work.value.context?.hookAnswers ?? {}));
  const state = (answer: string): void => {
    if (answer) stated.set(command, answer as HookAnswer);
    else stated.delete(command);
    workbench.setContext({ hookAnswers: stated.size > 0 ? Object.fromEntries(stated) : undefined });
  };
  return (
    <Select
      label={`Answer of ${visible(command)}`}
      hideLabel
      value={stated.get(command) ?? ""}
      choices={[
        { id: "", label: "answer not known" },
        ...answers.map((id) => ({ id, label: id === "none" ? "stays silent" : `answers ${id}` })),
      ]}
      onChange={state}
    />
  );
}
