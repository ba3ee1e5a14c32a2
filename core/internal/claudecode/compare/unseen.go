package compare

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/claudecode/config"
	"github.com/permlens/permlens/core/internal/claudecode/mcp"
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
	if earlier.Start.IsSet && !p.Start.IsSet && earlier.Start.Mode == config.Default {
		reasons = append(reasons, policy.Because(policy.Decides, earlier.Start.At, "Nothing sets the mode any more, so a terminal session starts in `auto`."))
	}
	return append(reasons, serverChanges(earlier.servers, p.servers)...)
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

func isEmpty(v doc.Value) bool {
	return (v.Type() == doc.Object || v.Type() == doc.Array) && v.Len() == 0
}

func isSame(a, b doc.Value) bool {
	return reflect.DeepEqual(unordered(a.Any(), ""), unordered(b.Any(), ""))
}

// unordered sorts the lists of names in a value. Only a command's arguments have an order.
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
		if key != "args" {
			slices.SortStableFunc(value, func(a, b any) int {
				first, _ := a.(string)
				second, _ := b.(string)
				return cmp.Compare(first, second)
			})
		}
	}
	return value
}

func serverChanges(old, changed *mcp.Setup) (reasons []policy.Reason) {
	counterpart := func(server *mcp.Server, in *mcp.Setup) *mcp.Server {
		i := slices.IndexFunc(in.Servers, func(other *mcp.Server) bool {
			return other.Name == server.Name && other.Scope == server.Scope && other.Project == server.Project && other.Fault == ""
		})
		if i < 0 {
			return nil
		}
		return in.Servers[i]
	}
	note := func(server *mcp.Server, what string) {
		if server.Fault == "" {
			reasons = append(reasons, policy.Because(policy.Decides, server.Entry, "The MCP server "+words.Code(server.Name)+" "+what))
		}
	}
	for _, server := range changed.Servers {
		if was := counterpart(server, old); was == nil {
			note(server, "is new, and brings tools of its own.")
		} else if !isSame(was.Entry, server.Entry) {
			note(server, "has another address, command or options, so its tools may be other ones.")
		}
	}
	for _, server := range old.Servers {
		if counterpart(server, changed) == nil {
			note(server, "is gone or no longer loads. One of the same name in another scope would take its place.")
		}
	}
	if old.Omitted+changed.Omitted > 0 {
		reasons = append(reasons, policy.Because(policy.Decides, doc.Value{}, "There are more MCP servers than Permlens compares."))
	}
	return reasons
}
