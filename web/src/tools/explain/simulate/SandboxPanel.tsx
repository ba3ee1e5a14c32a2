import "./facts.css";
import type { JSX } from "preact";
import type { SandboxState } from "../../../engine/protocol";
import { useOperation, useWorkbench } from "../../../state";
import { Message, PlaceLink, Select, UserText } from "../../../ui";
import { Waiting } from "../../Waiting";

const STATES = [
  { id: "", label: "is not known" },
  { id: "available", label: "it starts" },
  { id: "missing", label: "it cannot start" },
];

/** What a confined command can reach. */
export function SandboxPanel(): JSX.Element {
  const workbench = useWorkbench();
  const { result: facts, error, pending } = useOperation("claude-code.sandbox", {});
  if (!facts) return <Waiting error={error} />;
  return (
    <>
      <Select
        label="Whether the sandbox starts"
        value={workbench.work.value.context?.sandbox ?? ""}
        choices={STATES}
        onChange={(state) => workbench.setContext({ sandbox: (state as SandboxState) || undefined })}
      />
      <ul class="card facts" aria-label="Sandbox" aria-busy={pending}>
        {facts.map(({ topic, text, entries = [] }) => (
          <li key={topic}>
            <b>{topic}</b>
            <div>
              <Message text={text} />
              <p class="row">
                {entries.map((entry, index) => (
                  <PlaceLink key={index} place={entry.place}>
                    <code>
                      <UserText text={entry.text} />
                    </code>
                  </PlaceLink>
                ))}
              </p>
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}
