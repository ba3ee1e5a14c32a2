package share

import (
	"cmp"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/omit"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/workspace"
)

// A trimmer decides what stays of a case, and leaves out the rest.
type trimmer struct {
	*workspace.Workspace
	calls   []LoggedCall
	choices omit.Choices
	// compared names the documents that the diff shows whole.
	compared []string
}

func newTrimmer(w *workspace.Workspace, options Options) *trimmer {
	t := &trimmer{Workspace: w, calls: LoggedCalls(w), choices: omit.Choices{
		PutBack: map[omit.Content]bool{}, Calls: map[string]bool{}, Values: map[doc.Value]bool{}, Inputs: map[string]omit.Extent{},
	}}
	for _, name := range options.PutBack {
		t.choices.PutBack[omit.Content(name)] = true
	}
	for _, setup := range w.Chosen() {
		t.choices.Cwd = cmp.Or(setup.PlacedContext().Cwd, t.choices.Cwd)
	}
	view := w.Case().View
	showsStories := view.Tool == "" || view.Tool == "explain"
	for _, c := range t.calls {
		isCompared := showsStories && view.Against != "" && (c.Key == view.Row || c.Key == view.Against)
		fit := c.fit()
		switch {
		case slices.Contains(options.PutBackCalls, c.Key):
			t.keepCall(c)
		case isCompared:
			t.keepInput(c, omit.Whole)
		case showsStories && c.IsSelected, fit != nil && !fit.Fits:
			t.keepInput(c, omit.Arguments)
		}
	}
	if view.Tool == "diff" {
		left, right := comparedSides(w)
		t.keepSide(left)
		t.keepSide(right)
	}
	return t
}

func (t *trimmer) keepInput(c LoggedCall, extent omit.Extent) {
	key := omit.InputKey(c.Call.Input)
	t.choices.Inputs[key] = max(t.choices.Inputs[key], extent)
}

// keepCall keeps a call's input, its result and the prompt before it.
func (t *trimmer) keepCall(c LoggedCall) {
	t.keepInput(c, omit.Whole)
	t.choices.Values[c.Prompt] = true
	if c.ID == "" {
		t.choices.Values[c.Record] = true
	} else {
		t.choices.Calls[c.ID] = true
	}
}

// keepSide keeps what the diff shows of a record. Of a whole log, it shows where the texts differ.
func (t *trimmer) keepSide(side doc.Selection) {
	d, err := t.Document(side.Document)
	if err != nil || !d.Kind.IsLog {
		return
	}
	t.compared = append(t.compared, d.Name)
	if len(d.Records) == 1 {
		side.Record = 1
	}
	if side.Record < 1 || side.Record > len(d.Records) {
		return
	}
	record, makesCall := d.Records[side.Record-1], false
	for _, c := range t.calls {
		if timeline.RecordOf(c.Record) == record {
			makesCall = true
			t.keepInput(c, omit.Whole)
		}
	}
	if !makesCall {
		t.choices.Values[record] = true
	}
}

// trim leaves out all that it can. Where that changes a call's answer, as under a rule on one of
// the tool's parameters, it keeps more of that call's input and tries again.
func (t *trimmer) trim() (*workspace.Workspace, map[omit.Content]int) {
	for extent := omit.Arguments; ; extent++ {
		trimmed, found := t.leaveOut()
		changed := t.changedCalls(trimmed)
		if len(changed) == 0 || extent > omit.Whole {
			return trimmed, found
		}
		for _, c := range changed {
			t.keepInput(c, extent)
		}
	}
}

func (t *trimmer) changedCalls(trimmed *workspace.Workspace) (changed []LoggedCall) {
	after := LoggedCalls(trimmed)
	if len(after) != len(t.calls) {
		return nil // The recheck reports this.
	}
	for i, c := range t.calls {
		if c.Simulated != after[i].Simulated || fitAnswer(c.fit()) != fitAnswer(after[i].fit()) {
			changed = append(changed, c)
		}
	}
	return changed
}

func (t *trimmer) leaveOut() (*workspace.Workspace, map[omit.Content]int) {
	found, choices := map[omit.Content]int{}, t.choices
	choices.Numbers = omit.Numbers{}
	trimmedText := func(f *doc.File, mark func(*omit.Plan)) string {
		plan := omit.NewPlan(f, choices)
		mark(plan)
		for content, count := range plan.Found {
			found[content] += count
		}
		return plan.Text()
	}

	subject := t.Case()
	subject.Documents = slices.Clone(subject.Documents)
	subject.Expect = slices.Clone(subject.Expect)
	for i, d := range t.Documents() {
		choices.IsCompared = !d.Kind.IsLog || slices.Contains(t.compared, d.Name)
		subject.Documents[i].Text = trimmedText(d.File, omitterOf(d.Kind))
	}
	choices.IsCompared, choices.LeastExtent = false, omit.Arguments
	if pasted := doc.Read(doc.Document{Kind: doc.KindJSONL, Text: subject.View.Call}); pasted.IsWhole() {
		if kind := workspace.KindByID(workspace.DetectKind(pasted)); kind.IsLog {
			subject.View.Call = trimmedText(pasted, omitterOf(kind))
		}
	}
	for i, pin := range subject.Expect {
		if len(pin.Input) > 0 {
			input := doc.Read(doc.Document{Kind: doc.KindJSON, Text: string(pin.Input)})
			subject.Expect[i].Input = []byte(trimmedText(input, func(p *omit.Plan) { p.LeaveOfInput(input.Root(), omit.Arguments) }))
		}
	}
	return reopenAsSameKinds(t.Workspace, subject), found
}

// omitterOf marks what a document of a kind does not need. Of a plain kind, that is only Markdown's prose.
func omitterOf(kind workspace.Kind) func(*omit.Plan) {
	if kind.Omit != nil {
		return kind.Omit
	}
	return func(p *omit.Plan) { p.LeaveText(p.File.Body, omit.Prose) }
}

// reopenAsSameKinds names a document's kind where what is left of it no longer tells.
func reopenAsSameKinds(w *workspace.Workspace, subject doc.Case) *workspace.Workspace {
	// Names, kinds and scopes are those of a case that is open, so this cannot fail.
	changed, _ := w.Reopen(subject)
	subject.Documents = slices.Clone(subject.Documents)
	for i, d := range changed.Documents() {
		if kind := w.Documents()[i].Kind.ID; d.Kind.ID != kind {
			subject.Documents[i].Kind = kind
		}
	}
	changed, _ = changed.Reopen(subject)
	return changed
}
