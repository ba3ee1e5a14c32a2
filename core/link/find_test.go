package link

import (
	"reflect"
	"strings"
	"testing"
)

func TestALinkOpensAmongOtherWords(t *testing.T) {
	for _, text := range []string{
		"have a look: " + storedVersion1 + " thanks",
		"### Wider, see #12\n\n```\n" + storedVersion1 + "\n```\n",
		"pl2a9f3c1d and #pl3b broke it.\n" + storedVersion1[:40] + "\n> " + storedVersion1[40:],
		storedVersion1[:30] + "… is short for " + storedVersion1,
		storedVersion1 + " is about #12",
	} {
		got, err := Decode(text)
		if err != nil || !reflect.DeepEqual(got, version1) || !Contains(text) {
			t.Errorf("%.60s: %v", text, err)
		}
	}
	wantError(t, "#pl2a9f3c1d broke it: "+storedVersion1[:40], "is cut off")
}

func TestContainsTellsAFaultyLinkFromAWord(t *testing.T) {
	for text, want := range map[string]bool{
		"see " + storedVersion1[:20]:                 true,
		"https://example.com/#" + storedVersion1[:6]: true,
		"#pl3c" + storedVersion1[4:]:                 true,
		"#" + strings.ToLower(storedVersion1):        true,
		"pl2a9f3c1d":                                 false,
		"pl1c9f3c1d2e":                               false,
		"#pl1e9f3c1d":                                false,
		"https://example.com/builds#pl2a9f3c1d":      false,
		"":                                           false,
	} {
		if Contains(text) != want {
			t.Errorf("%.60s: want %v", text, want)
		}
	}
}
