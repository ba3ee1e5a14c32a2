package shell

import (
	"cmp"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Outline is the line as a deny or ask rule sees it whole: its outermost statements as they were written,
// without redirects, and with a space on each side of an operator. An assignment counts as a statement,
// and a loop or a group keeps its keywords.
func (s Script) Outline() string { return s.outline }

// outlineOf works without recursion, as a chain of `&&` is as deep as it is long.
func (p *parser) outlineOf(file *syntax.File) string {
	var outline strings.Builder
	// hiddenUntil is the end of the last here-document. What shares a line with its start is out of sight too.
	var hiddenUntil uint
	walk(file, func(at cursor) bool {
		statement, isStatement := at.node.(*syntax.Stmt)
		if !isStatement {
			return true
		}
		if _, isChain := statement.Cmd.(*syntax.BinaryCmd); isChain {
			return true
		}
		if statement.Cmd != nil && statement.Pos().Offset() >= hiddenUntil {
			if outline.Len() > 0 {
				outline.WriteString(cmp.Or(p.operators[statement.Pos().Offset()], "\n"))
			}
			outline.WriteString(cmp.Or(p.texts[statement], p.source(statement.Cmd)))
		}
		for _, redirect := range statement.Redirs {
			if redirect.Hdoc != nil {
				hiddenUntil = redirect.Hdoc.End().Offset()
			}
		}
		return false
	})
	if p.script.endsInBackground {
		outline.WriteString(" &")
	}
	for _, c := range p.recovered {
		outline.WriteString("\n" + c.String())
	}
	return outline.String()
}
