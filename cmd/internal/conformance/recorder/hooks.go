package recorder

import (
	"errors"
	"os"
	"path"
	"regexp"
)

// Claude Code hands each command and each hook to the program in CLAUDE_CODE_SHELL_PREFIX.
// That is the script below, which runs none of them.
const (
	standInPath   = "/tmp/stand-in.sh"
	answersFolder = "/tmp/hook-answers"
	// hookMark is in the reason of each scripted answer, so that a hook's denial can be told from an error.
	hookMark = "SCRIPTED-HOOK"
)

var scriptedHook = regexp.MustCompile(`^[a-z0-9-]+$`)

// standIn prints the answer that the scenario gives a hook, in the form of the event that it is asked for.
const standIn = `#!/bin/sh
case $1 in "" | *[!a-z0-9-]*) exit 0 ;; esac
read -r answer 2>/dev/null <"` + answersFolder + `/$1" || exit 0
[ "$answer" != none ] || exit 0
case $(cat) in
*'"hook_event_name":"PermissionRequest"'*)
	form='"hookEventName":"PermissionRequest","decision":{"behavior":"%s","message":"` + hookMark + `"}' ;;
*'"hook_event_name":"PreToolUse"'*)
	form='"hookEventName":"PreToolUse","permissionDecision":"%s","permissionDecisionReason":"` + hookMark + `"' ;;
*) exit 0 ;;
esac
printf "{\"hookSpecificOutput\":{$form}}" "$answer"
`

// scriptHooks writes the stand-in and the scenario's answers below root.
func scriptHooks(root string, s Scenario) error {
	folder := path.Join(root, answersFolder)
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	failures := []error{os.WriteFile(path.Join(root, standInPath), []byte(standIn), 0o755)}
	for command, answer := range s.HookAnswers {
		failures = append(failures, os.WriteFile(path.Join(folder, command), []byte(answer+"\n"), 0o644))
	}
	return errors.Join(failures...)
}
