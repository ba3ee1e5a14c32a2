package session

import (
	"cmp"
	"strconv"

	"github.com/permlens/permlens/core/internal/platforms/managed/agent"
	"github.com/permlens/permlens/core/internal/timeline"
)

// A replay goes through the events in order, and ties each to its calls.
type replay struct {
	*Session
	configuration
	prompt     *event
	promptText string
	workflows  map[string][]*thread
	// ended counts the calls that the end of the session has reached.
	ended int
}

func (s *Session) replay() {
	r := replay{Session: s, configuration: s.configure(), workflows: map[string][]*thread{}}
	for _, t := range s.threads {
		r.workflows[t.workflow] = append(r.workflows[t.workflow], t)
	}
	made := s.register()
	for _, e := range s.events {
		if e.kind.isCall() {
			r.begin(&made[0])
			made = made[1:]
		}
		r.follow(e)
		r.track(e)
	}
}

// register makes every call ahead of the replay, so that an answer finds its call even where tied times put it first.
func (s *Session) register() []call {
	count := 0
	for _, e := range s.events {
		if e.kind.isCall() {
			count++
		}
	}
	made := make([]call, 0, count)
	s.calls = make([]*call, 0, count)
	s.byID = make(map[string]*call, count)
	for _, e := range s.events {
		if !e.kind.isCall() {
			continue
		}
		made = append(made, call{Row: timeline.Row{ID: e.id, Record: e.Value}, use: e, thread: s.threadNamed(e.thread)})
		c := &made[len(made)-1]
		if e.kind.isUse() {
			c.Call = agent.CallOf(e.Value)
			c.decision = DecisionOf(e.Value)
		}
		for n := len(made); c.ID == "" || s.byID[c.ID] != nil; n += count {
			c.ID, c.isAnonymous = "call-"+strconv.Itoa(n), true
		}
		s.byID[c.ID] = c
	}
	return made
}

// find returns the call with an id, or nil.
func (s *Session) find(id string) *call { return s.byID[cmp.Or(s.copies[id], id)] }

func (r *replay) begin(c *call) {
	r.calls = append(r.calls, c)
	r.reach(c)
	if r.prompt != nil {
		c.Prompt, c.PromptText = r.prompt.Value, r.promptText
	}
	if c.use == nil {
		return
	}
	if c.use.kind == elicitation {
		c.Call.Tool = agent.MCPName(c.use.Get("mcp_server_name").Str(), "")
		c.Call.Input = c.use.Get("request")
		c.parent = r.find(c.use.ref())
		if c.parent != nil && c.parent.use != nil {
			c.Call.Tool = c.parent.Call.Tool
		}
		return
	}
	if c.thread.latest != nil {
		c.Previous = &c.thread.latest.Row
	}
	c.thread.latest = c
	r.simulate(c)
}

// reach puts a call where the interrupts and the ends of turns find it.
func (r *replay) reach(c *call) {
	for _, in := range []*scope{&r.everyone, &c.thread.scope} {
		in.unclosed = append(in.unclosed, c)
		in.uninterrupted = append(in.uninterrupted, c)
	}
}

func (r *replay) follow(e *event) {
	switch e.kind {
	case message:
		if !r.isQueued(e) {
			r.prompt = e
			r.promptText = e.text()
			r.messages = append(r.messages, e)
			r.startTurn()
		}
	case outcomeDefinition:
		r.startTurn()
	case updated:
		r.update(e, r.status != nil && (r.status.kind != idle || r.status.stopReason() == requiresAction))
	case confirmation, serverResult, customResult, workerResult, elicitationResponse:
		r.answer(e)
	case interrupt:
		r.interrupt(e)
	case idle:
		r.pause(e, &r.everyone)
	case threadIdle:
		r.pauseThread(e)
	case running:
		r.resume(e)
	case terminated:
		for _, c := range r.calls[r.ended:] {
			c.closer = cmp.Or(c.closer, e)
		}
		r.ended = len(r.calls)
	case threadTerminated:
		if t := r.threadNamed(e.thread); t != nil {
			t.close(e)
		}
	case workflowEnded:
		if e.ref() != "" {
			for _, t := range r.workflows[e.ref()] {
				t.close(e)
			}
		}
	}
}

// track keeps up with how the session stands.
func (r *replay) track(e *event) {
	switch {
	case r.status != nil && r.status.kind == terminated:
	case running <= e.kind && e.kind <= terminated:
		r.status = e
	case e.kind == failure:
		r.fault = e
	case e.kind == work && e.typeName() != "span.model_request_start", e.kind.isUse():
		r.fault = nil
	}
}

// isQueued reports whether the server has stored a client's event, and not yet acted on it.
func (s *Session) isQueued(e *event) bool { return e.at == 0 && e.id != "" && s.end != 0 }

func (r *replay) answer(e *event) {
	c := r.find(e.ref())
	switch {
	case c == nil:
		r.strays++
	case e.kind != confirmation:
		// The server's closing of a denied call must not hide that the client ran it.
		if c.result == nil || (c.result.isError() && !e.isError() && c.decision.Verdict == deny) {
			c.result = e
		}
	case c.confirmation == nil:
		c.confirmation = e
	case e.allows() != c.confirmation.allows():
		c.isDisputed = true
		fallthrough
	case !isEcho(e, c):
		r.secondAnswers = append(r.secondAnswers, e)
	}
}

// isEcho reports whether a confirmation is a call's first one again: on another stream, or as the server stored it.
func isEcho(e *event, c *call) bool {
	return (c.use != nil && c.use.thread != "") || e.id == "" || c.confirmation.id == ""
}
