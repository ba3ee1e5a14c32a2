package embed

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/policy"
)

// A statedVerdict is a call as one would type it, with the verdict that it should get.
type statedVerdict struct {
	verdict policy.Verdict
	call    string
}

// readVerdicts reads a block of lines such as `deny cat .env`. It returns nil for a block that is a document.
func readVerdicts(block string) (stated []statedVerdict, err error) {
	if strings.IndexAny(block, "{[") == 0 || strings.HasPrefix(block, "---") {
		return nil, nil
	}
	isVerdicts := false
	for line := range strings.Lines(block) {
		text := strings.TrimSpace(line)
		if text == "" || text[0] == '#' {
			continue
		}
		word := strings.Fields(text)[0]
		if verdict := policy.Verdict(word); slices.Contains(workspace.Verdicts, verdict) {
			stated = append(stated, statedVerdict{verdict, strings.TrimSpace(text[len(word):])})
			// Indented, it may be prose in a YAML string.
			isVerdicts = isVerdicts || strings.HasPrefix(line, word)
		} else if err == nil {
			err = fmt.Errorf("in a block of verdicts, %s must start with `allow`, `ask`, `deny` or `depends`, and a space", words.Code(text))
			isVerdicts = isVerdicts || (resemblesVerdict(word) && word != text)
		}
	}
	if !isVerdicts {
		return nil, nil
	}
	return stated, err
}

// resemblesVerdict keeps a block such as `Deny ls` or `deny: ls` from passing for a document, and so going untested.
func resemblesVerdict(word string) bool {
	word = strings.TrimSuffix(word, ":")
	return slices.ContainsFunc(workspace.Verdicts, func(v policy.Verdict) bool {
		return word == string(v) || words.Closest(word, []string{string(v)}) != ""
	})
}

func withVerdicts(c doc.Case, stated []statedVerdict) (doc.Case, error) {
	if stated == nil {
		return c, nil
	}
	w, err := workspace.Open(c)
	if err != nil {
		return doc.Case{}, err
	}
	setup, err := w.OnlyPolicy()
	if err != nil {
		return doc.Case{}, err
	}
	for _, s := range stated {
		if s.call == "" {
			return doc.Case{}, fmt.Errorf("%s needs a call after it, on the same line", words.Code(string(s.verdict)))
		}
		call, err := setup.Policy.ReadCall(s.call)
		if err := cmp.Or(words.CheckChoice("verdict", s.verdict, workspace.Verdicts), err); err != nil {
			return doc.Case{}, fmt.Errorf("%s: %w", words.Code(string(s.verdict)+" "+s.call), err)
		}
		expected := doc.Expectation{Tool: call.Tool, Verdict: string(s.verdict)}
		if call.Input.Exists() {
			expected.Input = []byte(call.Input.JSON())
		}
		c.Expect = append(c.Expect, expected)
	}
	return c, nil
}
