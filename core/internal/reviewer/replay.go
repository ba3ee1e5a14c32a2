package reviewer

import (
	"cmp"
	"slices"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

// Logged is a call of a log, with the policy that judges it.
type Logged struct {
	Call policy.Call
	// Policy is nil where the case does not tell which one it is.
	Policy   policy.Policy
	Recorded policy.Verdict
	// Refused says that a person or the platform did not let it through.
	Refused bool
}

const maxExamples = 3

// A question is one call under one policy. A log asks the same ones again and again.
type question struct {
	policy      policy.Policy
	tool, input string
}

func (l Logged) question() question { return question{l.Policy, l.Call.Tool, l.Call.Input.JSON()} }

// An answer keeps what a replay needs of a decision.
type answer struct {
	verdict, rulesAlone policy.Verdict
	dependsOn           string
	reason              policy.Reason
}

type answers map[question]*answer

func (known answers) of(l Logged) *answer {
	q := l.question()
	if known[q] == nil {
		decision := l.Policy.Evaluate(l.Call)
		known[q] = &answer{verdict: decision.Verdict, reason: decision.Deciding()}
		if d := decision.Dependence; d != nil {
			known[q].rulesAlone, known[q].dependsOn = d.RulesAlone, d.On
		}
	}
	return known[q]
}

// Rerun compares one log as two policies judge it. Both lists have the same calls in the same order.
func Rerun(before, after []Logged) review.Replay {
	replay, known, groups := review.Replay{Groups: []review.Group{}}, answers{}, grouping{index: map[groupKey]int{}}
	for i, then := range before {
		if then.Policy == nil || after[i].Policy == nil {
			continue
		}
		replay.Calls++
		old, now := *known.of(then), *known.of(after[i])
		isAlike := old.verdict == now.verdict && old.rulesAlone == now.rulesAlone && old.dependsOn == now.dependsOn
		if old.verdict == policy.Depends && then.Recorded != "" {
			old.verdict = then.Recorded
			old.reason.Message += " The log recorded " + words.Code(string(then.Recorded)) + "."
		}
		if count(&replay, old.verdict, now.verdict); !isAlike && (old.verdict != now.verdict || now.verdict == policy.Depends) {
			groups.add(then, old, now)
		}
	}
	sorted := groups.sorted()
	replay.Groups = append(replay.Groups, sorted[:min(len(sorted), maxChanges)]...)
	replay.Omitted = len(sorted) - len(replay.Groups)
	replay.Headline = replayHeadline(replay, sorted)
	if skipped := len(before) - replay.Calls; skipped > 0 {
		replay.Notes = []string{"Left out, as the case lacks their input or their agent: " + words.Count(skipped, "call") + "."}
	}
	return replay
}

func count(r *review.Replay, before, after policy.Verdict) {
	switch {
	case before == policy.Depends, after == policy.Depends:
		r.Unknown++
		return
	case before == after:
		return
	case before == policy.Ask && after == policy.Allow:
		r.PromptsSaved++
	case after == policy.Ask:
		r.PromptsAdded++
	}
	r.Changed++
}

type groupKey struct {
	tool               string
	before, after      policy.Verdict
	oldPlace, newPlace finding.Place
}

type grouping struct {
	groups []review.Group
	// inputs counts those of each group.
	inputs []map[string]int
	index  map[groupKey]int
}

func (g *grouping) add(l Logged, old, now answer) {
	var nowhere finding.Place
	key := groupKey{l.Call.Tool, old.verdict, now.verdict, *cmp.Or(old.reason.Place, &nowhere), *cmp.Or(now.reason.Place, &nowhere)}
	if _, found := g.index[key]; !found {
		g.index[key] = len(g.groups)
		g.groups = append(g.groups, review.Group{
			Tool: key.tool, Before: old.verdict, After: now.verdict, BeforeReason: old.reason, AfterReason: now.reason,
		})
		g.inputs = append(g.inputs, map[string]int{})
	}
	group := &g.groups[g.index[key]]
	g.inputs[g.index[key]][timeline.Gist(l.Call)]++
	if group.Count++; l.Refused && now.verdict.Access() >= policy.Depends.Access() {
		group.Refused++
	}
}

func (g *grouping) sorted() []review.Group {
	for i, inputs := range g.inputs {
		g.groups[i].Examples = MostFrequent(inputs)
	}
	slices.SortStableFunc(g.groups, func(a, b review.Group) int { return cmp.Or(min(b.Refused, 1)-min(a.Refused, 1), b.Count-a.Count) })
	return g.groups
}

// MostFrequent returns the few inputs that came most often.
func MostFrequent(inputs map[string]int) []review.Example {
	var examples []review.Example
	for input, count := range inputs {
		examples = append(examples, review.Example{Input: input, Count: count})
		slices.SortFunc(examples, func(a, b review.Example) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Input, b.Input)) })
		examples = examples[:min(len(examples), maxExamples)]
	}
	return examples
}

func replayHeadline(r review.Replay, groups []review.Group) string {
	if r.Calls == 0 {
		return "The log has no call to replay."
	}
	var denied, freed, refused int
	for _, g := range groups {
		refused += g.Refused
		if g.After == policy.Deny && g.Before != policy.Depends {
			denied += g.Count
		} else if g.After == policy.Allow && g.Before == policy.Deny {
			freed += g.Count
		}
	}
	var effects []string
	for _, effect := range []struct {
		n          int
		noun, what string
	}{
		{r.PromptsSaved, "prompt", "saved"}, {r.PromptsAdded, "prompt", "added"}, {denied, "call", "newly denied"}, {freed, "denied call", "now allowed"},
	} {
		if effect.n > 0 {
			effects = append(effects, words.Count(effect.n, effect.noun)+" "+effect.what)
		}
	}
	sentence := "Of " + words.Count(r.Calls, "logged call") + ", "
	switch {
	case r.Changed > 0:
		sentence += words.Number(r.Changed) + " would change: " + words.And(effects) + "."
	case r.Unknown > 0:
		sentence += "none is known to change."
	default:
		sentence += "none would change."
	}
	if refused > 0 {
		sentence += " " + words.Count(refused, "refused call") + " may now run unasked."
	}
	if r.Unknown > 0 {
		sentence += " For " + words.Count(r.Unknown, "call") + ", it cannot be known offline."
	}
	return sentence
}
