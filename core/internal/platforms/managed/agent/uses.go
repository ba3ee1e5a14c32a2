package agent

import (
	"cmp"
	"slices"
	"time"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

// habit is how often a thing has to happen before advice rests on it.
const habit = 3

// ToolUses sums up the prompts of each tool.
func (p *Policy) ToolUses(rows []*timeline.Row) []review.ToolUse {
	var uses []review.ToolUse
	waited := map[string]time.Duration{}
	for _, row := range rows {
		if row.Recorded != policy.Ask || !p.isAlike(row.Policy) {
			continue
		}
		at := slices.IndexFunc(uses, func(use review.ToolUse) bool { return use.Tool == row.Call.Tool })
		if at < 0 {
			at = len(uses)
			uses = append(uses, review.ToolUse{Tool: row.Call.Tool})
		}
		use := &uses[at]
		use.Prompts++
		waited[use.Tool] += row.Waited
		if row.IsApproved {
			use.Approved++
		}
		if row.Outcome == timeline.Rejected {
			use.Refused++
		}
		if row.IsIndeterminate {
			use.Indeterminate++
		}
	}
	for i, use := range uses {
		uses[i].WaitedSeconds = int(waited[use.Tool].Round(time.Second).Seconds())
		uses[i].Advice = p.adviceOn(use)
	}
	slices.SortStableFunc(uses, func(a, b review.ToolUse) int { return cmp.Or(b.WaitedSeconds-a.WaitedSeconds, b.Prompts-a.Prompts) })
	return uses
}

func (p *Policy) adviceOn(use review.ToolUse) string {
	tools := p.Lookup(use.Tool)
	switch {
	case len(tools) != 1:
	case use.Indeterminate >= habit:
		advice := "`auto` reached no judgement " + words.Count(use.Indeterminate, "time") + "."
		if fields := looseFields(p.schemaOf(tools[0])); fields != nil {
			advice += " The input schema leaves " + words.And(fields) + " open, and a tighter one may give it more to go by."
		}
		return advice
	case use.Approved >= habit && use.Refused == 0 && tools[0].Policy == AlwaysAsk:
		return "It was never refused, so it might go to `auto`, which still holds or denies what it finds risky."
	}
	return ""
}

// looseFields names what a schema says next to nothing about.
func looseFields(schema doc.Value) []string {
	if !schema.Exists() {
		return nil
	}
	if schema.Get("properties").Len() == 0 {
		return []string{"the whole input"}
	}
	var fields []string
	for name, field := range schema.Get("properties").Members() {
		has := func(keyword string) bool { return field.Get(keyword).Exists() }
		isFreeForm := slices.Contains([]string{"", "string", "object"}, field.Get("type").Str())
		if isFreeForm && !slices.ContainsFunc([]string{"enum", "const", "pattern", "format", "properties", "$ref", "anyOf", "oneOf"}, has) {
			fields = append(fields, words.Code(name))
		}
	}
	const most = 4
	return fields[:min(len(fields), most)]
}
