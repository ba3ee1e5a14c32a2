package session

import "slices"

// seemsFiltered reports whether the log shows that the client's events were left out, as by `types[]`. It has
// none of them, and yet a new turn starts, or it is a list from the API of nothing but calls and results.
func (s *Session) seemsFiltered() bool {
	if slices.ContainsFunc(s.events, func(e *event) bool { return e.kind.isByClient() }) {
		return false
	}
	hasEnded, isCallsOnly := false, len(s.calls) > 1
	for _, e := range s.events {
		if hasEnded && e.kind.isUse() && e.thread == "" {
			return true
		}
		hasEnded = hasEnded || (e.kind == idle && e.stopReason() == "end_turn")
		isCallsOnly = isCallsOnly && (e.kind.isUse() || e.kind == serverResult) && e.run.page.envelope.Get("next_page").Exists()
	}
	return isCallsOnly
}

// seemsMixed reports whether the logs are of several sessions: one has a change of status that
// another lacks, though that one covers its time.
func (s *Session) seemsMixed() bool {
	var current *run
	left := map[*run]bool{}
	for _, e := range s.events {
		isStatus := e.kind == running || e.kind == idle
		isRecorded := e.at != 0 && e.id != ""
		if from := e.run.root(); isStatus && isRecorded && from != current {
			if left[from] {
				return true
			}
			left[current], current = true, from
		}
	}
	return false
}
