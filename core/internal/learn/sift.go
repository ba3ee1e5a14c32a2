package learn

import (
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/policy"
)

// A sifted log has each distinct call once, with how often it came.
type sifted struct {
	approved, refused []model.Prompt
	// total counts every prompt, whatever its answer, and simulated those that the log does not record.
	total, simulated int
	// uncounted are the calls that the policy asks about, and that showed no prompt which a rule could save.
	uncounted int
}

type question struct {
	policy      policy.Policy
	tool, input string
	isRefused   bool
}

func sift(rows []*timeline.Row, proposer model.Proposer) sifted {
	var log sifted
	index := map[question]int{}
	add := func(list *[]model.Prompt, row *timeline.Row, isRefused bool) {
		q := question{row.Policy, row.Call.Tool, row.Call.Input.JSON(), isRefused}
		if _, found := index[q]; !found {
			index[q] = len(*list)
			*list = append(*list, model.Prompt{Call: row.Call, Policy: row.Policy})
		}
		(*list)[index[q]].Count++
	}
	for _, row := range rows {
		didRun := row.Outcome == timeline.Ran || row.Outcome == timeline.Failed
		isRefused := row.Outcome == timeline.Rejected || row.Outcome == timeline.Denied
		wouldAsk := row.Simulated == policy.Ask || (row.Simulated == policy.Depends && row.Recorded == policy.Ask)
		// A log that records no verdicts shows an approval only by the call's running.
		isInferred := row.Recorded == "" && didRun
		if isRefused {
			add(&log.refused, row, true)
		}
		wasAsked := isInferred || row.Recorded == policy.Ask
		if row.Policy == nil || !wouldAsk {
			continue
		}
		if !wasAsked || !proposer.Counts(row.Call) {
			log.uncounted++
			continue
		}
		log.total++
		if isInferred {
			log.simulated++
		}
		if isInferred || row.IsApproved {
			add(&log.approved, row, false)
		}
	}
	return log
}
