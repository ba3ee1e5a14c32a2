package timeline

import (
	"slices"
	"time"

	"github.com/permlens/permlens/core/internal/words"
)

// Strip is the session from start to end, cut into buckets of one size.
type Strip struct {
	// Timed says that the buckets are stretches of time. Otherwise they are runs of calls.
	Timed bool `json:"timed"`
	// Starts and Ends name each bucket's bounds, as a time in UTC or the number of a call.
	Starts []string `json:"starts"`
	Ends   []string `json:"ends"`
	// Length is how long the session took, if it is timed.
	Length string `json:"length,omitempty"`
	Lanes  []Lane `json:"lanes"`
	Waits  []Wait `json:"waits"`
	// LongestWait is that of the calls behind Waits.
	LongestWait string `json:"longestWait,omitempty"`
}

// Lane counts the calls of one verdict, whichever verdict the query asks for.
type Lane struct {
	Verdict string `json:"verdict"`
	// Total keeps to the query's range, and Buckets do not.
	Total   int   `json:"total"`
	Buckets []int `json:"buckets"`
}

// Wait is a run of buckets in each of which some call was held.
type Wait struct {
	Range
	// Open says that one of those calls still is.
	Open bool `json:"open,omitempty"`
}

const maxBuckets = 60

// An axis runs over milliseconds if it is timed, and else over the positions of calls.
type axis struct {
	timed         bool
	start, length int64
	buckets       int
}

func (a axis) bucket(at int64) int {
	return min(int((at-a.start)*int64(a.buckets)/a.length), a.buckets-1)
}

// layout returns how times are written: with their date where the log has calls of several days.
func (a axis) layout(withDate string) string {
	day := func(at int64) string { return time.UnixMilli(at).UTC().Format(time.DateOnly) }
	if a.timed && day(a.start) != day(a.start+a.length) {
		return withDate
	}
	return time.TimeOnly
}

// edge is the first point of a bucket.
func (a axis) edge(bucket int) int64 {
	return a.start + (int64(bucket)*a.length+int64(a.buckets)-1)/int64(a.buckets)
}

func (r *Row) waitEnd() int64 { return r.Started.Add(max(r.Waited, 0)).UnixMilli() }

// placeOnAxis gives each entry its bucket. Time is used if most calls have one; a call without
// then goes with the one before it.
func placeOnAxis(entries []entry) axis {
	var first, last int64
	timed := 0
	for i := range entries {
		if e := &entries[i]; !e.Started.IsZero() {
			if timed++; timed == 1 {
				first = e.Started.UnixMilli()
				last = e.waitEnd()
			}
			first = min(first, e.Started.UnixMilli())
			last = max(last, e.waitEnd())
		}
	}
	a := axis{length: int64(len(entries)), buckets: min(len(entries), maxBuckets)}
	if 2*timed > len(entries) && last > first {
		a = axis{timed: true, start: first, length: last - first, buckets: maxBuckets}
	}
	bucket := 0
	for i := range entries {
		if !a.timed {
			bucket = a.bucket(int64(i))
		} else if started := entries[i].Started; !started.IsZero() {
			bucket = a.bucket(started.UnixMilli())
		}
		entries[i].bucket = bucket
	}
	return a
}

func (a axis) labels() (starts, ends []string) {
	layout := a.layout("Jan 2 " + time.TimeOnly)
	at := func(ms int64) time.Time { return time.UnixMilli(ms).UTC() }
	starts = make([]string, a.buckets)
	ends = make([]string, a.buckets)
	for i := range a.buckets {
		if a.timed {
			starts[i] = at(a.edge(i)).Format(layout)
			ends[i] = at(a.edge(i + 1)).Format(layout)
		} else {
			starts[i], ends[i] = "call "+words.Number(int(a.edge(i))+1), "call "+words.Number(int(a.edge(i+1)))
		}
	}
	return starts, ends
}

func (b *Browser) strip(s *selection, lanes []int) Strip {
	strip := Strip{Timed: b.axis.timed, Lanes: make([]Lane, len(lanes))}
	strip.Starts, strip.Ends = b.axis.labels()
	if b.axis.timed {
		strip.Length = duration(time.UnixMilli(b.axis.length).Sub(time.UnixMilli(0)))
	}
	for i, code := range lanes {
		strip.Lanes[i] = Lane{Verdict: b.values[byVerdict].values[code], Buckets: make([]int, b.axis.buckets)}
	}
	var held []*entry
	var longest time.Duration
	for i, missed := range s.misses {
		if missed&^(1<<byVerdict|missesRange) != 0 {
			continue
		}
		e := &b.entries[i]
		lane := &strip.Lanes[slices.Index(lanes, e.codes[byVerdict])]
		lane.Buckets[e.bucket]++
		if missed&missesRange == 0 {
			lane.Total++
		}
		if e.Waited > 0 || e.Outcome == Waiting {
			held = append(held, e)
			longest = max(longest, e.Waited)
		}
	}
	strip.Waits = b.axis.waits(held)
	if longest > 0 {
		strip.LongestWait = duration(longest)
	}
	return strip
}

func (a axis) waits(held []*entry) []Wait {
	var covered, open [maxBuckets]bool
	for _, e := range held {
		last := e.bucket
		if e.Outcome == Waiting {
			last = a.buckets - 1
		} else if a.timed && !e.Started.IsZero() {
			last = a.bucket(e.waitEnd())
		}
		for i := e.bucket; i <= last; i++ {
			covered[i], open[i] = true, open[i] || e.Outcome == Waiting
		}
	}
	waits := []Wait{}
	for i := range a.buckets {
		switch {
		case !covered[i]:
		case i > 0 && covered[i-1] && open[i-1] == open[i]:
			waits[len(waits)-1].End++
		default:
			waits = append(waits, Wait{Range{i, i + 1}, open[i]})
		}
	}
	return waits
}
