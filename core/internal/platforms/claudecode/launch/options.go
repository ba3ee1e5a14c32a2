package launch

import (
	"cmp"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
)

// OptionsOf returns the options in a file, which may be the whole argument of `query`.
func OptionsOf(root doc.Value) doc.Value { return cmp.Or(root.Get("options"), root) }

// snakeCase has the Python SDK's names of the options.
var snakeCase = map[string]string{
	"allowedTools": "allowed_tools", "disallowedTools": "disallowed_tools", "permissionMode": "permission_mode",
	"settingSources": "setting_sources", "additionalDirectories": "add_dirs", "mcpServers": "mcp_servers",
}

// LooksLikeOptions tells the options of the Agent SDK from settings and from records.
func LooksLikeOptions(root doc.Value) bool {
	options := OptionsOf(root)
	has := func(key string) bool { return options.Get(key).Exists() }
	isSomethingElse := slices.ContainsFunc([]string{"permissions", "type", "hook_event_name", "session_id", "sessionId", "mcp_config", "name"}, has)
	hasRules := slices.ContainsFunc([]string{"allowedTools", "disallowedTools"}, has)
	hasSDKKey := slices.ContainsFunc([]string{"permissionMode", "settingSources", "setting_sources", "allowed_tools", "disallowed_tools"}, has)
	hasOtherOption := slices.ContainsFunc([]string{"maxTurns", "systemPrompt", "cwd", "tools"}, has) || root.Get("options").Exists()
	return !isSomethingElse && (hasSDKKey || (hasRules && hasOtherOption))
}

func readOptions(f *doc.File) *Launch {
	l := &Launch{File: f, Label: "the SDK options"}
	options := OptionsOf(f.Root())
	get := func(key string) doc.Value {
		if python := options.Get(snakeCase[key]); snakeCase[key] != "" && python.IsSet() {
			return python
		}
		if v := options.Get(key); v.IsSet() {
			return v
		}
		return doc.Value{}
	}
	l.Mode = rules.Entry{Text: get("permissionMode").Str(), At: get("permissionMode")}
	l.Allow = listed(rules.Entries(get("allowedTools")), get("allowedTools").Key())
	l.Deny = listed(rules.Entries(get("disallowedTools")), get("disallowedTools").Key())
	l.Agent = get("agent").Str()
	l.Skill = InvokedSkill(f.Root().Get("prompt").Str())
	l.Servers = []doc.Value{get("mcpServers")}
	if tools := get("tools"); tools.Type() == doc.Array {
		l.limitTools(tools, rules.Entries(tools))
	}
	if sources := get("settingSources"); sources.Exists() {
		l.limitScopes(sources, rules.Entries(sources))
	}
	for folder := range get("additionalDirectories").Items() {
		l.Directories = append(l.Directories, rules.Entry{Text: folder.Str(), At: folder})
	}
	for plugin := range get("plugins").Items() {
		l.PluginFolders = append(l.PluginFolders, plugin.Get("path").Str())
	}
	if prompts := get("permissionPrompts"); prompts.Str() == "none" {
		l.NoPrompt = rules.Entry{Text: "`permissionPrompts` denies what would ask", At: prompts}
	}
	l.readOptionSettings(get)
	l.readToolPolicies(get("mcpServers"))
	isForTypeScript := get("permissionMode").Key() == "permissionMode"
	if l.Mode.Text == "bypassPermissions" && isForTypeScript && !get("allowDangerouslySkipPermissions").IsTrue() {
		l.report(codes.LaunchBypassUnconfirmed.At(l.Mode.At.Place(), "The SDK wants `allowDangerouslySkipPermissions: true` beside this mode. The verdicts here are for a session that has it."))
	}
	return l
}

func (l *Launch) readOptionSettings(get func(string) doc.Value) {
	switch settings := get("settings"); settings.Type() {
	case doc.Object:
		l.addSettings(doc.ScopeFlag, rules.Entry{Text: written(settings), At: settings})
	case doc.String:
		l.addSettings(doc.ScopeFlag, rules.Entry{Text: settings.Str(), At: settings})
	}
	if sandbox := get("sandbox"); sandbox.Type() == doc.Object {
		l.addSettings(doc.ScopeFlag, rules.Entry{Text: `{"sandbox": ` + sandbox.JSON() + "}", At: sandbox})
	}
	for _, key := range []string{"managedSettings", "hooks", "extraArgs"} {
		if v := get(key); v.Len() > 0 {
			l.Unknown = append(l.Unknown, rules.Entry{Text: "the option " + words.Code(key) + ", which Permlens does not model", At: v})
		}
	}
}

// readToolPolicies takes `permission_policy` of a server's tools for rules. An `sdk` server's `always_allow` has no effect.
func (l *Launch) readToolPolicies(servers doc.Value) {
	for name, server := range servers.Members() {
		for tool := range server.Get("tools").Items() {
			at := tool.Get("permission_policy")
			rule := Rule{rules.Entry{Text: rules.MCPName(name) + "__" + tool.Get("name").Str(), At: at}, "`permission_policy`"}
			switch policy := at.Str(); {
			case policy == "always_deny":
				l.Deny = append(l.Deny, rule)
			case policy == "always_ask":
				l.Ask = append(l.Ask, rule)
			case policy == "always_allow" && server.Get("type").Str() != "sdk":
				l.Allow = append(l.Allow, rule)
			}
		}
	}
}
