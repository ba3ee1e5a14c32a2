package omit

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/words"
)

// Choices say what stays although it would be left out.
type Choices struct {
	// PutBack has the kinds of content that stay.
	PutBack map[Content]bool
	// Calls has the ids of the calls whose results, errors and answers stay.
	Calls map[string]bool
	// Values stay whole.
	Values map[doc.Value]bool
	// Inputs says how much of a call's input stays, by its [InputKey]. A log may hold an input
	// several times, and joins the copies by their text, so all of them must change alike.
	Inputs map[string]Extent
	// LeastExtent holds for every input.
	LeastExtent Extent
	// Numbers are shared by the documents of a case. Prompts are always numbered, since two calls
	// may follow the same prompt or not, and all else is where IsCompared says that a diff may show it.
	Numbers    Numbers
	IsCompared bool
	// Cwd is the working directory that the case names, or "".
	Cwd string
}

// A Plan gathers what to leave out of one file.
type Plan struct {
	File *doc.File
	// Found counts the pieces of each kind, also those that [Choices.PutBack] keeps.
	Found map[Content]int

	choices Choices
	edits   []replacement
}

type replacement struct {
	at   doc.Span
	text string
}

// NewPlan starts a plan that leaves nothing out.
func NewPlan(f *doc.File, choices Choices) *Plan {
	return &Plan{File: f, Found: map[Content]int{}, choices: choices}
}

// Cwd is the working directory that the case names, or "".
func (p *Plan) Cwd() string { return p.choices.Cwd }

// Text returns the file's text with the markers in place.
func (p *Plan) Text() string {
	if len(p.edits) == 0 {
		return p.File.Text
	}
	slices.SortStableFunc(p.edits, func(a, b replacement) int { return a.at.Start - b.at.Start })
	var out strings.Builder
	written := 0
	for _, edit := range p.edits {
		// A YAML alias leads to the same text a second time.
		if edit.at.Start < written {
			continue
		}
		out.WriteString(p.File.Text[written:edit.at.Start])
		out.WriteString(edit.text)
		written = edit.at.End
	}
	out.WriteString(p.File.Text[written:])
	return out.String()
}

// Leave replaces a value with a marker of the same JSON type, so that the document stays valid.
// A value that says nothing, such as "" or false, stays.
func (p *Plan) Leave(v doc.Value, content Content) {
	if holdsNothing(v) {
		return
	}
	text := doc.Quote(p.markerFor(content, v))
	switch v.Type() {
	case doc.Array:
		text = "[" + text + "]"
	case doc.Object:
		text = `{"left_out":` + text + "}"
	}
	p.replace(v, content, text)
}

// LeaveDescriptions leaves out each `description` in a tool and its schema, which is written for the model.
func (p *Plan) LeaveDescriptions(tools doc.Value) {
	// The values of these keywords are data that an input is compared with.
	if key := tools.Key(); key == "const" || key == "enum" {
		return
	}
	if tools.Key() == "description" && tools.Type() == doc.String {
		p.Leave(tools, Prose)
	}
	for inner := range tools.Written() {
		p.LeaveDescriptions(inner)
	}
}

// LeaveAllBut replaces a string with the part of it that tells something, and a marker.
func (p *Plan) LeaveAllBut(telling string, v doc.Value, content Content) {
	if telling == "" {
		p.Leave(v, content)
		return
	}
	rest := strings.TrimSpace(strings.TrimPrefix(v.Str(), telling))
	if rest != "" && !isMarker(rest) {
		p.replace(v, content, doc.Quote(telling+" "+p.markerFor(content, v)))
	}
}

// LeaveText replaces a stretch of text that is no value, such as the prose of a Markdown file.
func (p *Plan) LeaveText(at doc.Span, content Content) {
	text := strings.TrimSpace(p.File.Text[at.Start:at.End])
	if text == "" || isMarker(text) {
		return
	}
	number := p.choices.Numbers.of(content, strings.ReplaceAll(text, "\r\n", "\n"))
	p.add(content, at, marker(content, number)+"\n")
}

// KeepOnly removes the members of a JSON object that are not wanted, keys and all, and puts one
// marker in the place of the first. It is for an object whose very keys may be private.
func (p *Plan) KeepOnly(object doc.Value, isWanted func(member doc.Value) bool) {
	if object.Type() != doc.Object {
		return
	}
	previousEnd, hasMarker := 0, false
	for member := range object.Written() {
		whole := doc.Span{Start: member.KeySpan().Start, End: member.Span().End}
		switch {
		case isWanted(member):
		case hasMarker:
			p.add(Unread, doc.Span{Start: previousEnd, End: whole.End}, "")
		default:
			hasMarker = true
			p.add(Unread, whole, `"left_out": `+doc.Quote(marker(Unread, 1)))
		}
		previousEnd = whole.End
	}
}

func (p *Plan) markerFor(content Content, v doc.Value) string {
	if content != Prompts && !p.choices.IsCompared {
		return marker(content, 1)
	}
	if v.Type() == doc.String {
		return marker(content, p.choices.Numbers.of(content, v.Str()))
	}
	return marker(content, p.choices.Numbers.of(content, string(v.AppendCompact(nil))))
}

// replace puts JSON in the place of a value, which YAML takes too.
func (p *Plan) replace(v doc.Value, content Content, valueJSON string) {
	if p.choices.Values[v] {
		return
	}
	if !p.isYAML() {
		p.add(content, v.Span(), valueJSON)
		return
	}
	p.replaceYAML(v, content, valueJSON)
}

func (p *Plan) add(content Content, at doc.Span, text string) {
	if p.File.Text[at.Start:at.End] == text {
		return
	}
	p.Found[content]++
	if !p.choices.PutBack[content] {
		p.edits = append(p.edits, replacement{at, text})
	}
}

// holdsNothing reports whether a value has only empty strings, markers, zeros, booleans and nulls.
// An SDK that writes out every field fills its events with such values.
func holdsNothing(v doc.Value) bool {
	for inner := range v.Walk() {
		if !isWord(inner.Key()) && inner != v {
			return false
		}
		isText := inner.Type() == doc.String && inner.Str() != "" && !isMarker(inner.Str())
		isNumber := inner.Type() == doc.Number && inner.JSON() != "0"
		if isText || isNumber {
			return false
		}
	}
	return true
}

// isWord tells the name of a field from a key that is itself data, such as a path or an address.
func isWord(key string) bool {
	const longestName = 40
	isLetter := func(r rune) bool { return r == '_' || words.IsLetter(r) }
	return len(key) <= longestName && !strings.ContainsFunc(key, func(r rune) bool { return !isLetter(r) })
}
