package session

import (
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/timeline"
)

// surroundings returns the events without which the rows, or the session's state, would read differently.
func (s *Session) surroundings(rows []*timeline.Row) []doc.Value {
	events := []*event{s.status, s.fault}
	calls, threads, updates := map[*call]bool{}, map[string]bool{}, map[*event]bool{}
	for _, row := range rows {
		c := s.byID[row.ID]
		calls[c], threads[c.thread.id] = true, true
		events = append(events, c.firstIdle, c.lastIdle, c.confirmation, c.result, c.interrupt, c.resumed, c.closer, s.blockedMessage(c))
		if c.setting != nil {
			updates[c.setting.update] = true
		}
		if c.Outcome == timeline.Waiting {
			// It has waited up to there.
			events = append(events, s.events[len(s.events)-1])
		}
	}
	for _, e := range s.secondAnswers {
		if calls[s.find(e.ref())] {
			events = append(events, e)
		}
	}
	events = append(events, s.framing(threads, updates)...)
	for _, request := range s.requests {
		for i := range request.events {
			events = append(events, &request.events[i])
		}
	}
	var records []doc.Value
	for _, e := range events {
		if e != nil {
			records = append(records, e.Value)
		}
	}
	return records
}

// framing returns the events that tell whose the threads are, and from when on the updates are in force.
func (s *Session) framing(threads map[string]bool, updates map[*event]bool) (events []*event) {
	var status *event
	isUpdatePending, isMarked, isNamed := false, map[*stream]bool{}, map[string]bool{}
	for _, e := range s.events {
		switch from := e.run.page.stream; {
		case e.kind == threadMessage && from.isOfSubagent() && threads[from.thread] && !isMarked[from]:
			events = append(events, e)
			isMarked[from] = true
		case updates[e]:
			events = append(events, status)
			isUpdatePending = true
		case isUpdatePending && e.isBetweenTurns():
			events = append(events, e)
			isUpdatePending = false
		case threads[e.thread] && !isNamed[e.thread] && threadCreated <= e.kind && e.kind <= threadTerminated:
			events = append(events, e)
			isNamed[e.thread] = e.kind != threadCreated || e.Get("agent_name").Str() != ""
		}
		if running <= e.kind && e.kind <= terminated {
			status = e
		}
	}
	return events
}

// isBetweenTurns reports whether an event starts a turn or ends one.
func (e *event) isBetweenTurns() bool {
	endsTurn := e.kind == idle && e.stopReason() != requiresAction
	return e.kind == message || e.kind == outcomeDefinition || endsTurn
}
