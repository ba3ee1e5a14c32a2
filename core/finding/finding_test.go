package finding_test

import (
	"testing"

	"github.com/permlens/permlens/core/finding"
)

func TestVisible(t *testing.T) {
	for text, want := range map[string]string{
		"é 日本 😀 \u2764\ufe0f":      "é 日本 😀 \u2764\ufe0f",
		"a\r\n\tb":                 `a\r\n\tb`,
		"\x1b[2J\x00\x7f\u009b":    `\u001b[2J\u0000\u007f\u009b`,
		"\u202e\u200b\u00a0\u3164": `\u202e\u200b\u00a0\u3164`,
		"\U000e0041\U000e0100":     `\U000e0041\U000e0100`,
		"\xff\ufffd":               `\xff` + "\ufffd",
	} {
		if got := finding.Visible(text); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestApplyTakesEditsInAnyOrder(t *testing.T) {
	edit := func(start, end int, text string) finding.Edit {
		return finding.Edit{Place: finding.Place{Start: start, End: end}, Text: text}
	}
	for want, edits := range map[string][]finding.Edit{
		"abcd":    nil,
		"<acDD>":  {edit(4, 4, ">"), edit(1, 2, ""), edit(3, 4, "DD"), edit(0, 0, "<")},
		"a12bcd":  {edit(1, 1, "1"), edit(1, 1, "2")},
		"a+Bcd":   {edit(1, 2, "B"), edit(1, 1, "+")},
		"all new": {edit(0, 4, "all new")},
	} {
		if got := (finding.Fix{Edits: edits}).Apply("abcd"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
