package review

import (
	"maps"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/keydiff"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
)

// cosmeticKeys only set how Claude Code looks, speaks and thinks.
const cosmeticKeys = `$schema advisorModel agentPushNotifEnabled alwaysThinkingEnabled attribution attributionProject attributionProjectPolicy
	autoCompactEnabled autoCompactWindow autoContinueAtUsageLimit autoScrollEnabled autoUpdatesChannel availableModels
	availableModelsMatch awaySummaryEnabled axScreenReader bashEditDiffEnabled bashOutputMaxChars cleanupPeriodDays
	companyAnnouncements defaultView deniedModels desktopSessionCleanupPeriodDays diffTool editorMode effortLevel
	emojiCompletionEnabled enforceAvailableModels externalEditorContext fallbackModel fastMode fastModePerSessionOptIn
	feedbackDrafts feedbackSurveyRate fileCheckpointingEnabled footerLinksRegexes idleCompaction includeCoAuthoredBy
	includeGitInstructions inputNeededNotifEnabled keybindingFlavor language lockedEffortLevel maxEffortLevel maxProseWidth model
	modelPicker modelPricing modelSettings outputStyle permissionExplainerEnabled pluginTrustMessage prUrlTemplate
	precomputeCompactionEnabled preferredNotifChannel prefersReducedMotion promptCacheTtl promptSuggestionEnabled
	respectGitignore respondToBashCommands showClearContextOnPlanAccept showMessageTimestamps showThinkingSummaries
	showTurnDuration skillListingBudgetFraction skillListingMaxDescChars spellcheck spinnerTipsEnabled spinnerTipsOverride
	spinnerVerbs subagentPromptCacheTtl syntaxHighlightingDisabled taskOutputMaxChars teammateDefaultModel teammateMode
	terminalProgressBarEnabled terminalTitleFromRename theme timeFormat timeZone todoFeatureEnabled tui verbose viewMode
	vimInsertModeRemaps voice voiceEnabled wheelScrollAccelerationEnabled workflowSizeGuideline`

// restrictingSwitches take something away when they are true, and grantingSwitches give something.
const (
	restrictingSwitches = `disableAgentView disableArtifact disableBundledSkills disableClaudeAiConnectors disableCommandPluginSources
		disableRemoteControl disableSideloadFlags disableSkillShellExecution disableWorkflows forceRemoteSettingsRefresh isolatePeerMachines`
	grantingSwitches = `allowAllClaudeAiMcps allowClaudeInChromeWithManagedMcp allowNestedModelAccessUnderForceLogin autoDreamEnabled
		autoMemoryEnabled autoUploadSessions channelsEnabled enableArtifact enableWorkflows remoteControlAtStartup skipAutoPermissionPrompt
		skipDangerousModePermissionPrompt skipWebFetchPreflight syncClaudeAiPlugins syncClaudeAiSkills ultracode workflowKeywordTriggerEnabled`
)

var (
	harmless = keydiff.Key{Judge: keydiff.Always(keydiff.Harmless)}
	modelled = keydiff.Key{Judge: keydiff.Always(keydiff.Modelled)}
	// A missing switch lies between the two values, as another scope or the default then decides.
	restricting = keydiff.Key{Judge: keydiff.Ranked("true", "", "false")}
	granting    = keydiff.Key{Judge: keydiff.Ranked("false", "", "true")}
	grants      = keydiff.Key{Judge: keydiff.Grants}
	denies      = keydiff.Key{Judge: keydiff.Denies}
)

const (
	whyHooks   = "A hook runs its own code, and can allow or deny a call."
	whyCommand = "Claude Code runs this command without asking."
	whyPlugins = "A plugin can bring hooks, MCP servers and skills that allow calls."
)

// object starts the description of an object with fixed keys, among which people also write remarks.
func object(why string) keydiff.Key {
	return keydiff.Key{Why: why, Members: map[string]keydiff.Key{}, Other: remark}
}

