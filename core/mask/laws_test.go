package mask

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/sharedtest"
)

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func toJSON(v any) string {
	data, _ := json.Marshal(v)
	return string(data)
}

var scraps = []string{
	`"`, `'`, `\`, `\"`, "\n", " ", " ", ":", ": ", "=", ",", "{", "}", "[", "]", "(", ")", "*", "$", "${", ":-", "%", "%40", "@", "#",
	"/", "://", "&", "?", ";", "|", "- ", "“", "é", "token", "password", "env", "headers", "name", "value", "Cookie", "Bearer ",
	"curl -u ", "-H ", "mysql -p", "--token", "Bash(", "https", "/home/", "-Users-", "example.com", "abc", "x1y2z3", "123456", "true",
	random, githubToken, keyBegin, keyEnd,
}

func noise(r *rand.Rand) string {
	var text strings.Builder
	for range r.IntN(10) {
		text.WriteString(pick(r, scraps...))
	}
	return text.String()
}

func noisyValue(r *rand.Rand, depth int) any {
	switch r.IntN(3 + min(depth, 1)*3) {
	case 0:
		return pick[any](r, 123456, -1.5, true, nil)
	case 1, 2:
		return noise(r)
	case 3:
		return []any{noisyValue(r, depth-1), noisyValue(r, depth-1)}
	case 4:
		return toJSON(noisyValue(r, depth-1))
	}
	return map[string]any{pick(r, "token", "env", "headers", "args"): noisyValue(r, depth-1), noise(r): noisyValue(r, depth-1)}
}

func TestJSONStaysValid(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		text := toJSON([]any{noisyValue(r, 3)})
		if masked := maskText(text, pick(r, "", pick(r, scraps...), noise(r))); !json.Valid([]byte(masked)) {
			t.Fatalf("%s\nbecame\n%s", text, masked)
		}
	}
}

// planted returns a value that gives a secret away, and holds it again without any sign.
func planted(r *rand.Rand, core string) any {
	secret := core + pick(r, "", "!x", "/+=", "é", "@1")
	awkward := secret + pick(r, "", `"q`, `\z`, " z", "'s", "<&>")
	var telling any
	switch r.IntN(5) {
	case 0:
		secret, telling = awkward, map[string]any{pick(r, "password", "apiKey", "client_secret"): awkward}
	case 1:
		secret, telling = awkward, map[string]any{pick(r, "env", "headers"): map[string]any{"A": awkward, "B": "1"}}
	case 2:
		secret, telling = awkward, []any{"-y", "--token", awkward}
	case 3:
		telling = fmt.Sprintf(pick(r, "https://u:%s@example.com/a", "https://example.com?a=1&token=%s&b=2"), url.QueryEscape(secret))
	default:
		telling = fmt.Sprintf(pick(r, "A_TOKEN=%s make", `curl -H "Authorization: Bearer %s" x`, "mysql -p'%s' db", "cd x\ncurl -u a:%s x"), secret)
	}
	var v any = map[string]any{"a": "saw " + secret + " there", "b": telling, "c": "/x?q=" + url.QueryEscape(secret)}
	for range r.IntN(3) {
		v = map[string]any{"nested": pick[any](r, v, []any{v}, toJSON(v))}
	}
	return v
}

func TestNoPlantedSecretSurvives(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 2000 {
		core := fmt.Sprintf("k%dQ%x", r.IntN(10), r.Uint32()|1<<31)
		v := planted(r, core)
		asYAML, _ := yaml.Marshal(v)
		for _, text := range []string{toJSON(v), string(asYAML)} {
			result := Case(caseOf(text), Options{})
			masked := result.Case.Documents[0].Text
			if strings.Contains(masked, core) || len(result.Replacements) != 1 || result.Replacements[0].Count != 3 {
				t.Fatalf("%s\nbecame\n%s\nwith %+v", text, masked, result.Replacements)
			}
			checkLaws(t, "a", text)
		}
	}
}

// checkLaws checks that masking leaves a sound text sound, and that masking twice is masking once.
func checkLaws(t *testing.T, name, text string) {
	t.Helper()
	masked := maskText(text)
	if again := maskText(masked); again != masked {
		t.Fatalf("%s\nbecame\n%s\nand then\n%s", text, masked, again)
	}
	before, after := doc.Read(doc.Document{Name: name, Text: text}), doc.Read(doc.Document{Name: name, Text: masked})
	if before.IsSound() && (!after.IsSound() || len(after.Records) != len(before.Records)) {
		t.Fatalf("%s\nbecame\n%s\nwith %v", text, masked, after.Findings)
	}
}

func TestLawsOnRealFiles(t *testing.T) {
	for _, pattern := range []string{"*/real/*", "articles/*", "json/parsing/*.json"} {
		for _, path := range sharedtest.Glob(t, pattern) {
			checkLaws(t, filepath.Base(path), sharedtest.Text(t, path))
		}
	}
}

func FuzzMask(f *testing.F) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 300 {
		f.Add(noise(r) + noise(r))
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkLaws(t, "a.json", toJSON([]string{text}))
		if masked := maskText(text); json.Valid([]byte(text)) && !json.Valid([]byte(masked)) {
			t.Fatalf("%s\nbecame\n%s", text, masked)
		}
	})
}
