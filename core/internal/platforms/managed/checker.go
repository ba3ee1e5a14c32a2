package managed

import (
	"fmt"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/misspelt"
	"github.com/permlens/permlens/core/internal/platforms/managed/session"
	"github.com/permlens/permlens/core/internal/words"
)

// checker gathers the findings of one file.
type checker struct {
	file  *doc.File
	found map[finding.Severity][]finding.Finding
	// repeats counts each hint by its message: a new event type is news once.
	repeats map[string]int
	// explained is the text of the value at hand that has its finding already.
	explained []doc.Span

	shapes      map[string]shape
	walker      misspelt.Walker
	unknownKeys []misspelt.Unknown
}

func newChecker(f *doc.File) *checker {
	return &checker{file: f, found: map[finding.Severity][]finding.Finding{}, repeats: map[string]int{}, shapes: map[string]shape{}}
}

func (c *checker) report(f finding.Finding) {
	if f.Severity == finding.Hint {
		if c.repeats[f.Message]++; c.repeats[f.Message] > 1 {
			return
		}
	}
	if len(c.found[f.Severity]) <= doc.MaxFindings {
		c.found[f.Severity] = append(c.found[f.Severity], f)
	}
}

// explain reports f as all there is to say about v: the schema's findings there are dropped.
func (c *checker) explain(v doc.Value, f finding.Finding) {
	c.report(f)
	c.excuse(v)
}

// excuse drops the schema's findings within v. The bound keeps the search for them quick.
func (c *checker) excuse(v doc.Value) {
	if v.Exists() && len(c.explained) < 2*doc.MaxFindings {
		c.explained = append(c.explained, doc.Span{Start: v.KeySpan().Start, End: v.Span().End})
	}
}

func (c *checker) isExplained(offset int) bool {
	return slices.ContainsFunc(c.explained, func(s doc.Span) bool { return s.Start <= offset && offset < s.End })
}

// isFull reports that nothing more would be listed.
func (c *checker) isFull() bool { return len(c.found[finding.Error]) > doc.MaxFindings }

// findings returns what was reported. Past the limit the gravest are kept.
func (c *checker) findings() []finding.Finding {
	hints := c.found[finding.Hint]
	for i, hint := range hints {
		if more := c.repeats[hint.Message] - 1; more > 0 {
			hints[i].Message += fmt.Sprintf(" The same goes for %s.", words.Count(more, "other place"))
		}
	}
	all := slices.Concat(c.found[finding.Error], c.found[finding.Warning], hints)
	if last := doc.MaxFindings - 1; len(all) > doc.MaxFindings {
		at := doc.Span{Start: all[last].Start, End: all[last].End}
		all = append(all[:last], codes.LimitFindings.As(finding.Hint).At(c.file.Place(at), "There are more findings than the %s listed.", words.Number(last)))
	}
	finding.Sort(all)
	return all
}

// respell gives f the fix that writes another word at a string or a key.
func (c *checker) respell(f finding.Finding, at doc.Span, word string) finding.Finding {
	return misspelt.WithWord(f, c.file, at, word)
}

var isBlank = session.IsBlank
