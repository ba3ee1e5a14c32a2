package diffview

import (
	"fmt"
	"strings"

	"github.com/tidwall/pretty"

	"github.com/permlens/permlens/core/diff"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/delta"
	"github.com/permlens/permlens/core/internal/words"
)

const maxFields = 100

// CompareCalls sets two calls side by side.
func CompareCalls(left, right diff.Call) diff.Calls {
	c := delta.NewComparer()
	calls := diff.Calls{Left: left, Right: right, Inputs: []diff.Field{}}
	if left.Evidence.IsSet() || right.Evidence.IsSet() {
		evidence := field(c, ifSet(left.Evidence), ifSet(right.Evidence))
		calls.Evidence = &evidence
	}
	var differing []string
	for _, pair := range inputPairs(c, left.Input, right.Input) {
		if kindOf(c, pair[0], pair[1]) != diff.Same {
			differing = append(differing, nameOf(pair[0], pair[1]))
		}
		if len(calls.Inputs) < maxFields {
			calls.Inputs = append(calls.Inputs, field(c, pair[0], pair[1]))
		} else {
			calls.Omitted++
		}
	}
	calls.Headline = outcomes(calls) + differences(calls, differing) + "."
	return calls
}

func ifSet(v doc.Value) doc.Value {
	if v.IsSet() {
		return v
	}
	return doc.Value{}
}

// inputPairs pairs two objects' members by key, and any other inputs with each other.
func inputPairs(c *delta.Comparer, left, right doc.Value) [][2]doc.Value {
	if !left.Exists() && !right.Exists() {
		return nil
	}
	if left.Type() != doc.Object || right.Type() != doc.Object {
		return [][2]doc.Value{{left, right}}
	}
	var pairs [][2]doc.Value
	for _, s := range c.Values(left, right).Inner {
		for i := range s.Values() {
			var pair [2]doc.Value
			if s.Kind != delta.Added {
				pair[0] = s.Left[i]
			}
			if s.Kind != delta.Removed {
				pair[1] = s.Right[i]
			}
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

func kindOf(c *delta.Comparer, left, right doc.Value) diff.Kind {
	switch {
	case !left.Exists():
		return diff.Added
	case !right.Exists():
		return diff.Removed
	case c.Equal(left, right):
		return diff.Same
	}
	return diff.Changed
}

func nameOf(left, right doc.Value) string {
	if left.Exists() {
		return left.Key()
	}
	return right.Key()
}

func field(c *delta.Comparer, left, right doc.Value) diff.Field {
	f := diff.Field{Name: nameOf(left, right), Kind: kindOf(c, left, right)}
	// Beside another type a string keeps its quotes, or "1" would look like 1.
	quoted := f.Kind == diff.Changed && left.Type() != right.Type()
	leftText, rightText := fieldText(left, quoted), fieldText(right, quoted)
	l, r := []diff.Segment{{Text: leftText, Marked: f.Kind == diff.Removed}}, []diff.Segment{{Text: rightText, Marked: f.Kind == diff.Added}}
	if f.Kind == diff.Changed {
		l, r = markWords(c, leftText, rightText)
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

func outcome(c diff.Call) string {
	if participle, known := participles[c.Verdict]; known {
		return "was " + participle
	}
	return "has no clear verdict"
}

func outcomes(c diff.Calls) string {
	left, right := words.Code(c.Left.Tool), words.Code(c.Right.Tool)
	participle, known := participles[c.Left.Verdict]
	switch {
	case c.Left.Tool != c.Right.Tool:
		return fmt.Sprintf("The %s call %s and the %s call %s", left, outcome(c.Left), right, outcome(c.Right))
	case c.Left.Origin != c.Right.Origin:
		return fmt.Sprintf("The first %s call (%s) %s and the second (%s) %s", left, c.Left.Origin, outcome(c.Left), c.Right.Origin, outcome(c.Right))
	case c.Left.Verdict != c.Right.Verdict:
		return fmt.Sprintf("The first %s call %s and the second %s", left, outcome(c.Left), outcome(c.Right))
	case !known:
		return fmt.Sprintf("Neither %s call has a clear verdict", left)
	case c.Left.Reason != c.Right.Reason && c.Evidence != nil && c.Evidence.Kind == diff.Changed:
		return fmt.Sprintf("Both %s calls were %s, for different reasons", left, participle)
	}
	return fmt.Sprintf("Both %s calls were %s", left, participle)
}

func differences(c diff.Calls, keys []string) string {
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
