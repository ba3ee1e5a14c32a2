package reviewer

import (
	"strings"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/accepted"
	"github.com/permlens/permlens/core/internal/markdown"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

// FolderComment writes the review of a project for GitHub. It masks nothing. link may be "".
func FolderComment(folder review.Folder, link string) string {
	const mostChanges = 20
	p := &page{shown: shownEntries / 2, folded: shownEntries}
	p.paragraph("### " + markdown.Inline(folder.Headline))
	p.list("Capabilities", entriesOf(folder.Capabilities, capabilityEntry), 0)
	p.list("Accepted by this branch", entriesOf(folder.Acceptances, func(a review.Acceptance) string {
		return "- " + markdown.Inline(words.Code(a.Fingerprint)+": "+a.Reason)
	}), 0)
	for i, change := range folder.Changes {
		if i == mostChanges || p.Len() > maxComment/2 {
			p.paragraph("Not listed: " + words.Count(len(folder.Changes)-i, "more change") + ".")
			break
		}
		p.paragraph("#### " + markdown.Inline(words.Sentence(change.Setup+": "+string(change.Access.Summary))))
		p.access(change.Access)
		p.paragraph(markdown.Inline(AcceptanceOf(change)))
	}
	p.list("New findings", entriesOf(folder.Findings, func(f finding.Finding) string {
		return reasonEntry(policy.Reason{Message: f.Message, Place: &f.Place})
	}), 0)
	p.paragraph("Permlens compared every setup of the project, with secrets masked.")
	if linked := p.String() + linkTo(link); link != "" && len(linked) <= maxComment {
		return linked
	}
	return strings.TrimSuffix(p.String(), "\n")
}

func capabilityEntry(c review.CapabilityChange) string {
	if c.IsGain {
		return "- **Gained:** " + markdown.Inline(c.Summary)
	}
	return "- **Lost:** " + markdown.Inline(c.Summary)
}

// AcceptanceOf says which files a change is in, and why it is accepted or how it can be.
func AcceptanceOf(change review.SetupChange) string {
	const mostNamed = 5
	text := "In " + words.And(words.Codes(change.Files[:min(len(change.Files), mostNamed)])) + "."
	switch {
	case change.Accepted != "":
		return text + " Accepted: " + change.Accepted
	case change.Blocks():
		return text + " To accept it, add the fingerprint " + words.Code(change.Fingerprint) + " with a reason to " + words.Code(accepted.FileName) + "."
	}
	return text
}
