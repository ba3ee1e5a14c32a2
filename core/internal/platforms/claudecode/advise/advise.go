// Package advise says how else a call could end: in another mode, or with one rule more or less.
// Whatever it offers, it has seen the simulator do.
package advise

import (
	"cmp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Changes returns, for each verdict that a call does not have, the narrowest change that leads there.
func Changes(s *simulate.Simulator, call policy.Call) []policy.Change {
	s = s.WithoutHooks()
	now := s.Rule(call)
	if repaired := s.Repaired(); repaired != nil {
		if fixed := simulate.New(repaired, s.Context.Mode).Rule(call); fixed.Verdict != now.Verdict {
			return []policy.Change{mend(s, fixed)}
		}
	}
	var changes []policy.Change
	if byRules(now) != policy.Allow {
		changes = append(changes, loosen(s, call, now))
	}
	for _, goal := range []policy.Verdict{policy.Ask, policy.Deny} {
		if now.Verdict == goal || now.Verdict == policy.Deny {
			continue
		}
		if texts := Narrowest(s, goal, call); texts != nil {
			changes = append(changes, describe(s, adding(s, goal, texts), call, policy.Change{Goal: goal, Add: texts}, nil))
		}
	}
	return changes
}

// mend comes before any rule, where a file that does not load would change the verdict.
func mend(s *simulate.Simulator, repaired simulate.Ruling) policy.Change {
	var names []string
	for _, source := range s.Sources {
		if source.Fault != nil {
			names = append(names, words.Code(source.Name))
		}
	}
	return policy.Change{Goal: repaired.Verdict, Verdict: repaired.Verdict, Message: "Mend " + words.And(names) + " before you change any rule."}
}

// byRules is a ruling's verdict, or else what the rules give before a hook or a classifier has its say.
func byRules(r simulate.Ruling) policy.Verdict {
	if r.Dependence != nil {
		return r.Dependence.RulesAlone
	}
	return r.Verdict
}

// Narrowest returns the fewest and narrowest rules to add to a list for a call to get its verdict,
// or nil if there are none or none are needed. It never offers all of Bash or of a file tool.
func Narrowest(s *simulate.Simulator, list policy.Verdict, call policy.Call) []string {
	now := s.Rule(call)
	works := func(texts []string) bool {
		after := adding(s, list, texts).Rule(call)
		return (after.Verdict == list && now.Verdict != list) || (byRules(after) == list && byRules(now) != list)
	}
	for _, texts := range candidates(s, list, call) {
		if !works(texts) {
			continue
		}
		for i := len(texts) - 1; i >= 0 && len(texts) > 1; i-- {
			if fewer := slices.Delete(slices.Clone(texts), i, i+1); works(fewer) {
				texts = fewer
			}
		}
		return texts
	}
	return nil
}

// loosen removes the rules that stand in a call's way, and adds those that it then still needs.
func loosen(s *simulate.Simulator, call policy.Call, now simulate.Ruling) policy.Change {
	change, changed, ruling := policy.Change{Goal: policy.Allow}, s, now
	var removed []*rules.Rule
	for ruling.Rule != nil && ruling.Rule.List != policy.Allow && len(removed) < maxCandidates {
		if r := ruling.Rule; r.Origin != "" || s.SourceOf(r.At).IsInline {
			return policy.Change{Goal: policy.Allow, Message: "Remove " + words.Code(r.Text) + " from " + cmp.Or(r.Origin, "the settings") + " in " + words.Code(r.At.File().Name) + " first."}
		}
		removed = append(removed, ruling.Rule)
		change.Remove = append(change.Remove, ruling.Rule.Text)
		changed = removing(changed, ruling.Rule)
		ruling = changed.Rule(call)
	}
	alternative := ""
	// To take a deny away is step enough.
	if now.Verdict == policy.Deny && ruling.Verdict == policy.Ask {
		change.Goal = policy.Ask
	} else if added := Narrowest(changed, policy.Allow, call); added != nil {
		change.Add = added
		alternative = directoriesInstead(changed, call, change.Add)
		changed = adding(changed, policy.Allow, change.Add)
	} else if byRules(ruling) != policy.Allow {
		return policy.Change{Goal: policy.Allow, Message: whyNoRule(changed, call, ruling, removed != nil)}
	}
	change = describe(s, changed, call, change, removed)
	change.Message += alternative
	return change
}

func whyNoRule(s *simulate.Simulator, call policy.Call, r simulate.Ruling, isRestricted bool) string {
	cause := words.Sentence(r.Why)
	if isRestricted {
		cause = "Even with no deny or ask rule in its way, " + r.Why + "."
	}
	if tool := rules.Canonical(call.Tool); adding(s, policy.Allow, []string{tool}).Rule(call).Verdict == policy.Allow {
		return "No narrow rule can allow it. " + cause + " A bare " + words.Code(tool) + " would, and with it nearly every other call of that tool."
	}
	if strings.Contains(r.Why, "no rule can") {
		return cause
	}
	return "No rule can allow it. " + cause
}

// describe completes a change with its verdict, its words and its fix.
func describe(before, after *simulate.Simulator, call policy.Call, change policy.Change, removed []*rules.Rule) policy.Change {
	ruling, title := after.Rule(call), instruction(before, change, removed)
	change.Verdict, change.Message = ruling.Verdict, title
	if slices.ContainsFunc(removed, func(r *rules.Rule) bool { return r.IsWholeTool() || strings.Contains(r.Text, "*") }) {
		change.Message += " The removal affects other calls too, but no allow rule can make an exception for this one."
	}
	if change.Goal == policy.Allow && slices.ContainsFunc(change.Add, hasWildcard) {
		change.Message += " In a rule, the command's `*` matches any text, so this allows other commands too."
	}
	if ruling.Dependence != nil {
		change.Message += " It then still depends on " + ruling.Dependence.On + "."
	}
	change.Fix = fixBetween(before, after, title)
	return change
}

// instruction words the steps of a change, and names a file once for the steps that share it.
func instruction(s *simulate.Simulator, change policy.Change, removed []*rules.Rule) string {
	var steps, files []string
	for _, r := range removed {
		list, file := "--disallowedTools", ""
		if r.At.Exists() {
			list = string(r.List)
			file = r.At.File().Name
		}
		steps = append(steps, "remove "+words.Code(r.Text)+" from "+words.Code(list))
		files = append(files, file)
	}
	if change.Add != nil {
		steps = append(steps, "add "+words.And(words.Codes(change.Add))+" to "+words.Code(string(change.Goal)))
		files = append(files, fittingFile(s, change.Goal).Name)
	}
	if len(steps) > 1 && files[0] != "" && len(slices.Compact(slices.Clone(files))) == 1 {
		return words.Sentence("in " + words.Code(files[0]) + ", " + strings.Join(steps, ", then "))
	}
	for i, file := range files {
		if file != "" {
			steps[i] += " in " + words.Code(file)
		}
	}
	return words.Sentence(strings.Join(steps, ", then "))
}

func hasWildcard(text string) bool {
	r := rules.Parse(text, policy.Allow)
	return r.Tool == rules.Bash && !rules.ParseCommand(r.Specifier).IsExact()
}
