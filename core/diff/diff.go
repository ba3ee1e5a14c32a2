// Package diff compares any two JSON values, and gives the difference as an RFC 6902 patch.
// Only values count. Layout, key order, escapes and the spelling of a number do not.
package diff

import (
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/delta"
)

// Side is one of the two things compared.
type Side struct{ side delta.Side }

// One makes a side of a value, which must exist.
func One(value doc.Value) Side { return Side{delta.One(value)} }

// List makes a side of several values, such as the lines of a log. It counts as the array of them.
func List(values []doc.Value) Side { return Side{delta.List(values)} }

// Diff is the difference between two sides.
type Diff struct{ found *delta.Diff }

// Compare finds what turns left into right.
func Compare(left, right Side) *Diff { return &Diff{delta.Compare(left.side, right.side)} }

// Patch returns the RFC 6902 patch that turns the left side into the right one, with an operation
// on each line and the values as they were written. One of over 50 MB gives way to a patch that
// replaces the whole.
func (d *Diff) Patch() []byte { return d.found.Patch() }

// Counts counts the changes.
func (d *Diff) Counts() Counts { return Counts(d.found.Counts()) }

// Counts are the numbers of values added, removed and replaced.
type Counts struct {
	Added   int `json:"added"`
	Removed int `json:"removed"`
	Changed int `json:"changed"`
}

// Total is the number of changes.
func (c Counts) Total() int { return delta.Counts(c).Total() }
