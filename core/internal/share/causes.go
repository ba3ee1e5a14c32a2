package share

import (
	"fmt"
	"slices"
	"sort"

	"github.com/permlens/permlens/core/internal/words"
)

// The search for causes prepares and evaluates the case at most maxTrials times, and trialBytes in all.
const (
	maxTrials  = 40
	trialBytes = 8_000_000
)

// A causeSearch finds what is behind a changed answer, by undoing some of the sharing and asking again.
type causeSearch struct {
	original excerpt
	shared   Masked
	options  Options
	tried    map[string]*answers
	trials   int
}

func newCauseSearch(original excerpt, shared Masked, options Options) *causeSearch {
	size := 1 + len(original.clues)
	for _, d := range original.Documents() {
		size += len(d.Text)
	}
	return &causeSearch{original, shared, options, map[string]*answers{}, min(maxTrials, trialBytes/size)}
}

// explain adds the cause and the remedy to a change. A remedy has been tried.
func (s *causeSearch) explain(q question, change *AnswerChange) {
	var contents, secrets []string
	for _, left := range s.shared.LeftOut {
		if !left.IsPutBack {
			contents = append(contents, left.Content)
		}
	}
	for _, r := range s.shared.Replacements {
		if !r.Kept {
			secrets = append(secrets, r.ID)
		}
	}
	isRestoredBy := func(putBack, undone []string) bool { return s.answerWith(putBack, undone, q) == change.Before }
	if len(contents) > 0 && isRestoredBy(contents, nil) {
		change.PutBack = neededOf(contents, func(some []string) bool { return isRestoredBy(some, nil) })
	} else {
		change.Undo = neededOf(secrets, func(some []string) bool { return isRestoredBy(nil, some) })
	}
	change.Message += s.blame(*change)
}

// answerWith asks a question of the case with some content put back and some replacements undone.
// Out of trials, it returns "".
func (s *causeSearch) answerWith(putBack, undone []string, q question) string {
	key := fmt.Sprint(putBack, undone)
	if s.tried[key] == nil {
		if s.trials <= 0 {
			return ""
		}
		s.trials--
		options := s.options
		options.PutBack = slices.Concat(options.PutBack, putBack)
		options.Keep = slices.Concat(options.Keep, undone)
		s.tried[key] = conceal(s.original, options).answers()
	}
	return s.tried[key].to(q)
}

// neededOf bisects for the last suspect that is needed, and then for the others before it.
// It returns none if it finds no set that suffices.
func neededOf(suspects []string, suffices func([]string) bool) []string {
	var needed []string
	for len(suspects) > 0 {
		last := sort.Search(len(suspects)-1, func(i int) bool { return suffices(slices.Concat(needed, suspects[:i+1])) })
		needed = append(needed, suspects[last])
		if suffices(needed) {
			return needed
		}
		suspects = suspects[:last]
	}
	return []string{}
}

func (s *causeSearch) blame(change AnswerChange) string {
	var contents, secrets []string
	for _, left := range s.shared.LeftOut {
		if slices.Contains(change.PutBack, left.Content) {
			contents = append(contents, left.Label)
		}
	}
	for _, r := range s.shared.Replacements {
		if slices.Contains(change.Undo, r.ID) {
			secrets = append(secrets, words.Code(r.Placeholder)+" ("+r.Label+")")
		}
	}
	switch {
	case contents != nil:
		return " It rests on what is left out: " + words.And(contents) + "."
	case secrets != nil:
		return " It rests on what stood for " + words.And(secrets) + "."
	}
	return " The search for the cause reached its limit."
}
