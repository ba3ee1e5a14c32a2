package session

import (
	"cmp"

	"github.com/permlens/permlens/core/internal/timeline"
)

// A scope holds the calls that an event for one thread, or for the session, can still reach.
// Each list is emptied when it is used, which keeps a replay linear.
type scope struct {
	unclosed, uninterrupted []*call
	// listed are the calls of its last idle event.
	listed []*call
}

func (r *replay) interrupt(e *event) {
	in := &r.everyone
	if e.thread != "" {
		t := r.threadNamed(e.thread)
		if t == nil {
			return
		}
		in = &t.scope
	}
	for _, c := range in.uninterrupted {
		if c.interrupt == nil && c.result == nil && c.closer == nil {
			c.interrupt = e
		}
	}
	in.uninterrupted = in.uninterrupted[:0]
}

const requiresAction = "requires_action"

func (r *replay) pauseThread(e *event) {
	t := r.threadNamed(e.thread)
	if t == nil {
		if c := r.find(e.Get("stop_reason", "event_ids").Index(0).Str()); c != nil && c.use != nil && c.thread == &r.main {
			r.main.id, t = e.thread, &r.main
		} else {
			t = &thread{}
		}
	}
	r.pause(e, &t.scope)
}

// pause follows an idle event.
func (r *replay) pause(e *event, in *scope) {
	switch e.stopReason() {
	case requiresAction:
	case "end_turn", "retries_exhausted", "budget_reached", "refusal":
		if in.close(e); e.kind == idle {
			r.startTurn()
		}
		return
	default:
		return
	}
	before, hasNews := in.listed, false
	in.listed = nil
	for id := range e.Get("stop_reason", "event_ids").Items() {
		if id.Str() != "" {
			c := r.list(id.Str(), e)
			in.listed = append(in.listed, c)
			hasNews = hasNews || c.firstIdle == e
		}
	}
	// After some answers, the idle event comes again with the rest.
	for _, c := range before {
		if !hasNews && len(in.listed) > 0 && e.isAfter(c.lastIdle) && !(c.is(customUse) && c.confirmation.allows()) {
			c.closer = cmp.Or(c.closer, e)
		}
	}
}

// list notes that an idle event waits for a call, which may be from before the log starts.
func (r *replay) list(id string, e *event) *call {
	c := r.find(id)
	if c == nil {
		c = &call{Row: timeline.Row{ID: id, Record: e.Value}, thread: cmp.Or(r.threads[e.thread], &r.main)}
		r.byID[id] = c
		r.begin(c)
	}
	if c.closer != nil || (c.interrupt != nil && c.result == nil) {
		c.closer, c.interrupt = nil, nil
		r.reach(c)
	}
	c.firstIdle = cmp.Or(c.firstIdle, e)
	c.lastIdle = e
	return c
}

// close ends the wait of every call in the scope. A workflow's calls outlast the session's turn.
func (in *scope) close(e *event) {
	for _, c := range in.unclosed {
		if c.closer == nil && (e.kind != idle || c.thread.workflow == "") {
			c.closer = e
		}
	}
	in.unclosed, in.listed = in.unclosed[:0], nil
}

// resume follows the session's going back to work. That ends no wait: other threads can run
// while a call waits, and with `async_tools` its own can.
func (r *replay) resume(e *event) {
	if r.status == nil || r.status.kind != idle {
		return
	}
	for _, c := range r.everyone.listed {
		if c.confirmation == nil && c.result == nil {
			c.resumed = e
		}
	}
}
