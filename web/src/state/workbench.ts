import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type {
  Case,
  CaseDocument,
  Catalog,
  CheckReport,
  Context,
  DocumentReport,
  Engine,
  Expectation,
  Finding,
  Fix,
  Place,
  Subject,
  View,
} from "../engine/protocol";
import { reviewChange } from "./baseline";
import { createRunner, type Outcome, type Runner } from "./runner";
import { NO_SHARE_CHOICES } from "./shareChoices";
import { applyEdits } from "./text";
import {
  contentOf,
  type Draft,
  isPlaceholder,
  isWorthKeeping,
  redirect,
  sameContent,
  toCase,
  toCaseDocument,
  UNTITLED,
  uniqueName,
  type Work,
} from "./work";

/** A passing word to the user. `message` may hold code spans. */
export interface Notice {
  message: string;
  problem?: boolean;
  action?: { label: string; run(): void };
}

/** One case and all that can be done to it. A page may hold several, on one engine. */
export class Workbench {
  private lastId = 0;
  private readonly current = signal<Work>({ documents: [], view: {} });
  private readonly checker: Runner<"check">;
  private readonly explainer: Runner<"subjects">;
  private readonly stopChecking: () => void;

  readonly work: ReadonlySignal<Work> = this.current;
  /** Never empty. */
  readonly documents = computed(() => this.work.value.documents);
  readonly view = computed(() => this.work.value.view);
  /** The whole case, as a link would hold it. */
  readonly case = computed(() => toCase(this.work.value));

  private readonly context = computed(() => this.work.value.context);
  private readonly expect = computed(() => this.work.value.expect);
  private readonly schema = computed(() => this.view.value.schema);
  /** The case with only `schema` left of its view, so that looking around recomputes nothing. */
  readonly subject = computed<Case>(() => ({
    documents: this.documents.value.map(toCaseDocument),
    context: this.context.value,
    expect: this.expect.value,
    view: { schema: this.schema.value },
  }));

  /** The name of the document that is compared and not in force, if any. */
  readonly baseline = computed(() => this.context.value?.baseline);

  /** The document in the editor. */
  readonly active = computed(() => this.find(this.view.value.document) ?? (this.documents.value[0] as Draft));

  readonly catalog = signal<Catalog | undefined>(undefined);
  readonly check: ReadonlySignal<Outcome<CheckReport>>;
  /** The latest report, which may be a keystroke behind. */
  readonly report = computed(() => this.check.value.result);
  /** What the Explain tool has to show. */
  readonly subjects: ReadonlySignal<Outcome<Subject[]>>;
  /** Raising it makes every view ask the engine again. */
  readonly attempt = signal(0);
  /** A place that the editor has yet to select. */
  readonly revealing = signal<Place | undefined>(undefined);
  readonly notice = signal<Notice | undefined>(undefined);
  /** The Format tool's options, which last while other tools are shown. */
  readonly formatting = signal({ layout: "2", sortKeys: false });
  readonly shareChoices = signal(NO_SHARE_CHOICES);
  /** Work that was set aside to open something else, the latest first. */
  readonly shelf = signal<Work[]>([]);
  /** Set for an example in a docs page. A brief one shows its calls, and not the whole policy. */
  embedding?: { isReadOnly: boolean; isBrief: boolean };

  constructor(
    readonly engine: Engine,
    initial: Case,
    example?: string,
  ) {
    this.current.value = this.adopt(initial, example);
    this.checker = createRunner(engine, "check");
    this.check = this.checker.outcome;
    this.explainer = createRunner(engine, "subjects");
    this.subjects = this.explainer.outcome;
    let files: Blob[] = [];
    this.stopChecking = effect(() => {
      void this.attempt.value;
      if (!this.catalog.peek()) this.loadCatalog();
      const { documents, view, ...rest } = this.subject.value;
      const filled = documents.filter(({ name }) => !isPlaceholder(this.find(name) as Draft));
      const schema = filled.find(({ name }) => name === view?.schema)?.name;
      const subject = { ...rest, documents: filled, view: { schema } };
      const earlier = files;
      files = filled.flatMap(({ blob }) => blob ?? []);
      for (const file of earlier) if (!files.includes(file)) engine.forget(file);
      // A big log shows its timeline first, and its findings follow.
      const isBig = files.length > 0;
      const stops = [this.explainer.run(subject, {}), this.checker.run(subject, {}, isBig)];
      return () => {
        for (const stop of stops) stop();
      };
    });
  }

