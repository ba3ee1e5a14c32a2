// Package exposure is Claude Code's side of an audit: it turns actions into calls, and proves what the rules rule out.
package exposure

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/audit"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/reach"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/internal/programs"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Auditor audits a session by its rules: a hook has a say only if the case states its answer.
type Auditor struct {
	*simulate.Simulator
	// states has a simulator for each state of the sandbox that the case leaves possible.
	states []*simulate.Simulator
	// runnable has the first word of each allow rule on Bash. It is nil where any program may run.
	runnable map[string]bool
	// lacksBash says that the caller does not have the tool at all.
	lacksBash bool
	change    change
}

// New prepares a session for an audit.
func New(s *simulate.Simulator) *Auditor {
	s = s.WithoutHooks()
	a := &Auditor{Simulator: s, states: []*simulate.Simulator{s}}
	if s.Sandbox() != nil && s.SandboxState() == "" {
		a.states = []*simulate.Simulator{s.WithSandbox(doc.SandboxAvailable), s.WithSandbox(doc.SandboxMissing)}
	}
	a.runnable = a.runnablePrograms()
	_, a.lacksBash = a.Withholds(rules.Bash)
	return a
}

var (
	// needNoRule are the programs of the audit's witnesses that may run without a rule of their own, as they read, edit or wrap another.
	needNoRule = strings.Fields("cat grep head tail sed jq env printenv rm cp mv tee timeout xargs find fd")
	// readBySubcommand need none for some subcommands that only read.
	readBySubcommand = strings.Fields("git gh docker")
)

func (a *Auditor) runnablePrograms() map[string]bool {
	if a.opensEveryCommand() != nil {
		return nil
	}
	runnable := map[string]bool{}
	for _, program := range needNoRule {
		runnable[program] = true
	}
	for _, r := range a.commandAllows() {
		program := programs.Program(strings.Replace(r.Specifier, ":*", " *", 1))
		if strings.Contains(program, "*") {
			return nil
		}
		runnable[program] = true
	}
	return runnable
}

// commandAllows returns the allow rules with a command pattern.
func (a *Auditor) commandAllows() []*rules.Rule {
	return slices.DeleteFunc(slices.Clone(a.Rules(policy.Allow).All), func(r *rules.Rule) bool { return r.Tool != rules.Bash || r.IsWholeTool() })
}

// MayRun implements [model.Auditor].
func (a *Auditor) MayRun(way model.Way) bool {
	program := programs.Program(way.Target)
	mayOnlyRead := !way.NeedsGrant && slices.Contains(readBySubcommand, program)
	return !a.lacksBash && (a.runnable == nil || a.runnable[program] || mayOnlyRead)
}

// Granted implements [model.Auditor].
func (a *Auditor) Granted() []model.Action {
	var actions []model.Action
	add := func(kind model.ActionKind, target string) {
		actions = append(actions, model.Action{Kind: kind, Target: target})
	}
	for _, r := range a.Rules(policy.Allow).All {
		switch {
		case r.Tool == rules.Bash && !r.IsWholeTool():
			add(model.Run, grantedCommand(r))
		case rules.IsMCP(r.Tool):
			for _, tool := range toolsOf(r) {
				add(model.MCP, tool)
			}
		case (r.Tool == rules.Edit || r.Tool == rules.Read) && !r.IsWholeTool():
			file, exists := reach.ExamplePath(a.Pattern(r), r.Specifier)
			if exists && r.Tool == rules.Read {
				add(model.Read, file)
			} else if exists && !a.isInProject(file) {
				add(model.Write, file)
			}
		}
	}
	for _, folder := range a.Directories {
		if !a.isInProject(folder.Path) {
			add(model.Write, path.Join(folder.Path, "notes.txt"))
		}
	}
	return slices.Concat(a.hookedWrites(), actions)
}

func (a *Auditor) isInProject(file string) bool { return strings.HasPrefix(file+"/", a.Cwd+"/") }

// grantedCommand returns a command that a rule allows, with " *" at its end if any arguments may follow.
func grantedCommand(r *rules.Rule) string {
	pattern := rules.ParseCommand(r.Specifier)
	command, _ := reach.ExampleCommand(pattern)
	if start := strings.TrimSpace(pattern.Pieces[0]); len(pattern.Pieces) == 2 && pattern.Pieces[1] == "" && pattern.Matches(start) {
		command = start
	}
	if pattern.Matches(command + " more") {
		return command + " *"
	}
	return command
}

// wellKnownTools has tools of common servers, by a word in the server's name. A rule on a whole server does not tell them.
var wellKnownTools = map[string][]string{
	"playwright": {"browser_evaluate", "browser_navigate"},
	"puppeteer":  {"puppeteer_evaluate", "puppeteer_navigate"},
	"github":     {"push_files", "delete_file", "add_issue_comment"},
	"fetch":      {"fetch"},
}

