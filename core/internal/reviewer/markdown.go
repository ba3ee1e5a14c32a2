package reviewer

import (
	"fmt"
	"strings"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

// Comment is a review for a pull request. It masks nothing, so all in it must come from a masked case.
type Comment struct {
	Access review.Access
	// Unmasked is the summary of the case before masking.
	Unmasked review.Summary
	// Before and After name the two documents, and Basis says what holds for both.
	Before, After, Basis string
	// Findings are the faults of the two texts.
	Findings []finding.Finding
	// Link is a whole link or a bare fragment, and "" where the case is too big for one.
	Link string
}

const (
	// maxComment is GitHub's limit in characters. Counting bytes errs on the safe side.
	maxComment = 65_536
	// How many entries of a list are shown, how many more are folded away, and how long a message may be.
	shownEntries, foldedEntries, maxMessage = 10, 30, 600
)

// Markdown writes the comment for GitHub, and reports whether there was room for the link.
func (c Comment) Markdown() (text string, hasLink bool) {
	linked := c.fittingBody() + linkTo(c.Link)
	if c.Link != "" && len(linked) <= maxComment {
		return linked, true
	}
	return c.WithoutLink("The link to this review is too long for a comment. Run `permlens diff` on the two files to see it all."), false
}

// WithoutLink writes the comment with a sentence in the place of its link.
func (c Comment) WithoutLink(why string) string {
	return c.fittingBody() + why + "\n"
}

// fittingBody leaves at least half of a comment's room for the link.
func (c Comment) fittingBody() string {
	body := c.body(shownEntries, foldedEntries)
	if len(body) > maxComment/2 {
		return c.body(1, 0)
	}
	return body
}

func (c Comment) body(shown, folded int) string {
	var out strings.Builder
	paragraph := func(text string) { out.WriteString(text + "\n\n") }
	list := func(title string, entries []string, omitted int) {
		if len(entries) == 0 {
			return
		}
		if title != "" {
			paragraph("**" + title + "**")
		}
		first, last := min(shown, len(entries)), min(shown+folded, len(entries))
		paragraph(strings.Join(entries[:first], "\n"))
		if last > first {
			paragraph(fmt.Sprintf("<details><summary>%d more</summary>\n\n%s\n\n</details>", last-first, strings.Join(entries[first:last], "\n")))
		}
		if rest := len(entries) - last + omitted; rest > 0 {
			paragraph("Not listed: " + words.Number(rest) + " more.")
		}
	}

	access := c.Access
	if c.Unmasked == access.Summary {
		paragraph("### " + inline(access.Headline))
	} else {
		paragraph("### " + words.Sentence(string(c.Unmasked)+", which the masked copy does not show"))
		paragraph("Masking changed the result, so check the files themselves. What follows is about the masked copy. " + inline(access.Headline))
	}
	omitted := [2]int{access.Omitted, 0}
	if len(access.Conditional) > len(access.Changes) {
		omitted = [2]int{0, access.Omitted}
	}
	list("", entriesOf(access.Changes, changeEntry), omitted[0])
	list("Only under a condition", entriesOf(access.Conditional, changeEntry), omitted[1])
	list("Changed, with no call to show it", entriesOf(access.Unseen, reasonEntry), 0)
	list("Tightened, with no call to show it", entriesOf(access.Tightened, reasonEntry), 0)
	list("In doubt", entriesOf(access.Doubts, reasonEntry), 0)
	list("Faults in the text", entriesOf(c.Findings, func(f finding.Finding) string {
		return reasonEntry(policy.Reason{Message: f.Message, Place: &f.Place})
	}), 0)
	paragraph(inline(fmt.Sprintf("Permlens compared %s with %s, with secrets masked. %s", words.Code(c.Before), words.Code(c.After), c.Basis)))
	return out.String()
}

func entriesOf[Item any](items []Item, entry func(Item) string) []string {
	entries := make([]string, len(items))
	for i, item := range items {
		entries[i] = entry(item)
	}
	return entries
}

func changeEntry(c review.Change) string {
	return fmt.Sprintf("- **%s → %s** %s\n  - Before: %s\n  - After: %s", c.Before, c.After, inline(c.Summary), placed(c.BeforeReason), placed(c.AfterReason))
}

func reasonEntry(reason policy.Reason) string { return "- " + placed(reason) }

func placed(reason policy.Reason) string {
	if reason.Place == nil {
		return inline(reason.Message)
	}
	return inline(reason.Message) + " <sub>" + words.Code(fmt.Sprintf("%s:%d", reason.File, reason.Line)) + "</sub>"
}

var destinationEscapes = strings.NewReplacer("(", "%28", ")", "%29", "<", "%3C", ">", "%3E", `\`, "%5C", "`", "%60", `"`, "%22", " ", "%20")

func linkTo(link string) string {
	if strings.HasPrefix(link, "#") {
		return "<details><summary>To open this review, paste this into a Permlens page</summary>\n\n```\n" + link + "\n```\n\n</details>\n"
	}
	return "[Open this review in Permlens](" + destinationEscapes.Replace(link) + ")\n"
}

// proseEscapes keep text from being markup. GitHub finds mentions, issue numbers and addresses after
// it has resolved backslashes, so those are split by an empty comment.
var proseEscapes = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "~", `\~`, "[", `\[`, "]", `\]`, "<", `\<`, ">", `\>`, "&", `\&`, "|", `\|`, "$", `\$`,
	"@", "@<!---->", "#", `\#<!---->`, "://", ":<!---->//", "www.", "www<!---->.",
)

// inline writes a message, which is plain text with code spans, as one line in which only those spans are markup.
func inline(message string) string {
	rest := finding.Visible(words.Shorten(message, maxMessage))
	var out strings.Builder
	for rest != "" {
		prose, span := rest, ""
		if start := strings.IndexByte(rest, '`'); start >= 0 {
			prose, span = rest[:start], codeSpan(rest[start:])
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
		if at += run; run == fence {
			return text[:at]
		}
	}
	return ""
}

func backticks(text string) int { return len(text) - len(strings.TrimLeft(text, "`")) }
