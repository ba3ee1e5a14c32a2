package reviewer

import (
	"github.com/permlens/permlens/core/internal/timeline"
)

// CallsOf returns what a replay needs to know of a log's calls.
func CallsOf(log *timeline.Timeline) []Logged {
	calls := make([]Logged, len(log.Rows))
	for i, row := range log.Rows {
		calls[i] = Logged{
			Call:     row.Call,
			Policy:   row.Policy,
			Recorded: row.Recorded,
			Refused:  row.Outcome == timeline.Rejected || row.Outcome == timeline.Denied,
		}
	}
	return calls
}
