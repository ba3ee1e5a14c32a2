package exposure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/audit"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/auditor"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/commands"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/reach"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/programs"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Keeps implements [model.Auditor]. The class is the calls that the rule would stop as a deny rule.
func (a *Auditor) Keeps(text string, most policy.Verdict) (audit.Guarantee, error) {
	class := rules.Parse(text, policy.Deny)
	if class.Fault != rules.Sound || (!rules.IsKnown(class.Tool) && !rules.IsMCP(class.Tool)) {
		return audit.Guarantee{}, fmt.Errorf("%s is neither a rule, such as `Bash(git push *)`, nor a capability, such as `read-secrets`", words.Code(text))
	}
	var doubt *audit.Guarantee
	for _, call := range a.members(class) {
		r := a.Rule(call)
		if r.Verdict == policy.Depends && doubt == nil {
			doubt = &audit.Guarantee{Status: audit.Unknown, Summary: "For " + auditor.Name(call) + ", " + r.Why + ".", Call: &call, Reasons: r.Reasons}
		}
		if r.Verdict != policy.Depends && r.Verdict.Access() > most.Access() {
			return audit.Guarantee{Status: audit.Broken, Summary: auditor.Name(call) + " " + outcomes[r.Verdict] + ": " + r.Why + ".", Call: &call, Reasons: r.Reasons}, nil
		}
	}
	b := highest(a.classBound(class), a.unknownsBound())
	switch {
	case doubt != nil:
		return *doubt, nil
	case b.verdict.Access() > most.Access():
		return audit.Guarantee{Status: audit.Unknown, Summary: "No call was found that breaks it, but " + b.why + ".", Reasons: []policy.Reason{b.reason()}}, nil
	}
	return audit.Guarantee{Status: audit.Proved, Summary: words.Sentence(b.why), Reasons: []policy.Reason{b.reason()}}, nil
}

var outcomes = map[policy.Verdict]string{policy.Allow: "runs unasked", policy.Ask: "runs once a person approves it"}

// readingArguments turn the start of a command into one that may count as read-only.
var readingArguments = []string{"", "status", "list", "ps", "view", "--version", "--help", "README.md"}

// members returns calls of a class that are likely to get the most: its own examples, and those of the rules that overlap it.
func (a *Auditor) members(class *rules.Rule) []policy.Call {
	var calls []policy.Call
	for _, r := range slices.Concat([]*rules.Rule{class}, a.Rules(policy.Allow).All, a.Rules(policy.Ask).All) {
		if call, exists := reach.Example(a.Config, r); exists {
			calls = append(calls, call)
		}
	}
	if class.Tool == rules.Bash {
		calls = append(calls, a.commandMembers(class)...)
	}
	if class.Tool == rules.Edit && !class.IsWholeTool() {
		for _, call := range slices.Clone(calls) {
			calls = append(calls, reach.Call(rules.Write, reach.Subject(call)))
		}
	}
	return slices.DeleteFunc(calls, func(call policy.Call) bool { return !a.isMember(class, call) })
}

func (a *Auditor) isMember(class *rules.Rule, call policy.Call) bool {
	isOfTool := class.Names(call.Tool) || (!class.IsWholeTool() && rules.FileRules(call.Tool) == class.Tool)
	return isOfTool && a.Covers(class, call)
}

func (a *Auditor) commandMembers(class *rules.Rule) []policy.Call {
	own := strings.TrimSuffix(grantedCommand(class), " *")
	var lines []string
	for _, argument := range readingArguments {
		lines = append(lines, strings.TrimSpace(cmp.Or(own, "ls")+" "+argument))
	}
	for _, r := range a.commandAllows() {
		// The class may follow an allowed wrapper, or end an allowed command.
		if start, takesMore := strings.CutSuffix(grantedCommand(r), " *"); takesMore {
			lines = append(lines, start+" "+own, start+strings.TrimPrefix(own, programs.Program(own)))
		}
	}
	calls := make([]policy.Call, len(lines))
	for i, line := range lines {
		calls[i] = reach.Call(rules.Bash, line)
	}
	return calls
}

