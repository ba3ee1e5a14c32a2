package omit

import (
	"strconv"
	"strings"

	"github.com/permlens/permlens/core/internal/lazy"
)

// MarkerPattern finds the markers in a text.
var MarkerPattern = lazy.Regexp(`\[left out(?:: [a-z ]*[a-z])?(?: \d+)?\]`)

const markerStart = "[left out"

// marker is what stands for some content. Numbers from 2 on tell different texts apart.
func marker(content Content, number int) string {
	text := markerStart
	if noun := wording[content].inMarker; noun != "" {
		text += ": " + noun
	}
	if number > 1 {
		text += " " + strconv.Itoa(number)
	}
	return text + "]"
}

// bareMarker is for text outside quotes, where a leading bracket would start a list.
func bareMarker(content Content) string { return "..." + marker(content, 1) }

// isMarker recognises a marker, so that sharing a shared case again changes nothing.
func isMarker(text string) bool {
	return strings.HasPrefix(text, markerStart) && MarkerPattern().FindString(text) == text
}

// Numbers gives equal texts equal markers and different texts different ones, so that a diff of
// two documents still shows where they differ.
type Numbers map[Content]map[string]int

// of counts from 1. A nil Numbers tells no texts apart.
func (n Numbers) of(content Content, text string) int {
	if n == nil {
		return 1
	}
	if n[content] == nil {
		n[content] = map[string]int{}
	}
	if n[content][text] == 0 {
		n[content][text] = len(n[content]) + 1
	}
	return n[content][text]
}
