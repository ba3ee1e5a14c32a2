package core

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/mask"
)

// sharingOperations serve the share dialog. Each works on the prepared case, so none can give out unmasked text.
var sharingOperations = map[string]func(*preparation) operation{
	"maskPreview":    withPreparation((*preparation).preview),
	"sharedPage":     withPreparation((*preparation).page),
	"maskedText":     withPreparation((*preparation).wholeText),
	"maskedCaseFile": withPreparation((*preparation).caseFile),
	"share":          withPreparation((*preparation).link),
}

// dialogParams are the dialog's choices, and what one operation or another needs beside them.
type dialogParams struct {
	shareParams
	// AsComment asks for the case that a review comment links to.
	AsComment bool
	// Listed is how many replacements of each group to list.
	Listed int
	// Text counts among the preview's texts, and Page among that text's pages. Both start at 0.
	Text, Page int
}

type shareParams struct {
	ShareOptions
	// RandomBytes come from the browser, fresh for each case and passphrase.
	RandomBytes []byte
}

func withPreparation[Result any](handle func(*preparation, dialogParams) (Result, []byte, error)) func(*preparation) operation {
	return func(kept *preparation) operation {
		return newOperation(func(w *Workspace, params dialogParams) (result Result, payload []byte, err error) {
			if params.AsComment {
				left, right := w.chooseSides(w.subject.View.Left, w.subject.View.Right)
				w = w.forReview(left.Document, right.Document, params.ShareOptions)
			}
			if err := kept.update(w, params.ShareOptions); err != nil {
				return result, nil, err
			}
			return handle(kept, params)
		})
	}
}

// A preparation is the latest case that was made ready to share. The dialog asks for it again
// for each page of the preview, and for the link.
type preparation struct {
	documents []*document
	// question is the rest of the case, and the options that bear on the result, as JSON.
	question string
	masked   MaskReport
	recheck  Recheck
}

func (p *preparation) update(w *Workspace, options ShareOptions) error {
	options.Base, options.Passphrase, options.AcceptChanges = "", "", false
	question, err := json.Marshal([]any{w.subject.Context, w.subject.Expect, w.subject.View, options})
	if err != nil {
		return err
	}
	if p.question == string(question) && slices.Equal(p.documents, w.documents) {
		return nil
	}
	masked, recheck, err := w.prepare(options)
	if err == nil {
		*p = preparation{w.documents, string(question), masked, recheck}
	}
	return err
}

func (p *preparation) caseFile(params dialogParams) (struct{}, []byte, error) {
	if err := p.recheck.Refusal(params.ShareOptions); err != nil {
		return struct{}{}, nil, err
	}
	file, err := doc.FormatCase(p.masked.Case)
	return struct{}{}, []byte(file), err
}

func (p *preparation) link(params dialogParams) (ShareReport, []byte, error) {
	if err := p.recheck.Refusal(params.ShareOptions); err != nil {
		return ShareReport{}, nil, err
	}
	params.Random = bytes.NewReader(params.RandomBytes)
	report, err := p.masked.Link(params.ShareOptions)
	return report, []byte(report.Link), err
}

type maskPreview struct {
	Headline string             `json:"headline"`
	Recheck  Recheck            `json:"recheck"`
	LeftOut  []LeftOut          `json:"leftOut"`
	Groups   []replacementGroup `json:"groups"`
	// IdleWords are the user's words that replace nothing.
	IdleWords []string     `json:"idleWords"`
	Texts     []sharedText `json:"texts"`
}

// A replacementGroup is the replacements of one kind of secret.
type replacementGroup struct {
	Label        string             `json:"label"`
	Total        int                `json:"total"`
	Replacements []mask.Replacement `json:"replacements"`
}

// A sharedText is a document, or the rest of the case written out.
type sharedText struct {
	Name      string `json:"name"`
	Size      int    `json:"size"`
	Pages     int    `json:"pages"`
	IsContext bool   `json:"isContext"`
	text      string
}

