package share

import (
	"cmp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/compare"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/policy"
)

// A question is one thing that a case answers, named so that it can be put to a masked copy too.
type question struct {
	topic topic
	// position counts among the case's pinned or logged calls, or among the setups.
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
	topicTypedFit  topic = "The schema check of the typed call"
	topicFit       topic = "The schema check of"
	topicTool      topic = "The verdict of the tool or server"
	topicAccess    topic = "The summary of the review"
	topicErrors    topic = "The number of errors"
)

// answers are all that a case says, in a word or two each.
type answers struct {
	questions []question
	given     map[question]string
	calls     []LoggedCall
	tools     []string
}

// noAnswer stands for a verdict that is absent, or that cannot be worked out.
const noAnswer = "none"

func (a *answers) add(of topic, position int, answer string) {
	a.questions = append(a.questions, question{of, position})
	a.given[question{of, position}] = answer
}

func (a *answers) to(q question) string { return cmp.Or(a.given[q], noAnswer) }

func (a *answers) addCalls(calls []LoggedCall) {
	a.calls = calls
	for i, c := range calls {
		outcome := string(c.Outcome)
		if c.Outcome == timeline.Waiting && c.Needs != "" {
			outcome += " for " + c.Needs
		}
		a.add(topicRecorded, i, string(c.Recorded))
		a.add(topicSimulated, i, string(c.Simulated))
		a.add(topicOutcome, i, outcome)
		if fit := c.fit(); fit != nil {
			a.add(topicFit, i, fitAnswer(fit))
		}
	}
}

// fit is nil where the call's input is not checked against a schema.
func (c LoggedCall) fit() *policy.Fit {
	if c.log.Fit == nil {
		return nil
	}
	return c.log.Fit(c.Row)
}

func fitAnswer(fit *policy.Fit) string {
	if fit == nil {
		return noAnswer
	}
	faults := 0
	for _, reason := range fit.Reasons {
		if reason.Role == policy.Decides {
			faults++
		}
	}
	if fit.Fits {
		return "fits"
	}
	return words.Count(faults, "fault")
}

func answersOf(calls []LoggedCall) *answers {
	a := &answers{given: map[question]string{}}
	a.addCalls(calls)
	return a
}

func answersIn(w *workspace.Workspace) *answers {
	a := &answers{given: map[question]string{}}
	typed := strings.TrimSpace(w.Case().View.Call)
	for position, setup := range w.Setups() {
		if _, decision, err := workspace.Decide(setup, typed); err == nil && typed != "" {
			a.add(topicTyped, position, string(decision.Verdict))
			a.add(topicTypedFit, position, fitAnswer(decision.Fit))
		}
		for _, tool := range setup.Tools() {
			a.add(topicTool, len(a.tools), string(tool.Verdict))
			a.tools = append(a.tools, tool.Tool)
		}
	}
	if setup, err := w.OnlyPolicy(); err == nil {
		for i, pin := range w.Case().Expect {
			if pin.IsGuarantee() {
				guarantee, _ := w.CheckGuarantee(pin) // One that cannot be read has no status, before and after.
				a.add(topicPinned, i, string(guarantee.Status))
			} else if _, decision, err := workspace.DecidePin(setup, pin); err == nil {
				a.add(topicPinned, i, string(decision.Verdict))
			}
		}
	}
	left, right := comparedSides(w)
	if reviewed, _ := compare.Review(w, left, right); reviewed.Access != nil {
		a.add(topicAccess, 0, string(reviewed.Access.Summary))
	}
	a.addCalls(LoggedCalls(w))
	a.add(topicErrors, 0, words.Number(len(errorsIn(w))))
	return a
}

func errorsIn(w *workspace.Workspace) []finding.Finding {
	return slices.DeleteFunc(w.Findings().All(), func(f finding.Finding) bool { return f.Severity != finding.Error })
}

// name says what a question is about, in the words of the masked case, as it may end up in a CI log.
func (q question) name(masked doc.Case, shared *answers) string {
	var call string
	calls := shared.calls
	switch q.topic {
	case topicTool:
		call = "in row " + words.Number(q.position+1)
		if q.position < len(shared.tools) {
			call = words.Code(shared.tools[q.position])
		}
	case topicTyped, topicTypedFit:
		call = words.Code(masked.View.Call)
	case topicPinned:
		call = words.Code(masked.Expect[q.position].Never + masked.Expect[q.position].Tool + " " + string(masked.Expect[q.position].Input))
	case topicRecorded, topicSimulated, topicOutcome, topicFit:
		call = "call " + words.Number(q.position+1) + " of the log"
		if q.position < len(calls) {
			call = words.Code(calls[q.position].Label()) + " (" + words.Code(calls[q.position].Key) + ")"
		}
	default:
	}
	return strings.TrimSpace(string(q.topic) + " " + call)
}
