package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/words"
)

// checkBuiltin notes the obstacles among a builtin's operands. Behind a wrapper that is a program, Claude Code does not look.
func (p *parser) checkBuiltin(c Command) {
	isWrapped := slices.Contains(release.BuiltinWrappers, c.Name())
	if isWrapped {
		c.Words = c.Words[1:]
	}
	name := c.Name()
	_, isDeclaration := release.Declarations[name]
	switch {
	case isDeclaration:
		p.checkDeclaration(name, c.Words[1:])
	case name == "unset":
		p.checkUnset(c.Words[1:], isWrapped)
	case name == "read" && slices.ContainsFunc(c.Words[1:], isArrayElement):
		p.addObstacle("`read` into an element of an array")
	}
}

func isArrayElement(w Word) bool {
	name, _, hasSubscript := strings.Cut(w.Text, "[")
	return hasSubscript && syntax.ValidName(name) && strings.HasSuffix(w.Text, "]")
}

func oddOperand(builtin string) string {
	return words.Code(builtin) + " on something other than an ordinary variable"
}

func (p *parser) checkDeclaration(builtin string, operands []Word) {
	letters := release.Declarations[builtin]
	hasName := false
	namesFunctions := false
	for _, w := range operands {
		switch {
		case w.IsDynamic, w.Text == "--":
		case strings.HasPrefix(w.Text, "-"), strings.HasPrefix(w.Text, "+"):
			option := w.Text[1:]
			what := words.Code(builtin) + " with the option " + excerpt(w.Text)
			if strings.ContainsAny(option, letters.ChangeValues) {
				p.giveUp(what)
			} else if hasName || option == "" || strings.Trim(option, letters.Plain) != "" {
				p.addObstacle(what)
			}
			namesFunctions = namesFunctions || strings.Contains(option, "f")
		default:
			hasName = true
			if !namesFunctions { // A function may have any name.
				p.checkDeclaredName(builtin, w)
			}
		}
	}
}

func (p *parser) checkDeclaredName(builtin string, w Word) {
	name, _, hasValue := strings.Cut(w.Text, "=")
	isUnchecked := builtin == "export" && !hasValue && strings.HasPrefix(w.Source, `"`) && !isArrayElement(w)
	switch {
	case isUnchecked:
	case !syntax.ValidName(name):
		p.giveUp(oddOperand(builtin))
	case hasValue && builtin == "local":
		p.hasLocal = true
	case hasValue && builtin != "export" && slices.Contains(release.SensitiveVariables, name):
		p.addObstacle("an assignment to " + words.Code(name))
	}
}

func (p *parser) checkUnset(operands []Word, isWrapped bool) {
	namesFunctions := false
	for len(operands) > 0 && (operands[0].Text == "-f" || operands[0].Text == "-v") {
		namesFunctions = namesFunctions || operands[0].Text == "-f"
		operands = operands[1:]
	}
	for _, w := range operands {
		isQuoted := w.Source != w.Text && !isWrapped
		isOrdinary := syntax.ValidName(w.Text) && !slices.Contains(release.SensitiveVariables, w.Text)
		if isQuoted || strings.HasPrefix(w.Text, "-") || (!isOrdinary && !namesFunctions) {
			p.giveUp(oddOperand("unset"))
		}
	}
}
