package share

import (
	"fmt"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/omit"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/mask"
)

// A concealed case is masked, and without what its answers do not need.
type concealed struct {
	Masked
	// opened is nil if the case no longer opens.
	opened *workspace.Workspace
}

func (c concealed) answers() *answers {
	if c.opened == nil {
		return answersOf(nil)
	}
	return answersIn(c.opened)
}

// namedContents is how many kinds of content a headline names.
const namedContents = 3

// conceal masks first, so that a secret which a result gives away is also masked where a command uses it.
func conceal(x excerpt, options Options) concealed {
	report := x.masked(options.Options)
	masked, err := x.Reopen(report.Case)
	if err != nil || options.FullText {
		return concealed{report, masked}
	}
	trimmed, found := newTrimmer(masked, options).trim()
	report.Case = trimmed.Case()
	report.Replacements = remainingIn(report.Case, report.Replacements)
	var labels []string
	for _, content := range omit.Contents {
		if found[content] == 0 {
			continue
		}
		isPutBack := slices.Contains(options.PutBack, string(content))
		report.LeftOut = append(report.LeftOut, LeftOut{string(content), content.Label(), found[content], isPutBack})
		if !isPutBack {
			labels = append(labels, content.Label())
		}
	}
	report.Headline = maskHeadline(report.Replacements)
	if len(labels) > namedContents+1 {
		labels = append(labels[:namedContents], words.Number(len(labels)-namedContents)+" other kinds of content")
	}
	if labels != nil {
		report.Headline = "Left out " + words.And(labels) + ". " + report.Headline
	}
	return concealed{report, trimmed}
}

// remainingIn drops the replacements that stood only in what was left out, and counts the others again.
func remainingIn(c doc.Case, replacements []mask.Replacement) []mask.Replacement {
	counts, finder := map[string]int{}, newPlaceholderFinder(replacements)
	texts := []string{DescribeContext(c), c.View.Panel, c.View.Cell, c.View.Row, c.View.Against}
	for _, d := range c.Documents {
		texts = append(texts, d.Name, d.Text)
	}
	for _, text := range texts {
		for _, at := range finder.find(text) {
			counts[strings.ToLower(text[at.Start:at.End])]++
		}
	}
	remaining := []mask.Replacement{}
	for _, r := range replacements {
		if !r.Kept {
			r.Count = min(r.Count, counts[strings.ToLower(r.Placeholder)])
		}
		if r.Count > 0 {
			remaining = append(remaining, r)
		}
	}
	return remaining
}

func checkPutBack(w *workspace.Workspace, options Options) error {
	for _, name := range options.PutBack {
		if err := words.CheckChoice("kind of content", omit.Content(name), omit.Contents); err != nil {
			return err
		}
	}
	if len(options.PutBackCalls) == 0 {
		return nil
	}
	calls := LoggedCalls(w)
	for _, key := range options.PutBackCalls {
		if !slices.ContainsFunc(calls, func(c LoggedCall) bool { return c.Key == key }) {
			return fmt.Errorf("the log has no call %s", words.Code(key))
		}
	}
	return nil
}
