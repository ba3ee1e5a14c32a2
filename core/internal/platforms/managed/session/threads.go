package session

import (
	"cmp"
	"slices"
)

// A stream is where the events of one file come from.
type stream struct {
	// isPrimary says that it has events that only the session's own stream has.
	isPrimary bool
	// isSubagent says that it is a subagent's own stream, whose calls do not name their thread.
	isSubagent bool
	// thread is the one thread that it tells of. There is none if hasThreads says that there are several.
	thread     string
	hasThreads bool
	// first and last are its earliest and latest time.
	first, last int64
}

// A thread is the main agent, or one subagent.
type thread struct {
	scope
	id, agentName string
	// workflow is the id of the run that created it, if one did.
	workflow string
	latest   *call
}

func (t *thread) label() string { return cmp.Or(t.agentName, t.id) }

// unnamedThread stands for the id of a subagent whose stream does not give it.
const unnamedThread = "subagent"

// shareThread takes two events for the copies of a subagent's call: only the one on the
// primary stream names the thread, and the other is on the thread's own.
func (e *event) shareThread(twin *event) {
	own := e.run.page.stream
	if e.thread != "" {
		own = twin.run.page.stream
	}
	e.thread = cmp.Or(e.thread, twin.thread)
	own.isSubagent, own.thread = true, e.thread
}

// survey notes what a page shows of its stream.
func (p *page) survey() {
	from := p.stream
	for i := range p.events {
		e := &p.events[i]
		if e.at != 0 {
			from.first = min(cmp.Or(from.first, e.at), e.at)
			from.last = max(from.last, e.at)
		}
		switch e.kind {
		case running, idle, message, threadCreated:
			from.isPrimary = true
		case builtinUse, mcpUse, customUse:
			from.isPrimary = from.isPrimary || e.thread != ""
		case threadMessage:
			from.isSubagent = from.isSubagent || e.Get("from_agent_name").Str() == "" // The primary agent goes unnamed.
		case threadRunning, threadIdle, threadTerminated:
			from.hasThreads = from.hasThreads || (from.thread != "" && from.thread != e.thread)
			from.thread = e.thread
		}
	}
	if from.hasThreads {
		from.thread = ""
	}
}

func (from *stream) isOfSubagent() bool { return from.isSubagent && !from.isPrimary }

// findThreads works out which threads are subagents, and which calls are theirs.
func (s *Session) findThreads(pages []*page) {
	for _, e := range s.events {
		if e.thread != "" && (e.kind == threadCreated || e.kind.isCall()) {
			s.addThread(e.thread)
		}
	}
	var streams []*stream
	for _, p := range pages {
		if !slices.Contains(streams, p.stream) {
			streams = append(streams, p.stream)
		}
	}
	if len(streams) > 1 && len(s.threads) > 0 {
		s.pairCopies()
	}
	for _, from := range streams {
		// Were it a piece of a primary stream that covers its time, that one would have its calls too.
		covers := func(whole *stream) bool {
			return whole.isPrimary && whole.first < from.first && from.last <= whole.last
		}
		from.isSubagent = from.isSubagent || (s.threads[from.thread] != nil && slices.ContainsFunc(streams, covers))
		if from.isOfSubagent() {
			from.thread = cmp.Or(from.thread, unnamedThread)
			s.addThread(from.thread)
		}
	}
	if len(s.threads) == 0 {
		return
	}
	for _, e := range s.events {
		if from := e.run.page.stream; e.kind.isCall() && e.thread == "" && from.isOfSubagent() {
			e.thread = from.thread
		}
		if t := s.threads[e.thread]; t != nil && threadCreated <= e.kind && e.kind <= threadTerminated {
			t.agentName = cmp.Or(t.agentName, e.Get("agent_name").Str())
			t.workflow = cmp.Or(t.workflow, e.Get("workflow_run_id").Str())
		}
	}
}

func (s *Session) addThread(id string) {
	if s.threads[id] == nil {
		s.threads[id] = &thread{id: id}
	}
}

// pairCopies finds the calls that are on two streams under two ids. The copy on the primary stream
// is kept, as that is the one that a client answers.
func (s *Session) pairCopies() {
	const apart = 5 * jitter
	signature := func(e *event) string {
		return string(e.Get("input").AppendCompact([]byte(e.Get("mcp_server_name").Str() + " " + e.Get("name").Str() + " ")))
	}
	posted := map[string][]*event{}
	for _, e := range s.events {
		if e.kind.isUse() && e.thread != "" && e.id != "" {
			posted[signature(e)] = append(posted[signature(e)], e)
		}
	}
	for _, e := range s.events {
		from := e.run.page.stream
		if !e.kind.isUse() || e.thread != "" || from.isPrimary {
			continue
		}
		key := signature(e)
		twins := posted[key]
		for len(twins) > 0 && twins[0].at != 0 && twins[0].at < e.at-apart {
			twins = twins[1:]
		}
		near := twins[:min(len(twins), 100)]
		i := slices.IndexFunc(near, func(twin *event) bool {
			return twin.kind == e.kind && (e.at == 0 || twin.at <= e.at+apart) && cmp.Or(from.thread, twin.thread) == twin.thread
		})
		if i >= 0 {
			twins[i].shareThread(e)
			s.copies[e.id], e.kind = twins[i].id, work
			twins[0], twins[i] = twins[i], twins[0]
			twins = twins[1:]
		}
		posted[key] = twins
	}
}

// threadNamed returns the thread with an id, or nil if the log does not tell whose it is.
func (s *Session) threadNamed(id string) *thread {
	if t := s.threads[id]; t != nil {
		return t
	}
	if id == "" || id == s.main.id {
		return &s.main
	}
	return nil
}
