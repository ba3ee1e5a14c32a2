package assist

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
)

// In any text and at any offset, what is mended is JSON, and a completion replaces text at the cursor.
func TestAnyTextHasSoundAnswers(t *testing.T) {
	pieces := []string{"{", "}", "[", "]", `"`, "'", ":", ": ", ",", " ", "  ", "\n", "\r\n", "- ", "-", "#", "//", "/*", `\`, "a", "type", "é", "1", "|", "&x ", "---\n", `"type"`}
	random, spots := rand.New(rand.NewPCG(1, 2)), 0
	schema := Schema{Own: doc.Read(doc.Document{Text: `{"properties": {"type": {"enum": ["x"]}}, "items": {"$ref": "#"}, "additionalProperties": {"$ref": "#"}}`}).Root()}
	for range 3000 {
		var text strings.Builder
		for range random.IntN(14) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		for _, syntax := range []doc.Syntax{doc.SyntaxJSON, doc.SyntaxYAML} {
			f := &doc.File{Text: text.String(), Syntax: syntax}
			for offset := range f.Text + " " {
				if s, found := ToDescribe(f, offset); found {
					Describe(schema, s)
				}
				s, found := ToComplete(f, offset)
				if !found {
					continue
				}
				spots++
				c := Complete(schema, s, nil)
				if !s.Mended.IsWhole() || !strings.HasSuffix(f.Text[:offset], c.Quote+c.Typed) || !strings.HasPrefix(f.Text[offset:], c.Rest) {
					t.Fatalf("%s %q at %d: mended as %s, with %+v", syntax, f.Text, offset, s.Mended.Text, c)
				}
			}
		}
	}
	if spots < 10_000 {
		t.Errorf("only %d spots were tried", spots)
	}
}

func TestDeepNestingGetsNoHelp(t *testing.T) {
	for syntax, opener := range map[doc.Syntax]string{doc.SyntaxJSON: "[", doc.SyntaxYAML: "- "} {
		f := &doc.File{Text: strings.Repeat(opener, 5000), Syntax: syntax}
		if s, found := ToComplete(f, len(f.Text)); found {
			t.Errorf("%s: found a spot at depth %d", syntax, len(s.Path))
		}
	}
}
