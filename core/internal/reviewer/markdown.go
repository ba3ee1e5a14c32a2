package reviewer

import (
	"fmt"
	"strings"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/markdown"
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
	// How many entries of a list are shown, and how many more are folded away.
	shownEntries, foldedEntries = 10, 30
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

// A page is Markdown in the making. Of a list, it shows some entries and folds some more away.
type page struct {
	strings.Builder
	shown, folded int
}

func (p *page) paragraph(text string) { p.WriteString(text + "\n\n") }

func (p *page) list(title string, entries []string, omitted int) {
	if len(entries) == 0 {
		return
	}
	if title != "" {
		p.paragraph("**" + title + "**")
	}
	first := min(p.shown, len(entries))
	last := min(p.shown+p.folded, len(entries))
	p.paragraph(strings.Join(entries[:first], "\n"))
	if last > first {
		p.paragraph(fmt.Sprintf("<details><summary>%d more</summary>\n\n%s\n\n</details>", last-first, strings.Join(entries[first:last], "\n")))
	}
	if rest := len(entries) - last + omitted; rest > 0 {
		p.paragraph("Not listed: " + words.Number(rest) + " more.")
	}
}

func (p *page) access(access review.Access) {
	omitted := [2]int{access.Omitted, 0}
	if len(access.Conditional) > len(access.Changes) {
		omitted = [2]int{0, access.Omitted}
	}
	p.list("", entriesOf(access.Changes, changeEntry), omitted[0])
	p.list("Only under a condition", entriesOf(access.Conditional, changeEntry), omitted[1])
	p.list("Changed, with no call to show it", entriesOf(access.Unseen, reasonEntry), 0)
	p.list("Tightened, with no call to show it", entriesOf(access.Tightened, reasonEntry), 0)
	p.list("In doubt", entriesOf(access.Doubts, reasonEntry), 0)
}

func (c Comment) body(shown, folded int) string {
	p := &page{shown: shown, folded: folded}
	access := c.Access
	if c.Unmasked == access.Summary {
		p.paragraph("### " + markdown.Inline(access.Headline))
	} else {
		p.paragraph("### " + words.Sentence(string(c.Unmasked)+", which the masked copy does not show"))
		p.paragraph("Masking changed the result, so check the files themselves. What follows is about the masked copy. " + markdown.Inline(access.Headline))
	}
	p.access(access)
	p.list("Faults in the text", entriesOf(c.Findings, func(f finding.Finding) string {
		return reasonEntry(policy.Reason{Message: f.Message, Place: &f.Place})
	}), 0)
	p.paragraph(markdown.Inline(fmt.Sprintf("Permlens compared %s with %s, with secrets masked. %s", words.Code(c.Before), words.Code(c.After), c.Basis)))
	return p.String()
}

func entriesOf[Item any](items []Item, entry func(Item) string) []string {
	entries := make([]string, len(items))
	for i, item := range items {
		entries[i] = entry(item)
	}
	return entries
}

func changeEntry(c review.Change) string {
	return fmt.Sprintf("- **%s → %s** %s\n  - Before: %s\n  - After: %s", c.Before, c.After, markdown.Inline(c.Summary), placed(c.BeforeReason), placed(c.AfterReason))
}

func reasonEntry(reason policy.Reason) string { return "- " + placed(reason) }

func placed(reason policy.Reason) string {
	if reason.Place == nil {
		return markdown.Inline(reason.Message)
	}
	return markdown.Inline(reason.Message) + " <sub>" + words.Code(fmt.Sprintf("%s:%d", reason.File, reason.Line)) + "</sub>"
}

var destinationEscapes = strings.NewReplacer("(", "%28", ")", "%29", "<", "%3C", ">", "%3E", `\`, "%5C", "`", "%60", `"`, "%22", " ", "%20")

func linkTo(link string) string {
	if strings.HasPrefix(link, "#") {
		return "<details><summary>To open this review, paste this into a Permlens page</summary>\n\n```\n" + link + "\n```\n\n</details>\n"
	}
	return "[Open this review in Permlens](" + destinationEscapes.Replace(link) + ")\n"
}
