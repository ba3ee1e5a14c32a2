// Package hooks tells which of Claude Code's hooks fire for a call, and what they can do. It runs none.
package hooks

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/risk"
	"github.com/permlens/permlens/core/internal/shellquote"
	"github.com/permlens/permlens/core/internal/words"
)

// The events whose hooks can decide a call.
const (
	PreToolUse           = "PreToolUse"
	PermissionRequest    = "PermissionRequest"
	PreSkillShellCommand = "PreSkillShellCommand"
)

// toolEvents are those whose matcher and `if` are about a call.
var toolEvents = []string{PreToolUse, PermissionRequest, "PermissionDenied", "PostToolUse", "PostToolUseFailure"}

// IsAboutTools reports whether an event's hooks fire for a call of a tool.
func IsAboutTools(event string) bool { return slices.Contains(toolEvents, event) }

// sessionEvents come up in ordinary work, and are about no call.
var sessionEvents = strings.Fields("SessionStart SessionEnd UserPromptSubmit Stop SubagentStart SubagentStop Notification PreCompact PostCompact")

// FiresInAnySession reports whether a hook's event comes up in ordinary work. A misspelt one never does.
func FiresInAnySession(hook model.Hook) bool {
	return IsAboutTools(hook.Event) || slices.Contains(sessionEvents, hook.Event)
}

// CanDecide reports whether a hook's answer can change the verdict of a call.
func CanDecide(hook model.Hook) bool {
	return hook.IsWaitedFor && (hook.Event == PreToolUse || hook.Event == PermissionRequest)
}

// reportingEvents are those whose hooks cannot stop anything that gives access.
var reportingEvents = strings.Fields("PostToolUse PostToolUseFailure Notification SessionEnd Stop StopFailure SubagentStop PreCompact PostCompact")

// CanGuard reports whether taking a hook away could let more happen.
func CanGuard(hook model.Hook) bool { return !slices.Contains(reportingEvents, hook.Event) }

// projectVariables stand for the project's directory in a hook's command.
var projectVariables = strings.NewReplacer("${CLAUDE_PROJECT_DIR}", ".", "$CLAUDE_PROJECT_DIR", ".", "${CLAUDE_PROJECT_DIR:-.}", ".")

// Line returns the command line of a hook, with `.` for the project's directory. It is "" for a hook that runs none.
func Line(hook model.Hook) string {
	line := hook.At.Get("command").Str()
	for argument := range hook.At.Get("args").Items() {
		line += " " + shellquote.Word(argument.Str())
	}
	return projectVariables.Replace(line)
}

// Scripts returns the files that a hook's command names, as the documents' names would give them. root is the project's folder.
func Scripts(hook model.Hook, root string) []string {
	tokens, _ := shellquote.Split(Line(hook))
	var scripts []string
	for _, token := range tokens {
		for word := range strings.FieldsSeq(token.Text) {
			from := root
			if inner, isOfPlugin := strings.CutPrefix(word, "${CLAUDE_PLUGIN_ROOT}/"); isOfPlugin {
				word = inner
				from = path.Dir(path.Dir(hook.At.File().Name))
			}
			if strings.ContainsAny(word, "/.") && fs.ValidPath(path.Clean(word)) && !risk.NamesSecret(word) {
				scripts = append(scripts, path.Join(from, word))
			}
		}
	}
	return scripts
}

// RunsAtStart reports whether a hook runs a command as a session starts, before anyone has asked for anything.
func RunsAtStart(hook model.Hook) bool {
	return hook.At.Get("type").Str() == "command" && slices.Contains([]string{"SessionStart", "Setup", "InstructionsLoaded"}, hook.Event)
}

// Power says in a clause what a hook can do about calls, as in "can allow, hold or block a call".
func Power(hook model.Hook) string {
	switch {
	case !hook.IsWaitedFor:
		return "runs in the background, and cannot allow or block a call"
	case hook.Event == PreToolUse:
		return "can allow, hold or block a call"
	case hook.Event == PermissionRequest:
		return "can answer a prompt, and add rules"
	case hook.Event == PreSkillShellCommand:
		return "can block a skill's inline command"
	case IsAboutTools(hook.Event):
		return "runs after the call, and cannot allow or block it"
	case RunsAtStart(hook):
		return "runs as the session starts, and cannot allow or block a call"
	}
	return "cannot allow or block a call"
}

// Name names some hooks in a sentence, as in "the hook `guard.sh`".
func Name(hooks ...model.Hook) string {
	var commands []string
	for _, hook := range hooks {
		if !slices.Contains(commands, hook.Command) {
			commands = append(commands, hook.Command)
		}
	}
	return NameCommands(commands)
}

// NameCommands is [Name] for hooks that are given by their commands.
func NameCommands(commands []string) string {
	switch len(commands) {
	case 1:
		return "the hook " + words.Code(shortName(commands[0]))
	case 2:
		return "the hooks " + words.Code(shortName(commands[0])) + " and " + words.Code(shortName(commands[1]))
	}
	return words.Count(len(commands), "hook")
}

// shortName leaves out the directories of the scripts in a command.
func shortName(command string) string {
	const longest = 48
	fields := strings.Fields(command)
	for i, field := range fields {
		if strings.Contains(field, "/") && !strings.Contains(field, "://") {
			fields[i] = path.Base(strings.ReplaceAll(field, `"`, ""))
		}
	}
	return words.Shorten(strings.Join(fields, " "), longest)
}
