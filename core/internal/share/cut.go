package share

import (
	"errors"
	"fmt"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/compare"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
)

// LoggedCall is a row of one of the case's timelines.
type LoggedCall struct {
	*timeline.Row
	// Key is what a view names it by.
	Key string
	// IsSelected is set for a call that is shared whatever else is chosen: it waits, or the timeline shows it.
	IsSelected bool

	log *timeline.Timeline
}

// LoggedCalls lists the calls of all the case's logs.
func LoggedCalls(w *workspace.Workspace) (calls []LoggedCall) {
	view := w.Case().View
	chosen := w.Chosen()
	for _, setup := range w.Setups() {
		log := setup.Timeline()
		if log == nil {
			continue
		}
		browser := log.Browse()
		shown := view.Row
		if browser.Row(shown) == nil {
			shown = browser.Opening()
		}
		isInView := slices.Contains(chosen, setup)
		for i, row := range log.Rows {
			key := browser.Key(i)
			isSelected := isInView && (row.Outcome == timeline.Waiting || key == shown || key == view.Against)
			calls = append(calls, LoggedCall{row, key, isSelected, log})
		}
	}
	return calls
}

// comparedSides returns the two sides of the diff, also where the page chose them itself.
func comparedSides(w *workspace.Workspace) (left, right doc.Selection) {
	view := w.Case().View
	if view.Tool == "diff" {
		return compare.ChooseSides(w, view.Left, view.Right)
	}
	return view.Left, view.Right
}

// An excerpt is a case with its logs cut down.
type excerpt struct {
	*workspace.Workspace
	// sources are the calls of the whole logs that it should hold, in order.
	sources []LoggedCall
	// clues are the lines of the whole logs that give a secret away. They are never shared.
	clues string
}

// cut leaves the selected calls and those with the keys in the logs, with the events that belong to them.
func cut(w *workspace.Workspace, keys []string) (excerpt, error) {
	calls := LoggedCalls(w)
	if len(calls) == 0 {
		return excerpt{}, errors.New("the case has no log of calls to select from")
	}
	isAsked := map[string]bool{}
	chosen := map[*timeline.Row]bool{}
	for _, key := range keys {
		isAsked[key] = true
	}
	for _, c := range calls {
		if isAsked[c.Key] || c.IsSelected {
			chosen[c.Row] = true
			delete(isAsked, c.Key)
		}
	}
	if i := slices.IndexFunc(keys, func(key string) bool { return isAsked[key] }); i >= 0 {
		return excerpt{}, fmt.Errorf("the log has no call %s", words.Code(keys[i]))
	}

	logs := &cutter{w: w, chosen: chosen, subject: w.Case()}
	logs.subject.Documents = slices.Clone(logs.subject.Documents)
	// Among the calls that stay, the diff might choose another pair.
	logs.subject.View.Left, logs.subject.View.Right = comparedSides(w)
	isKept := map[*timeline.Row]bool{}
	for _, setup := range w.Setups() {
		for _, row := range logs.cutLogs(setup) {
			isKept[row] = true
		}
	}
	logs.dropEmptiedLogs()
	subject := logs.subject
	small, openErr := workspace.Open(subject)
	clues, cluesErr := cluesIn(w, logs.stretchesToSearch())
	if err := errors.Join(openErr, cluesErr); err != nil {
		return excerpt{}, err
	}
	sources := slices.DeleteFunc(calls, func(c LoggedCall) bool { return !isKept[c.Row] })
	// A call without an id is named by its position, which the cut has changed.
	view := subject.View
	if now := LoggedCalls(small); len(now) == len(sources) {
		for _, key := range []*string{&view.Row, &view.Against} {
			if i := slices.IndexFunc(sources, func(c LoggedCall) bool { return c.Key == *key }); i >= 0 {
				*key = now[i].Key
			}
		}
	}
	return excerpt{small.With(subject.Context, view), sources, clues}, nil
}

// A cutter writes the logs of a workspace into a case, cut down to the chosen rows.
type cutter struct {
	w       *workspace.Workspace
	chosen  map[*timeline.Row]bool
	subject doc.Case
	// shortened are the logs that have lost records.
	shortened []shortenedLog
}

type shortenedLog struct {
	file *doc.File
	// lastKept is missing where nothing is left.
	lastKept doc.Value
}

func (c *cutter) isEmptied(name string) bool {
	return slices.ContainsFunc(c.shortened, func(log shortenedLog) bool { return log.file.Name == name && !log.lastKept.Exists() })
}

// dropEmptiedLogs keeps one only if the view or the context needs it. The editor can show another.
func (c *cutter) dropEmptiedLogs() {
	if c.isEmptied(c.subject.View.Document) {
		c.subject.View.Document = ""
	}
	var needed []string
	for _, name := range c.subject.References() {
		needed = append(needed, *name)
	}
	c.subject.Documents = slices.DeleteFunc(c.subject.Documents, func(d doc.Document) bool {
		return c.isEmptied(d.Name) && !slices.Contains(needed, d.Name)
	})
}

// cutLogs cuts one setup's logs, and returns the rows that stay.
func (c *cutter) cutLogs(setup *model.Setup) []*timeline.Row {
	w, subject := c.w, &c.subject
	log := setup.Timeline()
	if log == nil || len(log.Rows) == 0 {
		return nil
	}
	first, _ := setup.Source(log.Rows[0].Record.File())
	files := setup.FilesOf(first.Kind)
	sides := []*doc.Selection{&subject.View.Left, &subject.View.Right}
	compared := make([]doc.Value, len(sides))
	for i, side := range sides {
		d := w.Find(side.Document)
		isOfLog := d != nil && slices.Contains(files, d.File)
		if isOfLog && 0 < side.Record && side.Record <= len(d.Records) {
			compared[i] = d.Records[side.Record-1]
		}
	}
	kept := log.Excerpt(slices.DeleteFunc(slices.Clone(log.Rows), func(row *timeline.Row) bool { return !c.chosen[row] }), files, compared)
	for i, d := range w.Documents() {
		if !slices.Contains(files, d.File) {
			continue
		}
		records := slices.DeleteFunc(slices.Clone(d.Records), func(record doc.Value) bool { return !kept.Records[record] })
		if len(records) < len(d.Records) {
			// What is left may be too little to tell its kind by.
			subject.Documents[i].Kind = d.Kind.ID
			subject.Documents[i].Text = timeline.Rewrite(d.File, records)
			shortened := shortenedLog{file: d.File}
			if len(records) > 0 {
				shortened.lastKept = records[len(records)-1]
			}
			c.shortened = append(c.shortened, shortened)
		}
		for n, side := range sides {
			if at := slices.Index(records, compared[n]); at >= 0 {
				side.Record = at + 1
			}
		}
	}
	return kept.Rows
}
