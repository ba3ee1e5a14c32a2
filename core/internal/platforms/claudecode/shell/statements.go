package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/words"
)

const background = "a `&`, which leaves a command running"

func (p *parser) addStatement(s *syntax.Stmt) {
	if s.Background {
		p.addFirmObstacle(background)
		p.script.HasBackground = true
	}
	c := Command{operator: p.operators[s.Pos().Offset()], isRedirected: len(s.Redirs) > 0}
	c.IsSubstituted = s.Pos().Offset() < p.substitutionEnd
	switch n := s.Cmd.(type) {
	case *syntax.CallExpr:
		p.addCall(&c, n)
	case *syntax.DeclClause:
		p.addDeclaration(&c, n)
	case *syntax.TestClause:
		p.addTest(&c, n)
	case *syntax.IfClause, *syntax.ForClause, *syntax.WhileClause:
		if len(s.Redirs) > 0 {
			p.giveUp("a redirect on a loop or an `if`")
		}
	}
	for _, r := range s.Redirs {
		if r.Op == syntax.RdrInOut {
			p.giveUp("a redirect with `<>`")
		}
		c.Redirects = append(c.Redirects, p.redirect(r)...)
		if r.Op == syntax.WordHdoc {
			c.hereString = " " + p.source(r)
		}
		if standsAmongArguments(r, s.Cmd) {
			p.giveUp("an argument after a redirect")
		}
	}
	if len(s.Redirs) > 0 && s.Redirs[0].Pos() == s.Pos() {
		c.fromRedirect = strings.TrimRight(p.source(s), ";& ")
	}
	if p.timed[s] && len(c.Words) > 0 {
		c.Words = slices.Concat([]Word{plainWord("time")}, c.Assignments, c.Words)
		c.Assignments = nil
	}
	if len(c.Words) > 0 {
		p.texts[s] = c.String()
	}
	if p.hasLocal {
		p.addObstacle("a command after `local` outside a function")
	}
	if release.BuiltinOperands.Applies() {
		p.checkBuiltin(c)
	}
	if p.script.HasSubshell {
		p.giveUp(c.obstacle())
	} else {
		p.addObstacle(c.obstacle())
	}
	if len(c.Words) > 0 || len(c.Redirects) > 0 {
		p.script.Commands = append(p.script.Commands, c)
	}
}

func standsAmongArguments(r *syntax.Redirect, command syntax.Command) bool {
	call, isCall := command.(*syntax.CallExpr)
	if !isCall || len(call.Args) < 2 {
		return false
	}
	return r.Pos().After(call.Pos()) && call.End().After(r.Pos())
}

func (p *parser) addCall(c *Command, call *syntax.CallExpr) {
	for i, w := range call.Args {
		word := p.argument(w, c.Words)
		if i > 0 {
			if gap := p.between(call.Args[i-1].End(), w.Pos()); strings.Trim(gap, " \t") == "" {
				word.Gap = gap
			} else if strings.Contains(gap, "\n") {
				c.isRequoted = true
			}
		}
		c.Words = append(c.Words, word)
	}
	for _, a := range call.Assigns {
		c.Assignments = append(c.Assignments, p.assignment(a))
		setsIFS := a.Name != nil && a.Name.Value == "IFS"
		if len(call.Args) == 0 || setsIFS {
			p.remember(a, c.Assignments[len(c.Assignments)-1])
		}
	}
	if len(call.Args) > 0 && readsEarlierAssignment(call.Assigns) && release.ChainedAssignments.Applies() {
		p.giveUp("an assignment that reads the one before it")
	}
	c.isRequoted = c.isRequoted || slices.ContainsFunc(c.Assignments, causesRequoting)
	if len(call.Args) == 0 && len(call.Assigns) > 1 {
		p.giveUp("several assignments without a command")
	}
	if c.Name() == "read" || c.Name() == "unset" {
		for _, name := range c.Words[1:] {
			p.variables[name.Text] = variable{isTracked: true}
		}
	}
}

// readsEarlierAssignment reports whether one of the assignments before a command uses a variable
// that an earlier one sets, as in `A=1 B=$A make`.
func readsEarlierAssignment(assignments []*syntax.Assign) bool {
	isSet := map[string]bool{}
	found := false
	for _, a := range assignments {
		walk(a, func(at cursor) bool {
			if use, isUse := at.node.(*syntax.ParamExp); isUse && use.Param != nil && isSet[use.Param.Value] {
				found = true
			}
			return !found
		})
		if a.Name != nil {
			isSet[a.Name.Value] = true
		}
	}
	return found
}

func (p *parser) addDeclaration(c *Command, declaration *syntax.DeclClause) {
	name := declaration.Variant.Value
	c.Words = []Word{plainWord(name)}
	for _, a := range declaration.Args {
		word := p.assignment(a)
		if a.Name != nil && !a.Naked {
			p.variables[a.Name.Value] = p.assigned(a, word)
		}
		c.Words = append(c.Words, word)
		if word.IsDynamic {
			p.addObstacle(words.Code(name) + " with a value that is known only when it runs")
		}
	}
}

func (p *parser) addTest(c *Command, test *syntax.TestClause) {
	hasDynamicWord := false
	walk(test, func(at cursor) bool {
		w, isWord := at.node.(*syntax.Word)
		if isWord && p.word(w).IsDynamic {
			hasDynamicWord = true
		}
		return !isWord
	})
	for field := range strings.FieldsSeq(p.source(test)) {
		word := plainWord(field)
		word.IsDynamic = hasDynamicWord && strings.ContainsAny(field, "$`")
		c.Words = append(c.Words, word)
	}
}

func (p *parser) redirect(r *syntax.Redirect) []Redirect {
	target := p.word(r.Word)
	isDescriptor := (r.Op == syntax.DplOut || r.Op == syntax.DplIn) && strings.Trim(target.Text, "0123456789-") == ""
	switch {
	case r.Op == syntax.Hdoc, r.Op == syntax.DashHdoc:
		after, _, _ := strings.Cut(p.line[min(int(r.Word.End().Offset()), len(p.line)):], "\n")
		switch {
		case target.Source == target.Text:
			p.giveUp("a here-document whose end marker is not in quotes")
		case strings.TrimSpace(after) != "":
			p.giveUp(words.Code(words.Shorten(strings.TrimSpace(after), 30)) + " after the start of a here-document")
		case r.Hdoc != nil && endsEarly(r.Hdoc.Lit(), target.Text) && release.HereDocumentEndsEarly.Applies():
			p.giveUp("a here-document whose end marker is not alone on its line")
		}
		p.noteExtraSyntax("a here-document")
		return []Redirect{{HereDocument, target}}
	case isDescriptor && target.Text == "-":
		p.giveUp("a redirect that closes a descriptor")
		return nil
	case isDescriptor, r.Op == syntax.WordHdoc, target.Text == "/dev/null":
		return nil
	case r.Op == syntax.RdrIn:
		return []Redirect{{Reads, target}}
	}
	return []Redirect{{Writes, target}}
}

// endsEarly reports whether a line of a here-document starts with its end marker, and a `$` follows.
func endsEarly(body, marker string) bool {
	_, rest, _ := strings.Cut(body, "\n"+marker+" ")
	return strings.Contains(rest, "$")
}
