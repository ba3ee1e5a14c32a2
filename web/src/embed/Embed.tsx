import "./embed.css";
import type { ReadonlySignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { BigDocument } from "../editor/BigDocument";
import { DocumentTabs } from "../editor/DocumentTabs";
import { Editor, type Parked } from "../editor/Editor";
import type { Case, Engine } from "../engine/protocol";
import { errorMessage, useWorkbench, Workbench, WorkbenchContext } from "../state";
import { Guarded } from "../tools/ToolPane";
import { toolOf, toolsFor } from "../tools/tools";
import { Button, NoticeBar, Problem, visible } from "../ui";
import { FullToolButton } from "./FullToolButton";
import { Verdicts } from "./Verdicts";

interface EmbedProps {
  engine: Engine;
  opening: Promise<Case>;
  /** The address of the full tool. */
  page: string;
  /** Without one, the example follows the system. */
  theme?: ReadonlySignal<string | undefined>;
  isReadOnly: boolean;
  /** What stands in the example's place while it opens, or if it cannot. */
  meanwhile?: ComponentChildren;
}

/** One case in a box: its documents, the answer, and the ways back and on. */
export function Embed({ engine, opening, page, theme, isReadOnly, meanwhile }: EmbedProps): JSX.Element {
  const [opened, setOpened] = useState<{ original?: Case; error?: string }>({});
  const [resets, setResets] = useState(0);
  useLayoutEffect(() => {
    opening.then(
      (original) => setOpened({ original }),
      (error: unknown) => setOpened({ error: errorMessage(error) }),
    );
  }, [opening]);

  const { original, error } = opened;
  const workbench = useMemo(() => {
    if (!original) return undefined;
    const made = new Workbench(engine, original);
    // Where the author asks about some calls, the answer leaves the rest of the policy out.
    const { call, panel } = original.view ?? {};
    made.embedding = { isReadOnly, isBrief: Boolean(call || original.expect) && panel !== "/policy" };
    return made;
  }, [original, isReadOnly]);
  useEffect(() => () => workbench?.dispose(), [workbench]);

  if (!workbench || !original) {
    return (
      <>
        {meanwhile ??
          (!error && (
            <div class="permlens embed embed-opening" data-theme={theme?.value}>
              Opening the example…
            </div>
          ))}
        {error && (
          <div class="permlens embed" data-theme={theme?.value} role="alert">
            <Problem text={`This example cannot be shown live. ${error}`} />
          </div>
        )}
      </>
    );
  }
  const reset = (): void => {
    workbench.resume(workbench.adopt(original));
    workbench.shelf.value = [];
    setResets(resets + 1);
  };
  return (
    <WorkbenchContext.Provider value={workbench}>
      <div class="permlens embed" data-theme={theme?.value}>
        <div class="embed-panes">
          <Documents original={original} page={page} onReset={reset} />
          <Answer key={resets} />
        </div>
      </div>
    </WorkbenchContext.Provider>
  );
}

function Documents({ original, page, onReset }: { original: Case; page: string; onReset(): void }): JSX.Element {
  const workbench = useWorkbench();
  const panel = useId();
  const [parked] = useState(() => new Map<number, Parked>());
  const active = workbench.active.value;
  return (
    <div class="pane documents">
      <div class="pane-head">
        <DocumentTabs panel={panel} />
        <span class="spacer" />
        <Button variant="quiet" icon="back" onClick={onReset}>
          Reset
        </Button>
        <FullToolButton original={original} page={page} />
      </div>
      <div role="status">
        <NoticeBar />
      </div>
      <div id={panel} class="document" role="tabpanel" aria-label={visible(active.name)}>
        {active.blob ? (
          <BigDocument key={active.id} draft={active} />
        ) : (
          <Editor key={active.id} draft={active} parked={parked} />
        )}
      </div>
    </div>
  );
}

function Answer(): JSX.Element {
  const workbench = useWorkbench();
  const view = workbench.view.value;
  const [first] = useState(view.tool);
  const tools = toolsFor(workbench.subjects.value.result);
  const [tool, own] = [toolOf(view, tools), toolOf({ ...view, tool: first }, tools)];
  return (
    <div key={tool.id} class="tool stack">
      {tool !== own && (
        <p>
          <button type="button" class="link" onClick={() => workbench.setView({ tool: first })}>
            Back to {own.label}
          </button>
        </p>
      )}
      <Verdicts />
      <Guarded tool={tool} />
    </div>
  );
}