// remark knows the keys that people add in place of the comments that JSON lacks.
func remark(name string, was, is doc.Value) keydiff.Key {
	isRemark := name == "description" || strings.IndexAny(name, "_$/#") == 0
	if isRemark && was.Type() != doc.Object && is.Type() != doc.Object {
		return harmless
	}
	return keydiff.Key{}
}

func explained(why string, key keydiff.Key) keydiff.Key {
	key.Why = why
	return key
}

// settings describes a settings file. A change to any key that it leaves out is reported.
func (r revision) settings() keydiff.Key {
	top := object("")
	top.Add(cosmeticKeys, harmless)
	top.Add(restrictingSwitches, explained("It switches a restriction on or off.", restricting))
	top.Add(grantingSwitches, explained("It switches on a feature, or skips a check.", granting))
	top.Add("disableAutoMode useAutoModeDuringPlan", modelled)
	top.Add("permissions", permissions())
	top.Add("sandbox", r.sandbox())
	top.Add("allowManagedPermissionRulesOnly", keydiff.Key{Judge: r.rulesLock, Why: "It decides whether the allow and deny rules of all other settings count."})
	top.Add("autoMode", keydiff.Key{Members: map[string]keydiff.Key{"classifyAllShell": restricting}, Why: "It guides the classifier of the mode `auto`."})
	top.Add("crossSessionInbound", keydiff.Key{Judge: keydiff.Ranked(`"refuse"`, "", `"accept"`)})
	top.Add("disableDeepLinkRegistration", keydiff.Key{Judge: keydiff.Ranked(`"disable"`, "")})
	top.Add("allowedProviders", keydiff.Key{Judge: r.allowlist})
	top.Add("env", keydiff.Key{Other: keydiff.Each(keydiff.Key{}), Why: "Variables can change what an allowed command does, and where Claude Code connects."})

	top.Add("hooks", keydiff.Key{Other: hookEvent, Why: whyHooks})
	top.Add("disableAllHooks allowManagedHooksOnly allowedHttpHookUrls httpHookAllowedEnvVars", keydiff.Key{Why: whyHooks})
	top.Add("strictPluginOnlyCustomization", keydiff.Key{Judge: pluginOnly, Why: "It decides whose hooks, servers, skills and agents load. " + whyHooks})
	top.Add("statusLine subagentStatusLine fileSuggestion", ownCommand())
	top.Add("apiKeyHelper awsAuthRefresh awsCredentialExport customHeadersHelper gcpAuthRefresh otelHeadersHelper proxyAuthHelper", keydiff.Key{Why: whyCommand})

	top.Add("enabledPlugins", keydiff.Key{Other: keydiff.Each(granting), Why: whyPlugins})
	top.Add("extraKnownMarketplaces additionalMarketplaces", keydiff.Key{Other: keydiff.Each(keydiff.Key{Judge: keydiff.TightIfGone}), Why: whyPlugins})
	top.Add("strictKnownMarketplaces allowedMarketplaces", keydiff.Key{Judge: r.allowlist, Why: whyPlugins})
	top.Add("blockedMarketplaces", explained(whyPlugins, denies))
	top.Add("skillOverrides", keydiff.Key{Other: keydiff.Each(keydiff.Key{Judge: keydiff.Ranked(`"off"`, "", `"on"`)}), Why: "A skill can allow calls."})

	r.addServerKeys(top)
	top.Add("managedMcpServers", r.serverMap())
	top.Add("mcpServers", keydiff.Key{Why: "Claude Code reads no servers from a settings file, but this may be an MCP configuration."})
	return top
}

func permissions() keydiff.Key {
	key := object("")
	key.Add("allow ask deny", keydiff.Key{Judge: ruleList})
	key.Add("defaultMode disableBypassPermissionsMode disableAutoMode denyInsteadOfPrompting", modelled)
	key.Add(config.BlockReads+" "+config.BlockWrites, modelled)
	key.Add("additionalDirectories", keydiff.Key{Judge: directories, Why: "It is not known which folder Claude Code takes one of its new entries for."})
	key.Add("webFetchAllowRulesSkipAsk", granting)
	key.Add("blockReadsExemptPaths", grants)
	return key
}

