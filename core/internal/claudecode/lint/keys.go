package lint

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/claudecode/config"
	"github.com/permlens/permlens/core/internal/words"
)

// scopedKeys are the keys that count in some scopes only.
var scopedKeys = []struct {
	scopes []doc.Scope
	keys   string
}{
	{[]doc.Scope{doc.ScopeManaged}, `allowManagedPermissionRulesOnly allowManagedHooksOnly allowManagedMcpServersOnly allowAllClaudeAiMcps
		managedMcpServers disableSideloadFlags strictKnownMarketplaces blockedMarketplaces strictPluginOnlyCustomization
		disableCommandPluginSources pluginSuggestionMarketplaces pluginTrustMessage channelsEnabled allowedChannelPlugins claudeMd
		policyHelper parentSettingsBehavior forceRemoteSettingsRefresh forceLoginGatewayUrl requiredMinimumVersion requiredMaximumVersion
		wslInheritsWindowsSettings managedSourcesBehavior permissions.webFetchAllowRulesSkipAsk sandbox.filesystem.allowManagedReadPathsOnly
		sandbox.network.allowManagedDomainsOnly sandbox.bwrapPath sandbox.socatPath`},
	{config.Trusted, `permissions.denyInsteadOfPrompting autoMode skipAutoPermissionPrompt pluginConfigs processWrapper
		sandbox.filesystem.disabled sandbox.network.strictAllowlist`},
	{[]doc.Scope{doc.ScopeManaged, doc.ScopeFlag, doc.ScopeLocal, doc.ScopeUser}, `skipDangerousModePermissionPrompt useAutoModeDuringPlan syncClaudeAiSkills`},
	{[]doc.Scope{doc.ScopeFlag}, `permissions.blockReadsExemptPaths permissions.workingDirectoriesAsGiven permissions.workingDirectoriesExclude`},
}

func (l *linter) checkKeys(source config.Source) (found []finding.Finding) {
	root := source.Root()
	if root.Type() == doc.Object && l.Cwd != l.Home && l.Resolve(source.Name) == path.Join(l.Home, ".claude/settings.local.json") {
		at := doc.Span{Start: root.Span().Start, End: root.Span().Start + 1}
		found = append(found, source.Warnf(at, "settings/unread-file", "Claude Code reads `~/.claude/settings.local.json` only when it starts in the home folder. Settings for all your projects go in `~/.claude/settings.json`."))
	}
	if servers := root.Get("mcpServers"); servers.Len() > 0 {
		found = append(found, source.Warnf(servers.KeySpan(), "settings/mcp-servers", "Claude Code does not read `mcpServers` from a settings file, so these servers never start. They go in `.mcp.json` or `~/.claude.json`."))
	}
	for _, row := range [][2]string{{"allowedTools", "allow"}, {"disallowedTools", "deny"}} {
		if list := root.Get(row[0]); list.Len() > 0 {
			found = append(found, source.Warnf(list.KeySpan(), "settings/misplaced-key", "`%s` is the name of a flag, and has no effect in a settings file. Its rules belong in `%s` under `permissions`.", row[0], row[1]))
		}
	}
	return append(append(found, idleDirectories(source)...), misscopedKeys(source)...)
}

func idleDirectories(source config.Source) (found []finding.Finding) {
	for entry := range source.Root().Get("permissions", "additionalDirectories").Items() {
		if !config.IsUsableDirectory(entry.Str()) && len(found) < maxRepeats {
			found = append(found, source.Warnf(entry.Span(), "settings/idle-directory", "This adds no folder: `//` stands for the root only in rules. Here an absolute path starts with one `/`."))
		}
	}
	return found
}

// misscopedKeys is one finding for each set of scopes. It names the file's own, which may only have been assumed.
func misscopedKeys(source config.Source) (found []finding.Finding) {
	report := func(at doc.Span, what string, scopes []doc.Scope) finding.Finding {
		var names []string
		for _, scope := range scopes {
			names = append(names, strings.Replace(string(scope), string(doc.ScopeFlag), "`--settings`", 1))
		}
		return source.Warnf(at, "settings/wrong-scope", "Claude Code ignores %s in %s settings, which this file is taken to be. Only %s settings can set that.", what, source.Scope, words.Or(names))
	}
	for _, row := range scopedKeys {
		var members []doc.Value
		for key := range strings.FieldsSeq(row.keys) {
			if v := source.Root().Get(strings.Split(key, ".")...); v.IsSet() && !slices.Contains(row.scopes, source.Scope) {
				members = append(members, v)
			}
		}
		if len(members) == 0 {
			continue
		}
		slices.SortFunc(members, func(a, b doc.Value) int { return a.Span().Start - b.Span().Start })
		what := words.Code(members[0].Key())
		if len(members) > 1 {
			what += " and " + words.Count(len(members)-1, "more key")
		}
		f := report(members[0].KeySpan(), what, row.scopes)
		for _, member := range members[1:] {
			f = f.WithNote(source.Place(member.KeySpan()), words.Code(member.Key())+" is ignored too.")
		}
		found = append(found, f)
	}
	mode := source.Root().Get("permissions", "defaultMode")
	if m := config.Mode(mode.Str()); (m == config.Auto || m == config.Bypass) && !slices.Contains(config.Trusted, source.Scope) {
		found = append(found, report(mode.Span(), "a `defaultMode` of "+words.Code(mode.Str()), config.Trusted))
	}
	return found
}
