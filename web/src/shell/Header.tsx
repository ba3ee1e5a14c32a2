import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { EXAMPLES } from "../../examples";
import { EmbedOption } from "../embed/EmbedOption";
import { ShareDialog } from "../share";
import { useWorkbench, type Work } from "../state";
import { Button, byteSize, count, Menu, type MenuItem, visible } from "../ui";
import type { Theme } from "./session";

const THEMES: [Theme, string][] = [
  ["system", "System"],
  ["light", "Light"],
  ["dark", "Dark"],
];

export function Header({ theme }: { theme: Signal<Theme> }): JSX.Element {
  const workbench = useWorkbench();
  const [sharing, setSharing] = useState(false);

  const examples = EXAMPLES.map((example) => ({
    label: example.question,
    group: example.topic,
    run: () => workbench.open(example, example.question),
  }));
  const themes = THEMES.map(([id, label]) => ({
    label,
    checked: theme.value === id,
    run(): void {
      theme.value = id;
    },
  }));
  const startEmpty = (): void => {
    workbench.open({ documents: [] });
    workbench.focus(workbench.active.value);
  };

  return (
    <header class="header row">
      <h1 class="brand">
        <svg viewBox="0 0 32 32" aria-hidden="true">
          <circle cx="14" cy="14" r="11" />
          <path d="m22.5 22.5 7 7M9.5 14.5l3 3 6-6.5" />
        </svg>
        Permlens
      </h1>
      <nav class="header-cases row" aria-label="Cases">
        <Menu label="Examples" items={examples} />
        <Button variant="quiet" onClick={startEmpty}>
          Start empty
        </Button>
        <ShelfMenu />
      </nav>
      <span class="spacer" />
      <Menu label="Theme" icon="theme" align="end" items={themes} />
      <Button variant="primary" icon="link" onClick={() => setSharing(true)}>
        Share
      </Button>
      {sharing && <ShareDialog EmbedOption={EmbedOption} onClose={() => setSharing(false)} />}
    </header>
  );
}

function describe({ documents, example }: Work): string {
  if (example) return example;
  const names = documents.slice(0, 3).map(({ name }) => visible(name));
  return names.join(", ") + (documents.length > names.length ? ", …" : "");
}

function ShelfMenu(): JSX.Element | null {
  const workbench = useWorkbench();
  const shelf = workbench.shelf.value;
  const { removals = [] } = workbench.work.value;
  if (shelf.length + removals.length === 0) return null;

  const discard = (): void => {
    const run = workbench.discardEarlierWork();
    workbench.notice.value = { message: "Discarded the earlier work.", action: { label: "Undo", run } };
  };
  const removed: MenuItem[] = removals.map((removal) => ({
    label: `Put back ${visible(removal.label)}`,
    run: () => workbench.putBack(removal),
  }));
  const setAside: MenuItem[] = shelf.map((work) => ({
    label: describe(work),
    // Names repeat, as most are automatic, so the size helps to tell entries apart.
    detail: `${count(work.documents.length, "document")}, ${byteSize(new Blob(work.documents.map(({ blob, text }) => blob ?? text ?? "")).size)}`,
    run: () => workbench.resume(work),
  }));
  const items = [...removed, ...setAside];
  return <Menu label={`Earlier work (${items.length})`} items={[...items, { label: "Discard all", run: discard }]} />;
}
