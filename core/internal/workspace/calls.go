package workspace

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/heartbeat"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Verdicts are those that a call can be expected to get.
var Verdicts = []policy.Verdict{policy.Allow, policy.Ask, policy.Deny, policy.Depends}

// Decide judges a call as a person types or pastes it.
func Decide(setup *model.Setup, typed string) (policy.Call, policy.Decision, error) {
	if setup.Policy == nil {
		return policy.Call{}, policy.Decision{}, ErrNoPolicy
	}
	call, err := setup.Policy.ReadCall(strings.TrimSpace(typed))
	if err != nil {
		return policy.Call{}, policy.Decision{}, err
	}
	return call, setup.Policy.Evaluate(call), nil
}

// Advise is [Decide], with how else the call could end.
func Advise(setup *model.Setup, typed string) (model.Advised, error) {
	if setup.Policy == nil {
		return model.Advised{}, ErrNoPolicy
	}
	if setup.ContextError != nil {
		return model.Advised{}, setup.ContextError
	}
	advised, err := setup.Policy.Advise(strings.TrimSpace(typed))
	if err != nil {
		return model.Advised{}, err
	}
	advised.Elsewhere = moreAccess(setup, advised)
	if advised.Elsewhere != nil {
		advised.Headline = cmp.Or(advised.Headline, advised.Summary) + " " + tellOfMoreAccess(advised.Elsewhere)
	}
	return advised, nil
}

// moreAccess puts a call to the other setups of its project, and returns those that let it do more, the most first.
func moreAccess(asked *model.Setup, advised model.Advised) []model.Elsewhere {
	own := advised.Settled().Access()
	if advised.Settled() == policy.Allow {
		return nil
	}
	var found []model.Elsewhere
	for _, other := range append([]*model.Setup{asked.Main()}, asked.Main().Callers()...) {
		if other == asked || other.Policy == nil || (other.Caller != nil && other.Caller.IsPlain) {
			continue
		}
		heartbeat.Tick()
		decision := other.Policy.Evaluate(advised.Call)
		if decision.Settled().Access() > own {
			elsewhere := model.Elsewhere{Setup: other.Label(), Verdict: decision.Settled(), Summary: decision.Summary}
			if other.Caller != nil {
				elsewhere.Choice = other.Caller.Choice
			}
			found = append(found, elsewhere)
		}
	}
	slices.SortStableFunc(found, func(a, b model.Elsewhere) int { return b.Verdict.Access() - a.Verdict.Access() })
	return found
}

var gains = map[policy.Verdict]string{policy.Allow: "runs unasked", policy.Depends: "may run unasked", policy.Ask: "can be approved"}

func tellOfMoreAccess(found []model.Elsewhere) string {
	const mostNamed = 2
	var names []string
	for _, elsewhere := range found {
		if elsewhere.Verdict == found[0].Verdict {
			names = append(names, elsewhere.Setup)
		}
	}
	if len(names) > mostNamed {
		names = append(names[:mostNamed], words.Count(len(names)-mostNamed, "more setup"))
	}
	return "But it " + gains[found[0].Verdict] + " in " + words.And(names) + "."
}

// DecidePin judges the call of an expectation.
func DecidePin(setup *model.Setup, pin doc.Expectation) (policy.Call, policy.Decision, error) {
	input := string(pin.Input)
	if input == "" || input == "null" {
		input = "{}"
	}
	switch {
	case pin.Tool == "":
		return policy.Call{}, policy.Decision{}, errors.New("the call names no `tool`")
	case policy.NewCall(pin.Tool, input).Input.Type() != doc.Object:
		return policy.Call{}, policy.Decision{}, errors.New("the call's `input` must be an object")
	}
	call, decision, err := Decide(setup, `{"tool":`+doc.Quote(pin.Tool)+`,"input":`+input+"}")
	return call, decision, cmp.Or(err, words.CheckChoice("verdict", policy.Verdict(pin.Verdict), Verdicts))
}
