package diff

import (
	"fmt"
	"strings"

	"github.com/tidwall/pretty"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/words"
)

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

const maxFields = 100

// CompareCalls sets two calls side by side.
func CompareCalls(left, right Call) Calls {
	c := newComparer()
	calls := Calls{Left: left, Right: right, Inputs: []Field{}}
	if left.Evidence.IsSet() || right.Evidence.IsSet() {
		evidence := c.field(ifSet(left.Evidence), ifSet(right.Evidence))
		calls.Evidence = &evidence
	}
	var differing []string
	for _, pair := range c.inputPairs(left.Input, right.Input) {
		if c.kindOf(pair[0], pair[1]) != Same {
			differing = append(differing, nameOf(pair[0], pair[1]))
		}
		if len(calls.Inputs) < maxFields {
			calls.Inputs = append(calls.Inputs, c.field(pair[0], pair[1]))
		} else {
			calls.Omitted++
		}
	}
	calls.Headline = calls.outcomes() + calls.differences(differing) + "."
	return calls
}

func ifSet(v doc.Value) doc.Value {
	if v.IsSet() {
		return v
	}
	return doc.Value{}
}

// inputPairs pairs two objects' members by key, and any other inputs with each other.
func (c *comparer) inputPairs(left, right doc.Value) [][2]doc.Value {
	if !left.Exists() && !right.Exists() {
		return nil
	}
	if left.Type() != doc.Object || right.Type() != doc.Object {
		return [][2]doc.Value{{left, right}}
	}
	var pairs [][2]doc.Value
	for _, s := range c.values(left, right).inner {
		for i := range s.values() {
			var pair [2]doc.Value
			if s.kind != Added {
				pair[0] = s.left[i]
			}
			if s.kind != Removed {
				pair[1] = s.right[i]
			}
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

func (c *comparer) kindOf(left, right doc.Value) Kind {
	switch {
	case !left.Exists():
		return Added
	case !right.Exists():
		return Removed
	case c.equal(left, right):
		return Same
	}
	return Changed
}

func nameOf(left, right doc.Value) string {
	if left.Exists() {
		return left.Key()
	}
	return right.Key()
}

func (c *comparer) field(left, right doc.Value) Field {
	f := Field{Name: nameOf(left, right), Kind: c.kindOf(left, right)}
	// Beside another type a string keeps its quotes, or "1" would look like 1.
	quoted := f.Kind == Changed && left.Type() != right.Type()
	leftText, rightText := fieldText(left, quoted), fieldText(right, quoted)
	l, r := []Segment{{Text: leftText, Marked: f.Kind == Removed}}, []Segment{{Text: rightText, Marked: f.Kind == Added}}
	if f.Kind == Changed {
		l, r = c.markWords(leftText, rightText)
	}
	if left.Exists() {
		f.Left = newCell(left, l)
	}
	if right.Exists() {
		f.Right = newCell(right, r)
	}
	return f
}

func fieldText(v doc.Value, quoted bool) string {
	if v.Str() != "" && !quoted {
		return v.Str()
	}
	text := v.AppendCompact(nil)
	if len(text) <= maxCellSize {
		text = pretty.PrettyOptions(text, &pretty.Options{Indent: "  "}) // No width, so that both sides break alike.
	}
	return strings.TrimSpace(string(text))
}

var participles = map[string]string{"allow": "allowed", "ask": "held for confirmation", "deny": "denied"}

func (c Call) outcome() string {
	if participle, known := participles[c.Verdict]; known {
		return "was " + participle
	}
	return "has no clear verdict"
}

func (c Calls) outcomes() string {
	left, right := words.Code(c.Left.Tool), words.Code(c.Right.Tool)
	participle, known := participles[c.Left.Verdict]
	switch {
	case c.Left.Tool != c.Right.Tool:
		return fmt.Sprintf("The %s call %s and the %s call %s", left, c.Left.outcome(), right, c.Right.outcome())
	case c.Left.Origin != c.Right.Origin:
		return fmt.Sprintf("The first %s call (%s) %s and the second (%s) %s", left, c.Left.Origin, c.Left.outcome(), c.Right.Origin, c.Right.outcome())
	case c.Left.Verdict != c.Right.Verdict:
		return fmt.Sprintf("The first %s call %s and the second %s", left, c.Left.outcome(), c.Right.outcome())
	case !known:
		return fmt.Sprintf("Neither %s call has a clear verdict", left)
	case c.Left.Reason != c.Right.Reason && c.Evidence != nil && c.Evidence.Kind == Changed:
		return fmt.Sprintf("Both %s calls were %s, for different reasons", left, participle)
	}
	return fmt.Sprintf("Both %s calls were %s", left, participle)
}

func (c Calls) differences(keys []string) string {
	const mostNamed = 3
	switch {
	case len(keys) == 0:
		return "; their inputs are the same"
	case c.Left.Tool != c.Right.Tool:
		return ""
	case c.Left.Input.Type() != doc.Object || c.Right.Input.Type() != doc.Object:
		return "; their inputs differ"
	case len(keys) > mostNamed:
		return "; their inputs differ in " + words.Count(len(keys), "field")
	}
	return "; their inputs differ in " + words.And(words.Codes(keys))
}
