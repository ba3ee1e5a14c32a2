package timeline

import (
	"slices"

	"github.com/permlens/permlens/core/policy"
)

// noRow is a view's row while a query hides every call. It is no row's key, as positions count from 1.
const noRow = "#0"

// Shown returns the key of the call whose story is shown for a view's row, or "" if there is none.
func (b *Browser) Shown(row string) string {
	switch {
	case b.byKey[row] != nil:
		return row
	case row == noRow:
		return ""
	}
	return b.Opening()
}

// Follow returns what a view's row has to be, so that it stands for no call that the query hides.
func (b *Browser) Follow(q Query, row string) string {
	matches := b.apply(q).matches
	shown := b.byKey[b.Shown(row)]
	switch {
	case shown == nil && row != noRow, slices.Contains(matches, shown):
		return row
	case len(matches) == 0:
		return noRow
	}
	return openingOf(matches)
}

// Opening returns the key of the call that most needs explaining. A session that waits needs
// its reply more than any story, and gives "".
func (b *Browser) Opening() string {
	all := make([]*entry, len(b.entries))
	for i := range b.entries {
		all[i] = &b.entries[i]
	}
	return openingOf(all)
}

func openingOf(entries []*entry) string {
	key := ""
	highest := 0
	for _, e := range entries {
		if e.Outcome == Waiting {
			return ""
		}
		if need := e.Need(); need >= highest {
			key = e.key
			highest = need
		}
	}
	return key
}

// Need ranks calls by how much they need explaining. It is 0 for one that nothing stopped.
func (r *Row) Need() int {
	switch {
	case r.Outcome == Denied, r.Recorded == policy.Deny:
		return 4
	case r.Outcome == Rejected, r.Outcome == Deferred:
		return 3
	case r.Disagrees:
		return 2
	case r.verdict() == policy.Ask, r.verdict() == policy.Deny:
		return 1
	}
	return 0
}
