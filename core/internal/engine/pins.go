package engine

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/permlens/permlens/core/audit"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/auditor"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/policy"
)

// A pinReport is [core.Workspace.Test] for the page, where a pin that cannot be checked must not hide the others.
type pinReport struct {
	Headline string `json:"headline"`
	// Platform is "" where no one policy can judge the pins.
	Platform string           `json:"platform"`
	Pins     []checkedPin     `json:"pins"`
	Verdicts []policy.Verdict `json:"verdicts"`
}

type checkedPin struct {
	// Guarantee is there in place of a call.
	Guarantee *audit.Guarantee `json:"guarantee,omitempty"`
	Tool      string           `json:"tool"`
	Gist      string           `json:"gist"`
	State     pinState         `json:"state"`
	Expected  policy.Verdict   `json:"expected" ts:"nullable"`
	Verdict   policy.Verdict   `json:"verdict" ts:"nullable"`
	// Reason is the one that decides, or else says why the pin is unchecked.
	Reason policy.Reason `json:"reason"`
}

type pinState string

const (
	pinHolds     pinState = "holds"
	pinBroken    pinState = "broken"
	pinUnchecked pinState = "unchecked"
	pinOpen      pinState = "open" // It expects no verdict.
)

func listPins(w *workspace.Workspace, _ noParams) (pinReport, error) { return checkPins(w), nil }

func checkPins(w *workspace.Workspace) pinReport {
	report := pinReport{Pins: []checkedPin{}, Verdicts: workspace.Verdicts}
	setup, noPolicy := w.OnlyPolicy()
	if setup != nil {
		report.Platform = setup.Platform
	}
	counts := map[pinState]int{}
	for _, expected := range w.Case().Expect {
		var decision policy.Decision
		err := noPolicy
		if err == nil && !expected.IsGuarantee() {
			_, decision, err = workspace.DecidePin(setup, expected)
		}
		pin := newCheckedPin(expected, decision, err)
		if expected.IsGuarantee() {
			pin = checkGuarantee(w, expected)
		}
		report.Pins = append(report.Pins, pin)
		counts[pin.State]++
	}
	report.Headline = pinHeadline(counts)
	return report
}

var guaranteeStates = map[audit.Status]pinState{audit.Proved: pinHolds, audit.Broken: pinBroken, audit.Unknown: pinUnchecked}

func checkGuarantee(w *workspace.Workspace, promise doc.Expectation) checkedPin {
	guarantee, err := w.CheckGuarantee(promise)
	if err != nil {
		guarantee = audit.Guarantee{Promise: auditor.Promise(promise), Status: audit.Unknown, Summary: words.Sentence(err.Error()), Reasons: []policy.Reason{}}
	}
	reason := because.At(policy.Decides, codes.WhyBound, nil, guarantee.Summary)
	return checkedPin{Gist: guarantee.Promise, State: guaranteeStates[guarantee.Status], Reason: reason, Guarantee: &guarantee}
}

// newCheckedPin takes a pin's decision, or the error that says why it has none.
func newCheckedPin(expected doc.Expectation, decision policy.Decision, err error) checkedPin {
	pin := checkedPin{Tool: expected.Tool, Gist: timeline.Gist(policy.NewCall("", string(expected.Input))), Expected: policy.Verdict(expected.Verdict)}
	if err != nil {
		pin.State = pinUnchecked
		pin.Reason = because.At(policy.Decides, codes.WhyCallUnread, nil, words.Sentence(err.Error()))
		return pin
	}
	pin.Verdict = decision.Settled()
	pin.Reason = decision.Deciding()
	switch {
	case pin.Expected == "":
		pin.State = pinOpen
	case decision.Meets(pin.Expected):
		pin.State = pinHolds
	default:
		pin.State = pinBroken
	}
	return pin
}

func pinHeadline(counts map[pinState]int) string {
	var clauses []string
	for _, state := range []struct {
		name      pinState
		one, many string
	}{
		{pinBroken, "is broken", "are broken"},
		{pinUnchecked, "cannot be checked", "cannot be checked"},
		{pinHolds, "holds", "hold"},
		{pinOpen, "expects no verdict", "expect no verdict"},
	} {
		n := counts[state.name]
		amount := words.Number(n)
		if clauses == nil {
			amount = words.Count(n, "pin")
		}
		verb := state.many
		if n == 1 {
			verb = state.one
		}
		if n > 0 {
			clauses = append(clauses, fmt.Sprint(amount, " ", verb))
		}
	}
	return words.Sentence(cmp.Or(words.And(clauses), "nothing is pinned"))
}

// A pinSource is a call as it was typed, or the key of a row of the timeline.
type pinSource struct {
	Platform string `json:"platform"`
	Call     string `json:"call,omitempty"`
	Row      string `json:"row,omitempty"`
}

// A newPin expects the verdict that its call is shown with. It asks for no change to the case,
// as that would change the verdicts of other calls.
type newPin struct {
	Pin openedExpectation `json:"pin"`
}

func makePin(w *workspace.Workspace, source pinSource) (newPin, error) {
	setup, err := w.OnlyPolicy()
	if err != nil {
		return newPin{}, err
	}
	call, err := callToPin(setup, source)
	if err != nil {
		return newPin{}, err
	}
	expected := doc.Expectation{Tool: call.Tool}
	if call.Input.Exists() {
		expected.Input = json.RawMessage(call.Input.AppendCompact(nil))
	}
	_, decision, err := workspace.DecidePin(setup, expected)
	return newPin{openedExpectation{doc.Expectation{Tool: call.Tool, Verdict: string(decision.Verdict)}, string(expected.Input)}}, err
}

func callToPin(setup *model.Setup, source pinSource) (policy.Call, error) {
	switch {
	case setup.Platform != source.Platform:
		return policy.Call{}, workspace.ErrNoPolicy
	case source.Row == "":
		return setup.Policy.PinTyped(strings.TrimSpace(source.Call))
	case setup.Timeline() == nil:
		return policy.Call{}, errNoLog
	}
	row := setup.Timeline().Browse().Row(source.Row)
	if row == nil {
		return policy.Call{}, fmt.Errorf("the log has no call %s", words.Code(source.Row))
	}
	return setup.Policy.PinLogged(row)
}
