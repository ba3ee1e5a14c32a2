package agent

import (
	"errors"
	"fmt"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/edit"
	"github.com/permlens/permlens/core/internal/words"
)

// disabled is the choice that switches a tool off. The other choices are the policy types.
const disabled = "disabled"

// choice is what the tool is set to.
func (t Tool) choice() string {
	if !t.Enabled {
		return disabled
	}
	return t.Policy
}

// choices are what the tool can be set to.
func (t Tool) choices() []string {
	if t.Family == Custom {
		return PolicyTypes
	}
	return append(slices.Clip(PolicyTypes), disabled)
}

var errShared = errors.New("this cannot be changed for one tool alone, as the text shares or repeats it. Edit it by hand")

// Change returns the edit that sets a tool to a choice and leaves every other tool as it is.
func (p *Policy) Change(callName, choice string) (finding.Fix, error) {
	tools := p.Lookup(callName)
	if len(tools) != 1 {
		return finding.Fix{}, errShared
	}
	t := tools[0]
	if !slices.Contains(t.choices(), choice) {
		return finding.Fix{}, fmt.Errorf("%s is not a choice for this tool", words.Code(choice))
	}
	original := p.Definition.Value.File()
	index := slices.Index(Definitions(original), p.Definition)
	// Each step is made on the text that the last one left, so that no two edits collide.
	current := p
	apply := func(change finding.Edit) error {
		text := finding.Fix{Edits: []finding.Edit{change}}.Apply(current.Definition.Value.File().Text)
		definitions := Definitions(doc.Read(doc.Document{Name: original.Name, Text: text}))
		if index < 0 || index >= len(definitions) {
			return errShared
		}
		current = NewPolicy(definitions[index], nil)
		return nil
	}
	const mostSteps = 4
	for range mostSteps {
		change, needed := current.nextStep(t, choice)
		if !needed {
			return finding.Fix{
				Title: fmt.Sprintf("Set %s to %s", words.Code(t.CallName()), words.Code(choice)),
				Edits: []finding.Edit{edit.Between(original, current.Definition.Value.File().Text)},
			}, current.checkOthers(t, p, index)
		}
		if err := apply(change); err != nil {
			return finding.Fix{}, err
		}
	}
	return finding.Fix{}, errShared
}

// nextStep returns an edit that brings a tool closer to a choice, if it is not there yet.
func (p *Policy) nextStep(target Tool, choice string) (finding.Edit, bool) {
	tools := p.Lookup(target.CallName())
	if len(tools) == 0 {
		return finding.Edit{}, false
	}
	t := tools[0]
	key, value := []string{"permission_policy", "type"}, doc.Quote(choice)
	switch {
	case t.Enabled != (choice != disabled):
		key, value = []string{"enabled"}, fmt.Sprint(choice != disabled)
	case t.choice() == choice && !t.IsUnguarded():
		return finding.Edit{}, false
	}
	switch {
	case t.entry.Exists():
		return edit.Set(t.entry, value, key...), true
	case t.Name == "":
		return edit.Set(t.toolset, value, append([]string{"default_config"}, key...)...), true
	case len(key) > 1:
		value = `{"type":` + value + "}"
	}
	return edit.Append(t.toolset, fmt.Sprintf(`{"name":%s,%s:%s}`, doc.Quote(t.Name), doc.Quote(key[0]), value), "configs"), true
}

// checkOthers makes sure that a change reached no other tool or agent, as it would through a YAML alias.
func (p *Policy) checkOthers(changed Tool, before *Policy, index int) error {
	old, now := Definitions(before.Definition.Value.File()), Definitions(p.Definition.Value.File())
	if len(old) != len(now) || len(p.Lookup(changed.CallName())) != 1 || len(p.Definition.Value.File().Findings) > len(before.Definition.Value.File().Findings) {
		return errShared
	}
	for i := range old {
		after := NewPolicy(now[i], nil)
		for _, t := range NewPolicy(old[i], nil).Tools() {
			// A server's default is meant to reach the entries that fall back on it.
			isTarget := i == index && t.Family == changed.Family && t.Server == changed.Server && (t.Name == changed.Name || changed.Name == "")
			if !isTarget && !slices.ContainsFunc(after.Lookup(t.CallName()), func(same Tool) bool { return same.choice() == t.choice() }) {
				return errShared
			}
		}
	}
	return nil
}
