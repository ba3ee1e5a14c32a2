package words

import (
	"strings"
	"testing"
)

func TestPhrases(t *testing.T) {
	for _, test := range [][2]string{
		{Code("a"), "`a`"},
		{Code(""), "`\"\"`"},
		{Code("`a``"), "``` `a`` ```"},
		{Code("a\n\u202e"), "`a\\n\\u202e`"},
		{Code(strings.Repeat("é", maxQuoted+1)), "`" + strings.Repeat("é", maxQuoted) + "…`"},
		{Shorten("éé", 2), "éé"},
		{Or(nil), ""},
		{Or(Codes([]string{"a", "b"})), "`a` or `b`"},
		{And([]string{"a"}), "a"},
		{And([]string{"a", "b", "c"}), "a, b and c"},
		{Count(0, "call"), "0 calls"},
		{Count(1, "call"), "1 call"},
		{Number(1234567), "1,234,567"},
		{Number(-123456), "-123,456"},
		{Size(999), "999 bytes"},
		{Size(1500), "1.5 kB"},
		{Size(999_999), "1 MB"},
		{Sentence("no such file"), "No such file."},
		{Sentence("`a` or not?"), "`a` or not?"},
		{Sentence(""), ""},
	} {
		if got, want := test[0], test[1]; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestClosest(t *testing.T) {
	candidates := []string{"always_allow", "always_ask", "read", "grep", "ls"}
	for word, want := range map[string]string{
		"alwaysAllow": "always_allow", "alwys_alow": "always_allow", "always-ask": "always_ask", "raed": "read", "LS": "ls",
		"read": "", "gred": "grep", "rm": "", "lz": "", "write": "", "": "",
	} {
		if got := Closest(word, candidates); got != want {
			t.Errorf("%q: got %q, want %q", word, got, want)
		}
	}
}
