package share

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/compare"
	"github.com/permlens/permlens/core/internal/reviewer"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/review"
)

// WriteFolderComment masks a case with two versions of a folder, and writes their review with a link that opens it.
func WriteFolderComment(w *workspace.Workspace, options Options) (Comment, error) {
	if _, err := parseBase(options.Base); err != nil {
		return Comment{}, err
	}
	own, err := compare.ReviewFolders(w)
	if err != nil {
		return Comment{}, err
	}
	masked, recheck, err := Prepare(w.With(w.Case().Context, doc.View{Tool: "diff"}), options)
	if err != nil {
		return Comment{}, err
	}
	// The text is of the masked case alone, which still has the acceptances and the scripts that a link leaves out.
	opened, err := workspace.Open(Mask(w.Case(), options.Options).Case)
	if err != nil {
		return Comment{}, err
	}
	shown, err := compare.ReviewFolders(opened)
	if err != nil {
		return Comment{}, err
	}
	shown = withOwnFingerprints(shown, own)
	comment := Comment{Masked: masked, Recheck: recheck}
	made, _ := LinkTo(masked.Case, options) // With a sound base, only its size keeps a case from having a link.
	if recheck.Refusal(options) != nil {
		made.Address = ""
	}
	comment.Markdown = reviewer.FolderComment(shown, made.Address)
	comment.Length = utf8.RuneCountInString(comment.Markdown)
	comment.Warnings = made.warningsApartFromLength
	if made.Address == "" {
		comment.Warnings = []string{"The comment has no link, as that would be too long or would not give the same answers."}
	}
	return comment, nil
}

// withOwnFingerprints gives the review of the masked copy the fingerprints of the real files, and what those decide.
func withOwnFingerprints(shown, own review.Folder) review.Folder {
	reasons := map[string]string{}
	for _, acceptance := range shown.Acceptances {
		reasons[acceptance.Fingerprint] = acceptance.Reason
	}
	shown.Changes = slices.Clone(shown.Changes)
	isComplete := len(shown.Changes) == len(own.Changes)
	for i, change := range shown.Changes {
		at := slices.IndexFunc(own.Changes, func(other review.SetupChange) bool { return other.Setup == change.Setup })
		if at < 0 {
			isComplete = false
			continue
		}
		shown.Changes[i].Fingerprint = own.Changes[at].Fingerprint
		shown.Changes[i].Accepted = ""
		if own.Changes[at].Accepted != "" {
			shown.Changes[i].Accepted = cmp.Or(change.Accepted, reasons[own.Changes[at].Fingerprint], "see the list of acceptances")
		}
	}
	switch {
	case own.Passes && own.Summary.MayWiden():
		shown.Headline = own.Headline
	case !isComplete || shown.Summary != own.Summary:
		shown.Headline = words.Sentence(string(own.Summary)+", which the masked copy does not show in full") + " Check the files themselves."
	}
	return shown
}