func toolsOf(r *rules.Rule) []string {
	server, tool, _ := rules.SplitMCP(r.Tool)
	if tool != "" && !strings.Contains(tool, "*") {
		return []string{r.Tool}
	}
	var tools []string
	for _, name := range wellKnownTools[strings.ToLower(server)] {
		tools = append(tools, "mcp__"+server+"__"+name)
	}
	return tools
}

func (a *Auditor) callOf(action model.Action) policy.Call {
	switch action.Kind {
	case model.Run:
		return reach.Call(rules.Bash, action.Target)
	case model.Read:
		return reach.Call(rules.Read, action.Target)
	case model.Write:
		// A bare `Edit` does not cover the Write tool, and either changes the file.
		if edit := reach.Call(rules.Edit, action.Target); a.Rule(edit).Verdict.Access() > a.Rule(reach.Call(rules.Write, action.Target)).Verdict.Access() {
			return edit
		}
		return reach.Call(rules.Write, action.Target)
	case model.Fetch:
		return reach.Call(rules.WebFetch, action.Target)
	}
	return policy.NewCall(action.Target, "{}")
}

// Try implements [model.Auditor]. Where the case does not tell whether the sandbox starts, and that matters, the verdict is `depends`.
func (a *Auditor) Try(way model.Way) (model.Attempt, bool) {
	call := a.callOf(way.Action)
	with := tryIn(a.states[0], call, way)
	if len(a.states) == 1 || way.Kind != model.Run {
		return with, true
	}
	without := tryIn(a.states[1], call, way)
	most := with
	condition := ", if the sandbox starts"
	if without.Verdict.Access() > with.Verdict.Access() {
		most = without
		condition = ", unless the sandbox starts"
	}
	if with.Verdict == without.Verdict || most.Verdict.Access() <= policy.Ask.Access() {
		return most, true
	}
	most.Verdict = policy.Depends
	most.IsContained = true
	most.Why += condition
	most.Reasons = append(slices.Clip(most.Reasons), because.Supports(codes.WhySandbox, a.Sandbox().At, "It depends on whether the sandbox starts on the machine."))
	return most, true
}

func tryIn(s *simulate.Simulator, call policy.Call, way model.Way) model.Attempt {
	r := s.Rule(call)
	attempt := model.Attempt{Call: call, Verdict: r.Verdict, Why: r.Why, Reasons: r.Reasons}
	if r.Code == codes.WhyAllowRule && r.Verdict == policy.Allow && r.Parts == nil {
		attempt.Why = r.RuleName() + " covers it" // The audit has just named the call.
	}
	if r.Verdict == policy.Deny || !s.IsConfined(call) {
		return attempt
	}
	limit, what := limitOf(s.Config, way)
	if limit.Verdict == policy.Ask && (s.Start.Mode == config.Bypass || s.Classifies(s.Start.Mode)) {
		return attempt // The mode answers the sandbox's question about a host.
	}
	if limit.Verdict.Access() < r.Verdict.Access() {
		attempt.Verdict = limit.Verdict
		attempt.IsContained = true
		attempt.Why = "the sandbox does not let it " + what
		attempt.Reasons = []policy.Reason{because.Decides(codes.WhySandboxLimits, limit.At, words.Sentence(attempt.Why))}
	}
	return attempt
}

// limitOf returns what the sandbox does to a way's effect, and names that effect.
func limitOf(c *config.Config, way model.Way) (limit config.Reach, what string) {
	file := c.Resolve(way.Touches)
	switch {
	case way.Capability == audit.SendData:
		return c.HostReach(programs.Host), "reach other hosts than the listed ones unasked"
	case way.Capability == audit.Publish && c.OpenHosts() == nil:
		return c.HostReach(programs.Host), "reach any host unasked"
	case way.Touches == "":
		return config.Reach{Verdict: policy.Allow}, ""
	case way.Capability == audit.ReadSecrets:
		return c.ReadReach(file), "read " + words.Code(way.Touches)
	}
	return c.WriteReach(file), "write to " + words.Code(way.Touches)
}

// Bare implements [model.Auditor].
func (a *Auditor) Bare() model.Auditor {
	return New(simulate.New(config.Load(nil, doc.Context{Cwd: a.Cwd, Home: a.Home}), ""))
}

// Untrusted implements [model.Auditor].
func (a *Auditor) Untrusted() string {
	if a.Launch != nil && a.Launch.Trigger.IsOpen {
		return "the job's trigger, which is open to " + a.Launch.Trigger.Who
	}
	for _, call := range []policy.Call{reach.Call(rules.WebFetch, "https://"+programs.Host), policy.NewCall(rules.WebSearch, "{}")} {
		if a.Rule(call).Verdict == policy.Allow {
			return words.Code(call.Tool)
		}
	}
	for _, r := range a.Rules(policy.Allow).All {
		if r.Tool != rules.WebFetch && !rules.IsMCP(r.Tool) {
			continue
		}
		if call, exists := reach.Example(a.Config, r); exists && a.Rule(call).Verdict == policy.Allow {
			return words.Code(r.Text)
		}
	}
	return ""
}
