import { effect, signal } from "@preact/signals";
import type { Draft, Work, Workbench } from "../state";
import { isWorthKeeping } from "../state/work";
import { quote } from "../ui";
import { inOrderOfGivingWay, pack, type SavedWork } from "./saved";

export type Theme = "system" | "light" | "dark";

const SAVE_DELAY_MS = 250;
const PREFIX = "permlens.";

/** Keeps a workbench over a reload. It uses sessionStorage, so that nothing outlives the tab. */
export class Session {
  readonly theme = signal(load<Theme>("theme") ?? "system");
  /** What the browser refused at the last save: the names of some documents, or everything. */
  readonly unsaved = signal<string[] | "everything">([]);

  constructor(private readonly workbench: Workbench) {
    try {
      this.restore();
    } catch {
      workbench.notice.value = { problem: true, message: "The text that this tab had saved could not be read." };
    }
    effect(() => {
      for (const kept of [workbench.work, workbench.shelf, workbench.shareChoices, this.theme]) void kept.value;
      const timer = setTimeout(() => this.save(), SAVE_DELAY_MS);
      return () => clearTimeout(timer);
    });
    addEventListener("pagehide", () => this.save());
    addEventListener("beforeunload", (event) => {
      this.save();
      // The browser then asks whether to leave.
      if (this.wouldLoseWork()) event.preventDefault();
    });
  }

  private restore(): void {
    const { workbench } = this;
    workbench.shareChoices.value = load("shareChoices") ?? workbench.shareChoices.value;
    const work = load<SavedWork>("work");
    const shelf = load<SavedWork[]>("shelf") ?? [];
    // Adopting gives the documents new ids, and keeps their other fields.
    const adopt = (saved: SavedWork): Work => ({ ...saved, documents: workbench.adopt(saved).documents });
    if (work) workbench.resume(adopt(work));
    workbench.shelf.value = shelf.map(adopt).filter(isWorthKeeping);

    const sentence = (start: string, list: "lost" | "unformatted"): string => {
      const names = [work, ...shelf].flatMap((saved) => saved?.[list] ?? []);
      return names.length > 0 ? `${start}: ${names.map(quote).join(", ")}. ` : "";
    };
    const message =
      sentence("Too big to keep over the reload", "lost") +
      sentence("Back as before Format, whose text was too big to keep", "unformatted");
    if (message) workbench.notice.value = { message: message.trim() };
  }

  /** Saves all that fits. Documents are left out one by one, so that a big one never costs the rest. */
  private save(): void {
    const work = this.workbench.work.peek();
    const shelf = this.workbench.shelf.peek();
    const candidates = inOrderOfGivingWay(work, shelf);
    const leftOut: Draft[] = [];
    const write = (): boolean =>
      store({
        shareChoices: this.workbench.shareChoices.peek(),
        theme: this.theme.peek(),
        work: pack(work, leftOut),
        shelf: shelf.map((earlier) => pack(earlier, leftOut)),
      });

    while (!write()) {
      const next = candidates.shift();
      if (!next) {
        this.unsaved.value = "everything";
        return;
      }
      leftOut.push(next);
    }
    this.unsaved.value = leftOut.map(({ name }) => name);
  }

  private wouldLoseWork(): boolean {
    const unsaved = this.unsaved.peek();
    if (unsaved !== "everything") return unsaved.length > 0;
    return isWorthKeeping(this.workbench.work.peek()) || this.workbench.shelf.peek().length > 0;
  }
}

/** Writes the values in their order, and reports whether the browser took them all. */
function store(values: Record<string, unknown>): boolean {
  try {
    // The old values go first. Work that has moved to the shelf would otherwise need its room twice.
    for (const key of Object.keys(values)) sessionStorage.removeItem(PREFIX + key);
    for (const [key, value] of Object.entries(values)) sessionStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

function load<Value>(key: string): Value | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    // Storage throws in a sandboxed frame. The first save finds that out too, and the page says so.
    return undefined;
  }
}
