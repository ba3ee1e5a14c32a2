import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { AgentRow, Subject } from "../../../engine/protocol";
import { errorMessage, useOperation, useWorkbench } from "../../../state";
import { Message, PlaceLink, Problem, UserText, VerdictBadge, visible } from "../../../ui";
import { Reasons } from "../../decision";

/** Every tool of the chosen agent, with its settings and where each comes from. */
export function ToolTable({ subject }: { subject: Subject }): JSX.Element {
  const { result, error, pending } = useOperation("managed.tools", {});
  return (
    <div class="tool-table stack" aria-busy={pending}>
      <Problem text={error} />
      {result && subject.hasLog && <Message text={result.summary} />}
      <Reasons reasons={result?.notes ?? null} plain />
      {result && result.groups.length > 0 && (
        <div class="card">
          <table aria-label="Effective policy">
            <thead>
              <tr>
                {["Tool", "Verdict", "Enabled", "Policy"].map((title) => (
                  <th key={title} scope="col">
                    {title}
                  </th>
                ))}
              </tr>
            </thead>
            {result.groups.map(({ title, rows }) => (
              <tbody key={title}>
                <tr class="tool-group">
                  <th scope="rowgroup" colSpan={4}>
                    <Message text={title} />
                  </th>
                </tr>
                {rows.map((row, index) => (
                  <Row
                    key={row.choices.length > 0 ? row.call : index}
                    row={row}
                    isAlone={rows.filter(({ verdict }) => verdict).length === 1}
                  />
                ))}
              </tbody>
            ))}
          </table>
        </div>
      )}
    </div>
  );
}

function Row({ row, isAlone }: { row: AgentRow; isAlone: boolean }): JSX.Element {
  const { name, verdict, enabled, enabledFrom, policy, policyFrom, remark } = row;
  const others = isAlone ? "Every tool" : "Every other tool";
  if (!verdict) return <UnmatchedRow row={row} />;
  return (
    <tr class="tool-row" data-enabled={enabled}>
      <th scope="row">
        {name ? (
          <code class="tool-name">
            <UserText text={name} />
          </code>
        ) : (
          others
        )}
        {remark && (
          <p class="tool-remark">
            <Message text={remark} />
          </p>
        )}
      </th>
      <td>
        <VerdictBadge verdict={verdict} />
      </td>
      <td>
        <div class="tool-setting">
          <span class="tool-switch">{enabled ? "on" : "off"}</span>
          <PlaceLink place={enabledFrom}>{enabledFrom.label}</PlaceLink>
        </div>
      </td>
      <td>
        <div class="tool-setting">
          <PolicyControl row={row} />
          <PlaceLink place={policyFrom}>{enabled ? policyFrom.label : `${visible(policy)} if on`}</PlaceLink>
        </div>
      </td>
    </tr>
  );
}

function UnmatchedRow({
  row: { name, remark = "", enabled, enabledFrom, policyFrom },
}: {
  row: AgentRow;
}): JSX.Element {
  return (
    <tr class="tool-row tool-unmatched">
      <th scope="row">
        <code class="tool-name">
          <UserText text={name} />
        </code>
      </th>
      <td colSpan={3} class="tool-remark">
        <Message text={remark} /> <PlaceLink place={enabled ? policyFrom : enabledFrom} short />
      </td>
    </tr>
  );
}

function PolicyControl({ row }: { row: AgentRow }): JSX.Element {
  const workbench = useWorkbench();
  // What was picked stands until the table has caught up with the text.
  const [picked, setPicked] = useState<{ row: AgentRow; choice: string }>();
  const { call, choice, choices, policyFrom } = row;
  const label = visible(choice) || "none";
  if (choices.length === 0 || workbench.find(policyFrom.file)?.blob) return <code class="tool-choice">{label}</code>;

  const change = async (select: HTMLSelectElement): Promise<void> => {
    const [subject, wanted] = [workbench.subject.value, select.value];
    setPicked({ row, choice: wanted });
    try {
      const { result: fix } = await workbench.engine.call("managed.change", subject, { call, choice: wanted });
      workbench.applyFix(fix, subject);
      // The editor takes the focus as it shows the edit.
      requestAnimationFrame(() => select.focus());
    } catch (error) {
      setPicked(undefined);
      workbench.notice.value = { message: errorMessage(error), problem: true };
    }
  };
  return (
    <select
      class="input tool-choice"
      aria-label={`Policy of ${visible(call)}`}
      value={picked?.row === row ? picked.choice : choice}
      onChange={(event) => change(event.currentTarget)}
    >
      {!choices.includes(choice) && (
        <option value={choice} disabled>
          {label}
        </option>
      )}
      {choices.map((each) => (
        <option key={each}>{each}</option>
      ))}
    </select>
  );
}
