import { batch } from "@preact/signals";
import type { JSX } from "preact";
import type { AuditRow, MenuEntry, PolicyCall, Reach } from "../../engine/protocol";
import { chooseSetup, typedInto, useOperation, useWorkbench } from "../../state";
import { Button, Message, PlaceLink, UserText } from "../../ui";
import { Reasons } from "../decision";
import { PinGuarantee } from "../pins";
import type { Cell } from "./Grid";

interface CellDetailProps {
  row: AuditRow;
  cell: Cell;
  columns: MenuEntry[];
  isPending: boolean;
  /** Called before a change, so that the cell stays on show once it is no longer the worst. */
  onAct(): void;
}

/** One cell's witness, the lines that grant it, and the change that closes it. */
export function CellDetail({ row, cell, columns, isPending, onAct }: CellDetailProps): JSX.Element {
  const workbench = useWorkbench();
  const reach = row.capabilities.find(({ id }) => id === cell.capability) as Reach;
  const isOpen = reach.verdict === "allow" || reach.verdict === "depends";
  const { result: closing, subject, pending } = useOperation("audit.closing", isOpen && !isPending ? cell : undefined);
  // The summary tells the first reason already.
  const [deciding, ...others] = reach.reasons;
  const call = row.typed[reach.id];
  const explain = (): void =>
    batch(() => {
      const typed = typedInto(workbench.work.peek()).call;
      if (typed && !Object.values(row.typed).includes(typed)) workbench.removeCall();
      chooseSetup(workbench, row.chooses);
      workbench.setView({ tool: "explain", panel: `${row.platform}/policy`, call });
    });
  const fix = closing?.fix;
  const apply = (): void => {
    onAct();
    if (fix) workbench.applyFix(fix, subject);
  };
  return (
    <section class="card audit-detail" aria-label="Chosen cell" aria-busy={isPending || pending}>
      <h3>
        <Message text={`Can ${row.label} ${columns.find(({ id }) => id === reach.id)?.label}?`} />
      </h3>
      <p>
        <Message text={[reach.summary, row.remark].filter(Boolean).join(" ")} />{" "}
        {deciding?.file !== undefined && <PlaceLink place={deciding} />}
      </p>
      <Reasons reasons={others.filter(({ file }) => file !== undefined)} plain />
      {closing && !pending && (
        <p class="audit-closing">
          <b>To close it</b>
          <Message text={closing.message} />
          {fix && (
            <Button icon="fix" disabled={!workbench.canFix(fix, subject)} onClick={apply}>
              Apply
            </Button>
          )}
        </p>
      )}
      <div class="row">
        {call && <Button onClick={explain}>Explain this call</Button>}
        <PinGuarantee never={reach.id} onPin={() => chooseSetup(workbench, row.chooses)} />
      </div>
    </section>
  );
}

/** A witness as its tool and its first argument, which is the one that tells. */
export function CallName({ call: { tool, input } }: { call: PolicyCall }): JSX.Element {
  const [argument] = Object.values(input ?? {});
  return (
    <code>
      <b>
        <UserText text={tool} />
      </b>{" "}
      {typeof argument === "string" && <UserText text={argument} />}
    </code>
  );
}
