package session

import (
	"cmp"
	"slices"

	"github.com/permlens/permlens/core/doc"
)

// Events do not say which session they are of, so the files have to show that they belong together.

// A capture is one file of events, with what may tie it to another.
type capture struct {
	file  *doc.File
	pages []*page
	// joined leads to a capture of the same session.
	joined *capture
	stream
}

func (c *capture) root() *capture {
	if c.joined == nil {
		return c
	}
	return c.joined.root()
}

func (c *capture) join(other *capture) {
	if a, b := c.root(), other.root(); a != b {
		b.joined = a
	}
}

// Split returns the files of each session, in the order in which the sessions first occur.
// A file that fits any session, such as a reply to a call that no log has, goes with the file named preferred.
func Split(files []*doc.File, preferred string) [][]*doc.File {
	if len(files) < 2 {
		return [][]*doc.File{files}
	}
	captures := make([]*capture, len(files))
	for i, f := range files {
		captures[i] = readCapture(f)
	}
	joinByIDs(captures)
	joinPages(captures)
	joinLoose(captures, preferred)

	var sessions [][]*doc.File
	position := map[*capture]int{}
	for _, c := range captures {
		if _, isKnown := position[c.root()]; !isKnown {
			position[c.root()] = len(sessions)
			sessions = append(sessions, nil)
		}
		sessions[position[c.root()]] = append(sessions[position[c.root()]], c.file)
	}
	return sessions
}

func readCapture(f *doc.File) *capture {
	c := &capture{file: f, pages: new(Session).pagesOf(f)}
	orient(c.pages)
	for _, p := range c.pages {
		p.survey()
		c.stream = *p.stream
	}
	return c
}

// joinByIDs joins captures that hold the same event, or of which one names a call or a thread of the other.
func joinByIDs(captures []*capture) {
	type holding struct {
		*capture
		*event
	}
	holders := map[string][]holding{}
	for _, c := range captures {
		for e := range c.events {
			if e.id != "" {
				holders[e.id] = append(holders[e.id], holding{c, e})
			}
		}
	}
	threads := map[string]*capture{}
	for _, c := range captures {
		for e := range c.events {
			for _, other := range holders[e.id] {
				if other.capture != c && isSameEvent(e, other.event) {
					c.join(other.capture)
				}
			}
			for _, id := range e.namedCalls() {
				isOwn := slices.ContainsFunc(holders[id], func(h holding) bool { return h.capture == c })
				if !isOwn && holders[id] != nil {
					c.join(holders[id][0].capture)
				}
			}
			if e.thread != "" {
				threads[e.thread] = cmp.Or(threads[e.thread], c)
				c.join(threads[e.thread])
			}
		}
	}
}

func (c *capture) events(yield func(*event) bool) {
	for _, p := range c.pages {
		for i := range p.events {
			if !yield(&p.events[i]) {
				return
			}
		}
	}
}

// isSameEvent looks past the id, as logs that are written by hand all count from the same one.
func isSameEvent(a, b *event) bool {
	isSameTime := a.at == b.at || a.at == 0 || b.at == 0
	return isSameTime && a.typeName() == b.typeName() && a.ref() == b.ref() && a.Get("name").Str() == b.Get("name").Str()
}

// namedCalls returns the ids of the calls that an event answers or waits for.
func (e *event) namedCalls() []string {
	ids := []string{e.ref()}
	for id := range e.Get("stop_reason", "event_ids").Items() {
		ids = append(ids, id.Str())
	}
	return ids
}

// joinPages joins a capture that is cut off to the one that follows it most closely.
func joinPages(captures []*capture) {
	for _, earlier := range captures {
		var next *capture
		for _, later := range captures {
			if later.continues(earlier) && (next == nil || later.first < next.first) {
				next = later
			}
		}
		if next != nil && !earlier.overlapsSessionOf(next, captures) {
			earlier.join(next)
		}
	}
}

// continues reports whether a capture can be the page after another.
func (c *capture) continues(earlier *capture) bool {
	if c == earlier || c.isLoose() || earlier.isLoose() || c.first < earlier.last {
		return false
	}
	first := c.pages[0]
	last := earlier.pages[len(earlier.pages)-1]
	startsWithTurn := c.startsWithTurn()
	switch {
	case startsWithTurn && last.events[len(last.events)-1].stopReason() == requiresAction:
		return false // A session that waits goes on with an answer, and a new one starts with a message.
	case last.hasNewer() || first.hasOlder():
		return true
	case c.first == c.last && first.hasNewer() && !startsWithTurn:
		return true // Events of one instant do not tell their order, so the cursor may lead back in time.
	}
	// Without cursors, a log that breaks off within a turn goes on in one that starts within a turn.
	endKind := last.events[len(last.events)-1].kind
	isAtRest := endKind == idle || endKind == terminated
	isWholeList := last.envelope.Get("next_page").Type() == doc.Null
	return !isAtRest && !startsWithTurn && !isWholeList && earlier.isPrimary
}

// startsWithTurn reports whether the user speaks before the agent does.
func (c *capture) startsWithTurn() bool {
	for e := range c.events {
		if e.kind != running && e.kind != other && e.kind != updated {
			return e.kind == message || e.kind == outcomeDefinition || e.kind == systemMessage
		}
	}
	return false
}

// overlapsSessionOf reports whether the two sessions have different events for the same time, and so cannot be one.
func (c *capture) overlapsSessionOf(other *capture, all []*capture) bool {
	for _, a := range all {
		for _, b := range all {
			areOfBoth := a.root() == c.root() && b.root() == other.root() && a.root() != b.root()
			if areOfBoth && a.isPrimary && b.isPrimary && a.first < b.last && b.first < a.last {
				return true
			}
		}
	}
	return false
}

// isLoose tells a file that is no session's history: it has no events, or only those that are yet to be sent.
func (c *capture) isLoose() bool {
	return !slices.ContainsFunc(c.pages, func(p *page) bool { return !p.isRequest() })
}

// joinLoose finds a session for requests and for subagents' streams that nothing else ties to one.
func joinLoose(captures []*capture, preferred string) {
	hasHistory := map[*capture]bool{}
	var histories []*capture
	for _, c := range captures {
		if !c.isLoose() && !c.isOfSubagent() {
			hasHistory[c.root()] = true
			histories = append(histories, c)
		}
	}
	fallback := captures[0]
	if len(histories) > 0 {
		fallback = histories[max(0, slices.IndexFunc(histories, func(c *capture) bool { return c.file.Name == preferred }))]
	}
	for _, c := range captures {
		if hasHistory[c.root()] {
			continue
		}
		covers := func(whole *capture) bool { return c.first != 0 && whole.first <= c.first && c.first <= whole.last }
		if at := slices.IndexFunc(histories, covers); at >= 0 {
			histories[at].join(c)
		} else {
			fallback.join(c)
		}
	}
}
