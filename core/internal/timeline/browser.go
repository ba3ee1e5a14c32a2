package timeline

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Browser answers questions about a timeline. It keeps the matches of the last query, so that
// scrolling through them costs only the rows in view.
type Browser struct {
	log     *Timeline
	entries []entry
	byKey   map[string]*entry
	values  [facetCount]dictionary
	axis    axis
	last    *selection
}

// An entry is a row with what is needed to filter it quickly.
type entry struct {
	*Row
	// key is the row's id, or its position where the id is missing or taken.
	key      string
	position int
	codes    [facetCount]int
	bucket   int
	// searchable is filled in on first use.
	searchable string
}

// Browse returns the timeline's browser. The rows must not change afterwards.
func (t *Timeline) Browse() *Browser {
	if t.browser != nil {
		return t.browser
	}
	b := &Browser{log: t, entries: make([]entry, len(t.Rows)), byKey: make(map[string]*entry, len(t.Rows))}
	for i, row := range t.Rows {
		e := &b.entries[i]
		e.Row = row
		e.position = i
		e.key = row.ID
		for e.key == "" || b.byKey[e.key] != nil {
			e.key += "#" + strconv.Itoa(i+1)
		}
		b.byKey[e.key] = e
		for f, value := range row.facets() {
			e.codes[f] = b.values[f].code(value)
		}
	}
	b.axis = placeOnAxis(b.entries)
	t.browser = b
	return b
}

// Missing returns those of the keys that name no row.
func (b *Browser) Missing(keys ...string) []string {
	return slices.DeleteFunc(append([]string{}, keys...), func(key string) bool { return b.byKey[key] != nil })
}

// Row returns the row with the key, or nil.
func (b *Browser) Row(key string) *Row {
	if e := b.byKey[key]; e != nil {
		return e.Row
	}
	return nil
}

func (b *Browser) find(key string) (*entry, error) {
	if e := b.byKey[key]; e != nil {
		return e, nil
	}
	return nil, fmt.Errorf("the log has no call %s", words.Code(key))
}

// verdict is the one that the row is shown and counted under.
func (r *Row) verdict() policy.Verdict { return cmp.Or(r.Recorded, r.Simulated) }

// A dictionary numbers the values of a facet in the order that they first occur.
type dictionary struct {
	codes  map[string]int
	values []string
}

func (d *dictionary) code(value string) int {
	code, known := d.codes[value]
	if !known {
		if d.codes == nil {
			d.codes = map[string]int{}
		}
		code = len(d.values)
		d.codes[value] = code
		d.values = append(d.values, value)
	}
	return code
}
