import "./audit.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { AuditRow, Capability, Chain } from "../../engine/protocol";
import { errorMessage, useOperation, useWorkbench } from "../../state";
import { Button, download, Headline, Message, type Tone } from "../../ui";
import { SecondFileQuestion } from "../diff";
import { Faults } from "../explain";
import { NewGuarantee } from "../pins";
import { Waiting } from "../Waiting";
import { CallName, CellDetail } from "./CellDetail";
import { type Cell, Grid, openCount } from "./Grid";

/** What each setup can do unasked: one sentence, a grid, and the way behind the chosen cell. */
export function AuditTool(): JSX.Element {
  const workbench = useWorkbench();
  const { result, error, pending } = useOperation("audit.grid", {});
  const [chosen, setChosen] = useState<{ label: string; name: string; capability: Capability }>();
  if (!result) return <Waiting error={error} />;

  const { headline, rows, columns, notes = [] } = result;
  // An edit may add or remove setups, so the chosen one is found by its name.
  const chosenRow = rows.findIndex(({ name, label }) => name === chosen?.name && label === chosen.label);
  const chosenCell = chosen && chosenRow >= 0 ? { row: chosenRow, capability: chosen.capability } : undefined;
  const cell = chosenCell ?? cellOfView(rows, workbench.view.value.cell) ?? worstCell(rows);
  const row = cell && rows[cell.row];
  const choose = ({ row: index, capability }: Cell): void => {
    const { name, label } = rows[index] as AuditRow;
    setChosen({ name, label, capability });
    workbench.setView({ cell: `${index}/${capability}` });
  };
  const exportMarkdown = async (): Promise<void> => {
    try {
      const { payload } = await workbench.engine.call("audit.markdown", workbench.subject.peek(), {});
      download("audit.md", payload);
    } catch (cause) {
      workbench.notice.value = { problem: true, message: errorMessage(cause) };
    }
  };
  return (
    <>
      <Headline text={headline} tone={toneOfAudit(rows)} pending={pending} />
      <SecondFileQuestion />
      <Faults />
      {cell && row && (
        <>
          <Grid rows={rows} columns={columns} chosen={cell} onChoose={choose} />
          <CellDetail row={row} cell={cell} columns={columns} isPending={pending} onAct={() => choose(cell)} />
          {row.chains?.map((chain) => (
            <ChainView key={chain.summary} chain={chain} />
          ))}
        </>
      )}
      {row && !workbench.embedding && <NewGuarantee />}
      <div class="audit-foot">
        <p class="muted">
          <Message text={notes.join(" ")} />
        </p>
        {row && !workbench.embedding && (
          <Button icon="download" onClick={exportMarkdown}>
            Export as Markdown
          </Button>
        )}
      </div>
    </>
  );
}

function toneOfAudit(rows: AuditRow[]): Tone {
  return rows.some((row) => openCount(row) > 0) ? "warn" : "info";
}

/** The cell that a link or a reload names, if the grid has it. */
function cellOfView(rows: AuditRow[], named = ""): Cell | undefined {
  const [position, capability] = named.split("/");
  const row = Number(position);
  const reach = rows[row]?.capabilities.find(({ id }) => id === capability);
  return reach && { row, capability: reach.id };
}

/** The core lists each setup's capabilities with the worst first. */
function worstCell(rows: AuditRow[]): Cell | undefined {
  const counts = rows.map(openCount);
  const row = counts.indexOf(Math.max(...counts));
  const worst = rows[row]?.capabilities[0];
  return worst && { row, capability: worst.id };
}

function ChainView({ chain }: { chain: Chain }): JSX.Element {
  return (
    <section class="audit-chain" aria-label={`Chain: ${chain.steps.map(({ label }) => label).join(", ")}`}>
      <p>
        <b>Chain.</b> <Message text={chain.summary} />
      </p>
      <ol>
        {chain.steps.map(({ label, call }) => (
          <li key={label}>
            <Message text={label} />
            {call && <CallName call={call} />}
          </li>
        ))}
      </ol>
    </section>
  );
}
