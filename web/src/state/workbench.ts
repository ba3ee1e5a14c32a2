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
import { quote } from "../ui/text";
import type { Entries } from "./entries";
import { dropDocument, removeCall, removeDocument, removePins } from "./removals";
import { createRunner, type Outcome, type Runner } from "./runner";
import { NO_SHARE_CHOICES } from "./shareChoices";
import { applyEdits } from "./text";
import {
  type Content,
  contentOf,
  type Draft,
  isBlank,
  isPlaceholder,
  isWorthKeeping,
  type Removal,
  redirect,
  sameContent,
  stableDocuments,
  UNTITLED,
  uniqueName,
  type Work,
} from "./work";

/** A passing word to the user. `message` may hold code spans. */
export interface Notice {
  message: string;
  problem?: boolean;
  action?: NoticeAction;
  /** A second offer, beside the way back. */
  alternative?: NoticeAction;
}

export interface NoticeAction {
  label: string;
  run(): void;
}

/** One case and all that can be done to it. A page may hold several, on one engine. */
export class Workbench {
  private lastId = 0;
  /** Whether no text has changed since the latest removal. */
  private isRemovalLatest = false;
  private readonly current = signal<Work>({ documents: [], view: {} });
  private readonly checker: Runner<"check">;
  private readonly explainer: Runner<"subjects">;
  private readonly stopChecking: () => void;
  private catalogRequest?: Promise<void>;

  readonly work: ReadonlySignal<Work> = this.current;
  /** Never empty. */
  readonly documents = computed(() => this.work.value.documents);
  readonly view = computed(() => this.work.value.view);
  private readonly caseDocuments = stableDocuments(this.documents);
  /** The whole case, as a link would hold it. */
  readonly case = computed<Case>(() => ({ ...this.subject.value, view: this.shownView.value }));
  /** The view, with the audit as its tool for a policy of the user's own about which nothing has been asked yet. */
  readonly shownView = computed<View>(() => {
    const { view, isOwn } = this.work.value;
    const isUntouched = isOwn && !(view.tool || view.panel || view.call || view.schema);
    return isUntouched && this.hasOnlyPolicies.value ? { ...view, tool: "audit" } : view;
  });
  private readonly hasOnlyPolicies = computed(() => {
    const subjects = this.subjects.value.result ?? [];
    const hasRecord = this.report.value?.documents.some(({ kind }) => kind === "workflow");
    return subjects.some(({ hasPolicy }) => hasPolicy) && !subjects.some(({ hasLog }) => hasLog) && !hasRecord;
  });

