// Package markdown writes users' text into Markdown so that it stays text.
package markdown

import (
	"strings"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/words"
)

// maxMessage bounds the length of one message.
const maxMessage = 600

// proseEscapes keep text from being markup. GitHub finds mentions, issue numbers and addresses after
// it has resolved backslashes, so those are split by an empty comment.
var proseEscapes = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "~", `\~`, "[", `\[`, "]", `\]`, "<", `\<`, ">", `\>`, "&", `\&`, "|", `\|`, "$", `\$`,
	"@", "@<!---->", "#", `\#<!---->`, "://", ":<!---->//", "www.", "www<!---->.",
)

// Inline is [Line] for a message, which it cuts short.
func Inline(message string) string { return Line(words.Shorten(message, maxMessage)) }

// Block writes a text as a fenced block, with its line breaks.
func Block(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	lines := []string{fence}
	for line := range strings.SplitSeq(strings.TrimRight(text, "\n"), "\n") {
		lines = append(lines, finding.Visible(line))
	}
	return strings.Join(append(lines, fence), "\n")
}

// Line writes plain text with code spans as one line in which only those spans are markup.
func Line(text string) string {
	rest := finding.Visible(text)
	var out strings.Builder
	for rest != "" {
		prose, span := rest, ""
		if start := strings.IndexByte(rest, '`'); start >= 0 {
			prose = rest[:start]
			span = codeSpan(rest[start:])
			if span == "" {
				prose = rest[:start+backticks(rest[start:])]
			}
		}
		out.WriteString(proseEscapes.Replace(prose) + span)
		rest = rest[len(prose)+len(span):]
	}
	return out.String()
}

// codeSpan returns the span that text starts with, or "" if no run of as many backticks closes it.
func codeSpan(text string) string {
	fence := backticks(text)
	for at := fence; at < len(text); at++ {
		run := backticks(text[at:])
		at += run
		if run == fence {
			return text[:at]
		}
	}
	return ""
}

func backticks(text string) int { return len(text) - len(strings.TrimLeft(text, "`")) }
