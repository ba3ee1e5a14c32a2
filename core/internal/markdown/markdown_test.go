package markdown

import (
	"strings"
	"testing"

	"github.com/permlens/permlens/core/internal/words"
)

func TestInlineKeepsTextAsText(t *testing.T) {
	for message, want := range map[string]string{
		words.Code("a | b <img> @team") + " runs": "`a | b <img> @team` runs",
		words.Code("echo `id`") + " *runs*":       "`` echo `id` `` \\*runs\\*",
		words.Code("a\n# b\u202e"):                "`a\\n# b\\u202e`",
		words.Code(`a\`) + " and `b`":             "`a\\` and `b`",
		"\\`<b>`":                                 "\\\\`<b>`",
		"open ``<b>` tick":                        "open \\`\\`\\<b\\>\\` tick",
		"![x](y) | &amp; ~z~":                     `!\[x\](y) \| \&amp; \~z\~`,
		"one\n\n- two\u200b":                      `one\\n\\n- two\\u200b`,
		"@team #1 https://www.example.com":        `@<!---->team \#<!---->1 https:<!---->//www<!---->.example.com`,
		"`" + strings.Repeat("<", 700) + "`":      "\\`" + strings.Repeat(`\<`, maxMessage-1) + "…",
	} {
		if got := Inline(message); got != want {
			t.Errorf("Inline(%q) = %q, want %q", message, got, want)
		}
	}
}