  private readonly context = computed(() => this.work.value.context);
  private readonly expect = computed(() => this.work.value.expect);
  private readonly schema = computed(() => this.view.value.schema);
  /** The case with only `schema` left of its view, so that looking around recomputes nothing. */
  readonly subject = computed<Case>(() => ({
    documents: this.caseDocuments.value,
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
  /** While a link is being opened, the work that it will replace is not checked. */
  readonly isOpeningLink = signal(false);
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
      this.loadCatalog();
      if (this.isOpeningLink.value) return;
      const { documents, view, ...rest } = this.subject.value;
      const filled = documents.filter(({ name }) => !isPlaceholder(this.find(name) as Draft));
      const schema = filled.find(({ name }) => name === view?.schema)?.name;
      const subject = { ...rest, documents: filled, view: { schema } };
      const earlier = files;
      files = filled.flatMap(({ blob }) => blob ?? []);
      for (const file of earlier) if (!files.includes(file)) engine.forget(file);
      const stops = [this.explainer.run(subject, {}), this.checker.run(subject, {}, this.turnOfCheck(files))];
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

  /** Changes the given entries. */
  setEntries(change: Entries): void {
    const work = this.work.peek();
    this.current.value = { ...work, entries: { ...work.entries, ...change } };
  }

  /** Chooses the schema to validate against. Other schemas are given that kind, so that they are not taken for data. */
  chooseSchema(name: string | undefined): void {
    const reports = name ? (this.report.peek()?.documents ?? []) : [];
    batch(() => {
      for (const report of reports) {
        const other = report.kind === "schema" && report.name !== name ? this.find(report.name) : undefined;
        if (other && !other.kind) this.updateDocument(other.id, { kind: "schema" });
      }
      this.setView({ schema: name });
    });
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
  addDocument(document: Partial<Draft> = {}): Draft {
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
    if (!sameContent(before, after)) {
      this.isRemovalLatest = false;
      after.editedBeside = this.find(this.baseline.peek())?.name;
    }
    const { view, context } = redirect(this.work.peek(), before.name, after.name);
    this.edit(
      documents.map((document) => (document === before ? after : document)),
      view,
      context,
    );
  }

  /** Notes that a document is no longer new. That is no edit, so an example stays one. */
  settle(id: number): void {
    const work = this.work.peek();
    const documents = work.documents.map((draft) => (draft.id === id ? { ...draft, fresh: false } : draft));
    this.current.value = { ...work, documents };
  }

  /** Gives a document a content that the user did not type, such as a fixed or formatted one. */
  replaceContent(id: number, { text, blob }: Content): void {
    const draft = this.documents.peek().find((document) => document.id === id);
    if (!draft) return;
    const earlier = [...(draft.earlier ?? []), { text: draft.text, blob: draft.blob }];
    this.updateDocument(id, { text, blob, earlier });
  }

  /** Takes back the latest `replaceContent`. */
  undoReplacement(id: number): void {
    const earlier = this.documents.peek().find((document) => document.id === id)?.earlier;
    if (earlier) this.updateDocument(id, { ...earlier.at(-1), earlier: earlier.slice(0, -1) });
  }

  /** Removes a document. It can be put back, unless it is blank or a mere copy of another. */
  removeDocument(id: number, { isCopy = false } = {}): void {
    const work = this.work.peek();
    const removed = work.documents.find((document) => document.id === id);
    if (!removed) return;
    const spare = this.draft({}, []);
    if (isCopy || isBlank(removed)) this.current.value = dropDocument(work, removed, spare);
    else this.showRemoval(removeDocument(work, removed, spare));
  }

  removePins(pins: Expectation[]): void {
    this.showRemoval(removePins(this.work.peek(), pins));
  }

  removeCall(): void {
    this.showRemoval(removeCall(this.work.peek()));
  }

  /** Undoes one of the work's removals, and offers to undo the latest that is left. */
  putBack(removal: Removal): void {
    const work = this.work.peek();
    this.showRemoval({ ...removal.putBack(work), removals: work.removals?.filter((other) => other !== removal) });
  }

  /** Undoes the latest removal if no text has changed since, and says whether it did. */
  undoRemoval(): boolean {
    const removal = this.isRemovalLatest ? this.work.peek().removals?.[0] : undefined;
    if (removal) this.putBack(removal);
    return Boolean(removal);
  }

  /** Forgets the shelf and the removals, and returns what brings them back. */
  discardEarlierWork(): () => void {
    const shelf = this.shelf.peek();
    const { removals = [] } = this.work.peek();
    this.shelf.value = [];
    this.current.value = { ...this.work.peek(), removals: undefined };
    return () => {
      this.shelf.value = [...this.shelf.peek(), ...shelf];
      this.current.value = { ...this.work.peek(), removals };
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
        if (edits.length > 0) this.replaceContent(id, { text: applyEdits(text, edits) });
      }
      const [first] = fix.edits;
      if (first) this.reveal({ ...first, endLine: first.line, endColumn: first.column });
    });
  }

  /** Opens another case. What the user was working on is set aside, and a notice offers the way back. */
  open(opened: Case, example?: string): void {
    const earlier = this.work.peek();
    const keep = isWorthKeeping(earlier);
    batch(() => {
      this.current.value = this.adopt(opened, example);
      this.checker.forget();
      this.explainer.forget();
      this.attempt.value++; // The case may be the same as the last, whose answers were just forgotten.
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
      this.attempt.value++;
      this.notice.value = undefined;
    });
  }

  /** Makes work of a case, without opening it. */
  adopt(source: Case, example?: string): Work {
    const documents: Draft[] = [];
    for (const document of source.documents.length > 0 ? source.documents : [{}]) {
      documents.push(this.draft(document, documents));
    }
    const { context, expect, view = {} } = source;
    const given = example ? { call: view.call, context } : undefined;
    const isOwn = source.documents.length === 0 || Boolean(context?.folder && !source.view);
    return { documents, context, expect, view, example, given, isOwn };
  }

  /** Makes `work` the current one, with a notice that offers to undo its latest removal. */
  private showRemoval(work: Work): void {
    const removal = work.removals?.[0];
    this.isRemovalLatest = true;
    batch(() => {
      this.current.value = work;
      this.notice.value = removal && {
        message: `Removed ${removal.isName ? quote(removal.label) : removal.label}.`,
        action: { label: "Undo", run: () => this.putBack(removal) },
      };
    });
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

  /** What the check waits for: a big log's timeline, or the first answer about a case that was just opened. */
  private turnOfCheck(bigFiles: Blob[]): (() => Promise<void>) | undefined {
    if (bigFiles.length > 0) return () => this.engine.idle();
    const isJustOpened = !this.check.peek().subject;
    return isJustOpened ? () => this.engine.caughtUp() : undefined;
  }

  private loadCatalog(): void {
    this.catalogRequest ??= this.engine.call("catalog", { documents: [] }, {}).then(
      ({ result }) => {
        this.catalog.value = result;
      },
      // The check reports an engine that fails, and the next check asks again.
      () => {
        this.catalogRequest = undefined;
      },
    );
  }
}
