package core

import (
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/omit"
	"github.com/permlens/permlens/core/internal/share"
	"github.com/permlens/permlens/core/mask"
)

// MaskReport is a case with its secrets replaced.
type MaskReport struct {
	// Headline is the answer in one sentence.
	Headline string
	Case     doc.Case
	// Replacements hold the secrets themselves. They are for the user's eyes, never for sharing.
	Replacements []mask.Replacement
	// LeftOut lists the kinds of content that a shared case does without. [Workspace.Mask] leaves nothing out.
	LeftOut []LeftOut
}

// LeftOut is a kind of content that was found in a case, and that its answers do not depend on.
type LeftOut struct {
	// Content is its name in [ShareOptions.PutBack], such as "results".
	Content string `json:"content"`
	Label   string `json:"label"`
	Count   int    `json:"count"`
	// IsPutBack says that it is shared all the same.
	IsPutBack bool `json:"isPutBack"`
}

// Contents lists the kinds of content that a shared case does without, as [ShareOptions.PutBack] takes them.
func Contents() []string {
	var names []string
	for _, content := range omit.Contents {
		names = append(names, string(content))
	}
	return names
}

// Mask replaces the secrets in every part of the case. The workspace stays as it is.
func (w *Workspace) Mask(options mask.Options) MaskReport {
	return newMaskReport(share.Mask(w.opened().Case(), options))
}

func newMaskReport(masked share.Masked) MaskReport {
	report := MaskReport{Headline: masked.Headline, Case: masked.Case, Replacements: masked.Replacements}
	for _, content := range masked.LeftOut {
		report.LeftOut = append(report.LeftOut, LeftOut(content))
	}
	return report
}
