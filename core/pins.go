package core

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

func init() {
	register("pins", func(w *Workspace, _ struct{}) (pinReport, []byte, error) { return w.checkPins(), nil, nil })
	register("pins.make", func(w *Workspace, source pinSource) (newPin, []byte, error) {
		made, err := w.makePin(source)
		return made, nil, err
	})
}

// A pinReport is [Workspace.Test] for the page, where a pin that cannot be checked must not hide the others.
type pinReport struct {
	Headline string `json:"headline"`
	// Platform is "" where no one policy can judge the pins.
	Platform string       `json:"platform"`
	Pins     []checkedPin `json:"pins"`
	Verdicts []string     `json:"verdicts"`
}

type checkedPin struct {
	Tool string `json:"tool"`
	Gist string `json:"gist"`
	// State is holds, broken, unchecked, or open for a call with no expected verdict.
	State    string         `json:"state"`
	Expected policy.Verdict `json:"expected"`
	Verdict  policy.Verdict `json:"verdict"`
	// Reason is the one that decides, or else says why the pin is unchecked.
	Reason policy.Reason `json:"reason"`
}

func (w *Workspace) checkPins() pinReport {
	report, counts := pinReport{Pins: []checkedPin{}}, map[string]int{}
	for _, v := range verdicts {
		report.Verdicts = append(report.Verdicts, string(v))
	}
	a, noPolicy := w.onlyPolicy()
	if a != nil {
		report.Platform = a.platform.ID
	}
	for _, expected := range w.subject.Expect {
		pin := checkedPin{Tool: expected.Tool, Gist: timeline.Gist(policy.NewCall("", string(expected.Input))), Expected: policy.Verdict(expected.Verdict)}
		tested, err := TestedCall{}, noPolicy
		if err == nil {
			tested, err = a.test(expected)
		}
		pin.Verdict, pin.Reason = tested.Verdict, tested.Deciding()
		switch {
		case err != nil:
			pin.State, pin.Verdict, pin.Reason = "unchecked", "", because.At(policy.Decides, codes.WhyCallUnread, nil, words.Sentence(err.Error()))
		case tested.Fails():
			pin.State = "broken"
		case tested.Expected == "":
			pin.State = "open"
		default:
			pin.State = "holds"
		}
		report.Pins = append(report.Pins, pin)
		counts[pin.State]++
	}
	report.Headline = pinHeadline(counts)
	return report
}

func pinHeadline(counts map[string]int) string {
	var clauses []string
	for _, state := range []struct{ name, one, many string }{
		{"broken", "is broken", "are broken"},
		{"unchecked", "cannot be checked", "cannot be checked"},
		{"holds", "holds", "hold"},
		{"open", "expects no verdict", "expect no verdict"},
	} {
		n := counts[state.name]
		amount, verb := words.Number(n), state.many
		if clauses == nil {
			amount = words.Count(n, "pin")
		}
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
type pinSource struct{ Platform, Call, Row string }

// A newPin expects the verdict that its call is shown with. It asks for no change to the case,
// as that would change the verdicts of other calls.
type newPin struct {
	Pin openedExpectation `json:"pin"`
}

func (w *Workspace) makePin(source pinSource) (newPin, error) {
	a, err := w.onlyPolicy()
	if err != nil {
		return newPin{}, err
	}
	call, err := a.callToPin(source)
	if err != nil {
		return newPin{}, err
	}
	expected := doc.Expectation{Tool: call.Tool}
	if call.Input.Exists() {
		expected.Input = json.RawMessage(call.Input.AppendCompact(nil))
	}
	tested, err := a.test(expected)
	return newPin{openedExpectation{doc.Expectation{Tool: call.Tool, Verdict: string(tested.Verdict)}, string(expected.Input)}}, err
}

func (a *analysis) callToPin(source pinSource) (policy.Call, error) {
	if a.platform.ID != source.Platform {
		return policy.Call{}, errNoPolicy
	}
	pinner, isPinner := a.Analysis.(model.Pinner)
	if source.Row == "" {
		if isPinner {
			return pinner.PinTyped(source.Call)
		}
		decided, err := a.decide(source.Call)
		return decided.Call, err
	}
	if a.Timeline() == nil {
		return policy.Call{}, errors.New("the case has no log of calls")
	}
	row := a.Timeline().Browse().Row(source.Row)
	if row == nil {
		return policy.Call{}, fmt.Errorf("the log has no call %s", words.Code(source.Row))
	}
	if isPinner {
		return pinner.PinLogged(row)
	}
	return row.Call, nil
}
