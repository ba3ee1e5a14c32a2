package lint

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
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
		policyHelper parentSettingsBehavior forceRemoteSettingsRefresh requiredMinimumVersion requiredMaximumVersion
		wslInheritsWindowsSettings managedSourcesBehavior permissions.webFetchAllowRulesSkipAsk sandbox.filesystem.allowManagedReadPathsOnly
		sandbox.network.allowManagedDomainsOnly sandbox.bwrapPath sandbox.socatPath sandbox.allowManagedExcludedCommandsOnly
		allowedMarketplaces allowedProviders allowNestedModelAccessUnderForceLogin attributionProjectPolicy availableModelsMatch deniedModels
		desktopMcpServersListScope disableWindowsBashCommandSplit downloadsMirrorUrl gatewayInternalNetworks inferenceIdpOidc lockedEffortLevel
		modelPricing pluginRedirects`},
	{[]doc.Scope{doc.ScopeManaged, doc.ScopeUser}, `appendPlugins customHeadersHelper forceLoginGatewayUrl prependPlugins sshHostCommands`},
	{config.Trusted, `permissions.denyInsteadOfPrompting autoMode skipAutoPermissionPrompt pluginConfigs processWrapper
		sandbox.filesystem.disabled sandbox.network.strictAllowlist sandbox.allowAppleEvents sandbox.allowNewRepositories sandbox.ripgrep
		sandbox.credentials.preset sandbox.credentials.allowPlaintextInject sandbox.credentials.awsPairs sandbox.credentials.sigv4`},
	{config.NotProject, `skipDangerousModePermissionPrompt useAutoModeDuringPlan syncClaudeAiSkills syncClaudeAiPlugins`},
	{[]doc.Scope{doc.ScopeFlag}, `permissions.blockReadsExemptPaths permissions.workingDirectoriesAsGiven permissions.workingDirectoriesExclude
		permissions.blockFileToolReadsOutsideWorkingDirectories`},
}

func (l *linter) checkKeys(source config.Source) (found []finding.Finding) {
	root := source.Root()
	if source.Omission != nil && root.Type() == doc.Object {
		found = append(found, unreadFile(source))
	}
	if servers := root.Get("mcpServers"); servers.Len() > 0 {
		found = append(found, codes.SettingsMCPServers.At(source.Place(servers.KeySpan()), "Claude Code does not read `mcpServers` from a settings file, so these servers never start. They go in `.mcp.json` or `~/.claude.json`."))
	}
	for _, row := range [][2]string{{"allowedTools", "allow"}, {"disallowedTools", "deny"}} {
		if list := root.Get(row[0]); list.Len() > 0 {
			found = append(found, codes.SettingsMisplacedKey.At(source.Place(list.KeySpan()), "`%s` is the name of a flag, and has no effect in a settings file. Its rules belong in `%s` under `permissions`.", row[0], row[1]))
		}
	}
	return slices.Concat(found, idleDirectories(source), idleFencePaths(source), misscopedKeys(source))
}

func unreadFile(source config.Source) finding.Finding {
	effect := "This file is not read"
	if source.MayBeUnread() {
		effect = "This file may not be read"
	}
	f := codes.SettingsUnreadFile.At(source.Place(source.Opening()), "%s: %s.", effect, source.Omission.Why)
	if source.Scope == doc.ScopeLocal {
		f.Message += " Settings for all your projects go in `~/.claude/settings.json`."
	}
	return f
}

func idleFencePaths(source config.Source) (found []finding.Finding) {
	for _, key := range []string{config.ExemptPaths, config.ExcludedPaths} {
		for entry := range source.Root().Get("permissions", key).Items() {
			if entry.Type() == doc.String && !config.IsUsableFencePath(key, entry.Str()) && len(found) < maxRepeats {
				found = append(found, codes.SettingsIdleDirectory.At(source.Place(entry.Span()), "Claude Code ignores this entry: %s takes plain absolute paths, without `~` or `..`.", words.Code(key)))
			}
		}
	}
	return found
}

func idleDirectories(source config.Source) (found []finding.Finding) {
	for entry := range source.Root().Get("permissions", "additionalDirectories").Items() {
		if !config.IsUsableDirectory(entry.Str()) && len(found) < maxRepeats {
			found = append(found, codes.SettingsIdleDirectory.At(source.Place(entry.Span()), "This adds no folder: `//` stands for the root only in rules. Here an absolute path starts with one `/`."))
		}
	}
	return found
}

// maxMisscoped is how many keys of one set of scopes get a finding each. With more, the file's scope is the likelier mistake.
const maxMisscoped = 5

// misscopedKeys names the file's own scope, which may only have been assumed.
func misscopedKeys(source config.Source) (found []finding.Finding) {
	report := func(at doc.Span, what string, scopes []doc.Scope) finding.Finding {
		var names []string
		for _, scope := range scopes {
			names = append(names, strings.Replace(string(scope), string(doc.ScopeFlag), "`--settings`", 1))
		}
		return codes.SettingsWrongScope.At(source.Place(at), "Claude Code ignores %s in %s settings, which this file is taken to be. Only %s settings can set that.", what, source.Scope, words.Or(names))
	}
	for _, row := range scopedKeys {
		var members []doc.Value
		for key := range strings.FieldsSeq(row.keys) {
			if v := source.Root().Get(strings.Split(key, ".")...); v.IsSet() && !slices.Contains(row.scopes, source.Scope) {
				members = append(members, v)
			}
		}
		slices.SortFunc(members, func(a, b doc.Value) int { return a.Span().Start - b.Span().Start })
		if len(members) <= maxMisscoped {
			for _, member := range members {
				found = append(found, report(member.KeySpan(), words.Code(member.Key()), row.scopes))
			}
			continue
		}
		f := report(members[0].KeySpan(), words.Code(members[0].Key())+" and "+words.Count(len(members)-1, "more key"), row.scopes)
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
