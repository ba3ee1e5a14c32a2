package share

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
)

// Recheck says whether a case still gives the same answers once it is ready to share.
type Recheck struct {
	Headline string         `json:"headline"`
	Changes  []AnswerChange `json:"changes"`
}

// AnswerChange is core.AnswerChange, where each field is explained.
type AnswerChange struct {
	Message string   `json:"message"`
	Before  string   `json:"before"`
	After   string   `json:"after"`
	Undo    []string `json:"undo"`
	PutBack []string `json:"putBack"`
}

// ErrAnswersChange is why no link is made to a case that would show its recipient another answer.
var ErrAnswersChange = errors.New("the shared case would not give the same answers, so it was not shared")

// Refusal returns [ErrAnswersChange] if an answer changes and the options do not accept that.
func (r Recheck) Refusal(options Options) error {
	if len(r.Changes) == 0 || options.AcceptChanges {
		return nil
	}
	return fmt.Errorf("%w. %s", ErrAnswersChange, r.Changes[0].Message)
}

const maxAnswerChanges = 10

// recheck puts every question to the case and to what is shared of it.
func recheck(x excerpt, shared concealed, options Options) Recheck {
	report := Recheck{Changes: []AnswerChange{}}
	before, after := answersIn(x.Workspace), shared.answers()
	changed := slices.DeleteFunc(slices.Clone(before.questions), func(q question) bool { return before.to(q) == after.to(q) })
	search := newCauseSearch(x, shared.Masked, options)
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
func (x excerpt) losses(whole *workspace.Workspace, shared concealed) (changes []AnswerChange) {
	const cause = " The cause is that the other calls are left out."
	before, after := answersOf(x.sources), answersOf(LoggedCalls(x.Workspace))
	if len(before.calls) != len(after.calls) {
		changes = append(changes, newAnswerChange("The number of shared calls", words.Number(len(before.calls)), words.Number(len(after.calls))))
		before.questions = nil
	}
	for _, q := range before.questions {
		if before.to(q) != after.to(q) && len(changes) < maxAnswerChanges {
			changes = append(changes, newAnswerChange(q.name(shared.Case, shared.answers()), before.to(q), after.to(q)))
		}
	}
	if found := errorsIn(x.Workspace); len(found) > 0 {
		known := errorsIn(whole)
		for _, f := range found {
			isSame := func(other finding.Finding) bool { return other.Code == f.Code }
			if !slices.ContainsFunc(known, isSame) {
				changes = append(changes, newAnswerChange("The error "+words.Code(f.Code), "absent", "present"))
				known = append(known, f)
			}
		}
	}
	for i := range changes {
		changes[i].Message += cause
	}
	return changes
}

// recheckShared compares what is shared, cut or not, with the workspace's own case.
func recheckShared(w *workspace.Workspace, x excerpt, shared concealed, options Options) Recheck {
	report := recheck(x, shared, options)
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