const (
	// pageSize is how many bytes of a text the preview draws at once.
	pageSize = 50_000
	// previewPerSecret is how many characters of a secret it lists.
	previewPerSecret = 120
)

func (p *preparation) preview(params dialogParams) (maskPreview, []byte, error) {
	masked := p.masked
	preview := maskPreview{
		Headline: masked.Headline, Recheck: p.recheck, LeftOut: append([]LeftOut{}, masked.LeftOut...),
		Groups: groupReplacements(masked.Replacements, params.Listed), IdleWords: []string{}, Texts: textsOf(masked.Case),
	}
	for _, word := range params.Words {
		if !slices.ContainsFunc(masked.Replacements, func(r mask.Replacement) bool { return strings.EqualFold(r.Secret, word) }) {
			preview.IdleWords = append(preview.IdleWords, word)
		}
	}
	return preview, nil, nil
}

func groupReplacements(replacements []mask.Replacement, listed int) []replacementGroup {
	groups, positions := []replacementGroup{}, map[string]int{}
	for _, r := range replacements {
		if _, isKnown := positions[r.Label]; !isKnown {
			positions[r.Label] = len(groups)
			groups = append(groups, replacementGroup{Label: r.Label, Replacements: []mask.Replacement{}})
		}
		group := &groups[positions[r.Label]]
		group.Total++
		if group.Total <= listed {
			r.Secret = words.Shorten(r.Secret, previewPerSecret)
			group.Replacements = append(group.Replacements, r)
		}
	}
	return groups
}

func textsOf(c doc.Case) []sharedText {
	texts := []sharedText{}
	add := func(name, text string, isContext bool) {
		pages := max(1, (len(text)+pageSize-1)/pageSize)
		texts = append(texts, sharedText{name, len(text), pages, isContext, text})
	}
	for _, d := range c.Documents {
		add(d.Name, d.Text, false)
	}
	if context := describeContext(c); context != "" {
		add("Context", context, true)
	}
	return texts
}

func describeContext(c doc.Case) string {
	settings := [][2]string{
		{"Mode", c.Context.Mode}, {"Working directory", c.Context.Cwd}, {"Home", c.Context.Home},
		{"--allowedTools", c.Context.AllowedTools}, {"--disallowedTools", c.Context.DisallowedTools},
		{"Agent", c.Context.Agent}, {"Call", c.View.Call},
	}
	var lines []string
	for _, setting := range settings {
		if setting[1] != "" {
			lines = append(lines, setting[0]+": "+setting[1])
		}
	}
	for _, e := range c.Expect {
		lines = append(lines, strings.TrimSpace("Call: "+e.Tool+" "+string(e.Input)+" "+e.Verdict))
	}
	return strings.Join(lines, "\n")
}

func (p *preparation) text(position int) (string, error) {
	texts := textsOf(p.masked.Case)
	if position < 0 || position >= len(texts) {
		return "", fmt.Errorf("the shared case has no text %d", position)
	}
	return texts[position].text, nil
}

func (p *preparation) wholeText(params dialogParams) (struct{}, []byte, error) {
	text, err := p.text(params.Text)
	return struct{}{}, []byte(text), err
}

func (p *preparation) page(params dialogParams) ([]textPart, []byte, error) {
	text, err := p.text(params.Text)
	page := max(0, params.Page)
	return highlight(text[pageStart(text, page):pageStart(text, page+1)], p.masked.Replacements), nil, err
}

// pageStart prefers the start of a line, and never splits a character.
func pageStart(text string, page int) int {
	start := page * pageSize
	if start == 0 || start >= len(text) {
		return min(start, len(text))
	}
	const lookBack = pageSize / 10
	if lineBreak := strings.LastIndexByte(text[start-lookBack:start], '\n'); lineBreak >= 0 {
		return start - lookBack + lineBreak + 1
	}
	for start > 0 && !utf8.RuneStart(text[start]) {
		start--
	}
	return start
}
