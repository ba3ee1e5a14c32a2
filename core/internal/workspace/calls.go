package workspace

import (
	"cmp"
	"errors"
	"strings"

	"github.com/permlens/permlens/core/doc"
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
	return setup.Policy.Advise(strings.TrimSpace(typed))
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
