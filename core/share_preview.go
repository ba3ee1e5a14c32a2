package core

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/mask"
)

// These operations serve the share dialog. Each masks afresh, so none can give out unmasked text.
func init() {
	register("maskPreview", previewMask)
	register("maskedText", func(w *Workspace, params maskedTextParams) (struct{}, []byte, error) {
		d, err := w.document(params.Document)
		if err != nil {
			return struct{}{}, nil, err
		}
		masked, err := w.maskShared(params.ShareOptions)
		if err != nil {
			return struct{}{}, nil, err
		}
		return struct{}{}, []byte(masked.Case.Documents[slices.Index(w.documents, d)].Text), nil
	})
	register("maskedCaseFile", func(w *Workspace, options ShareOptions) (struct{}, []byte, error) {
		masked, err := w.maskShared(options)
		if err != nil {
			return struct{}{}, nil, err
		}
		file, err := doc.FormatCase(masked.Case)
		return struct{}{}, []byte(file), err
	})
	register("share", func(w *Workspace, params shareParams) (ShareReport, []byte, error) {
		masked, err := w.maskShared(params.ShareOptions)
		if err != nil {
			return ShareReport{}, nil, err
		}
		params.Random = bytes.NewReader(params.RandomBytes)
		report, err := linkTo(masked, params.ShareOptions)
		return report, []byte(report.Link), err
	})
}

// maskShared is [Workspace.PreviewShare] without evaluating again, which the preview has done.
func (w *Workspace) maskShared(options ShareOptions) (MaskReport, error) {
	x, err := w.toShare(options)
	if err != nil {
		return MaskReport{}, err
	}
	return x.Mask(options.Options), nil
}

type shareParams struct {
	ShareOptions
	// RandomBytes come from the browser, fresh for each case and passphrase.
	RandomBytes []byte
}

type maskedTextParams struct {
	ShareOptions
	// Document is the name before masking.
	Document string
}

type previewParams struct {
	ShareOptions
	// Listed is how many replacements to list.
	Listed int
}

type maskPreview struct {
	Headline     string             `json:"headline"`
	Recheck      Recheck            `json:"recheck"`
	Replacements []mask.Replacement `json:"replacements"`
	Unlisted     int                `json:"unlisted"`
	// IdleWords are the user's words that replace nothing.
	IdleWords []string      `json:"idleWords"`
	Documents []textPreview `json:"documents"`
	// Context shows what else is shared that holds the user's text, if anything.
	Context *textPreview `json:"context,omitempty"`
}

type textPreview struct {
	Name string `json:"name"`
	Size int    `json:"size"`
	// Parts are plain text and placeholders by turns.
	Parts []string `json:"parts"`
	Cut   bool     `json:"cut"`
}

// What a preview shows, in characters.
const (
	previewTotal     = 1_000_000
	previewPerText   = 50_000
	previewPerSecret = 120
)

func previewMask(w *Workspace, params previewParams) (maskPreview, []byte, error) {
	masked, recheck, err := w.prepare(params.ShareOptions)
	if err != nil {
		return maskPreview{}, nil, err
	}
	listed := max(0, min(params.Listed, len(masked.Replacements)))
	preview := maskPreview{
		Headline: masked.Headline, Recheck: recheck, Replacements: slices.Clone(masked.Replacements[:listed]),
		Unlisted: len(masked.Replacements) - listed, IdleWords: []string{}, Documents: []textPreview{},
	}
	for i, r := range preview.Replacements {
		preview.Replacements[i].Secret = words.Shorten(r.Secret, previewPerSecret)
	}
	for _, word := range params.Words {
		if !slices.ContainsFunc(masked.Replacements, func(r mask.Replacement) bool { return strings.EqualFold(r.Secret, word) }) {
			preview.IdleWords = append(preview.IdleWords, word)
		}
	}

	c, marker := masked.Case, newMarker(masked.Replacements)
	show := func(name, text string) textPreview {
		shown := words.Shorten(text, min(previewPerText, previewTotal/(len(c.Documents)+1)))
		return textPreview{name, len(text), marker.split(shown), shown != text}
	}
	for _, d := range c.Documents {
		preview.Documents = append(preview.Documents, show(d.Name, d.Text))
	}
	if c.Context != (doc.Context{}) || len(c.Expect) > 0 || c.View.Call != "" {
		preview.Context = new(show("Context", describeContext(c)))
	}
	return preview, nil, nil
}

func describeContext(c doc.Case) string {
	var lines []string
	for _, setting := range [][2]string{{"Mode", c.Context.Mode}, {"Working directory", c.Context.Cwd}, {"Home", c.Context.Home}, {"--allowedTools", c.Context.AllowedTools}, {"--disallowedTools", c.Context.DisallowedTools}, {"Agent", c.Context.Agent}, {"Call", c.View.Call}} {
		if setting[1] != "" {
			lines = append(lines, setting[0]+": "+setting[1])
		}
	}
	for _, e := range c.Expect {
		lines = append(lines, strings.TrimSpace("Call: "+e.Tool+" "+string(e.Input)+" "+e.Verdict))
	}
	return strings.Join(lines, "\n")
}

// A marker finds placeholders in masked text.
type marker struct {
	placeholders map[string]bool
	lengths      []int
}

func newMarker(replacements []mask.Replacement) marker {
	placeholders, lengths := map[string]bool{}, map[int]bool{}
	for _, r := range replacements {
		if !r.Kept {
			placeholders[r.Placeholder], lengths[len(r.Placeholder)] = true, true
		}
	}
	return marker{placeholders, slices.Sorted(maps.Keys(lengths))}
}

// has takes a name's placeholder in any capitals.
func (m marker) has(text string) bool {
	return m.placeholders[text] || (text[0] == 'm' || text[0] == 'M') && m.placeholders[strings.ToLower(text)]
}

func (m marker) split(text string) (parts []string) {
	done := 0
	for i := 0; i < len(text); i++ {
		// The longest first, as the first placeholder is the start of the tenth.
		for _, length := range slices.Backward(m.lengths) {
			if end := i + length; end <= len(text) && m.has(text[i:end]) {
				parts = append(parts, text[done:i], text[i:end])
				done, i = end, end-1
				break
			}
		}
	}
	return append(parts, text[done:])
}
