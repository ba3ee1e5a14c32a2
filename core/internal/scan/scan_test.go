package scan

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestAgainstPlainLoops(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	telling := []byte{0, 1, '\n', '\v', 0x1f, ' ', '!', '"', '#', '\\', ']', 0x7f, 0x80, 0x8a, 0xbf, 0xc0, 0xff}
	for range 20_000 {
		text := make([]byte, Size+random.IntN(80))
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

func TestEachPlaceInAText(t *testing.T) {
	for length := Block; length < 3*Block; length++ {
		plain := strings.Repeat("é !#]", length)[:length]
		if !Same(plain, strings.Clone(plain)) || Same(plain, plain[1:]) {
			t.Fatalf("length %d", length)
		}
		for at := range length {
			for _, stop := range []string{`"`, `\`, "\x00", "\x1f"} {
				text := plain[:at] + stop + plain[at+1:]
				before := Before(StringStop(Word(text, 0)), StringStop(Word(text, 8)), StringStop(Word(text, 16)), StringStop(Word(text, 24)))
				if Same(plain, text) || before != min(at, Block) {
					t.Fatalf("%q: %d", text, before)
				}
			}
		}
	}
}