// ruleList leaves a list to the comparison of rules, but for those on `/cd`, which is no call.
func ruleList(was, is doc.Value) keydiff.Effect {
	onCd := func(list doc.Value) (texts []string) {
		for entry := range list.Items() {
			if strings.HasPrefix(entry.Str(), "Cd(") {
				texts = append(texts, entry.Str())
			}
		}
		return slices.Sorted(slices.Values(texts))
	}
	if keydiff.IsList(was) && keydiff.IsList(is) && slices.Equal(onCd(was), onCd(is)) {
		return keydiff.Harmless
	}
	return keydiff.Unknown
}

// directories leaves `additionalDirectories` to the comparison of folders, unless a new entry may not mean what it spells.
func directories(was, is doc.Value) keydiff.Effect {
	for item := range is.Items() {
		if unclearFolder().MatchString(item.Str()) && !lists(was, item.Str()) {
			return keydiff.Unknown
		}
	}
	return keydiff.Modelled
}

// unclearFolder matches a variable, another user's home, and white space at either end.
var unclearFolder = lazy.Regexp(`[$%]|^~[^/\\]|^\s|\s$`)

// rulesLock judges `allowManagedPermissionRulesOnly`. Turning it on is no tightening, as it discards deny rules too.
func (r revision) rulesLock(was, is doc.Value) keydiff.Effect {
	isOff := func(p *Policy, v doc.Value) bool {
		return p.version.Scope != doc.ScopeManaged || !v.Exists() || v.IsFalse()
	}
	// A `false` may undo the lock of another managed file, which the verdicts then show.
	if isOff(r.old, was) && isOff(r.changed, is) {
		return keydiff.Harmless
	}
	return keydiff.Unknown
}

// allowlist is [keydiff.Allowlist] for lists that are pooled, where a new one adds to those of other files.
func (r revision) allowlist(was, is doc.Value) keydiff.Effect {
	if !was.Exists() && len(r.old.Values(config.Scopes, is.Key())) > 0 {
		return keydiff.Grants(was, is)
	}
	return keydiff.Allowlist(was, is)
}

// pluginOnly judges `strictPluginOnlyCustomization`. Stopping hooks is no tightening, as a hook may be a guard.
func pluginOnly(was, is doc.Value) keydiff.Effect {
	if lists(was, "hooks") != lists(is, "hooks") {
		return keydiff.Unknown
	}
	return keydiff.Denies(was, is)
}

// ownCommand describes a setting that runs a command only to show its output.
func ownCommand() keydiff.Key {
	key := object(whyCommand)
	key.Add("padding refreshInterval hideVimModeIndicator", harmless)
	key.Judge = func(was, is doc.Value) keydiff.Effect {
		if was.Exists() && is.Exists() {
			return keydiff.Nested
		}
		return keydiff.TightIfGone(was, is)
	}
	return key
}

func hookEvent(name string, was, is doc.Value) keydiff.Key {
	if key := remark(name, was, is); key.Judge != nil {
		return key
	}
	return keydiff.Key{Judge: func(was, is doc.Value) keydiff.Effect {
		if keydiff.IsList(was) && keydiff.IsList(is) && maps.Equal(hookGroups(was), hookGroups(is)) {
			return keydiff.Harmless
		}
		return keydiff.Unknown
	}}
}

// hookGroups returns the groups of an event as a set, as they run side by side, and without the text that they show.
func hookGroups(event doc.Value) map[string]bool {
	groups := map[string]bool{}
	for item := range event.Items() {
		value := item.Any()
		group, _ := value.(map[string]any)
		hooks, _ := group["hooks"].([]any)
		for _, each := range hooks {
			hook, _ := each.(map[string]any)
			if _, isText := hook["statusMessage"].(string); isText {
				delete(hook, "statusMessage")
			}
		}
		groups[keydiff.Canonical(value)] = true
	}
	return groups
}
