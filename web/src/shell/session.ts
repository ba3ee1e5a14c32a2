import { effect, signal } from "@preact/signals";
import type { Work, Workbench } from "../state";
import { redirect } from "../state/work";
import { quote } from "../ui";

export type Theme = "system" | "light" | "dark";

interface SavedWork extends Work {
  /** The names of the documents that were too big to save. */
  lost: string[];
}

const SAVE_DELAY_MS = 250;

/** Keeps a workbench over a reload. It uses sessionStorage, so that nothing outlives the tab. */
export class Session {
  readonly theme = signal(load<Theme>("theme") ?? "system");
  /** Whether the browser refused the last save. */
  readonly unsaved = signal(false);
  private readonly refused = new Set<string>();

  constructor(private readonly workbench: Workbench) {
    try {
      this.restore();
    } catch {
      workbench.notice.value = { problem: true, message: "The text that this tab had saved could not be read." };
    }
    this.keep("shareChoices", () => workbench.shareChoices.value);
    this.keep("work", () => pack(workbench.work.value));
    this.keep("shelf", () => workbench.shelf.value.map(pack));
    this.keep("theme", () => this.theme.value);
  }

  private restore(): void {
    const { workbench } = this;
    workbench.shareChoices.value = load("shareChoices") ?? workbench.shareChoices.value;
    const work = load<SavedWork>("work");
    const shelf = load<SavedWork[]>("shelf") ?? [];
    // Adopting gives the documents new ids, and keeps their other fields.
    const adopt = (saved: SavedWork): Work => workbench.adopt(saved, saved.example);
    if (work) workbench.resume(adopt(work));
    workbench.shelf.value = shelf.filter(({ documents }) => documents.length > 0).map(adopt);

    const lost = [work, ...shelf].flatMap((saved) => saved?.lost ?? []);
    if (lost.length > 0) {
      workbench.notice.value = { message: `Too big to keep over the reload: ${lost.map(quote).join(", ")}.` };
    }
  }

  private keep(key: string, read: () => unknown): void {
    effect(() => {
      const value = read();
      const save = (): void => {
        try {
          sessionStorage.setItem(`permlens.${key}`, JSON.stringify(value));
          this.refused.delete(key);
        } catch {
          this.refused.add(key);
        }
        this.unsaved.value = this.refused.size > 0;
      };
      const timer = setTimeout(save, SAVE_DELAY_MS);
      addEventListener("pagehide", save);
      return () => {
        clearTimeout(timer);
        removeEventListener("pagehide", save);
      };
    });
  }
}

function pack(work: Work): SavedWork {
  const lost = work.documents.filter(({ blob }) => blob).map(({ name }) => name);
  return {
    ...lost.reduce((rest, name) => redirect(rest, name), work),
    documents: work.documents.filter(({ blob }) => !blob),
    lost,
  };
}

function load<Value>(key: string): Value | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(`permlens.${key}`) ?? "null") ?? undefined;
  } catch {
    // Storage throws in a sandboxed frame. The first save finds that out too, and the page says so.
    return undefined;
  }
}
