package commands

import (
	"strconv"
	"strings"

	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/internal/words"
)

var callOfSystem = lazy.Regexp(`\bsystem\s*\(`)

func checkJq(a arguments) string {
	for _, w := range a.operands {
		if callOfSystem().MatchString(w.Text) {
			return "`system`, which could run a command"
		}
		names := strings.FieldsFunc(w.Text, func(r rune) bool { return strings.ContainsRune(" .|,()[]{}:", r) })
		for _, name := range names {
			if name == "env" || name == "$ENV" {
				return words.Code(name) + ", which could read the environment"
			}
		}
	}
	if len(a.operands) == 0 {
		return "no filter"
	}
	return without(release.JqFileFlags)(a)
}

func checkTest(a arguments) string {
	if operator := firstOf(a.all, "-v -R -a -o ! = == !="); operator != "" {
		return "the operator " + words.Code(operator)
	}
	for i, w := range a.all {
		if strings.HasPrefix(w.Text, "-") && !isSoundTest(a.all, i) {
			return words.Code(w.Text) + ", which is no known operator with its operands"
		}
	}
	return ""
}

// isSoundTest reports whether the word at a position is an operator of `test` that has the operands it needs.
func isSoundTest(all []shell.Word, at int) bool {
	if at+1 == len(all) || strings.HasPrefix(all[at+1].Text, "-") {
		return false
	}
	if isOneOf(all[at].Text, release.NumberTests) {
		isNumber := func(w shell.Word) bool { return w.Text != "" && strings.Trim(w.Text, "0123456789") == "" }
		return at > 0 && isNumber(all[at-1]) && isNumber(all[at+1])
	}
	return isOneOf(all[at].Text, release.FileAndTextTests)
}

// checkXargs passes the few programs that no further argument can make write.
func checkXargs(a arguments) string {
	for i, w := range a.all {
		if isOneOf(w.Text, release.XargsReadOnly) {
			a.all = a.all[:i]
			break
		}
	}
	own := flags(release.XargsFlags).parse(a.all, "xargs")
	if own.badFlag != "" {
		return theFlag(own.badFlag)
	}
	return noOperands(own)
}

// checkUniq rejects a file, as a second one would be written.
func checkUniq(a arguments) string {
	a = flags("-f# -s# -w#").parse(a.all, "uniq")
	if !strings.HasPrefix(a.badFlag, "--") && strings.ContainsAny(a.badFlag, "0123456789") {
		return theFlag(a.badFlag)
	}
	return noOperands(a)
}

var numberFormat = lazy.Regexp(`%[-+ #0-9.]*[diouxXeEfgG]`)

// checkPrintf rejects text beside a format for numbers, which some shells evaluate.
func checkPrintf(a arguments) string {
	if len(a.all) > 0 && a.all[0].Text != "--" && strings.HasPrefix(a.all[0].Text, "-") {
		return theFlag(a.all[0].Text)
	}
	if len(a.operands) == 0 || a.has("-v") || !numberFormat().MatchString(a.operands[0].Text) {
		return without("-v")(a)
	}
	a.operands = a.operands[1:]
	return operandsMust(func(text string) bool {
		_, err := strconv.ParseFloat(text, 64)
		return err == nil
	})(a)
}
