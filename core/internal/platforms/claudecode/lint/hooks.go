package lint

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/edit"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/hooks"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Hooks finds those that can never fire, and the guards that cannot block.
func Hooks(c *config.Config) []finding.Finding {
	var found []finding.Finding
	isSeen := map[doc.Value]bool{}
	for _, hook := range c.Hooks() {
		if len(found) >= doc.MaxFindings {
			break
		}
		if hooks.IsAboutTools(hook.Event) && !isSeen[hook.MatcherAt] {
			isSeen[hook.MatcherAt] = true
			found = append(found, checkMatcher(hook)...)
		}
		if why := whyNeverMet(hook); why != "" {
			found = append(found, codes.HookDeadCondition.At(hook.At.Get("if").Place(), "%s, so this hook never fires.", why))
		}
		found = append(found, checkGuard(hook)...)
	}
	return found
}

// rewriting offers another text for a value. A hook that starts to fire on an event that decides may allow calls.
func rewriting(f finding.Finding, hook model.Hook, at doc.Value, text string) finding.Finding {
	f = f.WithFix("Change to "+words.Code(text), edit.Replace(at, doc.Quote(text)))
	f.Fix.Widens = hooks.CanDecide(hook)
	return f
}

// ruleForm matches a matcher that is written like a rule, as in `Bash(git commit*)`.
var ruleForm = lazy.Regexp(`^(\w+)\((.+)\)$`)

func checkMatcher(hook model.Hook) []finding.Finding {
	at := hook.MatcherAt
	names, isList := hooks.MatcherNames(hook.Matcher)
	if !isList {
		return checkPattern(hook)
	}
	var found []finding.Finding
	for _, name := range names {
		meant, why := meantTool(name)
		if meant != "" && !slices.Contains(names, meant) {
			dead := codes.HookDeadMatcher.At(at.Place(), "%s matches no tool, as %s. These hooks never fire for it: write %s.", words.Code(name), why, words.Code(meant))
			found = append(found, rewriting(dead, hook, at, strings.Replace(hook.Matcher, name, meant, 1)))
		}
	}
	return found
}

// meantTool returns what a name in a matcher is a slip for, and in a clause why it misses, or "".
func meantTool(name string) (meant, why string) {
	if _, tool, isMCP := rules.SplitMCP(name); isMCP && tool == "" {
		return strings.TrimSuffix(name, "__") + "__.*", "a matcher of plain names needs the whole name of a tool"
	}
	if rules.IsMCP(name) || rules.IsKnown(rules.Canonical(name)) {
		return "", ""
	}
	return words.Closest(name, slices.Concat(release.AskingTools, release.FreeTools)), "names have to be exact"
}

func checkPattern(hook model.Hook) []finding.Finding {
	covers := func(tool string) bool { return hooks.MatcherCovers(hook.Matcher, tool) }
	if strings.Contains(hook.Matcher, "mcp") || slices.ContainsFunc(slices.Concat(release.AskingTools, release.FreeTools), covers) {
		return nil
	}
	at := hook.MatcherAt.Place()
	if rule := ruleForm().FindStringSubmatch(hook.Matcher); rule != nil && rules.IsKnown(rule[1]) {
		return []finding.Finding{codes.HookDeadMatcher.At(at,
			"A matcher is tried on the tool's name alone, so this one matches nothing and its hooks never fire. Write %s here, and put the rule in each hook's `if`.", words.Code(rule[1]))}
	}
	return []finding.Finding{codes.HookDeadMatcher.At(at, "As a regular expression on the tool's name, this matches no built-in tool, so its hooks never fire for one.")}
}

// severalRules matches what stands between two rules.
var severalRules = lazy.Regexp(`\)\s*(\|\|?|&&|,| )\s*[A-Z]\w+(\(|$)|^\w+\s*[|,]`)

