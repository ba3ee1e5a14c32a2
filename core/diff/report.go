package diff

import (
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/delta"
)

// This file has the types in a workspace's diff report.

// Kind says what became of a value.
type Kind string

// The kinds.
const (
	Same    Kind = Kind(delta.Same)
	Added   Kind = Kind(delta.Added)
	Removed Kind = Kind(delta.Removed)
	Changed Kind = Kind(delta.Changed)
)

// Line is a line of a diff that is printed in one column.
type Line struct {
	// Kind is [Same], [Added] or [Removed].
	Kind Kind
	// Segments are the line's text, with its indentation.
	Segments []Segment
	// IsNote says that the text tells of lines that are left out.
	IsNote bool
}

// Call is a tool call as a platform describes it.
type Call struct {
	Tool string `json:"tool"`
	// Origin says where the tool comes from, as in "built in". Like Reason, it may hold code spans.
	Origin string `json:"origin"`
	// Verdict is "allow", "ask" or "deny", or "" where none can be told.
	Verdict string `json:"verdict,omitempty"`
	// Reason says in plain words how the verdict came about.
	Reason string    `json:"reason"`
	Input  doc.Value `json:"-"`
	// Evidence is the record of the decision that Reason rests on, if there is one.
	Evidence doc.Value `json:"-"`
}

// Calls is two calls compared.
type Calls struct {
	// Headline is the answer in one sentence.
	Headline string `json:"headline"`
	Left     Call   `json:"left"`
	Right    Call   `json:"right"`
	// Evidence is nil if neither call has any.
	Evidence *Field `json:"evidence,omitempty"`
	// Inputs has a field for each member of the inputs, up to a limit past which Omitted counts them.
	Inputs  []Field `json:"inputs"`
	Omitted int     `json:"omitted,omitempty"`
}

// Field is a named value on both sides, with the differing words marked.
// A string appears as its content, over several lines if it has them.
type Field struct {
	Name  string `json:"name"`
	Kind  Kind   `json:"kind"`
	Left  *Cell  `json:"left,omitempty"`
	Right *Cell  `json:"right,omitempty"`
}

// Cell is one side's text in a row.
type Cell struct {
	Segments []Segment `json:"segments"`
	// Place is where the text comes from. The brackets around a log's lines have none.
	Place finding.Place `json:"place,omitzero"`
}

// Segment is a piece of a cell's text, or a gap in it.
type Segment struct {
	Text string `json:"text,omitempty"`
	// Omitted counts the characters that are left out here, in place of Text.
	Omitted int `json:"omitted,omitempty"`
	// Marked says that the other side lacks this piece, or some of what was left out.
	Marked bool `json:"marked,omitempty"`
}
