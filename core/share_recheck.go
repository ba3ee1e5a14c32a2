package core

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/mask"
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
}

const (
	maxAnswerChanges = 10
	// Of a case over recheckSize bytes, the selected calls and about recheckSample others are compared.
	recheckSize   = 2_000_000
	recheckSample = 200
	// The search for causes masks and evaluates the case at most maxTrials times, and trialBytes in all.
	maxTrials  = 40
	trialBytes = 8_000_000
)

func (w *Workspace) size() (bytes int) {
	for _, d := range w.documents {
		bytes += len(d.Text)
	}
	return bytes
}

// recheck evaluates the case before and after masking.
func (w *Workspace) recheck(masked MaskReport, options mask.Options) Recheck {
	report := Recheck{Changes: []AnswerChange{}}
	sample, logged := w, w.loggedCalls()
	if w.size() > recheckSize && len(logged) > recheckSample {
		var keys []string
		for i := range recheckSample {
			keys = append(keys, logged[(i+1)*len(logged)/recheckSample-1].key)
		}
		if x, err := w.cut(keys); err == nil {
			sample = x.Workspace
		}
	}
	search := causeSearch{Workspace: sample, options: options, tried: map[string]*answers{}, named: masked.Replacements}
	search.trials = min(maxTrials, trialBytes/(sample.size()+1))
	if sample != w {
		masked = sample.Mask(options)
	}
	for _, r := range masked.Replacements {
		if !r.Kept {
			search.suspects = append(search.suspects, r.ID)
		}
	}
	before, after := sample.answers(), answersOfMasked(masked)
	changed := slices.DeleteFunc(slices.Clone(before.questions), func(q question) bool { return before.to(q) == after.to(q) })
	for _, q := range changed[:min(len(changed), maxAnswerChanges)] {
		change := newAnswerChange(q.name(masked.Case, after.calls), before.to(q), after.to(q))
		change.Undo = search.cause(q, change.Before)
		change.Message += search.blame(change.Undo)
		report.Changes = append(report.Changes, change)
	}

	switch {
	case len(changed) > maxAnswerChanges:
		report.Headline = fmt.Sprintf("Masking changes %s. These are the first %d.", words.Count(len(changed), "answer"), maxAnswerChanges)
	case len(changed) > 0:
		report.Headline = "Masking changes " + words.Count(len(changed), "answer") + "."
	case len(before.questions) > 1:
		report.Headline = "The masked case gives the same verdicts."
	}
	if sample != w {
		report.Headline += fmt.Sprintf(" %s of its %s were compared.", words.Number(len(before.calls)), words.Count(len(logged), "logged call"))
	}
	return report
}

func newAnswerChange(name, before, after string) AnswerChange {
	return AnswerChange{fmt.Sprintf("%s goes from %s to %s.", name, words.Code(before), words.Code(after)), before, after, []string{}}
}

func answersOfMasked(masked MaskReport) *answers {
	w, err := Open(masked.Case)
	if err != nil {
		return answersOf(nil)
	}
	return w.answers()
}

// A causeSearch finds the replacements behind a change by undoing some and asking again.
type causeSearch struct {
	*Workspace
	options  mask.Options
	suspects []string
	// named has the placeholders as the user sees them, which those of a sample need not be.
	named  []mask.Replacement
	tried  map[string]*answers
	trials int
}

// restores reports whether undoing the replacements gives the answer. Out of trials, it says no.
func (s *causeSearch) restores(undone []string, q question, answer string) bool {
	key := fmt.Sprint(undone)
	if s.tried[key] == nil {
		if s.trials <= 0 {
			return false
		}
		options := s.options
		options.Keep = slices.Concat(options.Keep, undone)
		s.tried[key], s.trials = answersOfMasked(s.Mask(options)), s.trials-1
	}
	return s.tried[key].to(q) == answer
}

// cause bisects for the last replacement that has to be undone, and then for the others before it.
// What it returns has been tried, and is empty if nothing was found.
func (s *causeSearch) cause(q question, answer string) []string {
	var found []string
	for suspects := s.suspects; len(suspects) > 0; {
		last := sort.Search(len(suspects)-1, func(i int) bool { return s.restores(slices.Concat(found, suspects[:i+1]), q, answer) })
		if found, suspects = append(found, suspects[last]), suspects[:last]; s.restores(found, q, answer) {
			return found
		}
		if s.trials <= 0 {
			break
		}
	}
	return []string{}
}

func (s *causeSearch) blame(ids []string) string {
	var causes []string
	for _, r := range s.named {
		if slices.Contains(ids, r.ID) {
			causes = append(causes, words.Code(r.Placeholder)+" ("+r.Label+")")
		}
	}
	if causes == nil {
		return " The search for the replacement behind it reached its limit."
	}
	return " It rests on what stood for " + words.And(causes) + "."
}

// losses lists where the excerpt's calls read differently from those of the whole case.
// They are named by the masked case's calls.
func (x excerpt) losses(whole *Workspace, masked MaskReport) (changes []AnswerChange) {
	const cause = " The cause is that the other calls are left out."
	before, after := answersOf(x.sources), answersOf(x.loggedCalls())
	if len(before.calls) != len(after.calls) {
		changes = append(changes, newAnswerChange("The number of shared calls", words.Number(len(before.calls)), words.Number(len(after.calls))))
		before.questions = nil
	}
	for _, q := range before.questions {
		if before.to(q) != after.to(q) && len(changes) < maxAnswerChanges {
			changes = append(changes, newAnswerChange(q.name(masked.Case, answersOfMasked(masked).calls), before.to(q), after.to(q)))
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
func (w *Workspace) recheckShared(x excerpt, masked MaskReport, options mask.Options) Recheck {
	report := x.recheck(masked, options)
	if x.Workspace == w {
		return report
	}
	if lost := x.losses(w, masked); len(lost) > 0 {
		if len(report.Changes) == 0 {
			report.Headline = ""
		}
		report.Headline = cmp.Or(report.Headline, "The selected calls do not tell the whole story.")
		report.Changes = append(lost, report.Changes...)
	}
	return report
}
