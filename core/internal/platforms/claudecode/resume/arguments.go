package resume

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
)

// The flags of `claude`, by the values that they take.
var (
	noValue = strings.Fields(`--continue --fork-session --print --strict-mcp-config --dangerously-skip-permissions --allow-dangerously-skip-permissions
		--verbose --bare --safe-mode --restricted --chrome --no-chrome --ide --no-session-persistence --disable-slash-commands
		--include-partial-messages --include-hook-events --replay-user-messages`)
	optionalValue = strings.Fields("--resume --from-pr --debug --worktree")
	oneValue      = strings.Fields(`--name --session-id --permission-mode --settings --setting-sources --managed-settings --model --fallback-model
		--effort --advisor --agent --agents --permission-prompt-tool --permission-prompts --plugin-dir --plugin-url --teammate-mode
		--system-prompt --system-prompt-file --append-system-prompt --append-system-prompt-file --append-subagent-system-prompt
		--output-format --input-format --json-schema --max-turns --max-budget-usd --debug-file`)
	manyValues = strings.Fields("--mcp-config --add-dir --allowedTools --disallowedTools --tools --betas")
	knownFlags = slices.Concat(noValue, optionalValue, oneValue, manyValues)
	takePaths  = strings.Fields("--settings --mcp-config --add-dir --plugin-dir --resume")

	aliases = map[string]string{
		"-r": "--resume", "-c": "--continue", "-p": "--print", "-n": "--name", "-d": "--debug", "-w": "--worktree",
		"--allowed-tools": "--allowedTools", "--disallowed-tools": "--disallowedTools",
	}
)

// An option is a flag with its values, or a word that belongs to no flag.
type option struct {
	flag   string
	values []string
	// written are its items in the record.
	written []doc.Value
}

func (o option) lacksValue() bool {
	return o.values == nil && (slices.Contains(oneValue, o.flag) || slices.Contains(manyValues, o.flag))
}

// isUnknownFlag reports whether the option is a flag that may take the next word for its value, for all that Permlens knows.
func (o option) isUnknownFlag() bool {
	return strings.HasPrefix(o.flag, "-") && o.values == nil && !slices.Contains(knownFlags, o.flag)
}

// arguments is a record's `resume`.
type arguments struct {
	options []option
	// rest starts at a `--`, after which nothing is a flag.
	rest []doc.Value
}

func readArguments(list doc.Value) (a arguments) {
	items := slices.Collect(list.Items())
	if len(items) > 0 && items[0].Str() == "claude" { // The whole command line was saved.
		items = items[1:]
	}
	for len(items) > 0 {
		if items[0].Str() == "--" {
			a.rest = items
			break
		}
		o := readOption(items)
		a.options, items = append(a.options, o), items[len(o.written):]
	}
	return a
}

func readOption(items []doc.Value) option {
	flag, value, hasValue := strings.Cut(items[0].Str(), "=")
	if long, isAlias := aliases[flag]; isAlias {
		flag = long
	}
	o := option{flag: flag, written: items[:1]}
	if hasValue {
		o.values = []string{value}
		return o
	}
	for _, item := range items[1:] {
		isFirst, isFlag := o.values == nil, strings.HasPrefix(item.Str(), "-")
		mustTake := isFirst && o.lacksValue()
		mayTake := isFirst && slices.Contains(optionalValue, flag) || slices.Contains(manyValues, flag)
		if !mustTake && (isFlag || !mayTake) {
			break
		}
		o.values, o.written = append(o.values, item.Str()), items[:len(o.written)+1]
	}
	return o
}

// splitUnknownEnd returns the options, and apart from them the unknown flags that they end in.
func (a arguments) splitUnknownEnd() (body, end []option) {
	n := len(a.options)
	for n > 0 && a.options[n-1].isUnknownFlag() {
		n--
	}
	return a.options[:n], a.options[n:]
}

func (a arguments) lastIndex(flags ...string) int {
	for i, o := range slices.Backward(a.options) {
		if slices.Contains(flags, o.flag) {
			return i
		}
	}
	return -1
}

// find returns the last use of one of the flags.
func (a arguments) find(flags ...string) (option, bool) {
	if i := a.lastIndex(flags...); i >= 0 {
		return a.options[i], true
	}
	return option{}, false
}

func (a arguments) has(flags ...string) bool { return a.lastIndex(flags...) >= 0 }

// values returns those of every use of a flag.
func (a arguments) values(flag string) (all []string) {
	for _, o := range a.options {
		if o.flag == flag {
			all = append(all, o.values...)
		}
	}
	return all
}

func (a arguments) isEmpty() bool { return a.options == nil && a.rest == nil }
