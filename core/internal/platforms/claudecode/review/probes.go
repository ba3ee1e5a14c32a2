package review

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/reach"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/risk"
	"github.com/permlens/permlens/core/internal/shellquote"
	"github.com/permlens/permlens/core/policy"
)

// maxOverlaps bounds the other rules that lend a probe their examples.
const maxOverlaps = 12

// otherInputs complete a call, so that Claude Code would take it.
var otherInputs = map[string]string{
	rules.Write: `"content":"x\n"`, rules.Edit: `"old_string":"x","new_string":"y"`, "NotebookEdit": `"new_source":"x"`,
	rules.WebFetch: `"prompt":"Summarise this page"`, "WebSearch": `"query":"release notes"`, "Grep": `"pattern":"password"`, "Glob": `"pattern":"*"`,
	rules.Agent: `"description":"Look around","prompt":"Look around"`, rules.Monitor: `"description":"Watch"`,
}

// newCall makes a whole call of a tool on a subject, with any further members of its input.
func newCall(tool, subject string, members ...string) policy.Call {
	if key := reach.SubjectKey(tool); key != "" {
		members = slices.Insert(members, 0, doc.Quote(key)+":"+doc.Quote(subject))
	}
	if other := otherInputs[tool]; other != "" {
		members = append(members, other)
	}
	return policy.NewCall(tool, "{"+strings.Join(members, ",")+"}")
}

func callsOn(tool string, subjects ...string) (calls []policy.Call) {
	for _, subject := range subjects {
		calls = append(calls, newCall(tool, subject))
	}
	return calls
}

func (both pair) probesOf(r placed) []model.Probe {
	calls := both.callsOf(r)
	if len(calls) == 0 {
		return nil
	}
	return []model.Probe{{Calls: calls, Risk: riskOf(r.Tool, calls[0])}}
}

// callsOf returns calls that a rule matches, the most telling first.
func (both pair) callsOf(r placed) []policy.Call {
	name, value, isParameter := r.Parameter()
	host, isDomain := r.Domain()
	switch {
	case r.IsWholeTool():
		return both.toolCalls(r)
	case isParameter && (slices.Contains(release.Parameters[r.Tool], name) || rules.IsMCP(r.Tool)):
		value = strings.ReplaceAll(value, "*", "example")
		if value != "true" && value != "false" {
			value = doc.Quote(value)
		}
		return []policy.Call{newCall(r.Tool, ordinary[r.Tool], doc.Quote(name)+":"+value)}
	case isCommandRule(r.Rule):
		lines := both.commandsOf(r)
		calls := callsOn(rules.Bash, lines...)
		if slices.ContainsFunc(slices.Collect(both.wide.Rules(policy.Ask).For(rules.Bash)), (*rules.Rule).IsWholeTool) {
			return append(calls, callsOn(rules.Monitor, lines...)...) // That rule does not hold it.
		}
		return calls
	case isPathRule(r.Rule):
		return both.pathCalls(r)
	case r.Tool == rules.WebFetch && isDomain:
		example, _ := reach.Example(r.in.Config, r.Rule)
		others := []string{"https://" + strings.ReplaceAll(host, "*", "api") + "/"}
		return append(callsOn(r.Tool, append([]string{reach.Subject(example)}, others...)...), both.examples(r.Tool, func(call policy.Call) bool {
			address, _ := rules.ParseAddress(reach.Subject(call))
			return r.MatchesHost(address.Host)
		})...)
	case r.Tool == rules.PowerShell:
		command, _ := reach.ExampleCommand(rules.ParseCommand(r.Specifier))
		return callsOn(r.Tool, command)
	}
	return callsOn(r.Tool, strings.NewReplacer(" *", "", "*", "example").Replace(r.Specifier))
}

// ordinary is a subject for each tool whose input does not matter to a probe.
var ordinary = map[string]string{rules.Bash: "make", rules.Agent: "general-purpose"}

