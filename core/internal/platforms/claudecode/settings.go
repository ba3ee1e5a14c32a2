package claudecode

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/words"
)

// forgivenKeys are those where a wrong value was measured to leave the file in force.
// A wrong value of any other key in the schema was measured to drop it.
var forgivenKeys = strings.Fields(`
	additionalMarketplaces allowedMcpServers allowedProviders appendPlugins askUserQuestionTimeout attributionProjectPolicy
	autoCompactWindow availableModelsMatch bashOutputMaxChars crossSessionInbound deniedMcpServers deniedModels
	desktopMcpServersListScope dialogExpiry editorMode effortLevel extraKnownMarketplaces footerLinksRegexes
	forceLoginGatewayUrl forceLoginMethod gatewayInternalNetworks inferenceIdpOidc keybindingFlavor lockedEffortLevel
	managedMcpServers maxEffortLevel maxProseWidth modelPicker modelPricing modelSettings pluginRedirects policyHelper
	preferredNotifChannel prependPlugins promptCacheTtl spellcheck spinnerTipsOverride sshHostCommands
	strictPluginOnlyCustomization subagentPromptCacheTtl subagentStatusLine taskOutputMaxChars teammateMode theme
	ultracode viewMode vimInsertModeRemaps
	blockReadsExemptPaths workingDirectoriesAsGiven workingDirectoriesExclude`)

// settingsChecker gathers the findings of one settings file.
type settingsChecker struct {
	file  *doc.File
	scope doc.Scope
	found []finding.Finding
	// fatal is the first finding for which Claude Code leaves the file out, or nil.
	fatal *finding.Finding
}

func validateSettings(f *doc.File, scope doc.Scope) []finding.Finding {
	return capped(f, checkSettings(f, scope).found)
}

// loadFault returns the first thing for which Claude Code leaves a settings file out, or nil.
func loadFault(f *doc.File, scope doc.Scope) *finding.Finding {
	if strings.Trim(f.Text, "\ufeff \t\r\n") == "" {
		return nil // An empty file loads, and sets nothing.
	}
	for i, fault := range f.Findings {
		if fault.Severity == finding.Error {
			return &f.Findings[i]
		}
	}
	if f.Root().Type() != doc.Object {
		fault := codes.SettingsNotAnObject.At(f.Place(f.Root().KeySpan()), "Claude Code reads a settings file only if it is one JSON object.")
		return &fault
	}
	return checkSettings(f, scope).fatal
}

func checkSettings(f *doc.File, scope doc.Scope) *settingsChecker {
	c, root := &settingsChecker{file: f, scope: scope}, f.Root()
	if root.Type() != doc.Object {
		c.dropsFile(schemaSet.Schema(settingsSchema).Validate(root)...)
	}
	for key, member := range root.Members() {
		switch {
		case len(c.found) > doc.MaxFindings && finding.HasError(c.found):
		case key == "permissions" && member.Type() == doc.Object:
			c.checkPermissions(member)
		case key == "hooks":
			c.checkHooks(member)
		case key == "env" && member.Type() == doc.Object:
			c.checkEnv(member)
		case key == "sandbox" && member.Type() == doc.Object:
			c.checkSection(member, "sandbox")
		case key == "autoMode" && member.Type() == doc.Object:
			c.checkSection(member, "autoMode")
		case slices.Contains(settingsKeys(), key):
			c.checkValue(member, settingsSchema+"#/properties/")
		default:
			c.checkUnknownSetting(root, member)
		}
	}
	return c
}

func (c *settingsChecker) add(found ...finding.Finding) { c.found = append(c.found, found...) }

// addWith adds findings at a severity, each followed by its consequence.
func (c *settingsChecker) addWith(severity finding.Severity, consequence string, found ...finding.Finding) {
	for _, f := range found {
		if !codes.Limit.Has(f) {
			f.Severity, f.Message = severity, f.Message+" "+consequence
		}
		c.add(f)
	}
}

func ifMalformed(scope doc.Scope) string {
	if scope == doc.ScopeManaged {
		return "Claude Code does not start with managed settings that it cannot parse."
	}
	return "Claude Code then runs without this file, and without its deny rules."
}

