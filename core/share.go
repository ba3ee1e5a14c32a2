package core

import (
	"io"

	"github.com/permlens/permlens/core/internal/share"
	"github.com/permlens/permlens/core/mask"
)

// ShareOptions say what to share of a case, how to mask it, and where its link leads.
type ShareOptions struct {
	mask.Options
	// Base is the address of a Permlens page. Its fragment, user and password are dropped.
	// Without one, the link is `#` and the fragment.
	Base string `json:"base,omitempty"`
	// OnlySelected cuts the logs down to the calls that the timeline shows, those that wait and those
	// with the ids in Calls, each with the events that belong to it.
	OnlySelected bool     `json:"onlySelected,omitempty"`
	Calls        []string `json:"calls,omitempty"`
	// A shared case leaves out what its answers do not depend on, such as results and prompts.
	// PutBack names the kinds of content that stay, as [LeftOut] does, and PutBackCalls has the ids of
	// the calls whose input, result and prompt stay. With FullText nothing is left out. All that stays is masked.
	PutBack      []string `json:"putBack,omitempty"`
	PutBackCalls []string `json:"putBackCalls,omitempty"`
	FullText     bool     `json:"fullText,omitempty"`
	// AcceptChanges makes a link although the shared case gives another answer than this one.
	AcceptChanges bool `json:"acceptChanges,omitempty"`
	// Passphrase locks the link. It needs Random, such as crypto/rand's Reader, for a salt and a nonce.
	Passphrase string    `json:"passphrase,omitempty"`
	Random     io.Reader `json:"-"`
}

// ShareReport is a link to a masked case.
type ShareReport struct {
	// Masked is what the link holds, and what was replaced to get it.
	Masked MaskReport `json:"-"`
	// Recheck says whether it still gives the same answers.
	Recheck Recheck `json:"-"`
	Link    string  `json:"-"`
	// Length counts the link's characters.
	Length int `json:"length"`
	// Warnings say, in sentences, why the link may not arrive whole or may not open for others.
	Warnings []string `json:"warnings"`
}

// ErrAnswersChange is why no link is made to a case that would show its recipient another answer.
// [ShareReport.Recheck] lists the changes and their remedies, and [ShareOptions.AcceptChanges] overrules it.
var ErrAnswersChange = share.ErrAnswersChange

// Share makes a link to the case, without what its answers do not need and with the rest masked.
func (w *Workspace) Share(options ShareOptions) (ShareReport, error) {
	masked, recheck, err := w.PreviewShare(options)
	if err != nil {
		return ShareReport{}, err
	}
	if err := recheck.Refusal(options); err != nil {
		return ShareReport{Masked: masked, Recheck: recheck}, err
	}
	report, err := masked.Link(options)
	report.Recheck = recheck
	return report, err
}

// PreviewShare prepares the case as [Workspace.Share] does, and evaluates the result again.
func (w *Workspace) PreviewShare(options ShareOptions) (MaskReport, Recheck, error) {
	if err := w.opened().CheckContext(); err != nil {
		return MaskReport{}, Recheck{}, err
	}
	masked, recheck, err := share.Prepare(w.opened(), share.Options(options))
	return newMaskReport(masked), newRecheck(recheck), err
}

// Link makes a link to the case as it stands in the report. Of the options, it takes the base and the passphrase.
func (masked MaskReport) Link(options ShareOptions) (ShareReport, error) {
	made, err := share.LinkTo(masked.Case, share.Options(options))
	if err != nil {
		return ShareReport{}, err
	}
	return ShareReport{Masked: masked, Link: made.Address, Length: made.Length, Warnings: made.Warnings}, nil
}

// Recheck says whether a case still gives the same answers once it is ready to share.
type Recheck struct {
	// Headline is the answer in one sentence. It is "" for a case without a verdict to compare.
	Headline string `json:"headline"`
	// Changes are the first few answers that differ.
	Changes []AnswerChange `json:"changes"`
}

// AnswerChange is a verdict, an outcome or a summary that differs in the shared case.
type AnswerChange struct {
	// Message says it in a sentence or two, with the cause. It holds no secret.
	Message string `json:"message"`
	Before  string `json:"before"`
	After   string `json:"after"`
	// Undo lists the IDs of the replacements that, put in [mask.Options.Keep], give the answer back.
	Undo []string `json:"undo"`
	// PutBack lists the kinds of content that, put in [ShareOptions.PutBack], give it back.
	PutBack []string `json:"putBack"`
}

func newRecheck(recheck share.Recheck) Recheck {
	report := Recheck{Headline: recheck.Headline, Changes: []AnswerChange{}}
	for _, change := range recheck.Changes {
		report.Changes = append(report.Changes, AnswerChange(change))
	}
	return report
}

// Refusal returns [ErrAnswersChange] if an answer changes and the options do not accept that.
func (r Recheck) Refusal(options ShareOptions) error {
	var recheck share.Recheck
	for _, change := range r.Changes {
		recheck.Changes = append(recheck.Changes, share.AnswerChange(change))
	}
	return recheck.Refusal(share.Options(options))
}
