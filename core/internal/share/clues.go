package share

import (
	"fmt"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/link"
	"github.com/permlens/permlens/core/mask"
)

// A call that is cut away may be all that gives a secret away, as `cat .env` does for a later
// `./login.sh hunter2`. So the lines of a log that hold secrets are masked along with its excerpt.

const (
	// maxSearched is how many bytes of a log are searched, up to its last kept record, where the logs are too big for a link.
	maxSearched = 2_000_000
	// cluesName is one that no file of a user is likely to have.
	cluesName = "@clues"
)

// A stretch is the part of a log that is searched.
type stretch struct {
	name string
	doc.Span
}

func stretchUpTo(last doc.Value) stretch {
	file := last.File()
	start := max(0, last.Span().End-maxSearched)
	return stretch{file.Name, doc.Span{Start: start, End: min(len(file.Text), start+maxSearched)}}
}

// stretchesToSearch returns the cut logs whole if a link could hold them, so that a cut never masks less than no cut would.
func (c *cutter) stretchesToSearch() []stretch {
	var whole, nearKept []stretch
	size := 0
	for _, log := range c.shortened {
		whole = append(whole, stretch{log.file.Name, doc.Span{End: len(log.file.Text)}})
		size += len(log.file.Text)
		if log.lastKept.Exists() {
			nearKept = append(nearKept, stretchUpTo(log.lastKept))
		}
	}
	if size <= link.MaxPayloadSize {
		return whole
	}
	return nearKept
}

// cluesIn returns the lines of some stretches that hold a credential.
func cluesIn(w *workspace.Workspace, stretches []stretch) (string, error) {
	return workspace.Remember(w, "clues", fmt.Sprint(stretches), func() (string, error) {
		var clues strings.Builder
		for _, s := range stretches {
			text := w.Find(s.name).Text[s.Start:s.End]
			lines := strings.Split(text, "\n")
			for _, at := range linesWithCredentials(text) {
				clues.WriteString(lines[min(at, len(lines))-1] + "\n")
			}
		}
		return clues.String(), nil
	})
}

// linesWithCredentials counts from 1, and gives the first few lines of each credential.
func linesWithCredentials(text string) []int {
	var lines []int
	for _, r := range mask.Case(doc.Case{Documents: []doc.Document{{Name: cluesName, Text: text}}}, mask.Options{}).Replacements {
		if r.Category != mask.Credential {
			continue
		}
		for _, place := range r.Places {
			lines = append(lines, place.Line)
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// withClues returns the case to mask. The clues come last, as placeholders are numbered in the order of their first use.
func (x excerpt) withClues() doc.Case {
	subject := x.Case()
	if x.clues != "" {
		subject.Documents = append(slices.Clone(subject.Documents), doc.Document{Name: cluesName, Text: x.clues})
	}
	return subject
}

// masked masks an excerpt by its clues too, and keeps nothing of them.
func (x excerpt) masked(options mask.Options) Masked {
	report := Mask(x.withClues(), options)
	if x.clues == "" {
		return report
	}
	report.Case.Documents = report.Case.Documents[:len(x.Documents())]
	var replacements []mask.Replacement
	for _, r := range report.Replacements {
		isInClues := func(place finding.Place) bool { return place.File == cluesName }
		isOnlyInClues := len(r.Places) > 0 && isInClues(r.Places[0])
		r.Places = slices.DeleteFunc(r.Places, isInClues)
		if !r.Kept || !isOnlyInClues {
			replacements = append(replacements, r)
		}
	}
	report.Replacements = remainingIn(report.Case, replacements)
	report.Headline = maskHeadline(report.Replacements)
	return report
}