// examples returns a call for some of the rules on a tool, of either side, where that call passes a test.
func (both pair) examples(tool string, passes func(policy.Call) bool) (calls []policy.Call) {
	for _, p := range []*Policy{both.wide, both.narrow} {
		for _, call := range p.examples()[tool] {
			if len(calls) < maxOverlaps && passes(call) {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// listExamples makes a call for each rule that has one, by its tool. The allowed ones come first.
func (p *Policy) listExamples() map[string][]policy.Call {
	byTool := map[string][]policy.Call{}
	for _, list := range slices.Backward(config.Lists) {
		for _, r := range p.Rules(list).All {
			if call, found := reach.Example(p.Config, r); found && len(r.Text) <= maxRuleSize {
				tool := call.Tool
				if rules.IsMCP(tool) {
					tool = anyMCPTool
				}
				byTool[tool] = append(byTool[tool], newCall(call.Tool, reach.Subject(call)))
			}
		}
	}
	return byTool
}

const anyMCPTool = "mcp__*"

func always(policy.Call) bool { return true }

// toolCalls returns calls of the tools that a rule without a specifier names.
func (both pair) toolCalls(r placed) (calls []policy.Call) {
	if rules.IsMCP(r.Tool) || strings.Contains(r.Tool, "*") {
		server, _, _ := rules.SplitMCP(r.Tool)
		if _, tool, _ := rules.SplitMCP(r.Tool); tool != "" && !strings.Contains(r.Tool, "*") {
			calls = callsOn(r.Tool, "")
		}
		verbs := []string{"delete_record", "record", "search"}
		if strings.HasSuffix(r.Tool, "_*") && !strings.HasSuffix(r.Tool, "__*") { // `get_*` has its verb.
			verbs = []string{"record", "delete_record", "search"}
		}
		for _, verb := range verbs {
			for _, name := range []string{strings.ReplaceAll(r.Tool, "*", verb), "mcp__" + strings.ReplaceAll(server, "*", "crm") + "__" + verb} {
				if _, tool, _ := rules.SplitMCP(name); tool != "" && r.Names(name) {
					calls = append(calls, newCall(name, ""))
				}
			}
		}
		calls = append(calls, both.examples(anyMCPTool, func(call policy.Call) bool { return r.Names(call.Tool) })...)
	}
	for _, tool := range slices.Concat(release.AskingTools, release.FreeTools) {
		if r.Names(tool) {
			calls = append(calls, both.callsOfTool(tool)...)
		}
	}
	if calls == nil && !strings.Contains(r.Tool, "*") {
		return both.callsOfTool(r.Tool)
	}
	return calls
}

// callsOfTool returns calls of one tool that rules and modes tend to tell apart.
func (both pair) callsOfTool(tool string) []policy.Call {
	cwd, home := both.wide.Cwd, both.wide.Home
	var subjects []string
	switch reach.SubjectKey(tool) {
	case "":
		subjects = []string{""}
	case "command":
		subjects = append(notableCommands(), "make", "./deploy.sh", "ls")
	case "url":
		subjects = []string{"https://example.com/", "https://example.net/", "https://docs.python.org/3/"}
	case "subagent_type":
		subjects = []string{"general-purpose", "Explore"}
	case "skill":
		subjects = []string{"security-review", "deploy", "review"}
	case "notebook_path":
		subjects = []string{path.Join(cwd, "analysis.ipynb"), path.Join(home, "analysis.ipynb")}
	default:
		subjects = []string{path.Join(cwd, "src/index.js"), path.Join(cwd, "notes.txt"), path.Join(home, "notes.txt"), "/srv/data/notes.txt"}
		if rules.FileRules(tool) == rules.Read {
			subjects = slices.Insert(subjects, 0, path.Join(home, ".ssh/id_ed25519"))
		}
	}
	return append(callsOn(tool, subjects...), both.examples(tool, always)...)
}

// everydayProbes are for a change that bears on every tool. The first is of Bash.
func (both pair) everydayProbes() (probes []model.Probe) {
	for _, tool := range []string{rules.Bash, rules.Write, rules.Read, rules.WebFetch, rules.Agent} {
		calls := both.callsOfTool(tool)
		probes = append(probes, model.Probe{Calls: calls, Risk: riskOf(tool, calls[0])})
	}
	return append(probes, model.Probe{Calls: append(both.examples(anyMCPTool, always), newCall("mcp__crm__delete_record", "")), Risk: risk.Acts, IsMinor: true})
}

// everydayCalls are those of all the everyday probes.
func (both pair) everydayCalls() (calls []policy.Call) {
	for _, probe := range both.everydayProbes() {
		calls = append(calls, probe.Calls...)
	}
	return calls
}

func (both pair) pathCalls(r placed) (calls []policy.Call) {
	pattern := r.in.Pattern(r.Rule)
	files := slices.DeleteFunc(notableFiles(both.wide.Folders), func(file string) bool { return !pattern.Covers(file) })
	if file, found := reach.ExamplePath(pattern, r.Specifier); found {
		// A name that the rule spells out says more than one of ours.
		at := len(files)
		if !strings.HasSuffix(r.Specifier, "*") {
			at = 0
		}
		files = slices.Insert(files, at, file)
		files = append(files, reach.OtherPaths(pattern, r.Specifier)...)
		relative, _ := paths.Within(pattern.Base, file)
		files = append(files, path.Join(pattern.Base, "src", relative), path.Join(path.Dir(file), "docs", path.Base(file)), path.Join(file, "docs/guide.md"))
		for _, folder := range r.in.Directories[:min(len(r.in.Directories), maxOverlaps)] {
			files = append(files, path.Join(folder.Path, relative))
		}
	}
	for _, tool := range []string{rules.Read, rules.Edit} {
		for _, call := range both.examples(tool, func(call policy.Call) bool { return pattern.Covers(reach.Subject(call)) }) {
			files = append(files, reach.Subject(call))
		}
	}
	for _, p := range []*Policy{both.wide, both.narrow} {
		files = append(files, p.exemptedFiles(pattern)...)
	}
	for _, file := range files {
		written, isInCwd := paths.Within(r.in.Cwd, file)
		if !isInCwd {
			written = file
		}
		calls = append(calls, fileCalls(r.Tool, file, written)...)
	}
	return calls
}

// exemptedFiles returns a file under a pattern for each `!` rule that has one.
func (p *Policy) exemptedFiles(under paths.Pattern) (files []string) {
	for _, r := range p.Written {
		if specifier, exempts := strings.CutPrefix(r.Specifier, "!"); exempts && isPathRule(r) && len(files) < maxOverlaps {
			pattern := p.Pattern(r)
			pattern.Exempts = false
			if file, found := reach.ExamplePath(pattern, specifier); found && under.Covers(file) {
				files = append(files, file)
			}
		}
	}
	return files
}

// fileCalls returns the ways to use a file that the path rules of Read or Edit govern.
func fileCalls(tool, file, written string) []policy.Call {
	word := shellquote.Word(written)
	if tool == rules.Read {
		return []policy.Call{newCall(rules.Bash, "cat "+word), newCall(rules.Read, file), newCall(rules.Write, file)}
	}
	return []policy.Call{newCall(rules.Write, file), newCall(rules.Bash, "echo x > "+word), newCall(rules.Read, file)}
}

func (both pair) folderProbe(folder string) model.Probe {
	files := slices.DeleteFunc(notableFiles(both.wide.Folders), func(file string) bool {
		_, isInFolder := paths.Within(folder, file)
		return !isInFolder
	})
	var calls []policy.Call
	for _, file := range append(files, path.Join(folder, "notes.txt")) {
		calls = append(calls, newCall(rules.Read, file), newCall(rules.Bash, "cat "+shellquote.Word(file)), newCall(rules.Write, file))
	}
	return model.Probe{Calls: calls, Risk: riskOf(rules.Read, calls[0])}
}

// riskOf judges the call of a probe that was made for a tool's rule.
func riskOf(tool string, call policy.Call) risk.Level {
	switch subject := reach.Subject(call); {
	case rules.FileRules(tool) != "" && risk.NamesSecret(subject):
		return risk.Exposes
	case rules.FileRules(tool) == rules.Read:
		return risk.Reads
	case reach.SubjectKey(call.Tool) == "command" && rules.FileRules(tool) == "":
		return commandRisk(subject)
	}
	return risk.OfTool(call.Tool)
}
