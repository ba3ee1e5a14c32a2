package core

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/omit"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/mask"
)

// A concealed case is masked, and without what its answers do not need.
type concealed struct {
	MaskReport
	// opened is nil if the case no longer opens.
	opened *Workspace
}

func (c concealed) answers() *answers {
	if c.opened == nil {
		return answersOf(nil)
	}
	return c.opened.answers()
}

// namedContents is how many kinds of content a headline names.
const namedContents = 3

// conceal masks first, so that a secret which a result gives away is also masked where a command uses it.
func (w *Workspace) conceal(options ShareOptions) concealed {
	report := w.Mask(options.Options)
	masked, err := w.reopen(report.Case)
	if err != nil || options.FullText {
		return concealed{report, masked}
	}
	trimmed, found := newTrimmer(masked, options).trim()
	report.Case = trimmed.subject
	report.Replacements = remainingIn(report.Case, report.Replacements)
	var labels []string
	for _, content := range omit.Contents {
		if found[content] == 0 {
			continue
		}
		isPutBack := slices.Contains(options.PutBack, string(content))
		report.LeftOut = append(report.LeftOut, LeftOut{string(content), content.Label(), found[content], isPutBack})
		if !isPutBack {
			labels = append(labels, content.Label())
		}
	}
	report.Headline = maskHeadline(report.Replacements)
	if len(labels) > namedContents+1 {
		labels = append(labels[:namedContents], words.Number(len(labels)-namedContents)+" other kinds of content")
	}
	if labels != nil {
		report.Headline = "Left out " + words.And(labels) + ". " + report.Headline
	}
	return concealed{report, trimmed}
}

// reopen opens a changed copy of the case, and reads only the documents that differ.
func (w *Workspace) reopen(subject doc.Case) (*Workspace, error) {
	return open(subject, func(i int) (*document, error) {
		if subject.Documents[i] == w.subject.Documents[i] {
			return w.documents[i], nil
		}
		return readDocument(subject.Documents[i], nil)
	})
}

// remainingIn drops the replacements that stood only in what was left out, and counts the others again.
func remainingIn(c doc.Case, replacements []mask.Replacement) []mask.Replacement {
	counts, finder := map[string]int{}, newPlaceholderFinder(replacements)
	texts := []string{describeContext(c), c.View.Panel, c.View.Row, c.View.Against}
	for _, d := range c.Documents {
		texts = append(texts, d.Name, d.Text)
	}
	for _, text := range texts {
		for _, at := range finder.find(text) {
			counts[strings.ToLower(text[at.Start:at.End])]++
		}
	}
	remaining := []mask.Replacement{}
	for _, r := range replacements {
		if !r.Kept {
			r.Count = min(r.Count, counts[strings.ToLower(r.Placeholder)])
		}
		if r.Count > 0 {
			remaining = append(remaining, r)
		}
	}
	return remaining
}

func (w *Workspace) checkPutBack(options ShareOptions) error {
	for _, name := range options.PutBack {
		if err := checkChoice("kind of content", omit.Content(name), omit.Contents); err != nil {
			return err
		}
	}
	if len(options.PutBackCalls) == 0 {
		return nil
	}
	calls := w.loggedCalls()
	for _, key := range options.PutBackCalls {
		if !slices.ContainsFunc(calls, func(c loggedCall) bool { return c.key == key }) {
			return fmt.Errorf("the log has no call %s", words.Code(key))
		}
	}
	return nil
}

// A trimmer decides what stays of a case, and leaves out the rest.
type trimmer struct {
	*Workspace
	calls   []loggedCall
	choices omit.Choices
	// compared names the documents that the diff shows whole.
	compared []string
}

