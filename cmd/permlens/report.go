package main

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
)

// A printer writes for people: in colour on a terminal, and with the source under each message.
// It stars out the secrets of its case, as its output ends up in the logs of CI jobs.
type printer struct {
	out    *os.File
	colour bool
	texts  map[string]string
	// secrets are looked for when the first line is printed.
	secrets func() *secrets
}

func newPrinter(out *os.File, subject doc.Case) printer {
	p := printer{out, isTerminal(out) && os.Getenv("NO_COLOR") == "", map[string]string{}, sync.OnceValue(func() *secrets { return secretsOf(subject) })}
	for _, d := range subject.Documents {
		p.texts[d.Name] = d.Text
	}
	return p
}

// Terminal styles.
const (
	bold     = "1"
	faint    = "2"
	reversed = "7"
	red      = "31"
	green    = "32"
	yellow   = "33"
	cyan     = "36"
)

var severityStyles = map[finding.Severity]string{finding.Error: red, finding.Warning: yellow, finding.Hint: cyan}

// styled is the one way by which text reaches the terminal, so none of it can carry an escape.
func (p printer) styled(style, text string) string {
	text = finding.Visible(text)
	if !p.colour || style == "" {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

func (p printer) line(parts ...string) {
	_, _ = fmt.Fprintln(p.out, p.secrets().starOut(strings.Join(parts, "")))
}

// mostAlike is how many repeats of a finding, or related places, are shown with their source.
const mostAlike = 3

func (p printer) findings(findings []finding.Finding) {
	type kind struct{ file, code, message string }
	total, shown := map[kind]int{}, map[kind]int{}
	for _, f := range findings {
		total[kind{f.File, f.Code, f.Message}]++
	}
	for _, f := range findings {
		k := kind{f.File, f.Code, f.Message}
		if shown[k]++; shown[k] > mostAlike {
			continue
		}
		p.finding(f)
		if more := total[k] - mostAlike; shown[k] == mostAlike && more > 0 {
			p.line("  ", p.styled(faint, fmt.Sprintf("And %d more alike in this file, which --json lists.", more)))
		}
		p.line()
	}
}

func (p printer) finding(f finding.Finding) {
	style := severityStyles[f.Severity]
	p.line(p.styled(bold, location(f.Place)+": "), p.styled(style, string(f.Severity)+": "), p.styled("", f.Message), p.styled(faint, " ["+f.Code+"]"))
	if !isAboutSecret(f) {
		p.excerpt(f.Place, style)
	}
	for _, note := range f.Related {
		p.line("  ", p.styled(bold, location(note.Place)+": "), p.styled("", note.Message))
		if !isAboutSecret(f) && len(f.Related) <= mostAlike {
			p.excerpt(note.Place, faint)
		}
	}
	if f.Fix != nil {
		p.line("  ", p.styled(green, "fix: "), p.styled("", f.Fix.Title))
	}
}

func isAboutSecret(f finding.Finding) bool {
	return f.Code == "settings/literal-secret" || f.Code == "mcp/literal-secret"
}

func location(at finding.Place) string {
	if strings.HasPrefix(at.File, "--") { // A flag has no lines.
		return at.File
	}
	return fmt.Sprintf("%s:%d:%d", at.File, at.Line, at.Column)
}

// excerpt prints the first line of a place, or the part of a long line around it, and marks the place.
func (p printer) excerpt(at finding.Place, style string) {
	const reach, longestMark = 40, 60
	text, isKnown := p.texts[at.File]
	if !isKnown || at.Line == 0 || at.Start > len(text) {
		return
	}
	// A whole log can be one line, so only the bytes that could be shown are looked at.
	const window = (reach + longestMark + 1) * utf8.UTFMax
	head, tail := text[max(0, at.Start-window):at.Start], text[at.Start:min(len(text), at.Start+window)]
	head = strings.TrimPrefix(head[strings.LastIndexAny(head, "\r\n")+1:], "\uFEFF")
	if end := strings.IndexAny(tail, "\r\n"); end >= 0 {
		tail = tail[:end]
	}
	if strings.TrimSpace(head+tail) == "" {
		return
	}
	length := longestMark
	if at.EndLine == at.Line {
		length = min(length, at.EndColumn-at.Column)
	}
	skipped, before := cutAfter(head, utf8.RuneCountInString(head)-reach)
	marked, rest := cutAfter(tail, length)
	after, rest := cutAfter(rest, reach)
	if skipped != "" {
		before = "…" + before
	}
	if rest != "" {
		after += "…"
	}
	show := func(text string) string { return finding.Visible(strings.ReplaceAll(text, "\t", "  ")) }
	width := func(text string) int { return uniseg.StringWidth(show(text)) }
	p.line(p.styled(faint, fmt.Sprintf("%6d │ ", at.Line)), show(before+marked+after))
	p.line(p.styled(faint, "       │ "), strings.Repeat(" ", width(before)), p.styled(style, strings.Repeat("^", max(1, width(marked)))))
}

// cutAfter splits text after a number of characters.
func cutAfter(text string, characters int) (head, tail string) {
	for i := range text {
		if characters <= 0 {
			return text[:i], text[i:]
		}
		characters--
	}
	return text, ""
}

func printJSON(value any) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := os.Stdout.WriteString(finding.VisibleJSON(text.String()))
	return err
}

// printDocument gives a pipe or a file the text byte for byte. A terminal gets its hidden characters spelt out.
func printDocument(text string) error {
	if isTerminal(os.Stdout) {
		text = forTerminal(text)
	}
	_, err := os.Stdout.WriteString(text)
	return err
}

var betweenLayout = regexp.MustCompile(`[^\t\n]+`)

func forTerminal(text string) string {
	// JSON's spelling comes first, so that JSON which is copied from the screen keeps its values.
	return betweenLayout.ReplaceAllStringFunc(finding.VisibleJSON(strings.ReplaceAll(text, "\r\n", "\n")), finding.Visible)
}

func isTerminal(out *os.File) bool {
	info, err := out.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// outcome is a command's result once it has reported its findings.
func outcome(findings []finding.Finding) error {
	if slices.ContainsFunc(findings, func(f finding.Finding) bool { return isUnaccepted(f, finding.Error) }) {
		return errFound
	}
	return nil
}
