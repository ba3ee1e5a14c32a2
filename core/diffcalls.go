package core

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/platforms/managed"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
)

// isCall reports whether the document is one record that holds a call.
func (d *document) isCall() bool {
	_, _, isCall := diffSide{document: d, values: d.Values}.call()
	return isCall
}

// A recordedCall is a record that makes a call, as a side of a diff.
type recordedCall struct {
	at   doc.Selection
	tool string
	// need is how much it needs explaining, and hasPassed says that nothing stopped it.
	need      int
	hasPassed bool
	// row and log are set for a Claude Code call, whose verdict stands in other records of its log.
	row *timeline.Row
	log *timeline.Timeline
}

func (c recordedCall) label() string {
	const length = 120
	return finding.Visible(words.Shorten(string(c.row.Outcome)+" · "+c.row.Label(), length))
}

// joinedCalls returns the calls of Claude Code's logs by the records that make them. Of several
// calls in one record, it has the one that most needs explaining.
func (w *Workspace) joinedCalls() map[doc.Value]recordedCall {
	byRecord := map[doc.Value]recordedCall{}
	for _, a := range w.analyzeAll() {
		if a.input.Files(doc.KindCalls) == nil {
			continue
		}
		log := a.Timeline()
		for _, row := range log.Rows {
			if other, isTaken := byRecord[row.Record]; isTaken && other.need >= row.Need() {
				continue
			}
			hasPassed := row.Need() == 0 && row.Outcome == timeline.Ran
			byRecord[row.Record] = recordedCall{tool: row.Call.Tool, need: row.Need(), hasPassed: hasPassed, row: row, log: log}
		}
	}
	return byRecord
}

// callAt returns the Claude Code call that a selection makes. Its row is nil if there is none.
func (w *Workspace) callAt(at doc.Selection) recordedCall {
	side, err := w.diffSide(at)
	if err != nil || side.kind.ID != doc.KindCalls || len(side.values) != 1 {
		return recordedCall{}
	}
	return w.joinedCalls()[side.values[0]]
}

// addLoggedVerdicts compares two Claude Code calls by all that their logs tell of them.
func (w *Workspace) addLoggedVerdicts(report *DiffReport, left, right doc.Selection) {
	first := w.callAt(left)
	second := w.callAt(right)
	if report.diff == nil || first.row == nil || second.row == nil {
		return
	}
	report.Calls = new(first.log.CompareRows(first.row, second.row))
	report.Headline = report.Calls.Headline
}

func (w *Workspace) recordedCalls(documents []*document) []recordedCall {
	joined := w.joinedCalls()
	needs := map[string]int{"deny": 2, "ask": 1}
	var calls []recordedCall
	for _, d := range documents {
		for i, record := range d.Records {
			call, isCall := joined[record]
			if event, isEvent := managed.DescribeCall(record); isEvent {
				call = recordedCall{tool: event.Tool, need: needs[event.Verdict], hasPassed: event.Verdict == "allow"}
			} else if !isCall {
				continue
			}
			call.at = doc.Selection{Document: d.Name}
			if d.isLog() {
				call.at.Record = i + 1
			}
			calls = append(calls, call)
		}
	}
	return calls
}

// contrastingCalls picks the first call that was denied, or else held, and the call that best shows
// why: one of the same tool that was allowed.
func (w *Workspace) contrastingCalls(documents []*document) (pair [2]doc.Selection, found bool) {
	calls := w.recordedCalls(documents)
	if len(calls) < 2 {
		return pair, false
	}
	first := slices.MaxFunc(calls, func(a, b recordedCall) int { return a.need - b.need })
	// Each condition outweighs all those after it.
	fit := func(c recordedCall) (score int) {
		for _, isMet := range []bool{c.at != first.at, c.tool == first.tool, c.hasPassed, c.need < first.need} {
			score *= 2
			if isMet {
				score++
			}
		}
		return score
	}
	second := slices.MaxFunc(calls, func(a, b recordedCall) int { return fit(a) - fit(b) })
	return [2]doc.Selection{first.at, second.at}, true
}
