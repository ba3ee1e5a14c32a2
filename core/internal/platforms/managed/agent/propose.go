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
		if prompt.Policy != policy.Policy(p) {
			continue
		}
		if _, found := index[tool]; !found {
			index[tool], grants = len(grants), append(grants, model.Grant{Rule: tool + grantSuffix, Withheld: p.whyNotGrant(tool)})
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
	case risk.OfTool(name) >= risk.Exposes:
		return risk.WhyAsk
	case tools[0].Policy == Auto:
		return "The tool is under `auto`, and this would also drop the server's denials."
	case tools[0].PolicyFrom.Origin == FromEntry:
		return "Its own entry sets " + words.Code(tools[0].Policy) + ", which is taken as deliberate."
	}
	return ""
}

// Granting returns an agent with one more tool on `always_allow`.
func (*Policy) Granting(of policy.Policy, rule string) (policy.Policy, error) {
	return of.(*Policy).granting(rule)
}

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
		if changed, err = changed.granting(rule); err != nil {
			return finding.Fix{}, err
		}
	}
	return finding.Fix{
		Title: "Set " + words.Count(len(rules), "tool") + " to " + words.Code(AlwaysAllow),
		Edits: []finding.Edit{edit.Between(p.Definition.Value.File(), changed.Definition.Value.File().Text)},
	}, nil
}
