package share

import (
	"maps"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/omit"
	"github.com/permlens/permlens/core/mask"
)

// TextPart is a stretch of shared text, and what it is.
type TextPart struct {
	Text string   `json:"text"`
	Role PartRole `json:"role,omitempty"`
}

// PartRole is empty for plain text.
type PartRole string

const (
	placeholderPart PartRole = "placeholder"
	markerPart      PartRole = "marker"
)

// Highlight splits a text at the markers of what was left out, and at the placeholders of secrets.
func Highlight(text string, replacements []mask.Replacement) []TextPart {
	parts, finder := []TextPart{}, newPlaceholderFinder(replacements)
	addWithPlaceholders := func(stretch string) {
		done := 0
		for _, at := range finder.find(stretch) {
			parts = append(parts, TextPart{Text: stretch[done:at.Start]}, TextPart{stretch[at.Start:at.End], placeholderPart})
			done = at.End
		}
		parts = append(parts, TextPart{Text: stretch[done:]})
	}
	done := 0
	for _, match := range omit.MarkerPattern().FindAllStringIndex(text, -1) {
		addWithPlaceholders(text[done:match[0]])
		parts = append(parts, TextPart{text[match[0]:match[1]], markerPart})
		done = match[1]
	}
	addWithPlaceholders(text[done:])
	return parts
}

// A placeholderFinder finds placeholders in masked text. That of a name may be in any capitals.
type placeholderFinder struct {
	lowerCase map[string]bool
	// lengths are the longest first, as the first placeholder is the start of the tenth.
	lengths []int
	// starts has the first two bytes of each, in lower case. It spares most look-ups.
	starts map[[2]byte]bool
}

func newPlaceholderFinder(replacements []mask.Replacement) placeholderFinder {
	f, lengths := placeholderFinder{lowerCase: map[string]bool{}, starts: map[[2]byte]bool{}}, map[int]bool{}
	for _, r := range replacements {
		if !r.Kept {
			f.lowerCase[strings.ToLower(r.Placeholder)] = true
			f.starts[startOf(r.Placeholder)] = true
			lengths[len(r.Placeholder)] = true
		}
	}
	f.lengths = slices.Sorted(maps.Keys(lengths))
	slices.Reverse(f.lengths)
	return f
}

func startOf(text string) [2]byte {
	const lowerCaseBit = 0x20
	return [2]byte{text[0] | lowerCaseBit, text[1] | lowerCaseBit}
}

func (f placeholderFinder) find(text string) (found []doc.Span) {
	if len(f.lengths) == 0 {
		return nil
	}
	for i := 0; i+1 < len(text); i++ {
		if !f.starts[startOf(text[i:])] {
			continue
		}
		for _, length := range f.lengths {
			if end := i + length; end <= len(text) && f.lowerCase[strings.ToLower(text[i:end])] {
				found = append(found, doc.Span{Start: i, End: end})
				i = end - 1
				break
			}
		}
	}
	return found
}
