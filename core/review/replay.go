package review

import (
	"cmp"
	"slices"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Logged is a call of a log, with the policy that judges it.
type Logged struct {
	Call policy.Call
	// Policy is nil where the case does not tell which one it is.
	Policy   policy.Policy
	Recorded policy.Verdict
	// Approved says that a person let it through, and Refused that a person or the platform did not.
	Approved, Refused bool
}

// Replay is what a change to a policy would have done to the calls of a log.
type Replay struct {
	// Headline is the answer in one sentence.
	Headline string `json:"headline"`
	// Calls counts those that were replayed, and Changed those with another verdict.
	Calls   int `json:"calls"`
	Changed int `json:"changed"`
	// PromptsSaved counts the calls that asked and now run, and PromptsAdded those that newly ask.
	PromptsSaved int `json:"promptsSaved"`
	PromptsAdded int `json:"promptsAdded"`
	// Unknown counts the calls with a side that cannot be known offline. They are in none of the three counts above it.
	Unknown int `json:"unknown"`
	// Groups have the calls that were refused and may now run first, and then the most frequent.
	Groups []Group `json:"groups"`
	// Omitted counts the groups past the limit of that list.
	Omitted int      `json:"omitted,omitempty"`
	Notes   []string `json:"notes,omitempty"`
}

// Group is the calls of one tool that move the same way, by the same rules.
type Group struct {
	Tool   string         `json:"tool"`
	Before policy.Verdict `json:"before"`
	After  policy.Verdict `json:"after"`
	Count  int            `json:"count"`
	// Refused counts those that were refused in the log, and may now run unasked.
	Refused int `json:"refused,omitempty"`
	// The reasons are those of its first call.
	BeforeReason policy.Reason `json:"beforeReason"`
	AfterReason  policy.Reason `json:"afterReason"`
	// Examples are its most frequent inputs.
	Examples []Example `json:"examples"`

	inputs map[string]int
}

// Example is an input in a few words, and how many calls have it.
type Example struct {
	Input string `json:"input"`
	Count int    `json:"count"`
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
func Rerun(before, after []Logged) Replay {
	replay, known, groups := Replay{Groups: []Group{}}, answers{}, grouping{index: map[groupKey]int{}}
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
		if replay.count(old.verdict, now.verdict); !isAlike && (old.verdict != now.verdict || now.verdict == policy.Depends) {
			groups.add(then, old, now)
		}
	}
	sorted := groups.sorted()
	replay.Groups = append(replay.Groups, sorted[:min(len(sorted), maxChanges)]...)
	replay.Omitted, replay.Headline = len(sorted)-len(replay.Groups), replayHeadline(replay, sorted)
	if skipped := len(before) - replay.Calls; skipped > 0 {
		replay.Notes = []string{"Left out, as the case lacks their input or their agent: " + words.Count(skipped, "call") + "."}
	}
	return replay
}

func (r *Replay) count(before, after policy.Verdict) {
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
	groups []Group
	index  map[groupKey]int
}

func (g *grouping) add(l Logged, old, now answer) {
	var nowhere finding.Place
	key := groupKey{l.Call.Tool, old.verdict, now.verdict, *cmp.Or(old.reason.Place, &nowhere), *cmp.Or(now.reason.Place, &nowhere)}
	if _, found := g.index[key]; !found {
		g.index[key] = len(g.groups)
		g.groups = append(g.groups, Group{
			Tool: key.tool, Before: old.verdict, After: now.verdict, BeforeReason: old.reason, AfterReason: now.reason, inputs: map[string]int{},
		})
	}
	group := &g.groups[g.index[key]]
	group.inputs[timeline.Gist(l.Call)]++
	if group.Count++; l.Refused && now.verdict.Access() >= policy.Depends.Access() {
		group.Refused++
	}
}

func (g *grouping) sorted() []Group {
	for i, group := range g.groups {
		g.groups[i].Examples = mostFrequent(group.inputs)
	}
	slices.SortStableFunc(g.groups, func(a, b Group) int { return cmp.Or(min(b.Refused, 1)-min(a.Refused, 1), b.Count-a.Count) })
	return g.groups
}

func mostFrequent(inputs map[string]int) []Example {
	var examples []Example
	for input, count := range inputs {
		examples = append(examples, Example{input, count})
		slices.SortFunc(examples, func(a, b Example) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Input, b.Input)) })
		examples = examples[:min(len(examples), maxExamples)]
	}
	return examples
}

func replayHeadline(r Replay, groups []Group) string {
	if r.Calls == 0 {
		return "The log has no call to replay."
	}
	var denied, freed int
	for _, g := range groups {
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
	if r.Unknown > 0 {
		sentence += " For " + words.Count(r.Unknown, "call") + ", it cannot be known offline."
	}
	return sentence
}
