package shell

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const (
	// Claude Code asks about any longer line.
	maxLength = 10_000
	// maxNesting keeps the parser's recursion far from the end of WebAssembly's stack.
	maxNesting = 100
)

// Parse takes a line apart.
func Parse(line string) Script {
	if nesting(line) > maxNesting {
		return Script{Unread: "it is nested too deeply"}
	}
	p := &parser{line: line}
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if fault := (syntax.ParseError{}); errors.As(err, &fault) && strings.Contains(fault.Text, "closing quote") {
		// Claude Code reads an open quote as closed at the end.
		p.line += line[fault.Pos.Offset() : fault.Pos.Offset()+1]
		file, err = syntax.NewParser().Parse(strings.NewReader(p.line), "")
	}
	if err != nil {
		return Script{Obstacle: "a syntax error"}
	}
	if len(line) > maxLength {
		p.obstruct("over 10,000 characters")
	}
	syntax.Walk(file, p.visit)
	return p.script
}

var compoundKeyword = regexp.MustCompile(`\b(then|do|case)\b|&&|\|`)

// nesting bounds from above how deep the syntax tree of a line is.
func nesting(line string) int {
	depth, deepest := 0, 0
	for _, c := range []byte(line) {
		switch c {
		case '(', '{', '[':
			depth++
		case ')', '}', ']':
			depth = max(0, depth-1)
		}
		deepest = max(deepest, depth)
	}
	return deepest + len(compoundKeyword.FindAllStringIndex(line, 3*maxNesting))/2
}

type parser struct {
	line   string
	script Script
}

func (p *parser) obstruct(what string) { p.script.Obstacle = cmp.Or(p.script.Obstacle, what) }

func (p *parser) source(n syntax.Node) string { return p.line[n.Pos().Offset():n.End().Offset()] }

func (p *parser) visit(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.Stmt:
		p.addCommand(n)
	case *syntax.Subshell:
		p.obstruct("a subshell")
	case *syntax.Block:
		p.obstruct("a group in braces")
	case *syntax.WhileClause:
		p.obstruct("a `while` loop")
	case *syntax.FuncDecl:
		p.obstruct("a function")
	case *syntax.CaseClause:
		p.obstruct("a `case`")
	case *syntax.ProcSubst:
		p.obstruct("a process substitution")
	case *syntax.CmdSubst:
		if _, isText := quotedHereDocument(n); isText {
			return false
		}
		p.obstruct("a command substitution")
	case *syntax.ParamExp:
		if p.source(n) != "$HOME" {
			p.obstruct("a variable")
		}
	}
	return true
}

// quotedHereDocument returns the text of `$(cat <<'EOF' … EOF)`, the idiom for a commit message.
func quotedHereDocument(s *syntax.CmdSubst) (string, bool) {
	if len(s.Stmts) != 1 || len(s.Stmts[0].Redirs) != 1 {
		return "", false
	}
	call, _ := s.Stmts[0].Cmd.(*syntax.CallExpr)
	redirect := s.Stmts[0].Redirs[0]
	if call == nil || len(call.Args) != 1 || call.Args[0].Lit() != "cat" || redirect.Hdoc == nil || redirect.Word.Lit() != "" {
		return "", false
	}
	return strings.TrimRight(redirect.Hdoc.Lit(), "\n"), true
}

func (p *parser) addCommand(s *syntax.Stmt) {
	if s.Background {
		p.obstruct("a `&`")
	}
	var c Command
	switch n := s.Cmd.(type) {
	case *syntax.CallExpr:
		for _, a := range n.Assigns {
			c.Assignments = append(c.Assignments, p.assignment(a))
		}
		for _, w := range n.Args {
			word, before := p.word(w), p.line[:w.Pos().Offset()]
			word.Gap = before[len(strings.TrimRight(before, " \t")):]
			c.Words = append(c.Words, word)
		}
	case *syntax.DeclClause:
		c.Words = []Word{{Text: n.Variant.Value, Source: n.Variant.Value}}
		for _, a := range n.Args {
			c.Words = append(c.Words, p.assignment(a))
		}
	case *syntax.TestClause, *syntax.ArithmCmd, *syntax.LetClause:
		for _, field := range strings.Fields(p.source(n)) {
			c.Words = append(c.Words, Word{Text: field, Source: field})
		}
	}
	for _, r := range s.Redirs {
		c.Redirects = append(c.Redirects, p.redirect(r)...)
	}
	if len(c.Words) > 0 || len(c.Redirects) > 0 {
		p.script.Commands = append(p.script.Commands, c)
	}
}

func (p *parser) assignment(a *syntax.Assign) Word {
	if a.Name == nil || a.Value == nil {
		return Word{Text: p.source(a), Source: p.source(a)}
	}
	w := p.word(a.Value)
	w.Text, w.Source = a.Name.Value+"="+w.Text, p.source(a)
	return w
}

var descriptor = regexp.MustCompile(`^(\d+|-)$`)

func (p *parser) redirect(r *syntax.Redirect) []Redirect {
	switch target := p.word(r.Word); {
	case r.Op == syntax.Hdoc, r.Op == syntax.DashHdoc:
		return []Redirect{{HereDocument, target}}
	case r.Op == syntax.WordHdoc, target.Text == "/dev/null", (r.Op == syntax.DplOut || r.Op == syntax.DplIn) && descriptor.MatchString(target.Text):
		return nil
	case r.Op == syntax.RdrIn:
		return []Redirect{{Reads, target}}
	default:
		return []Redirect{{Writes, target}}
	}
}

var (
	escape       = regexp.MustCompile(`(?s)\\(.)`)
	quotedEscape = regexp.MustCompile("\\\\([\"\\\\$`])")
)

func (p *parser) word(w *syntax.Word) Word {
	word := Word{Source: p.source(w)}
	if braces := (syntax.Word{Parts: slices.Clone(w.Parts)}); syntax.SplitBraces(&braces) && slices.ContainsFunc(braces.Parts, isBraceExpansion) {
		p.obstruct("a brace expansion")
	}
	p.addParts(&word, w.Parts, false)
	return word
}

func isBraceExpansion(part syntax.WordPart) bool {
	_, is := part.(*syntax.BraceExp)
	return is
}

func (p *parser) addParts(word *Word, parts []syntax.WordPart, isQuoted bool) {
	for _, part := range parts {
		switch n := part.(type) {
		case *syntax.Lit:
			if isQuoted {
				word.Text += quotedEscape.ReplaceAllString(n.Value, "$1")
			} else {
				word.Text += escape.ReplaceAllString(n.Value, "$1")
				word.IsGlob = word.IsGlob || strings.ContainsAny(escape.ReplaceAllString(n.Value, ""), "*?[")
			}
		case *syntax.SglQuoted:
			word.Text += n.Value
		case *syntax.DblQuoted:
			p.addParts(word, n.Parts, true)
		default:
			word.Text, word.IsDynamic = word.Text+p.source(part), true
		}
	}
}
