package session

import (
	"cmp"
	"math"
	"slices"
)

// A run is a stretch of a page in which time moves forward. No event is taken to be missing within one.
type run struct {
	events []event
	page   *page
	// first and last are its earliest and latest time.
	first, last int64
	// overlaps leads to a run that shares an event with it, so that nothing is missing between the two.
	overlaps *run
}

func (r *run) root() *run {
	for r.overlaps != nil {
		if r.overlaps.overlaps != nil {
			r.overlaps = r.overlaps.overlaps
		}
		r = r.overlaps
	}
	return r
}

// jitter is how far, in microseconds, time may step back without the input's order being doubted.
const jitter = 1_000_000

// order makes one log of the pages, oldest first and with each event once.
func (s *Session) order(pages []*page) {
	orient(pages)
	total := 0
	for _, p := range pages {
		s.runs = append(s.runs, runsOf(p)...)
		total += len(p.events)
	}
	slices.SortStableFunc(s.runs, func(a, b *run) int { return cmp.Or(cmp.Compare(a.first, b.first), cmp.Compare(a.last, b.last)) })
	s.events = s.withoutRepeats(merge(s.runs, total))
	for i, e := range s.events {
		e.position = int32(i)
		s.end = max(s.end, e.at)
	}
}

// orient turns the pages that are newest first. One that does not tell goes with the others.
func orient(pages []*page) {
	directions, overall := make([]int, len(pages)), 0
	for i, p := range pages {
		directions[i] = direction(p.events)
		overall += directions[i]
	}
	if overall == 0 && len(pages) > 1 {
		var all []event
		for _, p := range pages {
			all = append(all, p.events...)
		}
		overall = direction(all)
	}
	for i, p := range pages {
		p.isReversed = cmp.Or(directions[i], overall) < 0
		if p.isReversed {
			slices.Reverse(p.events)
		}
	}
	if overall < 0 {
		slices.Reverse(pages)
	}
}

// direction is positive for events that are oldest first, negative for newest first, and else 0.
// Where the times tie, a call still comes before whatever names it.
func direction(events []event) int {
	votes, last := 0, int64(0)
	for i := range events {
		if at := events[i].at; at != 0 {
			if last != 0 {
				votes += cmp.Compare(at, last)
			}
			last = at
		}
	}
	if votes > 1 || votes < -1 {
		return cmp.Compare(votes, 0)
	}
	made, named := map[string]bool{}, map[string]bool{}
	name := func(id string) {
		if id != "" && made[id] && !named[id] {
			votes += 2
		}
		named[id] = true
	}
	for i := range events {
		e := &events[i]
		if e.kind.isCall() && e.id != "" && !made[e.id] {
			made[e.id] = true
			if named[e.id] {
				votes -= 2
			}
		}
		name(e.ref())
		for id := range e.Get("stop_reason", "event_ids").Items() {
			name(id.Str())
		}
	}
	return cmp.Compare(votes, 0)
}

// runsOf splits a page where time starts over, as where a history was put after a stream.
// A run without any time comes last: its events are still queued.
func runsOf(p *page) []*run {
	var runs []*run
	var current *run
	start := 0
	for i := range p.events {
		e := &p.events[i]
		areTimed := current != nil && e.at != 0 && current.last != 0
		goesBack := areTimed && (e.at < current.first || e.at < current.last-jitter)
		if current == nil || goesBack {
			current, start = &run{page: p, first: math.MaxInt64}, i
			runs = append(runs, current)
		}
		e.run, current.events = current, p.events[start:i+1]
		if e.at != 0 {
			current.first = min(current.first, e.at)
			current.last = max(current.last, e.at)
		}
	}
	return runs
}

// merge interleaves sorted runs by time, and keeps the order within each.
func merge(runs []*run, total int) []*event {
	events := make([]*event, 0, total)
	// Most logs are one run, which needs no second list to be sorted in.
	if len(runs) == 1 {
		for i := range runs[0].events {
			events = append(events, &runs[0].events[i])
		}
		return events
	}
	type timed struct {
		*event
		key int64
	}
	all := make([]timed, 0, total)
	for _, r := range runs {
		key := r.first
		for i := range r.events {
			key = max(key, r.events[i].at)
			all = append(all, timed{&r.events[i], key})
		}
	}
	if byKey := func(a, b timed) int { return cmp.Compare(a.key, b.key) }; !slices.IsSortedFunc(all, byKey) {
		slices.SortStableFunc(all, byKey)
	}
	for _, each := range all {
		events = append(events, each.event)
	}
	return events
}

// withoutRepeats keeps the first of each event, or the processed one where the first was still queued.
func (s *Session) withoutRepeats(events []*event) []*event {
	seen := make(map[string]int32, len(events))
	for i, e := range events {
		if e.id == "" {
			continue
		}
		at, isRepeat := seen[e.id]
		if !isRepeat {
			seen[e.id] = int32(i)
			continue
		}
		first := events[at]
		if first.kind != e.kind || first.ref() != e.ref() || first.Get("name").Str() != e.Get("name").Str() {
			continue // Examples use one id for every event.
		}
		if a, b := first.run.root(), e.run.root(); a != b {
			b.overlaps = a
		}
		if e.kind.isCall() && first.thread != e.thread {
			first.shareThread(e)
		}
		if first.at == 0 && e.at != 0 {
			events[at] = nil
			seen[e.id] = int32(i)
		} else {
			events[i] = nil
		}
	}
	return slices.DeleteFunc(events, func(e *event) bool { return e == nil })
}
