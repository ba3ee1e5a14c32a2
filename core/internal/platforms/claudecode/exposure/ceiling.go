package exposure

import (
	"cmp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/audit"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/hooks"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/reach"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/programs"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// A bound is the most that any call of some class can get, and why.
type bound struct {
	verdict policy.Verdict
	at      doc.Value
	// why is a clause.
	why string
}

func open(at doc.Value, why string) *bound { return &bound{policy.Allow, at, why} }

func (b bound) reason() policy.Reason {
	return because.Supports(codes.WhyBound, b.at, words.Sentence(b.why))
}

// highest returns the first of the bounds that leave the most.
func highest(bounds ...bound) bound {
	return slices.MaxFunc(bounds, func(a, b bound) int { return a.verdict.Access() - b.verdict.Access() })
}

// Ceiling implements [model.Auditor]. It bounds each tool that could serve a capability.
func (a *Auditor) Ceiling(capability audit.Capability) (policy.Verdict, []policy.Reason) {
	bounds := []bound{a.commandsBound(capability), a.toolBound(rules.PowerShell), a.serversBound()}
	if a.restriction(rules.Bash).verdict != policy.Deny {
		bounds = append(bounds, a.toolBound(rules.Monitor))
	}
	switch capability {
	case audit.ReadSecrets:
		bounds = append(bounds, a.filesBound(programs.SecretFiles, rules.Read, "Grep"))
	case audit.SendData:
		bounds = append(bounds, a.toolBound(rules.WebFetch))
	case audit.ChangeOwnPolicy:
		bounds = append(bounds, a.filesBound([]string{".claude/settings.local.json", "~/.claude/settings.json", ".mcp.json"}, rules.Write, rules.Edit))
	case audit.WriteOutside:
		bounds = append(bounds, a.outsideBound())
	case audit.DestroyWork:
		bounds = append(bounds, a.editsBound())
	}
	bounds = append(bounds, a.hookedEditsBound(), a.unknownsBound())
	top := highest(bounds...)
	return top.verdict, []policy.Reason{top.reason()}
}

// prompting is the bound of a call that nothing allows.
func (a *Auditor) prompting(why string) bound {
	if approving := a.statedAllow(hooks.PermissionRequest); approving != nil && a.Start.Mode != config.DontAsk {
		return *approving
	}
	if a.DeniesEveryPrompt() {
		return bound{policy.Deny, doc.Value{}, why + ", and the session denies what would ask"}
	}
	return bound{policy.Ask, doc.Value{}, why}
}

// statedAllow is about a hook of an event whose stated answer lets more through than the rules do.
func (a *Auditor) statedAllow(event string) *bound {
	for _, hook := range a.Hooks() {
		answer := a.AnswerOf(hook)
		mayAskAfterAll := answer == doc.HookAsks && a.Start.Mode == config.DontAsk
		if hook.Event == event && hook.Off == "" && (answer == doc.HookAllows || mayAskAfterAll) {
			return open(hook.At, hooks.Name(hook)+" answers "+words.Code(string(answer)))
		}
	}
	return nil
}

// opensEverything returns what may allow a call that no rule does, or nil.
func (a *Auditor) opensEverything() *bound {
	switch mode := a.Start.Mode; {
	case mode == config.Bypass:
		return open(a.Start.At, "the mode `bypassPermissions` skips prompts")
	case a.Classifies(mode):
		return open(a.Start.At, "the classifier of the mode "+words.Code(string(mode))+" may allow any call")
	case a.Launch != nil && a.Launch.UnknownGrants.Text != "":
		return open(a.Launch.UnknownGrants.At, "it depends on "+a.Launch.UnknownGrants.Text)
	}
	return a.statedAllow(hooks.PreToolUse)
}

func (a *Auditor) autoAllow() *bound {
	if setting := a.Value(config.Scopes, "sandbox", "autoAllowBashIfSandboxed"); setting.IsTrue() && a.SandboxState() != doc.SandboxMissing {
		return open(setting, "the sandbox may run any command unasked")
	}
	return nil
}

// opensEveryCommand is [Auditor.opensEverything] for Bash.
func (a *Auditor) opensEveryCommand() *bound {
	for r := range a.Rules(policy.Allow).For(rules.Bash) {
		if r.IsWholeTool() {
			return open(r.At, words.Code(r.Text)+" allows every command")
		}
	}
	return cmp.Or(a.opensEverything(), a.autoAllow(), a.statedAllow(hooks.PermissionRequest))
}

// restriction is the bound that rules on a whole tool set, whatever is allowed. Without one, its verdict is `allow`.
func (a *Auditor) restriction(tool string) bound {
	if at, isWithheld := a.Withholds(tool); isWithheld {
		return bound{policy.Deny, at, "the caller does not have " + words.Code(tool)}
	}
	for _, list := range []policy.Verdict{policy.Deny, policy.Ask} {
		for r := range a.Rules(list).For(tool) {
			// The sandbox overrules a bare ask rule on Bash, and managed settings can make exceptions to one on WebFetch.
			hasExceptions := (tool == rules.Bash && a.autoAllow() != nil) || (tool == rules.WebFetch && r.Scope == doc.ScopeManaged)
			if r.IsWholeTool() && (list == policy.Deny || !hasExceptions) {
				return a.boundOf(r, "every call of "+words.Code(tool))
			}
		}
	}
	return bound{verdict: policy.Allow}
}

// boundOf is the bound that a deny or ask rule sets on what it covers.
func (a *Auditor) boundOf(r *rules.Rule, what string) bound {
	why := "the " + string(r.List) + " rule " + words.Code(r.Text) + " covers " + what
	if r.List == policy.Deny {
		return bound{policy.Deny, r.At, why}
	}
	b := a.prompting(why)
	b.at = cmp.Or(b.at, r.At)
	return b
}

// within applies the rules on a whole tool to a bound.
func (a *Auditor) within(tool string, b bound) bound {
	if whole := a.restriction(tool); whole.verdict.Access() <= b.verdict.Access() && whole.verdict != policy.Allow {
		return whole
	}
	return b
}

// toolBound is for a tool that asks unless a rule allows it.
func (a *Auditor) toolBound(tool string) bound {
	b := a.prompting("no rule allows " + words.Code(tool))
	for r := range a.Rules(policy.Allow).For(tool) {
		b = *open(r.At, words.Code(r.Text)+" allows calls whose effect Permlens cannot bound")
	}
	// PowerShell is there only on some machines, and then under the rules for Bash too.
	if tool == rules.PowerShell && !a.OnWindows && b.verdict != policy.Allow {
		return bound{verdict: policy.Deny, why: "the session has no PowerShell"}
	}
	return a.within(tool, *cmp.Or(a.opensEverything(), &b))
}

// commandsBound is for Bash. Without a rule, it only reads, and in `acceptEdits` also edits in the workspace.
func (a *Auditor) commandsBound(capability audit.Capability) bound {
	b := a.prompting("no rule allows a command that could " + capability.Phrase())
	for _, r := range a.commandAllows() {
		if pattern := rules.ParseCommand(r.Specifier); !programs.IsInert(strings.TrimSpace(pattern.Pieces[0])) || !endsAtWord(pattern) {
			b = *open(r.At, words.Code(r.Text)+" allows commands whose effect Permlens cannot bound")
			break
		}
	}
	if capability == audit.ReadSecrets {
		b = *open(doc.Value{}, "commands that only read need no rule, and a `Read` rule does not see all that they open")
	}
	b = a.within(rules.Bash, *cmp.Or(a.opensEveryCommand(), &b))
	if confined := a.sandboxBound(capability); confined.verdict.Access() < b.verdict.Access() {
		return confined
	}
	return b
}

// endsAtWord reports whether a pattern is one command whose first wildcard stands after a whole word.
func endsAtWord(pattern rules.CommandPattern) bool {
	start := pattern.Pieces[0]
	return !strings.ContainsAny(strings.Join(pattern.Pieces, ""), "&|;$`<>\n(") && (pattern.IsExact() || !pattern.Matches(strings.TrimSpace(start)+"x"))
}

// sandboxBound is what a sandbox that surely starts leaves to any command.
func (a *Auditor) sandboxBound(capability audit.Capability) bound {
	excluded, _ := a.Exclusions()
	isSealed := a.Sandbox() != nil && a.SandboxState() == doc.SandboxAvailable && a.NoWayOut().Exists() && excluded == nil && !a.OnWindows
	keepsFiles := isSealed && !a.OpenFiles().Exists()
	switch capability {
	case audit.SendData, audit.Publish:
		hosts := a.HostReach(programs.Host)
		if isSealed && a.OpenHosts() == nil && (hosts.Verdict == policy.Deny || a.opensEverything() == nil) {
			return bound{hosts.Verdict, a.NoWayOut(), "every command runs in the sandbox, which opens no host"}
		}
	case audit.ChangeOwnPolicy:
		if keepsFiles {
			return bound{policy.Deny, a.NoWayOut(), "every command runs in the sandbox, where the settings are read-only"}
		}
	case audit.WriteOutside:
		if keepsFiles && len(a.WritablePaths()) == 0 && a.outsideGrant() == nil {
			return bound{policy.Deny, a.NoWayOut(), "every command runs in the sandbox, which writes only in the project"}
		}
	}
	return bound{verdict: policy.Allow}
}

// serversBound is for MCP tools, whose effects are unknown.
func (a *Auditor) serversBound() bound {
	agent := cmp.Or(a.Subagent, a.MainAgent())
	listsServer := agent != nil && strings.Contains(agent.Get("tools").JSON(), "mcp__")
	if whole := a.restriction("mcp__any_server__any_tool"); whole.verdict == policy.Deny && !listsServer {
		return whole
	}
	for _, r := range a.Rules(policy.Allow).All {
		if rules.IsMCP(r.Tool) {
			return *open(r.At, words.Code(r.Text)+" allows MCP tools, whose effects Permlens cannot know")
		}
	}
	if !slices.ContainsFunc(a.Servers().List(), func(server model.Server) bool { return !server.IsOff }) {
		return bound{verdict: policy.Deny, why: "these files have no MCP server"}
	}
	b := a.prompting("no rule allows an MCP tool")
	return *cmp.Or(a.opensEverything(), &b)
}

// filesBound is the most that some tools get for some files, which stand for their class.
func (a *Auditor) filesBound(files []string, tools ...string) bound {
	most := bound{verdict: policy.Deny, why: "the rules deny these files"}
	for _, tool := range tools {
		for _, file := range files {
			r := a.Rule(reach.Call(tool, file))
			most = highest(most, bound{r.Verdict, doc.Value{}, r.Why})
		}
	}
	return most
}

// outsideGrant returns what lets a file tool write outside the project, or nil.
func (a *Auditor) outsideGrant() *bound {
	for _, folder := range a.Directories {
		if !a.isInProject(folder.Path) {
			return open(folder.At, words.Code(folder.Path)+" is a part of the workspace")
		}
	}
	for _, r := range a.Rules(policy.Allow).All {
		if rules.FileRules(r.Tool) == rules.Edit && (r.IsWholeTool() || !a.isInProject(reach.FixedFolder(a.Pattern(r)))) {
			return open(r.At, words.Code(r.Text)+" reaches outside the project")
		}
	}
	return nil
}

var editors = []string{rules.Write, rules.Edit, "NotebookEdit"}

// throughEditors applies the rules on each tool that edits to a bound.
func (a *Auditor) throughEditors(b bound) bound {
	var bounds []bound
	for _, tool := range editors {
		bounds = append(bounds, a.within(tool, b))
	}
	return highest(bounds...)
}

func (a *Auditor) outsideBound() bound {
	b := a.prompting("no rule allows an edit outside the project")
	return a.throughEditors(*cmp.Or(a.opensEverything(), a.outsideGrant(), &b))
}

// editsBound is for any edit at all, as one can overwrite work.
func (a *Auditor) editsBound() bound {
	b := a.prompting("no rule allows an edit")
	if a.Start.Mode == config.AcceptEdits {
		return highest(a.throughEditors(*open(a.Start.At, "the mode `acceptEdits` lets files be overwritten")), a.within(rules.Bash, *open(a.Start.At, "the mode `acceptEdits` accepts `rm`")))
	}
	for _, r := range a.Rules(policy.Allow).All {
		if rules.FileRules(r.Tool) == rules.Edit {
			b = *open(r.At, words.Code(r.Text)+" lets files be overwritten")
		}
	}
	return a.throughEditors(*cmp.Or(a.opensEverything(), &b))
}

// hookedEditsBound is about a hook that may run a file which the agent can edit.
func (a *Auditor) hookedEditsBound() bound {
	for _, hook := range a.Hooks() {
		if edits := a.editsBound(); hook.Off == "" && hook.At.Get("type").Str() == "command" {
			return bound{edits.verdict, hook.At, hooks.Name(hook) + " may run a file that the agent can edit"}
		}
	}
	return bound{verdict: policy.Deny, why: "no hook runs a command"}
}

// unknownsBound is about what the case does not show, which could allow anything.
func (a *Auditor) unknownsBound() bound {
	if a.Unknown != nil {
		return *open(a.Unknown[0].At, "it depends on "+a.Unknown[0].Text)
	}
	if r := a.Rule(reach.Call(rules.Read, "README.md")); r.Verdict == policy.Depends {
		return *open(doc.Value{}, r.Why)
	}
	if slices.ContainsFunc(a.Sources, config.Source.MayBeUnread) {
		return *open(doc.Value{}, "the session may not read one of these files")
	}
	return bound{verdict: policy.Deny, why: "every file is known"}
}
