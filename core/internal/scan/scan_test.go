package scan

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
	"unicode/utf8"
)

func TestAgainstPlainLoops(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	telling := []byte{0, 1, '\n', '\v', 0x1f, ' ', '!', 0x7f, 0x80, 0x8a, 0xbf, 0xc0, 0xff}
	for range 20_000 {
		text := make([]byte, Size+random.IntN(12))
		for i := range text {
			text[i] = telling[random.IntN(len(telling))]
		}
		word, starts := Word(text, 0), 0
		for _, c := range text[:Size] {
			if utf8.RuneStart(c) {
				starts++
			}
		}
		control := slices.IndexFunc(append(text[:Size:Size], 0), func(c byte) bool { return c < ' ' })
		if First(Below(word, ' ')) != control || RuneStarts(word) != starts || Count(text, '\n') != bytes.Count(text, []byte{'\n'}) {
			t.Fatalf("% x", text)
		}
	}
}
