package compare

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/claudecode/config"
	"github.com/permlens/permlens/core/internal/reviewable"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// seenKeys are modelled in full, or only set how Claude Code looks, speaks and thinks. A change to any other key is listed.
var seenKeys = strings.Fields(`permissions allowManagedPermissionRulesOnly disableAutoMode useAutoModeDuringPlan
	$schema advisorModel agentPushNotifEnabled alwaysThinkingEnabled attribution autoCompactEnabled autoCompactWindow autoScrollEnabled
	availableModels bashOutputMaxChars cleanupPeriodDays companyAnnouncements defaultView editorMode effortLevel emojiCompletionEnabled
	fallbackModel fastMode feedbackSurveyRate includeCoAuthoredBy includeGitInstructions inputNeededNotifEnabled keybindingFlavor language
	maxProseWidth model outputStyle preferredNotifChannel prefersReducedMotion promptSuggestionEnabled showMessageTimestamps
	showThinkingSummaries showTurnDuration spellcheck spinnerTipsEnabled spinnerTipsOverride spinnerVerbs syntaxHighlightingDisabled
	taskOutputMaxChars terminalProgressBarEnabled terminalTitleFromRename theme timeFormat timeZone tui verbose viewMode vimInsertModeRemaps`)

// unmodelledPermissions are the keys under `permissions` that the simulator does not read.
var unmodelledPermissions = strings.Fields("blockReadsExemptPaths webFetchAllowRulesSkipAsk workingDirectoriesAsGiven workingDirectoriesExclude")

func consequence(key string) string {
	switch {
	case key == "hooks", strings.HasSuffix(key, "Hooks"), strings.HasSuffix(key, "HooksOnly"):
		return "A hook runs its own code, and can allow or deny a call."
	case key == "sandbox":
		return "The sandbox decides what commands can reach, and may run them unasked."
	case key == "env":
		return "Variables can change what an allowed command does, and where Claude Code connects."
	case key == "hasTrustDialogAccepted":
		return "A project's allow rules and servers wait for its folder to be trusted."
	case strings.Contains(key, "Mcp"):
		return "It decides which MCP servers start, and so which tools there are."
	}
	return "Permlens does not model what that does."
}

// Unseen returns the changed settings and servers whose effect no verdict shows.
func (p *Policy) Unseen(before reviewable.Comparable) (reasons []policy.Reason) {
	earlier := before.(*Policy)
	note := func(keys ...string) {
		if at, differs := difference(earlier.Config, p.Config, keys); differs {
			key := keys[len(keys)-1]
			reasons = append(reasons, policy.Because(policy.Decides, at, words.Code(key)+" changed. "+consequence(key)))
		}
	}
	for _, key := range p.settingsKeys {
		if !slices.Contains(seenKeys, key) {
			note(key)
		}
	}
	for _, key := range unmodelledPermissions {
		note("permissions", key)
	}
	return slices.Concat(reasons, startChanges(earlier.Config, p.Config), serverChanges(earlier.servers, p.servers), projectChanges(earlier.servers, p.servers))
}

// startChanges are those to the mode that a session starts in, where verdicts are for another:
// the case's own, or the `default` that is assumed.
func startChanges(old, changed *config.Config) []policy.Reason {
	was, is := old.StartIn(""), changed.StartIn("")
	switch {
	case was.IsSet && !is.IsSet && was.Mode != config.Auto && was.Mode != config.Bypass && !changed.Disables(config.Auto).Exists():
		message := "Nothing sets the mode any more, so a terminal session starts in `auto`."
		if len(is.Ignored) > 0 {
			message = is.Ignored[0].Message + " With no mode set, a terminal session may start in `auto`."
		}
		return []policy.Reason{policy.Because(policy.Decides, was.At, message)}
	case changed.Context.Mode != "" && was.Mode != is.Mode:
		message := "A session now starts in " + words.Code(string(is.Mode)) + ", not " + words.Code(string(was.Mode)) + ". The mode given for this case hides that."
		return []policy.Reason{policy.Because(policy.Decides, cmp.Or(is.At, was.At), message)}
	}
	return nil
}

// difference compares what the loaded files have at a path of keys, and returns a value that differs.
func difference(old, changed *config.Config, keys []string) (doc.Value, bool) {
	for _, scope := range config.Scopes {
		was := slices.DeleteFunc(old.Values([]doc.Scope{scope}, keys...), isEmpty)
		is := slices.DeleteFunc(changed.Values([]doc.Scope{scope}, keys...), isEmpty)
		if !slices.EqualFunc(was, is, isSame) {
			return append(is, was...)[0], true
		}
	}
	return doc.Value{}, false
}

// isEmpty reports whether a setting says no more than its absence. An empty list of what is allowed says "nothing".
func isEmpty(v doc.Value) bool {
	isAllowlist := strings.Contains(strings.ToLower(v.Key()), "allowed") || v.Key() == "strictKnownMarketplaces"
	return v.Len() == 0 && (v.Type() == doc.Object || v.Type() == doc.Array && !isAllowlist)
}

func isSame(a, b doc.Value) bool {
	return reflect.DeepEqual(unordered(a.Any(), ""), unordered(b.Any(), ""))
}

// unordered sorts the lists of names in a value. Only the words of a command have an order.
func unordered(value any, key string) any {
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			unordered(member, key)
		}
	case []any:
		for _, item := range value {
			unordered(item, key)
		}
		if key != "args" && key != "serverCommand" {
			slices.SortStableFunc(value, func(a, b any) int {
				first, _ := a.(string)
				second, _ := b.(string)
				return cmp.Compare(first, second)
			})
		}
	}
	return value
}
