package shell

import (
	"cmp"
	"errors"
	"io"
	"runtime"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
)

const (
	// maxFrames keeps the parser's recursion far from the end of WebAssembly's stack.
	maxFrames = 450
	// A chunk weighs so little that the parser cannot recurse much deeper between two checks.
	// A byte that may open a nested expression weighs more than any other.
	chunkWeight, openerWeight, byteWeight = 256, 16, 2
	// maxRepairs bounds how often a line with a syntax error is read again.
	maxRepairs = 5
)

var errTooDeep = errors.New("it is nested too deeply")

// depthLimitedReader feeds the parser in small chunks, and stops it once it has recursed too far. Counting
// brackets instead would take the code in a here-document for nesting.
type depthLimitedReader struct {
	text string
	done int
}

func (r *depthLimitedReader) Read(buffer []byte) (int, error) {
	if r.done == len(r.text) {
		return 0, io.EOF
	}
	// Counting frames is slow, and most lines fit the first chunk.
	var frame [1]uintptr
	if r.done > 0 && runtime.Callers(maxFrames, frame[:]) > 0 {
		return 0, errTooDeep
	}
	end := r.done
	for weight := 0; weight < chunkWeight && end < len(r.text); end++ {
		switch r.text[end] {
		case '(', '[', '{', '?':
			weight += openerWeight
		default:
			weight += byteWeight
		}
	}
	n := copy(buffer, r.text[r.done:end])
	r.done += n
	return n, nil
}

// read parses the line. Like Claude Code it closes an open quote or here-document, and after any
// other fault still finds the commands, for deny rules.
func (p *parser) read() *syntax.File {
	for range maxRepairs {
		file, err := syntax.NewParser().Parse(&depthLimitedReader{text: p.line}, "")
		if err == nil && p.endsInBackslash(file) && release.FinalBackslash.Applies() {
			p.giveUp("a backslash at its end")
			p.line = strings.TrimSuffix(p.line, `\`)
			continue
		}
		if err == nil {
			return file
		}
		if errors.Is(err, errTooDeep) {
			p.script.Unread = err.Error()
			return &syntax.File{}
		}
		var fault syntax.ParseError
		if foreign := (syntax.LangError{}); errors.As(err, &foreign) {
			fault.Pos = foreign.Pos
		}
		errors.As(err, &fault)
		p.repair(fault)
	}
	p.script.Unread = "it has too many syntax errors"
	return &syntax.File{}
}

// endsInBackslash reports whether the last command ends in a backslash with nothing to escape.
func (p *parser) endsInBackslash(file *syntax.File) bool {
	backslashes := len(p.line) - len(strings.TrimRight(p.line, `\`))
	if backslashes%2 == 0 || len(file.Stmts) == 0 {
		return false
	}
	isInComment := int(file.Stmts[len(file.Stmts)-1].End().Offset()) < len(p.line)
	return !isInComment
}

var (
	expansionStart = lazy.Regexp(`^\$[({[]`)
	spaceInBraces  = lazy.Regexp(`\$\{\w+\s$`)
)

// brokenExpansion returns the start of the expansion that a syntax error leaves open, or "".
func (p *parser) brokenExpansion(fault syntax.ParseError, at int) string {
	switch {
	case !release.OpenExpansion.Applies():
		return ""
	case p.isCut: // The repair may have dropped its end.
		return ""
	case spaceInBraces().MatchString(p.line[:min(at+1, len(p.line))]):
		return "${"
	case fault.Incomplete:
		return expansionStart().FindString(p.line[at:])
	}
	return ""
}

// repair changes the line so that the parser gets past a syntax error.
func (p *parser) repair(fault syntax.ParseError) {
	at := min(int(fault.Pos.Offset()), len(p.line))
	p.noteExtraSyntax("a syntax error")
	switch marker, isOpen := strings.CutPrefix(fault.Text, "unclosed here-document "); {
	case isOpen:
		p.line += "\n" + strings.Trim(marker, "`'\"")
	case strings.Contains(fault.Text, "closing quote") && strings.HasPrefix(p.line[at:], "'"):
		p.line += "'"
	case strings.Contains(fault.Text, "closing quote") && strings.HasPrefix(p.line[at:], `"`):
		if release.OpenQuote.Applies() {
			p.addObstacle("a `\"` that is not closed")
		}
		p.line += `"`
	case strings.TrimSpace(p.line[at:]) == ";;":
		p.line = p.line[:at]
	default:
		p.giveUp("a syntax error")
		p.script.IgnoresExactRule = p.script.IgnoresExactRule || strings.TrimSpace(p.line[at:]) == "&&"
		p.script.BrokenExpansion = cmp.Or(p.script.BrokenExpansion, p.brokenExpansion(fault, at))
		p.recoverCommands(p.line[at:])
		p.line = p.line[:at]
		p.isCut = true
	}
}

// recoverCommands splits the text after a syntax error at its operators, up to where quoting could mislead.
func (p *parser) recoverCommands(rest string) {
	isOperator := func(r rune) bool { return strings.ContainsRune(";&|()\n", r) }
	if end := strings.IndexAny(rest, "'\"#<\\"); end >= 0 {
		rest = rest[:strings.LastIndexFunc(rest[:end], isOperator)+1]
	}
	for piece := range strings.FieldsFuncSeq(rest, isOperator) {
		all := fields(piece)
		if len(all) > 0 && syntax.IsKeyword(all[0].Text) {
			all = all[1:]
		}
		if len(all) > 0 && len(p.recovered) < maxCommands {
			p.recovered = append(p.recovered, Command{Words: all})
		}
	}
}

// A cursor is a node that [walk] has reached.
type cursor struct {
	node syntax.Node
	// isNested says that it lies in a substitution, a loop or an `if`.
	isNested bool
}

// walk visits the nodes in the order of the text. It does not recurse, as a chain of `&&` is as deep as it is long.
func walk(root syntax.Node, visit func(cursor) bool) {
	for stack := []cursor{{node: root}}; len(stack) > 0; {
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if !visit(top) {
			continue
		}
		first := len(stack)
		switch top.node.(type) {
		case *syntax.CmdSubst, *syntax.IfClause, *syntax.ForClause, *syntax.WhileClause:
			top.isNested = true
		}
		syntax.Walk(top.node, func(child syntax.Node) bool {
			if child != nil && child != top.node {
				stack = append(stack, cursor{child, top.isNested})
			}
			return child == top.node
		})
		slices.Reverse(stack[first:])
	}
}
