import type { JSX } from "preact";
import type { ResumePlan, Subject } from "../../../engine/protocol";
import { useOperation, useWorkbench } from "../../../state";
import { Button, CopyButton, Message, Problem, UserText } from "../../../ui";
import { Reasons } from "../../decision";
import { Fact } from "../Fact";
import { LastTool } from "./LastTool";
import "./resume.css";

/** The command that resumes a workflow record, and what it brings back. */
export function ResumePanel({ subject }: { subject: Subject }): JSX.Element {
  const workbench = useWorkbench();
  const { document, call, row } = workbench.view.value;
  const { result: plan, subject: asked, error, pending } = useOperation("claude-code.resume", { document, call, row });
  return (
    <div class="resume stack" aria-busy={pending}>
      <Problem text={error} />
      {plan && plan.summary !== subject.panels?.resume && <Message text={plan.summary} />}
      {plan?.draft && (
        <div class="row">
          <Button icon="plus" variant="primary" disabled={pending} onClick={() => workbench.addDocument(plan.draft)}>
            Create a record from this case
          </Button>
        </div>
      )}
      {plan?.command && (
        <>
          <section aria-label="Command">
            <div class="card resume-command">
              <pre>
                {plan.command.text.split(/(?<= )/).map((word, index) => (
                  <UserText key={index} text={word} />
                ))}
              </pre>
              <CopyButton variant="primary" text={plan.command.text}>
                Copy command
              </CopyButton>
            </div>
            <Reasons reasons={plan.command.reasons} plain />
          </section>
          <LastTool plan={plan} onFix={(fix) => workbench.applyFix(fix, asked)} />
          <WhatComesBack plan={plan} />
        </>
      )}
    </div>
  );
}

function WhatComesBack({ plan: { fates, routes } }: { plan: ResumePlan }): JSX.Element {
  return (
    <>
      <section>
        <h3 class="section-title">What comes back, by the documentation</h3>
        <dl class="facts">
          {fates?.map(({ title, what }) => (
            <Fact key={title} label={title}>
              <Message text={what} />
            </Fact>
          ))}
        </dl>
      </section>
      <div class="card">
        <table class="routes" aria-label="The mode, by route">
          <thead>
            <tr>
              <th scope="col">Route</th>
              <th scope="col">The mode, if no flag sets it</th>
            </tr>
          </thead>
          <tbody>
            {routes?.map(({ name, how, mode, isTaken }) => (
              <tr key={name} aria-current={isTaken}>
                <th scope="row">
                  <b>{name}</b>
                  {isTaken && <span class="route-taken"> this command</span>}
                  <p class="muted">
                    <Message text={how} />
                  </p>
                </th>
                <td>
                  <Message text={mode} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
