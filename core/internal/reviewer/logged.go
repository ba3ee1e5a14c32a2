package reviewer

import (
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/policy"
)

// CallsOf returns what a replay and a proposal need to know of a log's calls.
func CallsOf(log *timeline.Timeline) []Logged {
	calls := make([]Logged, len(log.Rows))
	for i, row := range log.Rows {
		didRun := row.Outcome == timeline.Ran || row.Outcome == timeline.Failed
		// A log that records no verdicts shows an approval only by the call's running.
		ranAfterPrompt := row.Recorded == "" && row.Simulated == policy.Ask && didRun
		calls[i] = Logged{
			Call:     row.Call,
			Policy:   row.Policy,
			Recorded: row.Recorded,
			Approved: row.IsApproved || ranAfterPrompt,
			Refused:  row.Outcome == timeline.Rejected || row.Outcome == timeline.Denied,
		}
	}
	return calls
}
