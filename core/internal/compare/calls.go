package compare

import (
	"slices"

	"github.com/permlens/permlens/core/diff"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/policy"
)

// A loggedCall is a row of a timeline.
type loggedCall struct {
	*timeline.Row
	log *timeline.Timeline
}

// callsByRecord returns the logs' calls by the records that make them. Of several calls in one
// record, it has the one that most needs explaining.
func callsByRecord(w *workspace.Workspace) map[doc.Value]loggedCall {
	byRecord := map[doc.Value]loggedCall{}
	for _, setup := range w.Setups() {
		log := setup.Timeline()
		if log == nil {
			continue
		}
		for _, row := range log.Rows {
			if other, isTaken := byRecord[row.Record]; !isTaken || row.Need() > other.Need() {
				byRecord[row.Record] = loggedCall{row, log}
			}
		}
	}
	return byRecord
}

// JoinedCall returns the call that a selection makes, where the record alone does not tell its
// verdict, which then stands in other records of its log. Otherwise it returns nil.
func JoinedCall(w *workspace.Workspace, at doc.Selection) (*timeline.Row, *timeline.Timeline) {
	side, err := ReadSide(w, at)
	if err != nil || !side.Document.Kind.IsLog || len(side.values) != 1 || side.values[0].Type() != doc.Object {
		return nil, nil
	}
	if _, isTold := toldByRecord(side.Document, side.values[0]); isTold {
		return nil, nil
	}
	call := callsByRecord(w)[side.values[0]]
	return call.Row, call.log
}

// toldByRecord reads a record that holds a call together with its verdict.
func toldByRecord(d *workspace.Document, record doc.Value) (diff.Call, bool) {
	if !d.Kind.RecordsVerdicts {
		return diff.Call{}, false
	}
	return d.Kind.Platform.DescribeCall(record)
}

// A candidate is a record that makes a call, as a side of a diff.
type candidate struct {
	at   doc.Selection
	tool string
	// need is how much it needs explaining, and hasPassed says that nothing stopped it.
	need      int
	hasPassed bool
}

var needOfVerdict = map[policy.Verdict]int{policy.Deny: 2, policy.Ask: 1}

func candidatesIn(w *workspace.Workspace, documents []*workspace.Document) []candidate {
	joined := callsByRecord(w)
	var candidates []candidate
	for _, d := range documents {
		for i, record := range d.Records {
			at := doc.Selection{Document: d.Name}
			if d.IsList() {
				at.Record = i + 1
			}
			if call, isTold := toldByRecord(d, record); isTold {
				verdict := policy.Verdict(call.Verdict)
				candidates = append(candidates, candidate{at, call.Tool, needOfVerdict[verdict], verdict == policy.Allow})
			} else if call, isJoined := joined[record]; isJoined && !d.Kind.RecordsVerdicts {
				hasPassed := call.Need() == 0 && call.Outcome == timeline.Ran
				candidates = append(candidates, candidate{at, call.Call.Tool, call.Need(), hasPassed})
			}
		}
	}
	return candidates
}

// contrastingCalls picks the first call that was denied, or else held, and the call that best shows
// why: one of the same tool that was allowed.
func contrastingCalls(w *workspace.Workspace, documents []*workspace.Document) (pair, bool) {
	calls := candidatesIn(w, documents)
	if len(calls) < 2 {
		return pair{}, false
	}
	first := slices.MaxFunc(calls, func(a, b candidate) int { return a.need - b.need })
	contrast := func(c candidate) int {
		return score(c.at != first.at, c.tool == first.tool, c.hasPassed, c.need < first.need)
	}
	second := slices.MaxFunc(calls, func(a, b candidate) int { return contrast(a) - contrast(b) })
	return pair{first.at, second.at}, true
}
