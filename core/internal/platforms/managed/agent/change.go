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
	changed, err := p.with(t, choice, index)
	if err != nil {
		return finding.Fix{}, err
	}
	// The row of a server's other tools is its `default_config`, on which named tools fall back too.
	// Each of those gets its own entry for what it would otherwise lose.
	for _, named := range p.followersOf(t) {
		changed, err = changed.with(named, named.choice(), index)
		if err != nil {
			return finding.Fix{}, err
		}
	}
	return finding.Fix{
		Title: fmt.Sprintf("Set %s to %s", words.Code(t.CallName()), words.Code(choice)),
		Edits: []finding.Edit{edit.Between(original, changed.Definition.Value.File().Text)},
	}, changed.checkOthers(t, p, index)
}

// followersOf returns the named tools of a server if t stands for its other tools, and else none.
func (p *Policy) followersOf(t Tool) []Tool {
	if t.Family != MCP || t.Name != "" {
		return nil
	}
	return slices.DeleteFunc(p.Tools(), func(other Tool) bool {
		return other.toolset != t.toolset || other.Name == "" || other.followsUnknownPolicy() || len(p.Lookup(other.CallName())) > 1
	})
}

// followsUnknownPolicy reports whether the tool takes from `default_config` a policy that is not worth keeping.
func (t Tool) followsUnknownPolicy() bool {
	return t.PolicyFrom.Origin == FromDefault && !slices.Contains(t.choices(), t.choice())
}

// with returns the agent, the one at index in its file, with a tool set to a choice.
// Each step is made on the text that the last one left, so that no two edits collide.
func (p *Policy) with(t Tool, choice string, index int) (*Policy, error) {
	const mostSteps = 4
	current := p
	for range mostSteps {
		change, isNeeded := current.nextStep(t, choice)
		if !isNeeded {
			return current, nil
		}
		file := current.Definition.Value.File()
		text := finding.Fix{Edits: []finding.Edit{change}}.Apply(file.Text)
		definitions := Definitions(doc.Read(doc.Document{Name: file.Name, Text: text}))
		if index < 0 || index >= len(definitions) {
			return nil, errShared
		}
		current = NewPolicy(definitions[index], nil)
		if current.overflow.Exists() {
			return nil, errors.New("this change would take the agent over the limit of " + limitsInWords)
		}
	}
	return nil, errShared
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
		key = []string{"enabled"}
		value = fmt.Sprint(choice != disabled)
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
		was := before
		if i != index {
			was = NewPolicy(old[i], nil)
		}
		after := NewPolicy(now[i], nil)
		for _, t := range was.Tools() {
			isInToolset := i == index && t.toolset == changed.toolset
			isMended := changed.Name == "" && t.followsUnknownPolicy()
			if isInToolset && (t.Name == changed.Name || isMended) {
				continue
			}
			if !slices.EqualFunc(was.Lookup(t.CallName()), after.Lookup(t.CallName()), hasSameChoice) {
				return errShared
			}
		}
	}
	return nil
}

func hasSameChoice(a, b Tool) bool { return a.choice() == b.choice() }
