package doc

import (
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/shellquote"
	"github.com/permlens/permlens/core/internal/words"
)

// startsClaude matches a command line as people paste it: with comments above it, a prompt, variables or a pipe before it.
var startsClaude = lazy.Regexp(`\A(?:\s*#.*\n)*\s*(?:[$%>] )?(?:[\w./-]+ [^|\n{}]*\| *)?(?:\w+=\S* +)*(?:\S*/)?claude(?:[ \t]+[^\s:=]|\s*\z)`)

// readCommandLine reads a command line as the list of its words and operators.
func (f *File) readCommandLine(within Span) {
	f.Syntax = SyntaxShell
	if within.End-within.Start > MaxYAMLSize {
		f.reportLoss(codes.LimitSize.At(f.Place(Span{}), "This command line is over the limit of %s.", words.Size(MaxYAMLSize)))
		return
	}
	tokens, unclosed := shellquote.Split(f.Text[within.Start:within.End])
	if unclosed >= 0 {
		at := Span{within.Start + unclosed, within.Start + unclosed + 1}
		f.reportLoss(codes.SyntaxUnclosedQuote.At(f.Place(at), "This quote is never closed, so the shell would not run the command."))
		return
	}
	index, list := f.tape.add()
	for _, token := range tokens {
		i, word := f.tape.add()
		f.tape.setScalar(i, token.Text)
		word.typ = String
		word.start = int32(within.Start + token.Start)
		word.end = int32(within.Start + token.End)
		word.next = f.tape.count
		word.flags |= loose
	}
	list.typ = Array
	list.start = int32(within.Start)
	list.end = int32(within.End)
	list.next = f.tape.count
	list.flags |= loose
	f.Partial = Value{f, index}
	f.Values = []Value{f.Partial}
	f.Records = f.Values
}
