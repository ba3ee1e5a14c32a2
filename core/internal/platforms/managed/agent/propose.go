package agent

import (
	"errors"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/edit"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/risk"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// A policy sees no input, so the narrowest rule is one tool's entry.
const grantSuffix = ": " + AlwaysAllow

// Grants returns a rule for each tool of this agent that prompted.
func (p *Policy) Grants(prompts []model.Prompt) []model.Grant {
	var grants []model.Grant
	index := map[string]int{}
	for i, prompt := range prompts {
		tool := prompt.Call.Tool
		if !p.isAlike(prompt.Policy) {
			continue
		}
		if _, found := index[tool]; !found {
			index[tool] = len(grants)
			grants = append(grants, model.Grant{Rule: tool + grantSuffix, Withheld: p.whyNotGrant(tool)})
		}
		grants[index[tool]].Prompts = append(grants[index[tool]].Prompts, &prompts[i])
	}
	return grants
}

func (p *Policy) whyNotGrant(name string) string {
	switch tools := p.Lookup(name); {
	case len(tools) != 1:
		return "The configuration does not have this tool exactly once."
	case name == "bash":
		return "A policy cannot tell one command from another, so this would let any code run."
	case risk.AgainstTool(name) != "":
		return risk.AgainstTool(name)
	case tools[0].Policy == Auto:
		return "The tool is under `auto`, and this would also drop the server's denials."
	case tools[0].PolicyFrom.Origin == FromEntry:
		return "Its own entry sets " + words.Code(tools[0].Policy) + ", which is taken as deliberate."
	}
	return ""
}

// isAlike reports whether a policy is of this agent. Each session resolves it anew.
func (p *Policy) isAlike(other policy.Policy) bool {
	agent, isAgent := other.(*Policy)
	return isAgent && (agent.Definition == p.Definition || agent.Definition.Value.JSON() == p.Definition.Value.JSON())
}

// Counts is true for every call, as a session's log records each prompt.
func (*Policy) Counts(policy.Call) bool { return true }

// Granting returns an agent with more tools on `always_allow`.
func (p *Policy) Granting(of policy.Policy, rules []string) policy.Policy {
	if !p.isAlike(of) {
		return of
	}
	return p.grantingAll(rules)
}

// grantingAll passes over a rule that cannot be written, whose prompts then stay.
func (p *Policy) grantingAll(rules []string) *Policy {
	wider := p
	for _, rule := range rules {
		if next, err := wider.granting(rule); err == nil {
			next.Environment = p.Environment
			wider = next
		}
	}
	return wider
}

// Allowing implements [model.Proposer].
func (*Policy) Allowing(of policy.Policy, call policy.Call) (rules []string, isAllowed bool) {
	return []string{call.Tool + grantSuffix}, of.Evaluate(call).Verdict == policy.Allow
}

// Audited implements [model.Proposer].
func (p *Policy) Audited(rules []string) model.Auditor { return NewAuditor(p.grantingAll(rules)) }

func (p *Policy) granting(rule string) (*Policy, error) {
	file := p.Definition.Value.File()
	index := slices.Index(Definitions(file), p.Definition)
	if index < 0 {
		return nil, errors.New("this agent comes from the log, so there is no configuration to change")
	}
	name := strings.TrimSuffix(rule, grantSuffix)
	fix, err := p.Change(name, AlwaysAllow)
	if err != nil {
		return nil, err
	}
	// Change has made sure that the text still has the same definitions.
	return NewPolicy(Definitions(doc.Read(doc.Document{Name: file.Name, Text: fix.Apply(file.Text)}))[index], nil), nil
}

// Edit returns the change that makes all the rules hold.
func (p *Policy) Edit(rules []string) (fix finding.Fix, err error) {
	changed := p
	for _, rule := range rules {
		changed, err = changed.granting(rule)
		if err != nil {
			return finding.Fix{}, err
		}
	}
	return finding.Fix{
		Title: "Set " + words.Count(len(rules), "tool") + " to " + words.Code(AlwaysAllow),
		Edits: []finding.Edit{edit.Between(p.Definition.Value.File(), changed.Definition.Value.File().Text)},
	}, nil
}
