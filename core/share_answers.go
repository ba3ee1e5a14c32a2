package core

import (
	"cmp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/review"
)

// A question is one thing that a case answers, named so that it can be put to a masked copy too.
type question struct {
	topic topic
	// position counts among the case's pinned or logged calls, or among the platforms.
	position int
}

type topic string

// Each topic starts a sentence, which the call's name may follow.
const (
	topicTyped     topic = "The verdict of the typed call"
	topicPinned    topic = "The verdict of the pinned call"
	topicRecorded  topic = "The recorded verdict of"
	topicSimulated topic = "The simulated verdict of"
	topicOutcome   topic = "The outcome of"
	topicAccess    topic = "The summary of the review"
	topicErrors    topic = "The number of errors"
)

// answers are all that a case says, in a word or two each.
type answers struct {
	questions []question
	given     map[question]string
	calls     []loggedCall
}

// noAnswer stands for a verdict that is absent, or that cannot be worked out.
const noAnswer = "none"

func (a *answers) add(of topic, position int, answer string) {
	a.questions = append(a.questions, question{of, position})
	a.given[question{of, position}] = answer
}

func (a *answers) to(q question) string { return cmp.Or(a.given[q], noAnswer) }

func (a *answers) addCalls(calls []loggedCall) {
	a.calls = calls
	for i, c := range calls {
		outcome := string(c.Outcome)
		if c.Outcome == timeline.Waiting && c.Needs != "" {
			outcome += " for " + c.Needs
		}
		a.add(topicRecorded, i, string(c.Recorded))
		a.add(topicSimulated, i, string(c.Simulated))
		a.add(topicOutcome, i, outcome)
	}
}

func answersOf(calls []loggedCall) *answers {
	a := &answers{given: map[question]string{}}
	a.addCalls(calls)
	return a
}

func (w *Workspace) answers() *answers {
	a := &answers{given: map[question]string{}}
	for position, judge := range w.analyzeAll() {
		if decided, err := judge.decide(w.subject.View.Call); err == nil && strings.TrimSpace(w.subject.View.Call) != "" {
			a.add(topicTyped, position, string(decided.Verdict))
		}
	}
	if tested, err := w.Test(); err == nil {
		for i, call := range tested.Calls {
			a.add(topicPinned, i, string(call.Verdict))
		}
	}
	if access, _ := w.reviewed(); access != nil {
		a.add(topicAccess, 0, string(access.Summary))
	}
	a.addCalls(w.loggedCalls())
	a.add(topicErrors, 0, words.Number(len(w.errors())))
	return a
}

// reviewed returns the access diff that the view shows, or nil.
func (w *Workspace) reviewed() (*review.Access, error) {
	view := w.subject.View
	if view.Tool == "diff" {
		return w.access(w.chooseSides(view.Left, view.Right))
	}
	return w.access(view.Left, view.Right)
}

func (w *Workspace) errors() []finding.Finding {
	return slices.DeleteFunc(slices.Clone(w.Check().Findings), func(f finding.Finding) bool { return f.Severity != finding.Error })
}

// name says what a question is about, in the words of the masked case, as it may end up in a CI log.
func (q question) name(masked doc.Case, calls []loggedCall) string {
	var call string
	switch q.topic {
	case topicTyped:
		call = words.Code(masked.View.Call)
	case topicPinned:
		call = words.Code(masked.Expect[q.position].Tool + " " + string(masked.Expect[q.position].Input))
	case topicRecorded, topicSimulated, topicOutcome:
		call = "call " + words.Number(q.position+1) + " of the log"
		if q.position < len(calls) {
			call = words.Code(calls[q.position].Label()) + " (" + words.Code(calls[q.position].key) + ")"
		}
	default:
	}
	return strings.TrimSpace(string(q.topic) + " " + call)
}
