package engine

import (
	"bytes"
	"encoding/json"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/compare"
	"github.com/permlens/permlens/core/internal/share"
	"github.com/permlens/permlens/core/internal/workspace"
)

// dialogParams are the share dialog's choices, and what one operation or another needs beside them.
type dialogParams struct {
	shareParams
	// AsComment asks for the case that a review comment links to.
	AsComment bool `json:"asComment,omitempty"`
	// Listed is how many replacements of each group to list.
	Listed int `json:"listed,omitempty"`
	// Text counts among the preview's texts, and Page among that text's pages. Both start at 0.
	Text int `json:"text,omitempty"`
	Page int `json:"page,omitempty"`
}

type shareParams struct {
	share.Options
	// RandomBytes come from the browser, fresh for each case and passphrase.
	RandomBytes []byte `json:"randomBytes,omitempty"`
}

// linkTo returns the link itself as the payload.
func (params shareParams) linkTo(c doc.Case) (share.Link, []byte, error) {
	params.Random = bytes.NewReader(params.RandomBytes)
	made, err := share.LinkTo(c, params.Options)
	return made, []byte(made.Address), err
}

// A preparation is a case that was made ready to share.
type preparation struct {
	masked  share.Masked
	recheck share.Recheck
}

// onShared makes an operation that sees only the prepared case, and so cannot give out unmasked text.
func onShared[Result any](handle func(preparation, dialogParams) (Result, []byte, error)) operation {
	return withPayload(func(w *workspace.Workspace, params dialogParams) (result Result, payload []byte, err error) {
		if params.AsComment {
			view := w.Case().View
			left, right := compare.ChooseSides(w, view.Left, view.Right)
			w = share.ForReview(w, left.Document, right.Document, params.Options)
		}
		prepared, err := prepare(w, params.Options)
		if err != nil {
			return result, nil, err
		}
		return handle(prepared, params)
	})
}

// prepare keeps its result, as the dialog asks again for each page of the preview, and for the link.
func prepare(w *workspace.Workspace, options share.Options) (preparation, error) {
	// These have no bearing on the prepared case.
	options.Base = ""
	options.Passphrase = ""
	options.AcceptChanges = false
	question, err := json.Marshal([]any{w.Case().Expect, w.Case().View, options})
	if err != nil {
		return preparation{}, err
	}
	return workspace.Remember(w, "share", string(question), func() (preparation, error) {
		masked, recheck, err := share.Prepare(w, options)
		return preparation{masked, recheck}, err
	})
}

func (p preparation) caseFile(params dialogParams) (struct{}, []byte, error) {
	if err := p.recheck.Refusal(params.Options); err != nil {
		return struct{}{}, nil, err
	}
	file, err := doc.FormatCase(p.masked.Case)
	return struct{}{}, []byte(file), err
}

func (p preparation) link(params dialogParams) (share.Link, []byte, error) {
	if err := p.recheck.Refusal(params.Options); err != nil {
		return share.Link{}, nil, err
	}
	return params.linkTo(p.masked.Case)
}
