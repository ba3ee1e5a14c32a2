package shell

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/permlens/permlens/core/internal/words"
)

const (
	// Claude Code asks about any longer line.
	maxLength = 10_000
	// maxCommands keeps the answer to a huge line quick.
	maxCommands = 2_000
)

// Parse takes a line apart, and leaves `$HOME` unknown.
func Parse(line string) Script { return ParseAt(line, "") }

// ParseAt takes a line apart for a user with a home folder.
func ParseAt(line, home string) Script {
	p := &parser{line: line, home: home, variables: map[string]variable{}, joints: map[uint]string{}, timed: map[*syntax.Stmt]bool{}}
	if len(line) > maxLength {
		p.defy("over 10,000 characters")
	} else {
		p.obstruct(hazard(line))
	}
	walk(p.read(), p.visit)
	p.complicate(oddCharacter(line))
	p.script.DefiesExactRule = p.script.DefiesExactRule || p.script.HasPipe && p.script.Obstacle == ""
	return p.script
}

type parser struct {
	line, home string
	script     Script
	variables  map[string]variable
	// joints has the operator before the statement at each offset.
	joints map[uint]string
	timed  map[*syntax.Stmt]bool
}

func (p *parser) obstruct(what string)   { p.script.Obstacle = cmp.Or(p.script.Obstacle, what) }
func (p *parser) complicate(what string) { p.script.Intricacy = cmp.Or(p.script.Intricacy, what) }

func (p *parser) defy(what string) {
	if !p.script.DefiesExactRule {
		p.script.Obstacle, p.script.DefiesExactRule = what, true
	}
}

func (p *parser) between(from, to syntax.Pos) string {
	end := min(int(to.Offset()), len(p.line))
	return p.line[min(int(from.Offset()), end):end]
}

func (p *parser) source(n syntax.Node) string { return p.between(n.Pos(), n.End()) }

func (p *parser) visit(at place) bool {
	if len(p.script.Commands) >= maxCommands {
		p.script.Unread = "it has " + words.Count(maxCommands, "command") + " or more"
		return false
	}
	switch n := at.node.(type) {
	case *syntax.Stmt:
		p.addStatement(n, at.isSubstituted)
	case *syntax.BinaryCmd:
		p.joints[n.Y.Pos().Offset()] = " " + n.Op.String() + " "
		if n.Op == syntax.Pipe || n.Op == syntax.PipeAll {
			if p.script.HasPipe = true; at.isInBody || at.isSubstituted {
				p.obstruct("a pipe inside a substitution, a loop or an `if`")
			}
		}
	case *syntax.CoprocClause: // No rule sees its command.
		p.obstruct("a `coproc`")
		return false
	case *syntax.CmdSubst:
		if len(n.Stmts) > 1 {
			p.obstruct("several commands in one substitution")
		}
		_, isMessage := message(n)
		return !isMessage
	default:
		p.noteConstruct(n)
	}
	return true
}

func (p *parser) noteConstruct(node syntax.Node) {
	switch n := node.(type) {
	case *syntax.Subshell:
		p.defy("a subshell")
	case *syntax.Block:
		p.obstruct("a group in braces")
	case *syntax.FuncDecl:
		p.obstruct("a function")
	case *syntax.CaseClause:
		p.obstruct("a `case`")
	case *syntax.ArithmCmd, *syntax.CStyleLoop, *syntax.LetClause:
		p.obstruct("an arithmetic command")
	case *syntax.ArrayExpr:
		p.obstruct("an array")
	case *syntax.IfClause:
		p.complicate("an `if`")
	case *syntax.WhileClause:
		p.complicate("a loop")
	case *syntax.WordIter:
		p.complicate("a loop")
		for _, item := range n.Items {
			p.value(item)
		}
		p.set(n.Name.Value, variable{})
	case *syntax.TimeClause:
		if p.timed[n.Stmt] = true; n.PosixFormat {
			p.obstruct("`time` with a flag")
		}
	}
}

