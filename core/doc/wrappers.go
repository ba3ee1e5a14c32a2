package doc

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/lazy"
)

var (
	frontMatter = lazy.Regexp(`(?s)\A\s*---[ \t]*\r?\n(.*?\n)---[ \t]*(?:\r?\n|\z)`)
	fenceLine   = lazy.Regexp("(?m)^(?:```|~~~).*\n?")
	// opensWithData matches the start of JSON, of front matter or of a code fence. `[` may open a link.
	opensWithData = lazy.Regexp(`\A\s*(?:\{|\[\s*[{"\]]|---|` + "```" + `|~~~)`)
	// headedProse matches a heading, and then a line that starts with words or an item of a list.
	headedProse = lazy.Regexp(`\A(?:\s*#{1,6} .*\n)+\s*(?:[-*>] |\d+\. )?[\pL*` + "`" + `][^\s:=]* +[^\s:=]`)
)

// isPlainMarkdown tells prose without front matter: by its name, or else by a heading above words.
// Pasted prose around a code fence is left to [File.unfence], as it is the code that was meant.
func isPlainMarkdown(text, head string, hint Syntax) bool {
	if hint == SyntaxMarkdown {
		return !opensWithData().MatchString(head)
	}
	if hint != "" || !headedProse().MatchString(head) {
		return false
	}
	_, isFenced := findFence(text, head)
	return !isFenced
}

// readFrontMatter reads Markdown with front matter, and reports whether the text is that.
func (f *File) readFrontMatter(within Span, hint Syntax) bool {
	match := frontMatter().FindStringSubmatchIndex(f.Text[within.Start:min(within.End, within.Start+MaxYAMLSize)])
	if match == nil || hint == SyntaxYAML {
		return false
	}
	if hint != SyntaxMarkdown && isYAMLStream(f.Text[within.Start:within.End]) {
		return false
	}
	head := Span{within.Start + match[2], within.Start + match[3]}
	f.readYAML(head)
	f.guessFrontMatter(head)
	f.Syntax, f.Body = SyntaxMarkdown, Span{within.Start + match[1], within.End}
	return true
}

// isYAMLStream tells `---` between YAML documents from `---` around front matter.
func isYAMLStream(text string) bool {
	trial := &File{Text: text}
	trial.readYAML(Span{0, len(text)})
	return trial.IsSound() && len(trial.Values) > 1 && !slices.ContainsFunc(trial.Values[1:], isProse)
}

// isProse sees through a sentence with a colon in it, which YAML takes for a mapping.
func isProse(v Value) bool {
	for key := range v.Members() {
		if strings.Contains(key, " ") {
			return true
		}
	}
	return v.Type() != Object
}

// A fence is a Markdown code block's first and last line. The last is empty if it was not copied.
type fence struct{ opening, closing Span }

func findFence(text, head string) (fence, bool) {
	if !strings.Contains(head, "```") && !strings.Contains(head, "~~~") { // This is far quicker than the pattern.
		return fence{}, false
	}
	opening := fenceLine().FindStringIndex(head)
	if opening == nil {
		return fence{}, false
	}
	block := fence{Span{opening[0], opening[1]}, Span{len(text), len(text)}}
	if closing := fenceLine().FindStringIndex(text[opening[1]:]); closing != nil {
		block.closing = Span{opening[1] + closing[0], opening[1] + closing[1]}
	}
	return block, true
}

// unfence reports a code fence and returns what it holds.
func (f *File) unfence(within Span, block fence) Span {
	opening := Span{within.Start + block.opening.Start, within.Start + block.opening.End}
	closing := Span{within.Start + block.closing.Start, within.Start + block.closing.End}
	at := Span{opening.Start, opening.Start + len("```")}
	if strings.TrimSpace(f.Text[within.Start:opening.Start]) == "" && strings.TrimSpace(f.Text[closing.End:within.End]) == "" {
		f.report(codes.SyntaxCodeFence.At(f.Place(at), "A Markdown code fence was copied along. A parser refuses the file until it is removed.").
			WithFix("Remove the fence", f.Edit(opening, ""), f.Edit(closing, "")))
	} else {
		f.reportLoss(codes.SyntaxCodeFence.At(f.Place(at),
			"This is Markdown with a code fence, which a parser refuses. Only this first block was read: keep it and remove the rest."))
	}
	return Span{opening.End, closing.Start}
}