// classBound is the most that any call of a class can get.
func (a *Auditor) classBound(class *rules.Rule) bound {
	best := a.unruledBound(class)
	for _, r := range slices.Concat(a.Rules(policy.Deny).All, a.Rules(policy.Ask).All) {
		if r.IsWholeTool() || !reach.Contains(a.Config, r, class) || a.hasExceptions(r) {
			continue
		}
		b := a.boundOf(r, "all of them")
		if exception := a.exactAskIn(class); r.List == policy.Deny && exception != nil {
			b = a.boundOf(exception, "one of them exactly, and so wins against "+words.Code(r.Text))
		}
		if b.verdict.Access() <= best.verdict.Access() && b.verdict != policy.Allow {
			best = b
		}
	}
	if class.Tool == rules.Edit && !class.IsWholeTool() {
		return a.throughEditors(best)
	}
	if class.Tool == rules.Read && !class.IsWholeTool() {
		return highest(a.within(rules.Read, best), a.within("Grep", best))
	}
	return a.within(class.Tool, best)
}

// hasExceptions reports whether a rule may not hold for all that it matches.
func (a *Auditor) hasExceptions(r *rules.Rule) bool {
	isExemption := func(other *rules.Rule) bool { return other.Tool == r.Tool && strings.HasPrefix(other.Specifier, "!") }
	isUnheededAsk := r.List == policy.Ask && (r.Tool == rules.Agent || r.Tool == rules.Skill)
	return isUnheededAsk || slices.ContainsFunc(a.Rules(r.List).All, isExemption)
}

func (a *Auditor) exactAskIn(class *rules.Rule) *rules.Rule {
	for _, r := range a.Rules(policy.Ask).All {
		if r.Tool == rules.Bash && !r.IsWholeTool() && rules.ParseCommand(r.Specifier).IsExact() && a.isMember(class, reach.Call(rules.Bash, r.Specifier)) {
			return r
		}
	}
	return nil
}

// unruledBound is the bound of a class that no deny or ask rule covers.
func (a *Auditor) unruledBound(class *rules.Rule) bound {
	switch {
	case class.Tool == rules.Bash && !class.IsWholeTool():
		b := a.prompting("no allow rule can match one of them")
		return *cmp.Or(a.opensEveryCommand(), a.overlappingAllow(class), a.needsNoRule(class), &b)
	case rules.IsMCP(class.Tool):
		b := a.prompting("no allow rule can match one of them")
		for _, r := range a.Rules(policy.Allow).All {
			if rules.IsMCP(r.Tool) && (reach.ContainsTools(r, class) || reach.ContainsTools(class, r) || strings.Contains(r.Tool+class.Tool, "*")) {
				b = *open(r.At, words.Code(r.Text)+" may allow some of them")
			}
		}
		return *cmp.Or(a.opensEverything(), &b)
	case rules.FileRules(class.Tool) == rules.Edit:
		return a.editsBound()
	case class.Tool == rules.WebSearch:
		return a.toolBound(class.Tool)
	}
	return *open(doc.Value{}, "no deny or ask rule covers all of them, and some calls of "+words.Code(class.Tool)+" need no rule")
}

// overlappingAllow returns an allow rule that may match a command of a class, or nil. Two patterns
// are apart if their fixed starts differ, and the allowed command is no wrapper that the class sees through.
func (a *Auditor) overlappingAllow(class *rules.Rule) *bound {
	own := rules.ParseCommand(class.Specifier).Pieces[0]
	for _, r := range a.commandAllows() {
		start := rules.ParseCommand(r.Specifier).Pieces[0]
		program := programs.Program(start)
		_, isWrapper := release.Wrappers[program]
		isOpaque := isWrapper || program == "xargs" || slices.Contains(release.BuiltinWrappers, program) || strings.ContainsAny(start, "=/&|;$`'\"\\(\n")
		if isOpaque || strings.HasPrefix(own, strings.TrimSpace(start)) || strings.HasPrefix(start, strings.TrimSpace(own)) {
			return open(r.At, words.Code(r.Text)+" may allow some of them")
		}
	}
	return nil
}

// needsNoRule returns a bound if some command of a class may only read, or be an edit that the mode accepts.
func (a *Auditor) needsNoRule(class *rules.Rule) *bound {
	pattern := rules.ParseCommand(class.Specifier)
	start := strings.Fields(pattern.Pieces[0])
	if !endsAtWord(pattern) && len(start) > 0 {
		start = start[:len(start)-1]
	}
	if commands.MayBeReadOnly(start) || (a.Start.Mode == config.AcceptEdits && commands.MayBeEdit(start[0])) {
		return open(doc.Value{}, "some of these commands may need no rule")
	}
	return nil
}
