package core

import (
	"errors"
	"fmt"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
)

// A loggedCall is a row of one of the case's timelines, and the key that a view names it by.
type loggedCall struct {
	*timeline.Row
	key string
	// isSelected is set for a call that is shared whatever else is chosen: it waits, or the timeline shows it.
	isSelected bool
	of         *analysis
}

func (w *Workspace) loggedCalls() (calls []loggedCall) {
	for _, a := range w.analyzeAll() {
		if log := a.Timeline(); log != nil {
			browser, view := log.Browse(), w.subject.View
			shown := view.Row
			if browser.Row(shown) == nil {
				shown = browser.Opening()
			}
			for i, row := range log.Rows {
				key := browser.Key(i)
				isSelected := row.Outcome == timeline.Waiting || key == shown || key == view.Against
				calls = append(calls, loggedCall{row, key, isSelected, a})
			}
		}
	}
	return calls
}

// comparedSides returns the two sides of the diff, also where the page chose them itself.
func (w *Workspace) comparedSides() (left, right doc.Selection) {
	view := w.subject.View
	if view.Tool == "diff" {
		return w.chooseSides(view.Left, view.Right)
	}
	return view.Left, view.Right
}

// An excerpt is a case with its logs cut down.
type excerpt struct {
	*Workspace
	// sources are the calls of the whole logs that it should hold, in order.
	sources []loggedCall
}

// cut leaves the selected calls and those with the keys in the logs, with the events that belong to them.
func (w *Workspace) cut(keys []string) (excerpt, error) {
	calls, isAsked, chosen := w.loggedCalls(), map[string]bool{}, map[*timeline.Row]bool{}
	if len(calls) == 0 {
		return excerpt{}, errors.New("the case has no log of calls to select from")
	}
	for _, key := range keys {
		isAsked[key] = true
	}
	for _, c := range calls {
		if isAsked[c.key] || c.isSelected {
			chosen[c.Row] = true
			delete(isAsked, c.key)
		}
	}
	if i := slices.IndexFunc(keys, func(key string) bool { return isAsked[key] }); i >= 0 {
		return excerpt{}, fmt.Errorf("the log has no call %s", words.Code(keys[i]))
	}

	subject := w.subject
	subject.Documents = slices.Clone(subject.Documents)
	// Among the calls that stay, the diff might choose another pair.
	subject.View.Left, subject.View.Right = w.comparedSides()
	isKept := map[*timeline.Row]bool{}
	for _, a := range w.analyzeAll() {
		for _, row := range w.cutLogs(a, chosen, &subject) {
			isKept[row] = true
		}
	}
	small, err := Open(subject)
	if err != nil {
		return excerpt{}, err
	}
	x := excerpt{small, slices.DeleteFunc(calls, func(c loggedCall) bool { return !isKept[c.Row] })}
	// A call without an id is named by its position.
	if now := small.loggedCalls(); len(now) == len(x.sources) {
		for _, key := range []*string{&small.subject.View.Row, &small.subject.View.Against} {
			if i := slices.IndexFunc(x.sources, func(c loggedCall) bool { return c.key == *key }); i >= 0 {
				*key = now[i].key
			}
		}
	}
	return x, nil
}

// cutLogs writes one platform's logs into the subject, cut down to the chosen rows, and returns the rows that stay.
func (w *Workspace) cutLogs(a *analysis, chosen map[*timeline.Row]bool, subject *doc.Case) []*timeline.Row {
	log := a.Timeline()
	if log == nil || len(log.Rows) == 0 {
		return nil
	}
	var files []*doc.File
	for _, d := range a.input.Documents {
		if d.File == log.Rows[0].Record.File() {
			files = a.input.Files(d.Kind)
		}
	}
	sides, compared := []*doc.Selection{&subject.View.Left, &subject.View.Right}, make([]doc.Value, 2)
	for i, side := range sides {
		if d, err := w.document(side.Document); err == nil && slices.Contains(files, d.File) && 0 < side.Record && side.Record <= len(d.Records) {
			compared[i] = d.Records[side.Record-1]
		}
	}
	kept := log.Excerpt(slices.DeleteFunc(slices.Clone(log.Rows), func(row *timeline.Row) bool { return !chosen[row] }), files, compared)
	for i, d := range w.documents {
		if !slices.Contains(files, d.File) {
			continue
		}
		records := slices.DeleteFunc(slices.Clone(d.Records), func(record doc.Value) bool { return !kept.Records[record] })
		if len(records) < len(d.Records) {
			// What is left may be too little to tell its kind by.
			subject.Documents[i].Text, subject.Documents[i].Kind = timeline.Rewrite(d.File, records), d.kind.ID
		}
		for n, side := range sides {
			if at := slices.Index(records, compared[n]); at >= 0 {
				side.Record = at + 1
			}
		}
	}
	return kept.Rows
}
