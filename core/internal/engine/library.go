package engine

import (
	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/internal/share"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/mask"
)

func explainForLibrary(w *workspace.Workspace, _ noParams) (core.ExplainReport, error) {
	return library(w).Explain()
}

// compareForLibrary returns the patch as the payload: parsed in JavaScript, big numbers would be rounded.
func compareForLibrary(w *workspace.Workspace, params sides) (core.DiffReport, []byte, error) {
	report, err := library(w).Diff(params.Left, params.Right)
	patch := report.Patch
	report.Patch = nil
	return report, patch, err
}

type maskedCase struct {
	openedCase
	Headline string `json:"headline"`
}

func maskForLibrary(w *workspace.Workspace, options mask.Options) (maskedCase, []byte, error) {
	if err := mask.CheckReadable(w.Case()); err != nil {
		return maskedCase{}, nil, err
	}
	masked := share.Mask(w.Case(), options)
	opened, texts, err := forPage(masked.Case, nil)
	return maskedCase{opened, masked.Headline}, texts, err
}

// encodeUnmasked is for text that is public already, or that the caller answers for.
func encodeUnmasked(w *workspace.Workspace, params shareParams) (share.Link, []byte, error) {
	return params.linkTo(w.Case())
}