  dispose(): void {
    this.stopChecking();
  }

  find(name: string | undefined): Draft | undefined {
    return this.documents.value.find((document) => document.name === name);
  }

  /** What the latest check says of a document, as long as its content is still what was checked. */
  checked(document: Draft): { report: DocumentReport; findings: Finding[] } | undefined {
    const { subject, result } = this.check.value;
    const same = ({ name }: { name: string }): boolean => name === document.name;
    const report = result?.documents.find(same);
    if (!result || !report || !sameContent(document, subject?.documents.find(same))) return undefined;
    return { report, findings: result.findings.filter(({ file }) => file === document.name) };
  }

  /** Whether a document is a policy, by the latest check. */
  isPolicy(document: Draft): boolean {
    const kind = this.report.value?.documents.find(({ name }) => name === document.name)?.kind;
    return Boolean(this.catalog.value?.kinds.find(({ id }) => id === kind)?.isPolicy);
  }

  /** Changes the given fields of the view. `undefined` clears one. */
  setView(change: View): void {
    this.current.value = { ...this.work.peek(), view: { ...this.view.peek(), ...change } };
  }

  /** Changes the given fields of the context. `undefined` clears one. */
  setContext(change: Context): void {
    this.current.value = { ...this.work.peek(), context: { ...this.context.peek(), ...change } };
  }

  /** Replaces the pins. */
  setExpect(expect: Expectation[]): void {
    this.current.value = { ...this.work.peek(), expect: expect.length > 0 ? expect : undefined, example: undefined };
  }

  /** Moves the focus to the start of a document. */
  focus({ name }: Draft): void {
    this.reveal({ file: name, line: 1, column: 1, endLine: 1, endColumn: 1 });
  }

  /** Shows the place's document and selects the place in it. */
  reveal(place: Place): void {
    if (!this.find(place.file)) return;
    batch(() => {
      this.setView({ document: place.file });
      this.revealing.value = place;
    });
  }

  /** Adds a document and shows it. Without a name, it is named after its content. */
  addDocument(document: Partial<CaseDocument> = {}): Draft {
    const added = { ...this.draft(document, this.documents.peek()), fresh: true };
    this.edit([...this.documents.peek(), added], { ...this.view.peek(), document: added.name });
    return added;
  }

  /** Changes a document. A new text is one step of its undo history, and the view follows a new name. */
  updateDocument(id: number, change: Partial<Omit<Draft, "id">>): void {
    const documents = this.documents.peek();
    const before = documents.find((document) => document.id === id);
    if (!before) return;
    const others = documents.filter((document) => document !== before);
    const after = { ...before, ...change, name: uniqueName(change.name ?? before.name, others) };
    const { view, context } = redirect(this.work.peek(), before.name, after.name);
    this.edit(
      documents.map((document) => (document === before ? after : document)),
      view,
      context,
    );
  }

  /** Removes a document, and returns what puts it back. */
  removeDocument(id: number): () => void {
    const before = this.work.peek();
    const index = before.documents.findIndex((document) => document.id === id);
    const removed = before.documents[index];
    if (!removed) return () => {};
    const rest = before.documents.filter((document) => document !== removed);
    const { view, context } = redirect(before, removed.name);
    view.document ??= rest[Math.max(index - 1, 0)]?.name;
    this.edit(rest.length > 0 ? rest : [this.draft({}, [])], view, context);

    const after = this.documents.peek();
    return () => {
      const documents = [...this.documents.peek()];
      if (this.documents.peek() === after) {
        this.current.value = before;
        return;
      }
      const name = uniqueName(removed.name, documents);
      documents.splice(index, 0, { ...removed, name });
      this.edit(documents, { ...this.view.peek(), document: name });
      if (before.context?.baseline === removed.name && !this.baseline.peek()) this.setContext({ baseline: name });
    };
  }