func (p *parser) addStatement(s *syntax.Stmt, isSubstituted bool) {
	if s.Background {
		p.defy("a `&`, which leaves a command running")
	}
	c := Command{joint: p.joints[s.Pos().Offset()], IsSubstituted: isSubstituted}
	switch n := s.Cmd.(type) {
	case *syntax.CallExpr:
		p.addCall(&c, n)
	case *syntax.DeclClause:
		p.addDeclaration(&c, n)
	case *syntax.TestClause:
		p.addTest(&c, n)
	}
	for _, r := range s.Redirs {
		c.Redirects = append(c.Redirects, p.redirect(r)...)
		if r.Op == syntax.WordHdoc {
			c.hereString = " " + p.source(r)
		}
		if call, isCall := s.Cmd.(*syntax.CallExpr); isCall && len(call.Args) > 1 && r.Pos().After(call.Pos()) && call.End().After(r.Pos()) {
			p.obstruct("an argument after a redirect")
		}
	}
	if len(s.Redirs) > 0 && s.Redirs[0].Pos() == s.Pos() {
		c.fromRedirect = strings.TrimRight(p.source(s), ";& ")
	}
	if p.timed[s] {
		c.Words, c.Assignments = slices.Concat([]Word{plainWord("time")}, c.Assignments, c.Words), nil
	}
	p.obstruct(c.opacity())
	if len(c.Words) > 0 || len(c.Redirects) > 0 {
		p.script.Commands = append(p.script.Commands, c)
	}
}

func (p *parser) addCall(c *Command, call *syntax.CallExpr) {
	for i, w := range call.Args {
		word := p.argument(w, c.Words)
		if i > 0 {
			if gap := p.between(call.Args[i-1].End(), w.Pos()); strings.Trim(gap, " \t") == "" {
				word.Gap = gap
			}
		}
		c.Words = append(c.Words, word)
	}
	for _, a := range call.Assigns {
		c.Assignments = append(c.Assignments, p.assignment(a))
		if len(call.Args) == 0 {
			p.remember(a, c.Assignments[len(c.Assignments)-1])
		}
	}
	if len(call.Args) == 0 && len(call.Assigns) > 1 {
		p.obstruct("several assignments without a command")
	}
	if c.Name() == "read" {
		for _, name := range c.Words[1:] {
			p.variables[name.Text] = variable{isOutput: true}
		}
	}
}

func (p *parser) addDeclaration(c *Command, declaration *syntax.DeclClause) {
	name := declaration.Variant.Value
	c.Words = []Word{plainWord(name)}
	for _, a := range declaration.Args {
		word := p.assignment(a)
		if c.Words = append(c.Words, word); word.IsDynamic {
			p.obstruct(words.Code(name) + " with a value that is known only when it runs")
		} else if name != "export" && strings.HasPrefix(word.Text, "-") {
			p.obstruct(words.Code(name) + " with a flag")
		}
	}
}

func (p *parser) addTest(c *Command, test *syntax.TestClause) {
	walk(test, func(at place) bool {
		w, isWord := at.node.(*syntax.Word)
		if isWord {
			p.word(w)
		}
		return !isWord
	})
	for field := range strings.FieldsSeq(p.source(test)) {
		c.Words = append(c.Words, plainWord(field))
	}
}

func (p *parser) redirect(r *syntax.Redirect) []Redirect {
	target := p.word(r.Word)
	isDescriptor := (r.Op == syntax.DplOut || r.Op == syntax.DplIn) && strings.Trim(target.Text, "0123456789-") == ""
	switch {
	case r.Op == syntax.Hdoc, r.Op == syntax.DashHdoc:
		after, _, _ := strings.Cut(p.line[min(int(r.Word.End().Offset()), len(p.line)):], "\n")
		if target.Source == target.Text {
			p.obstruct("a here-document whose end marker is not in quotes")
		} else if strings.TrimSpace(after) != "" {
			p.obstruct(words.Code(words.Shorten(strings.TrimSpace(after), 30)) + " after the start of a here-document")
		}
		p.complicate("a here-document")
		return []Redirect{{HereDocument, target}}
	case isDescriptor && target.Text == "-":
		p.obstruct("a redirect that closes a descriptor")
		return nil
	case isDescriptor, r.Op == syntax.WordHdoc, target.Text == "/dev/null":
		return nil
	case r.Op == syntax.RdrIn:
		return []Redirect{{Reads, target}}
	}
	return []Redirect{{Writes, target}}
}
