package release

import (
	"cmp"
	"slices"
	"strings"
)

// The flags of `claude`, by the values that they take.
var (
	FlagsWithoutValue = strings.Fields(`--continue --fork-session --print --strict-mcp-config --dangerously-skip-permissions --allow-dangerously-skip-permissions
		--verbose --bare --safe-mode --restricted --chrome --no-chrome --ide --no-session-persistence --disable-slash-commands
		--include-partial-messages --include-hook-events --replay-user-messages`)
	FlagsWithOptionalValue = strings.Fields("--resume --from-pr --debug --worktree")
	FlagsWithOneValue      = strings.Fields(`--name --session-id --permission-mode --settings --setting-sources --managed-settings --model --fallback-model
		--effort --advisor --agent --agents --permission-prompt-tool --permission-prompts --plugin-dir --plugin-url --teammate-mode
		--system-prompt --system-prompt-file --append-system-prompt --append-system-prompt-file --append-subagent-system-prompt
		--output-format --input-format --json-schema --max-turns --max-budget-usd --debug-file`)
	FlagsWithManyValues = strings.Fields("--mcp-config --add-dir --allowedTools --disallowedTools --tools --betas")
	Flags               = slices.Concat(FlagsWithoutValue, FlagsWithOptionalValue, FlagsWithOneValue, FlagsWithManyValues)
)

var flagAliases = map[string]string{
	"-r": "--resume", "-c": "--continue", "-p": "--print", "-n": "--name", "-d": "--debug", "-w": "--worktree",
	"--allowed-tools": "--allowedTools", "--disallowed-tools": "--disallowedTools",
}

// LongFlag returns the usual name of a flag.
func LongFlag(written string) string { return cmp.Or(flagAliases[written], written) }

// FlagNeedsValue reports whether a flag cannot stand alone.
func FlagNeedsValue(flag string) bool {
	return slices.Contains(FlagsWithOneValue, flag) || slices.Contains(FlagsWithManyValues, flag)
}

// FlagTakes reports whether a flag that has some values already takes the next word too.
func FlagTakes(flag string, values int, next string) bool {
	if values == 0 && FlagNeedsValue(flag) {
		return true
	}
	hasRoom := slices.Contains(FlagsWithManyValues, flag) || (values == 0 && slices.Contains(FlagsWithOptionalValue, flag))
	return hasRoom && !strings.HasPrefix(next, "-")
}

// LooksLikePrompt reports whether a later value of a flag that takes many is more likely to be the prompt:
// it has several words, and is no rule, JSON or list.
func LooksLikePrompt(value string) bool {
	first, _, hasSpace := strings.Cut(strings.TrimSpace(value), " ")
	isPlainWord := func(word string) bool { return word == strings.ToLower(word) && !strings.ContainsAny(word, "_*()/") }
	return hasSpace && !strings.ContainsAny(first, "({/,") && !strings.Contains(value, "(") && slices.ContainsFunc(strings.Fields(value), isPlainWord)
}
