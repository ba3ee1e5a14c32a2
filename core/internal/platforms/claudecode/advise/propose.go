package advise

import (
	"cmp"
	"errors"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/internal/risk"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

// Proposer proposes allow rules for the settings of a simulator.
type Proposer struct{ Settings *simulate.Simulator }

// planFile matches where plan mode keeps a session's plan.
var planFile = lazy.Regexp(`[/\\]\.claude[/\\]plans[/\\][^/\\]+\.md$`)

// Counts leaves out the plan file, which a session reads and writes unasked, and the tools that put a question to the user.
func (Proposer) Counts(call policy.Call) bool {
	isQuestion := call.Tool == "AskUserQuestion" || call.Tool == "ExitPlanMode"
	return !isQuestion && !planFile().MatchString(call.Input.Get("file_path").Str())
}

// Granting returns a simulator with more allow rules.
func (Proposer) Granting(p policy.Policy, texts []string) policy.Policy {
	return adding(p.(*simulate.Simulator), policy.Allow, texts)
}

// Allowing returns the allow rules that decide a call, or one of its commands.
func (Proposer) Allowing(p policy.Policy, call policy.Call) (texts []string, isAllowed bool) {
	ruling := p.(*simulate.Simulator).Rule(call)
	for _, r := range ruling.DecidingRules() {
		texts = append(texts, r.Text)
	}
	return texts, byRules(ruling) == policy.Allow
}

// ToolUses is nil, as the rules are about calls, and not about tools.
func (Proposer) ToolUses([]*timeline.Row) []review.ToolUse { return nil }

// Edit adds allow rules to the file that fits them best.
func (p Proposer) Edit(texts []string) (finding.Fix, error) {
	title := "Add " + words.Count(len(texts), "allow rule") + " to " + words.Code(fittingFile(p.Settings, policy.Allow).Name)
	if fix := fixBetween(p.Settings, adding(p.Settings, policy.Allow, texts), title); fix != nil {
		return *fix, nil
	}
	return finding.Fix{}, errors.New("the case has no settings file that loads and could take the rules")
}

// A need is the narrowest rule for a call, or for one command of it.
type need struct {
	rule, withheld string
	// family is the wider rule that could stand for this one and its like, or "".
	family string
	// familyWithheld says why the wider rule must not be proposed.
	familyWithheld string
	// folder is the rule for the very folder of a file, where the family is that for a folder above it.
	folder string
}

// A family is the exact rules that one wider rule could stand for.
type family struct {
	need
	exact []model.Grant
	all   model.Grant
}

// Grants proposes an exact rule where a call repeats exactly, and one for the family where calls vary.
func (Proposer) Grants(prompts []model.Prompt) []model.Grant {
	var families []*family
	byName := map[string]*family{}
	indexOfRule := map[[2]string]int{}
	for i := range prompts {
		for _, n := range needsOf(prompts[i].Policy.(*simulate.Simulator), prompts[i].Call) {
			name := cmp.Or(n.family, n.rule)
			f := byName[name]
			if f == nil {
				f = &family{need: n}
				byName[name] = f
				families = append(families, f)
			}
			key := [2]string{name, n.rule}
			if _, found := indexOfRule[key]; !found {
				indexOfRule[key] = len(f.exact)
				f.exact = append(f.exact, model.Grant{Rule: n.rule, Withheld: n.withheld, IsFolder: n.folder != ""})
			}
			if n.folder != f.folder {
				f.folder = f.family
			}
			if n.folder != "" {
				// A folder's rule would let in each file that is held back.
				f.familyWithheld = cmp.Or(f.familyWithheld, n.familyWithheld, n.withheld)
			}
			addOnce(&f.exact[indexOfRule[key]], &prompts[i])
			addOnce(&f.all, &prompts[i])
		}
	}
	var grants []model.Grant
	for _, f := range families {
		grants = append(grants, f.grants()...)
	}
	return grants
}

// addOnce counts a line once that has a command twice.
func addOnce(g *model.Grant, prompt *model.Prompt) {
	if len(g.Prompts) == 0 || g.Prompts[len(g.Prompts)-1] != prompt {
		g.Prompts = append(g.Prompts, prompt)
	}
}

func (f *family) grants() []model.Grant {
	if len(f.exact) == 1 {
		return f.exact
	}
	unrepeated := 0
	for _, g := range f.exact {
		if g.Count() == 1 {
			unrepeated++
		}
	}
	safe := slices.DeleteFunc(slices.Clone(f.exact), func(g model.Grant) bool { return g.Withheld != "" })
	if f.familyWithheld != "" && unrepeated < 2 && len(safe) > 0 {
		return f.exact
	}
	isFolder := f.folder != ""
	return []model.Grant{{
		Rule: cmp.Or(f.folder, f.family), Prompts: f.all.Prompts, Withheld: f.familyWithheld, Narrower: safe,
		IsFolder: isFolder, TakesAnyOptions: !isFolder,
	}}
}

func needsOf(s *simulate.Simulator, call policy.Call) []need {
	if len(s.Rules(policy.Ask).All) > 0 {
		if r := s.Rule(call).Rule; r != nil && r.List == policy.Ask {
			return []need{{rule: r.Text, withheld: "It is in `ask`, which is taken as deliberate."}}
		}
	}
	tool := rules.Canonical(call.Tool)
	argument := call.Input.Get(rules.MainInput(tool)).Str()
	switch tool {
	case rules.Bash:
		return commandNeeds(s, argument)
	case rules.Read:
		return []need{fileNeed(s, rules.Read, s.Resolve(argument), false)}
	case "Glob", "Grep":
		return []need{fileNeed(s, rules.Read, s.Resolve(argument), path.Ext(argument) == "")}
	case rules.Edit, rules.Write, "NotebookEdit":
		return []need{fileNeed(s, rules.Edit, s.Resolve(argument), false)}
	case rules.WebFetch:
		if address, err := url.Parse(argument); err == nil && address.Hostname() != "" && !strings.Contains(address.Host, "*") {
			return []need{{rule: rules.Spell(tool, "domain:"+rules.NormalHost(address.Hostname()))}}
		}
		return nil
	}
	return []need{toolNeed(tool, call)}
}

func toolNeed(tool string, call policy.Call) need {
	_, name, isMCP := rules.SplitMCP(tool)
	skill := call.Input.Get("skill").Str()
	switch {
	case tool == rules.Skill && isPlain(skill):
		return need{rule: rules.Spell(tool, skill), withheld: risk.AgainstTask(skill)}
	case isMCP && name != "" && isPlain(tool):
		return need{rule: tool, withheld: cmp.Or(risk.AgainstTool(name), risk.AgainstInput(name, call.Input))}
	case tool == "WebSearch":
		return need{rule: tool}
	}
	return need{rule: tool, withheld: "Only a rule on the whole tool would do, whatever its input."}
}