func newTrimmer(w *Workspace, options ShareOptions) *trimmer {
	t := &trimmer{Workspace: w, calls: w.loggedCalls(), choices: omit.Choices{
		PutBack: map[omit.Content]bool{}, Calls: map[string]bool{}, Values: map[doc.Value]bool{}, Inputs: map[string]omit.Extent{},
	}}
	for _, name := range options.PutBack {
		t.choices.PutBack[omit.Content(name)] = true
	}
	for _, a := range w.analyzeAll() {
		if settler, can := a.Analysis.(model.Settler); can {
			t.choices.Cwd = cmp.Or(settler.Settled().Cwd, settler.ToldFolder())
		}
	}
	view := w.subject.View
	showsStories := view.Tool == "" || view.Tool == "explain"
	for _, c := range t.calls {
		isCompared := showsStories && view.Against != "" && (c.key == view.Row || c.key == view.Against)
		fit := c.fit()
		switch {
		case slices.Contains(options.PutBackCalls, c.key):
			t.keepCall(c)
		case isCompared:
			t.keepInput(c, omit.Whole)
		case showsStories && c.isSelected, fit != nil && !fit.Fits:
			t.keepInput(c, omit.Arguments)
		}
	}
	if view.Tool == "diff" {
		left, right := w.comparedSides()
		t.keepSide(left)
		t.keepSide(right)
	}
	return t
}

func (t *trimmer) keepInput(c loggedCall, extent omit.Extent) {
	key := omit.InputKey(c.Call.Input)
	t.choices.Inputs[key] = max(t.choices.Inputs[key], extent)
}

// keepCall keeps a call's input, its result and the prompt before it.
func (t *trimmer) keepCall(c loggedCall) {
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
	d, err := t.document(side.Document)
	if err != nil || !d.kind.IsLog {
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
func (t *trimmer) trim() (*Workspace, map[omit.Content]int) {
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

func (t *trimmer) changedCalls(trimmed *Workspace) (changed []loggedCall) {
	after := trimmed.loggedCalls()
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

func (t *trimmer) leaveOut() (*Workspace, map[omit.Content]int) {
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

	subject := t.subject
	subject.Documents, subject.Expect = slices.Clone(subject.Documents), slices.Clone(subject.Expect)
	for i, d := range t.documents {
		choices.IsCompared = !d.kind.IsLog || slices.Contains(t.compared, d.Name)
		subject.Documents[i].Text = trimmedText(d.File, d.kind.omit)
	}
	choices.IsCompared, choices.LeastExtent = false, omit.Arguments
	if pasted := doc.Read(doc.Document{Kind: doc.KindJSONL, Text: subject.View.Call}); pasted.IsWhole() {
		if kind := kindByID(detectKind(pasted)); kind.IsLog {
			subject.View.Call = trimmedText(pasted, kind.omit)
		}
	}
	for i, pin := range subject.Expect {
		if len(pin.Input) > 0 {
			input := doc.Read(doc.Document{Kind: doc.KindJSON, Text: string(pin.Input)})
			subject.Expect[i].Input = []byte(trimmedText(input, func(p *omit.Plan) { p.LeaveOfInput(input.Root(), omit.Arguments) }))
		}
	}
	return t.reopenAsSameKinds(subject), found
}

// omit marks what a document of the kind does not need. Of a plain kind, that is only Markdown's prose.
func (k kind) omit(p *omit.Plan) {
	if k.Omit != nil {
		k.Omit(p)
	} else {
		p.LeaveText(p.File.Body, omit.Prose)
	}
}

// reopenAsSameKinds names a document's kind where what is left of it no longer tells.
func (w *Workspace) reopenAsSameKinds(subject doc.Case) *Workspace {
	// Names, kinds and scopes are those of a case that is open, so these cannot fail.
	changed, _ := w.reopen(subject)
	for i, d := range changed.documents {
		if kind := w.documents[i].kind.ID; d.kind.ID != kind {
			changed.subject.Documents[i].Kind = kind
			changed.documents[i], _ = readDocument(changed.subject.Documents[i], nil)
		}
	}
	return changed
}