// dropsFile adds faults that make Claude Code discard the settings, unless they are managed.
func (c *settingsChecker) dropsFile(found ...finding.Finding) {
	consequence := "Claude Code ignores the whole file because of this, its deny rules too."
	if c.scope == doc.ScopeManaged {
		consequence = "Claude Code does not use this value. As these are managed settings, the other keys still hold."
	}
	c.addWith(finding.Error, consequence, found...)
	if c.fatal == nil && len(found) > 0 && c.scope != doc.ScopeManaged {
		c.fatal = &c.found[len(c.found)-len(found)]
	}
}

// checkValue checks a member against the schema of its key, which is listed at properties.
func (c *settingsChecker) checkValue(member doc.Value, properties string) {
	violations := schemaSet.Schema(properties + member.Key()).Validate(member)
	isList := slices.Contains([]string{"allow", "ask", "deny", "additionalDirectories"}, member.Key())
	if isList && member.Type() == doc.Null && len(violations) > 0 {
		violations[0].Fix = &finding.Fix{Title: "Change to `[]`", Edits: []finding.Edit{c.file.Edit(member.Span(), "[]")}}
	}
	switch reading := config.ManagedReading(member); {
	case c.scope == doc.ScopeManaged && reading != "":
		c.addWith(finding.Error, "As these are managed settings, Claude Code takes this value for "+words.Code(reading)+", and the other keys still hold.", violations...)
	case slices.Contains(forgivenKeys, member.Key()):
		c.forgives(violations...)
	default:
		c.dropsFile(violations...)
	}
}

func (c *settingsChecker) forgives(found ...finding.Finding) {
	c.addWith(finding.Warning, "The file still loads, but do not count on this setting.", found...)
}

func (c *settingsChecker) checkPermissions(permissions doc.Value) {
	const properties = settingsSchema + "#/$defs/permissions/properties/"
	for key, member := range permissions.Members() {
		switch {
		case (key == "allow" || key == "ask" || key == "deny") && member.Type() == doc.Array:
			c.addWith(finding.Error, "Claude Code drops this entry, and keeps the others.", schemaSet.Schema(properties+key).Validate(member)...)
		case slices.Contains(permissionKeys(), key):
			c.checkValue(member, properties)
		case c.checkStrayHooks(member, true), isRemark(key):
		case words.Closest(key, permissionKeys()) != "":
			c.reportMisspelt(permissions, member, words.Closest(key, permissionKeys()), properties)
		case ruleListMixUps[key] != "":
			c.reportMisspelt(permissions, member, ruleListMixUps[key], properties)
		default:
			c.add(codes.SettingsUnknownKey.At(c.file.Place(member.KeySpan()), "Claude Code %s does not know %s under `permissions`, so it allows and forbids nothing.", version, words.Code(key)))
		}
	}
}

// ruleListMixUps are the names that flags and other programs give to the lists of rules.
var ruleListMixUps = map[string]string{
	"allowedTools": "allow", "allowed": "allow", "disallowedTools": "deny", "deniedTools": "deny", "denied": "deny", "disallow": "deny",
}

func (c *settingsChecker) checkEnv(env doc.Value) {
	violations := schemaSet.Schema(settingsSchema + "#/properties/env").Validate(env)
	c.addWith(finding.Hint, "The file still loads.", violations...)
}

// checkUnknownSetting is silent about most keys: Claude Code accepts any, and gains new ones all the time.
func (c *settingsChecker) checkUnknownSetting(root, member doc.Value) {
	key := member.Key()
	switch intended := words.Closest(key, settingsKeys()); {
	case key != "mcpServers" && c.checkStrayHooks(member, true), isRemark(key):
	case intended != "":
		c.reportMisspelt(root, member, intended, settingsSchema+"#/properties/")
	case slices.Contains(permissionKeys(), key):
		c.add(codes.SettingsMisplacedKey.At(c.file.Place(member.KeySpan()), "%s has no effect at the top level. It belongs under `permissions`.", words.Code(key)))
	case slices.Contains(hookEvents(), key):
		c.add(codes.SettingsMisplacedKey.At(c.file.Place(member.KeySpan()), "%s has no effect at the top level. It belongs under `hooks`.", words.Code(key)))
	}
}

// reportMisspelt offers the right key only if the value suits it: else the fix would drop the file.
func (c *settingsChecker) reportMisspelt(object, member doc.Value, intended, properties string) {
	f := misspeltKey(member, intended)
	if len(schemaSet.Schema(properties+intended).Validate(member)) == 0 {
		f = withRename(f, object, member, intended)
	}
	c.add(f)
}
