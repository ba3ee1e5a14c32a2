package core

import (
	"bytes"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/mask"
)

// These operations serve the JavaScript library, whose results are those of the command line.
func init() {
	register("explain", func(w *Workspace, _ struct{}) (ExplainReport, []byte, error) {
		report, err := w.Explain()
		return report, nil, err
	})
	register("compare", func(w *Workspace, sides struct{ Left, Right doc.Selection }) (DiffReport, []byte, error) {
		report, err := w.Diff(sides.Left, sides.Right)
		patch := report.Patch
		report.Patch = nil
		return report, patch, err
	})
	register("mask", func(w *Workspace, options mask.Options) (maskedCase, []byte, error) {
		if err := mask.CheckReadable(w.subject); err != nil {
			return maskedCase{}, nil, err
		}
		masked := w.Mask(options)
		opened, texts, err := forPage(masked.Case, nil)
		return maskedCase{opened, masked.Headline}, texts, err
	})
	// This one masks nothing. It is for text that is public already, or that the caller answers for.
	register("encode", func(w *Workspace, params shareParams) (ShareReport, []byte, error) {
		params.Random = bytes.NewReader(params.RandomBytes)
		report, err := MaskReport{Case: w.subject}.Link(params.ShareOptions)
		return report, []byte(report.Link), err
	})
}

type maskedCase struct {
	openedCase
	Headline string `json:"headline"`
}
