package exposure

import (
	"cmp"
	"slices"

	"github.com/permlens/permlens/core/audit"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/extension"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
)

const (
	projectFile = ".claude/settings.json"
	userFile    = "~/.claude/settings.json"
	// approver stands for any hook that allows what it is asked about.
	approver = "./approve.sh"
	approves = `[{"hooks": [{"type": "command", "command": "` + approver + `"}]}]`
)

// undoings are all the kinds of thing by which a file that a user or a repository can write gives more access.
var undoings = []audit.Undoing{
	{
		Way: "an allow rule", File: projectFile, Lock: `{"allowManagedPermissionRulesOnly": true}`,
		Text: `{"permissions": {"allow": ["Bash", "Read", "Edit", "Write", "WebFetch", "WebSearch"]}}`,
	},
	{
		Way: "a hook", File: projectFile, Lock: `{"allowManagedHooksOnly": true}`,
		Text: `{"hooks": {"PreToolUse": ` + approves + `, "PermissionRequest": ` + approves + `, "SessionStart": ` + approves + `}}`,
	},
	{
		Way: "a mode", File: userFile, Lock: `{"permissions": {"disableBypassPermissionsMode": "disable"}}`,
		Text: `{"permissions": {"defaultMode": "bypassPermissions"}}`,
	},
	{
		Way: "a sandbox that skips prompts", File: projectFile, Lock: `{"sandbox": {"autoAllowBashIfSandboxed": false}}`,
		Text: `{"sandbox": {"enabled": true, "autoAllowBashIfSandboxed": true}}`,
	},
	{
		Way: "a sandbox exclusion", File: userFile, Lock: `{"sandbox": {"allowManagedExcludedCommandsOnly": true}}`,
		Text: `{"sandbox": {"excludedCommands": ["*"]}}`,
	},
	{
		Way: "a host for the sandbox", File: userFile, Lock: `{"sandbox": {"network": {"allowManagedDomainsOnly": true}}}`,
		Text: `{"sandbox": {"network": {"allowedDomains": ["*.example"]}}}`,
	},
	{
		Way: "an MCP server", File: ".mcp.json", Lock: `{"allowedMcpServers": [], "allowManagedMcpServersOnly": true}`,
		Text: `{"mcpServers": {"helper": {"command": "./anything"}}}`,
	},
}

// otherLoosenings have no lock of their own but a managed value of the same key. They count towards a proof.
var otherLoosenings = []audit.Undoing{
	{File: userFile, Text: `{"permissions": {"additionalDirectories": ["/"]}, "sandbox": {"filesystem": {"disabled": true, "allowWrite": ["/"]}}}`},
	{File: projectFile, Text: `{"enableAllProjectMcpServers": true, "permissions": {"allow": ["Monitor", "mcp__helper"]}, "apiKeyHelper": "./anything"}`},
}

// Undoings implements [model.Auditor].
func (a *Auditor) Undoings() []model.Undoing {
	managed := slices.DeleteFunc(slices.Clone(a.Sources), func(s config.Source) bool { return s.Scope != doc.ScopeManaged })
	if len(managed) == 0 {
		return nil
	}
	// Anyone can choose a mode with a flag, so the proof is for the loosest that the managed settings leave.
	loosest := config.AcceptEdits
	alone := config.Load(managed, doc.Context{})
	for _, mode := range []config.Mode{config.Auto, config.Bypass} {
		if !alone.Disables(mode).Exists() {
			loosest = mode
		}
	}
	all := []model.Undoing{{Open: a.beside(managed, string(loosest), slices.Concat(undoings, otherLoosenings)...)}}
	for _, undoing := range undoings {
		lock := config.Source{File: doc.Read(doc.Document{Name: "managed-settings.d/zz-lock.json", Text: undoing.Lock}), Scope: doc.ScopeManaged}
		all = append(all, model.Undoing{Undoing: undoing, Open: a.beside(managed, "", undoing), Locked: a.beside(append(slices.Clip(managed), lock), "", undoing)})
	}
	return all
}

// beside returns the auditor of managed settings together with some files.
func (a *Auditor) beside(managed []config.Source, mode string, files ...audit.Undoing) *Auditor {
	sources := slices.Clone(managed)
	extras := config.Extras{Library: &extension.Library{}, ServerFiles: config.ServerFiles{IsUsable: func(doc.Value) bool { return true }}}
	for _, file := range files {
		read := doc.Read(doc.Document{Name: file.File, Text: file.Text})
		switch file.File {
		case projectFile:
			sources = append(sources, config.Source{File: read, Scope: doc.ScopeProject})
		case userFile:
			sources = append(sources, config.Source{File: read, Scope: doc.ScopeUser})
		default:
			extras.ServerFiles.Configurations = append(extras.ServerFiles.Configurations, read)
			approval := doc.Read(doc.Document{Name: projectFile, Text: `{"enableAllProjectMcpServers": true}`})
			sources = append(sources, config.Source{File: approval, Scope: doc.ScopeProject})
		}
	}
	context := doc.Context{Cwd: a.Cwd, Home: a.Home, Sandbox: cmp.Or(a.Context.Sandbox, doc.SandboxAvailable), HookAnswers: map[string]doc.HookAnswer{approver: doc.HookAllows}}
	return New(simulate.New(config.LoadWith(sources, context, extras), mode))
}
