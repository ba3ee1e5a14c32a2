package core

import (
	"github.com/permlens/permlens/core/internal/share"
)

// CommentReport is a review comment for a pull request.
type CommentReport struct {
	// Markdown is made from the masked case alone.
	Markdown string `json:"-"`
	// Masked is that case, and what was replaced to get it.
	Masked MaskReport `json:"-"`
	// Recheck says whether it still gives the same answers. If not, the comment has no link, unless the options accept that.
	Recheck Recheck `json:"-"`
	// Length counts the comment's characters.
	Length int `json:"length"`
	// Warnings say, in sentences, why there is no link or why it may not open for others.
	Warnings []string `json:"warnings"`
}

// Comment masks the case, and writes the review of two of its documents with a link that opens it.
func (w *Workspace) Comment(before, after string, options ShareOptions) (CommentReport, error) {
	comment, err := share.WriteComment(w.opened(), before, after, share.Options(options))
	if err != nil {
		return CommentReport{}, err
	}
	return newCommentReport(comment), nil
}

func newCommentReport(comment share.Comment) CommentReport {
	return CommentReport{
		Markdown: comment.Markdown,
		Masked:   newMaskReport(comment.Masked),
		Recheck:  newRecheck(comment.Recheck),
		Length:   comment.Length,
		Warnings: comment.Warnings,
	}
}
