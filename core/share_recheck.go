package core

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/words"
)

// Recheck says whether a case still gives the same answers once it is ready to share.
type Recheck struct {
	// Headline is the answer in one sentence. It is "" for a case without a verdict to compare.
	Headline string `json:"headline"`
	// Changes are the first few answers that differ.
	Changes []AnswerChange `json:"changes"`
}

// AnswerChange is a verdict, an outcome or a summary that differs in the shared case.
type AnswerChange struct {
	// Message says it in a sentence or two, with the cause. It holds no secret.
	Message string `json:"message"`
	Before  string `json:"before"`
	After   string `json:"after"`
	// Undo lists the IDs of the replacements that, put in [mask.Options.Keep], give the answer back.
	Undo []string `json:"undo"`
	// PutBack lists the kinds of content that, put in [ShareOptions.PutBack], give it back.
	PutBack []string `json:"putBack"`
}

// Refusal returns [ErrAnswersChange] if an answer changes and the options do not accept that.
func (r Recheck) Refusal(options ShareOptions) error {
	if len(r.Changes) == 0 || options.AcceptChanges {
		return nil
	}
	return fmt.Errorf("%w. %s", ErrAnswersChange, r.Changes[0].Message)
}

const maxAnswerChanges = 10

// recheck puts every question to the case and to what is shared of it.
func (w *Workspace) recheck(shared concealed, options ShareOptions) Recheck {
	report := Recheck{Changes: []AnswerChange{}}
	before, after := w.answers(), shared.answers()
	changed := slices.DeleteFunc(slices.Clone(before.questions), func(q question) bool { return before.to(q) == after.to(q) })
	search := newCauseSearch(w, shared.MaskReport, options)
	for _, q := range changed[:min(len(changed), maxAnswerChanges)] {
		change := newAnswerChange(q.name(shared.Case, after), before.to(q), after.to(q))
		search.explain(q, &change)
		report.Changes = append(report.Changes, change)
	}

	switch {
	case len(changed) > maxAnswerChanges:
		report.Headline = fmt.Sprintf("Sharing would change %s. These are the first %d.", words.Count(len(changed), "answer"), maxAnswerChanges)
	case len(changed) > 0:
		report.Headline = "Sharing would change " + words.Count(len(changed), "answer") + "."
	case len(before.questions) > 1:
		report.Headline = "The masked case gives the same verdicts."
	}
	return report
}

func newAnswerChange(name, before, after string) AnswerChange {
	message := fmt.Sprintf("%s goes from %s to %s.", name, words.Code(before), words.Code(after))
	return AnswerChange{Message: message, Before: before, After: after, Undo: []string{}, PutBack: []string{}}
}

// losses lists where the excerpt's calls read differently from those of the whole case.
// They are named by the masked case's calls.
func (x excerpt) losses(whole *Workspace, shared concealed) (changes []AnswerChange) {
	const cause = " The cause is that the other calls are left out."
	before, after := answersOf(x.sources), answersOf(x.loggedCalls())
	if len(before.calls) != len(after.calls) {
		changes = append(changes, newAnswerChange("The number of shared calls", words.Number(len(before.calls)), words.Number(len(after.calls))))
		before.questions = nil
	}
	for _, q := range before.questions {
		if before.to(q) != after.to(q) && len(changes) < maxAnswerChanges {
			changes = append(changes, newAnswerChange(q.name(shared.Case, shared.answers()), before.to(q), after.to(q)))
		}
	}
	if errors := x.errors(); len(errors) > 0 {
		known := whole.errors()
		for _, f := range errors {
			isSame := func(other finding.Finding) bool { return other.Code == f.Code }
			if !slices.ContainsFunc(known, isSame) {
				changes, known = append(changes, newAnswerChange("The error "+words.Code(f.Code), "absent", "present")), append(known, f)
			}
		}
	}
	for i := range changes {
		changes[i].Message += cause
	}
	return changes
}

// recheckShared compares what is shared, cut or not, with the workspace's own case.
func (w *Workspace) recheckShared(x excerpt, shared concealed, options ShareOptions) Recheck {
	report := x.recheck(shared, options)
	if !options.OnlySelected {
		return report
	}
	if lost := x.losses(w, shared); len(lost) > 0 {
		if len(report.Changes) == 0 {
			report.Headline = ""
		}
		report.Headline = cmp.Or(report.Headline, "The selected calls do not tell the whole story.")
		report.Changes = append(lost, report.Changes...)
	}
	return report
}
