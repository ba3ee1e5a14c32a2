package engine

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/share"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/mask"
)

type maskPreview struct {
	Headline string             `json:"headline"`
	Recheck  share.Recheck      `json:"recheck"`
	LeftOut  []share.LeftOut    `json:"leftOut"`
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

func (p preparation) preview(params dialogParams) (maskPreview, []byte, error) {
	masked := p.masked
	preview := maskPreview{
		Headline: masked.Headline, Recheck: p.recheck, LeftOut: append([]share.LeftOut{}, masked.LeftOut...),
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
	groups := []replacementGroup{}
	positions := map[string]int{}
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
	if context := share.DescribeContext(c); context != "" {
		add("Context", context, true)
	}
	return texts
}

func (p preparation) text(position int) (string, error) {
	texts := textsOf(p.masked.Case)
	if position < 0 || position >= len(texts) {
		return "", fmt.Errorf("the shared case has no text %d", position)
	}
	return texts[position].text, nil
}

func (p preparation) wholeText(params dialogParams) (struct{}, []byte, error) {
	text, err := p.text(params.Text)
	return struct{}{}, []byte(text), err
}

func (p preparation) page(params dialogParams) ([]share.TextPart, []byte, error) {
	text, err := p.text(params.Text)
	page := max(0, params.Page)
	return share.Highlight(text[pageStart(text, page):pageStart(text, page+1)], p.masked.Replacements), nil, err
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