// whyNeverMet says why no call can meet a hook's `if`, or is "".
func whyNeverMet(hook model.Hook) string {
	r := hooks.Condition(hook)
	switch {
	case hook.Condition == "":
		return ""
	case !hooks.IsAboutTools(hook.Event) && hook.Event != hooks.PreSkillShellCommand:
		return "The event " + words.Code(hook.Event) + " has no call to try an `if` on"
	case severalRules().MatchString(hook.Condition):
		return "An `if` holds one rule, and this is read as one that no call meets"
	case r.Fault == rules.Unclosed, strings.Contains(r.Tool, "*"), isWholeServer(r.Tool):
		return "An `if` is a rule that names one tool exactly"
	case r.Tool == rules.WebFetch && !r.IsWholeTool():
		return "An `if` cannot pick the domain of `WebFetch`"
	case !hooks.MatcherCovers(hook.Matcher, r.Tool):
		return "The matcher does not cover " + words.Code(r.Tool) + ", which the `if` is about"
	}
	return ""
}

func isWholeServer(name string) bool {
	_, tool, isMCP := rules.SplitMCP(name)
	return isMCP && tool == ""
}

// exitsWithOne matches a command that ends with the code 1, and never with the 2 that blocks.
var exitsWithOne = lazy.Regexp(`\bexit 1\b`)

func checkGuard(hook model.Hook) []finding.Finding {
	if hook.Event != hooks.PreToolUse && hook.Event != hooks.PermissionRequest {
		return nil
	}
	onFailure := hook.At.Get("onFailure")
	blocksOnFailure := onFailure.Str() == "block"
	mayBlock := blocksOnFailure || strings.Contains(hook.Command, "exit 2") || strings.Contains(hook.Command, "ecision")
	// A hook that only reports is often run in the background, and then says so by its name.
	looksLikeGuard := mayBlock || guardName().MatchString(hook.Command)
	switch {
	case hook.Off != "" && hook.OffAt.Key() == "allowedHttpHookUrls":
		return []finding.Finding{codes.HookOff.At(hook.At.Get("url").Place(), "This hook never runs: %s.", hook.Off)}
	case !hook.IsWaitedFor:
		background := codes.HookCannotBlock.At(hook.At.Place(), "This hook runs in the background, so the call goes on without its answer, and it can block nothing.")
		if !looksLikeGuard {
			background.Severity = finding.Hint
		}
		return []finding.Finding{background}
	case onFailure.Exists() && !blocksOnFailure && onFailure.Str() != "continue":
		wrong := codes.HookCannotBlock.At(onFailure.Place(), "`onFailure` is `continue` or `block`. With this value, a hook that fails does not stop the call.")
		return []finding.Finding{wrong.WithFix("Change to `block`", edit.Replace(onFailure, `"block"`))}
	case hook.Event == hooks.PreToolUse && exitsWithOne().MatchString(hook.Command) && !mayBlock:
		return []finding.Finding{codes.HookCannotBlock.At(hook.At.Get("command").Place(), "Only the exit code 2 blocks a call. After `exit 1`, it goes on.")}
	}
	return nil
}

var guardName = lazy.Regexp(`(?i)guard|block|deny|protect|prevent|validat|check`)

// Exclusions finds the entries of `excludedCommands` that take less out of the sandbox than they seem to.
func Exclusions(c *config.Config) []finding.Finding {
	var found []finding.Finding
	counting, void := c.Exclusions()
	for _, entry := range void {
		found = append(found, codes.SandboxVoidExclusion.At(entry.Place(), "Managed settings lock the sandbox against this file, so %s stays inside it.", words.Code(entry.Str())))
	}
	for _, entry := range counting {
		text := entry.Str()
		isCovered := slices.ContainsFunc(counting, func(other doc.Value) bool { return rules.ParseCommand(other.Str()).Matches(text + " x") })
		if text == "" || strings.Contains(text, " ") || isCovered || rules.Parse(text, policy.Allow).Specifier != "" {
			continue
		}
		exact := codes.SandboxExactExclusion.At(entry.Place(), "This excludes only the exact line %s. With any argument, it stays in the sandbox: write %s.", words.Code(text), words.Code(text+" *"))
		exact = exact.WithFix("Change to "+words.Code(text+" *")+" (takes more out of the sandbox)", edit.Replace(entry, doc.Quote(text+" *")))
		exact.Fix.Widens = true
		found = append(found, exact)
	}
	return found[:min(len(found), doc.MaxFindings)]
}