  /** Whether a fix that was made for `subject` still fits the text. */
  canFix(fix: Fix, subject = this.check.value.subject): boolean {
    if (this.embedding?.isReadOnly) return false;
    return fix.edits.every(({ file }) => {
      const text = this.find(file)?.text;
      return text !== undefined && text === subject?.documents.find(({ name }) => name === file)?.text;
    });
  }

  /** Applies a fix, unless the text has changed since `subject`, by default the last one checked. */
  applyFix(fix: Fix, subject = this.check.peek().subject): void {
    if (!this.canFix(fix, subject)) return;
    batch(() => {
      for (const { id, name, text = "" } of this.documents.peek()) {
        const edits = fix.edits.filter((edit) => edit.file === name);
        if (edits.length > 0) this.updateDocument(id, { text: applyEdits(text, edits) });
      }
      const [first] = fix.edits;
      if (first) this.reveal({ ...first, endLine: first.line, endColumn: first.column });
    });
  }

  /**
   * Keeps a copy of a policy as the baseline, unless it has one, and shows the access diff against it.
   * A `fix` that was made for `subject` is then applied to the policy.
   */
  reviewChange(name: string, fix?: Fix, subject = this.check.peek().subject): Promise<void> {
    return reviewChange(this, name, fix, subject);
  }

  /** Opens another case. What the user was working on is set aside, and a notice offers the way back. */
  open(opened: Case, example?: string): void {
    const earlier = this.work.peek();
    const keep = isWorthKeeping(earlier);
    batch(() => {
      this.current.value = this.adopt(opened, example);
      this.checker.forget();
      this.explainer.forget();
      if (keep) this.shelf.value = [earlier, ...this.shelf.peek()];
      this.notice.value = keep
        ? { message: "Your earlier work is set aside.", action: { label: "Go back", run: () => this.resume(earlier) } }
        : undefined;
    });
  }

  /** Swaps the current work for some from the shelf. */
  resume(work: Work): void {
    const rest = this.shelf.peek().filter((other) => other !== work);
    batch(() => {
      this.shelf.value = isWorthKeeping(this.work.peek()) ? [this.work.peek(), ...rest] : rest;
      this.current.value = work;
      this.checker.forget();
      this.explainer.forget();
      this.notice.value = undefined;
    });
  }

  /** Makes work of a case, without opening it. */
  adopt(source: Case, example?: string): Work {
    const documents: Draft[] = [];
    for (const document of source.documents.length > 0 ? source.documents : [{}]) {
      documents.push(this.draft(document, documents));
    }
    return { documents, context: source.context, expect: source.expect, view: source.view ?? {}, example };
  }

  private draft(document: Partial<CaseDocument>, others: Draft[]): Draft {
    return {
      autoNamed: !document.name,
      fresh: !document.name,
      ...document,
      id: ++this.lastId,
      name: uniqueName(document.name || UNTITLED, others),
      ...(!document.blob && contentOf(document.text ?? "")),
    };
  }

  private edit(documents: Draft[], view: View, context = this.context.peek()): void {
    if (this.embedding?.isReadOnly) {
      this.notice.value = { message: "This example is read-only. Open it in the full tool to change it." };
      return;
    }
    this.current.value = { ...this.work.peek(), documents, view, context, example: undefined };
  }

  private loadCatalog(): void {
    this.engine.call("catalog", { documents: [] }, {}).then(
      ({ result }) => {
        this.catalog.value ??= result;
      },
      // The check reports an engine that fails, and the next check asks again.
      () => {},
    );
  }
}
