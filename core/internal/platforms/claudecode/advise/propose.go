package advise

import (
	"cmp"
	"errors"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/internal/risk"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Proposer proposes allow rules for the settings of a simulator.
type Proposer struct{ Settings *simulate.Simulator }

// Granting returns a simulator with one more allow rule.
func (Proposer) Granting(p policy.Policy, rule string) (policy.Policy, error) {
	return adding(p.(*simulate.Simulator), policy.Allow, []string{rule}), nil
}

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
	// family is shared by the needs that one wider rule could stand for, or is "".
	family string
	// words are those of a command. Without them, the family is the wider rule itself.
	words []string
	// familyWithheld says why the wider rule must not be proposed.
	familyWithheld string
}

// A family is the exact rules that one wider rule could stand for.
type family struct {
	need
	exact []model.Grant
	all   model.Grant
}

// Grants proposes exact rules where calls repeat exactly, and else one for their family.
func (Proposer) Grants(prompts []model.Prompt) []model.Grant {
	var families []*family
	byName, indexOfRule := map[string]*family{}, map[string]int{}
	for i := range prompts {
		for _, n := range needsOf(prompts[i].Policy.(*simulate.Simulator), prompts[i].Call) {
			name := cmp.Or(n.family, n.rule)
			f := byName[name]
			if f == nil {
				f = &family{need: n}
				byName[name], families = f, append(families, f)
			}
			at, found := indexOfRule[name+"\x00"+n.rule]
			if !found {
				at, indexOfRule[name+"\x00"+n.rule] = len(f.exact), len(f.exact)
				f.exact, f.words = append(f.exact, model.Grant{Rule: n.rule, Withheld: n.withheld}), commonPrefix(f.words, n.words)
			}
			// The wider rule would cover whatever made this one unsafe.
			f.familyWithheld = cmp.Or(f.familyWithheld, n.familyWithheld, n.withheld)
			addOnce(&f.exact[at], &prompts[i])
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
	var unrepeated int
	var safe []model.Grant
	for _, g := range f.exact {
		if g.Count() == 1 {
			unrepeated++
		}
		if g.Withheld == "" {
			safe = append(safe, g)
		}
	}
	if len(f.exact) == 1 || unrepeated < 2 && len(safe) > 0 {
		return f.exact
	}
	wider := model.Grant{Rule: f.family, Prompts: f.all.Prompts, Withheld: f.familyWithheld, Narrower: safe}
	if f.words != nil {
		wider.Rule = rules.Spell(rules.Bash, strings.Join(f.words, " ")+" *")
	}
	return []model.Grant{wider}
}

func commonPrefix(a, b []string) []string {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return a[:n]
}

func needsOf(s *simulate.Simulator, call policy.Call) []need {
	if r := s.Rule(call).Rule; r != nil && r.List == policy.Ask {
		return []need{{rule: r.Text, withheld: "It is in `ask`, which is taken as deliberate."}}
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

// codeInputs tell a tool that runs what it is given, whatever its name.
var codeInputs = strings.Fields("command cmd cli_command code script function expression sql")

func toolNeed(tool string, call policy.Call) need {
	_, name, isMCP := rules.SplitMCP(tool)
	switch skill := call.Input.Get("skill").Str(); {
	case tool == rules.Skill && isPlain(skill):
		if risk.OfTool(skill) >= risk.Exposes || isFinalTask(skill) {
			return need{rule: rules.Spell(tool, skill), withheld: risk.WhyAsk}
		}
		return need{rule: rules.Spell(tool, skill)}
	case isMCP && (risk.OfTool(name) >= risk.Exposes || isFinalTool(name)):
		return need{rule: tool, withheld: risk.WhyAsk}
	case isMCP && slices.ContainsFunc(codeInputs, func(key string) bool { return call.Input.Get(key).Exists() }):
		return need{rule: tool, withheld: "Its input is code, and a rule on the tool would let any code run."}
	case isMCP && name != "" && isPlain(tool), tool == "WebSearch":
		return need{rule: tool}
	}
	return need{rule: tool, withheld: "Only a rule on the whole tool would do, whatever its input."}
}

func fileNeed(s *simulate.Simulator, tool, file string, isFolder bool) need {
	scope, folder := fittingFile(s, policy.Allow).Scope, file
	if !isFolder {
		folder = path.Dir(file)
	}
	n := need{
		rule: pathRule(s, scope, tool, file), withheld: whyNotPath(s, tool, file),
		family: strings.TrimSuffix(strings.TrimSuffix(pathRule(s, scope, tool, folder), ")"), "/") + "/**)",
	}
	_, holdsProject := paths.Within(folder, s.Cwd)
	_, holdsHome := paths.Within(folder, s.Home)
	// The log's user need not be the one whose home the case assumes.
	isAnyHome := slices.Contains([]string{"/home", "/Users"}, path.Dir(folder))
	if holdsProject || holdsHome || isAnyHome || strings.Count(folder, "/") < 2 {
		n.familyWithheld = "The folder holds far more than these files."
	}
	if isFolder {
		return need{rule: n.family, withheld: cmp.Or(n.withheld, n.familyWithheld)}
	}
	return n
}

var pipelines = []string{".github/workflows", ".github/actions", ".gitlab-ci", ".circleci", ".buildkite", "Jenkinsfile"}

func whyNotPath(s *simulate.Simulator, tool, file string) string {
	relative, isInProject := paths.Within(s.Cwd, file)
	_, isTemporary := paths.Within("/tmp", file)
	switch {
	case isInProject && risk.NamesSecret(relative), !isInProject && (risk.NamesSecret(file) || strings.Contains(file, "/.") || strings.Contains(file, "/etc/") || strings.HasPrefix(file, "/proc/")):
		return whySecret
	case tool == rules.Edit && !isInProject && !isTemporary:
		return "It would let files outside the project be changed."
	case tool == rules.Edit && isInProject && slices.ContainsFunc(pipelines, func(start string) bool { return strings.HasPrefix(relative, start) }):
		return "It would let the project's pipelines be changed, which run with its secrets."
	}
	return ""
}
