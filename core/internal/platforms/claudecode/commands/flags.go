package commands

import (
	"cmp"
	"strings"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/internal/words"
)

// flags lists a program's flags. One that takes a value ends in `=`, or in `#` if that is a number.
type flags string

// arguments are the words after a program's name, sorted.
type arguments struct {
	all, operands []shell.Word
	// values has each flag that was given, with its last value.
	values map[string]shell.Word
	// lateValues are the texts given to flags after the first operand, which a search takes for files.
	lateValues []shell.Word
	// badFlag is the first flag that is not listed, or not in a form that Claude Code reads.
	badFlag string
}

// kind returns the mark of a flag: "", "=" or "#".
func (f flags) kind(name string) (mark string, found bool) {
	for item := range strings.FieldsSeq(string(f)) {
		if mark, found := strings.CutPrefix(item, name); found && (mark == "" || mark == "=" || mark == "#") {
			return mark, true
		}
	}
	return "", false
}

// parse is as strict as Claude Code: short flags combine only if none takes a value, and only
// a search takes a number attached, as in `-A3`.
func (f flags) parse(all []shell.Word, program string) arguments {
	args := arguments{all: all, values: map[string]shell.Word{}}
	for i := 0; i < len(all); i++ {
		text := all[i].Text
		if text == "--" {
			args.operands = append(args.operands, all[i+1:]...)
			break
		}
		if !isFlag(text) {
			args.operands = append(args.operands, all[i])
			continue
		}
		name, attached, hasValue := strings.Cut(text, "=")
		value := shell.Word{Text: attached, Source: attached}
		mark, isAccepted := f.kind(name)
		switch {
		case !isAccepted:
			isAccepted = f.acceptsShorthand(text, program)
		case mark == "":
			isAccepted = !hasValue
		case hasValue:
			isReversedSort := program == "git" && name == "--sort"
			looksLikeFlag := strings.HasPrefix(attached, "-") && !isReversedSort
			isAccepted = isNumber(attached) || (mark == "=" && !looksLikeFlag)
		case i+1 < len(all):
			i++
			value = all[i]
			if len(args.operands) > 0 && mark == "=" {
				args.lateValues = append(args.lateValues, value)
			}
			isAccepted = isNumber(value.Text) || (mark == "=" && !isFlag(value.Text))
		default:
			isAccepted = false
		}
		args.values[name] = value
		if !isAccepted {
			args.badFlag = cmp.Or(args.badFlag, text)
		}
	}
	return args
}

func isFlag(text string) bool { return len(text) > 1 && text[0] == '-' }

// acceptsShorthand reports whether a word that is not in the list is `git log -5`, `grep -A3` or `grep -rn`.
func (f flags) acceptsShorthand(text, program string) bool {
	if program == "git" && isNumber(text[1:]) {
		return true
	}
	_, isListed := f.kind(text[:2])
	hasAttachedNumber := isListed && isNumber(text[2:]) && isOneOf(program, release.Searches)
	return hasAttachedNumber || f.areSwitches(text)
}

func (f flags) areSwitches(bundle string) bool {
	for _, letter := range bundle[1:] {
		if mark, found := f.kind("-" + string(letter)); !found || mark != "" {
			return false
		}
	}
	return true
}

func (a arguments) has(names string) bool {
	for name := range strings.FieldsSeq(names) {
		if _, found := a.values[name]; found {
			return true
		}
	}
	return false
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// theFlag names a flag as an obstacle, and leaves "" as it is.
func theFlag(flag string) string {
	if flag == "" {
		return ""
	}
	return "the flag " + words.Code(flag)
}

// operandsMust makes a check that rejects the first operand that fails a test.
func operandsMust(pass func(string) bool) func(arguments) string {
	return func(a arguments) string {
		for _, operand := range a.operands {
			if !pass(operand.Text) {
				return "the argument " + words.Code(operand.Text)
			}
		}
		return ""
	}
}

var noOperands = operandsMust(func(string) bool { return false })

// without makes a check that rejects some flags.
func without(list string) func(arguments) string {
	return func(a arguments) string { return theFlag(firstOf(a.all, list)) }
}
