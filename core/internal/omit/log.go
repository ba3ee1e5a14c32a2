package omit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
)

// Layout describes a platform's log. A field that it does not name is left out.
type Layout struct {
	// Read are the keys whose values the platform's reader needs. They stay whole.
	Read []string
	// Nested are the keys of objects, and lists of objects, that are laid out like a record.
	Nested []string
	// Inputs are the keys of a call's input.
	Inputs []string
	// Contents are the keys of a text or a list of blocks, which ContentOf names.
	Contents []string
	// CallIDs are the keys by which a result or an answer names its call.
	CallIDs []string
	// Texts says what the values of other keys are.
	Texts map[string]Content
	// ContentOf says what the texts of a record or a message are, or "" if that is up to what holds it.
	ContentOf func(record doc.Value) Content
	// TellingPart returns the platform's own fixed words in a text, by which the reader tells how a call ended.
	TellingPart func(text string, of Content) string
	// Special deals with a member that needs more than these tables, and reports whether it did. It may be nil.
	Special func(p *Plan, member doc.Value) bool
}

// LeaveOfLog leaves out of a log all that the layout does not keep.
func (p *Plan) LeaveOfLog(layout *Layout) {
	log := logWalker{p, layout}
	for _, top := range p.File.Values {
		if list := doc.ListOf(top); list.Exists() && list != top {
			log.envelope(top, list)
		}
	}
	for _, record := range p.File.Records {
		record.Reached("Trimming")
		log.record(record, Unread)
	}
	p.LeaveBroken(func(key string) Content {
		if slices.Contains(layout.Read, key) {
			return ""
		}
		return Unread
	})
}

// LeaveOfRecord is [Plan.LeaveOfLog] for a record that stands in another kind of document.
func (p *Plan) LeaveOfRecord(record doc.Value, layout *Layout) {
	logWalker{p, layout}.record(record, Unread)
}

type logWalker struct {
	*Plan
	*Layout
}

// envelope treats what a page of a log has beside its records.
func (w logWalker) envelope(page, list doc.Value) {
	for member := range page.Written() {
		if member != list && !slices.Contains(w.Read, member.Key()) {
			w.Leave(member, Unread)
		}
	}
}

// record treats a record, or an object or list in one. content is what the texts in it are, unless it tells itself.
func (w logWalker) record(v doc.Value, content Content) {
	if w.choices.Values[v] || w.isOfKeptCall(v) {
		return
	}
	switch v.Type() {
	case doc.Array:
		for item := range v.Written() {
			w.record(item, content)
		}
	case doc.Object:
		content = cmp.Or(w.ContentOf(v), content)
		for member := range v.Written() {
			w.member(member, content)
		}
	default:
		w.text(v, content)
	}
}

func (w logWalker) isOfKeptCall(v doc.Value) bool {
	return len(w.choices.Calls) > 0 && slices.ContainsFunc(w.CallIDs, func(key string) bool { return w.choices.Calls[v.Get(key).Str()] })
}

func (w logWalker) member(v doc.Value, content Content) {
	key, isContainer := v.Key(), v.Type() == doc.Object || v.Type() == doc.Array
	switch {
	case w.Special != nil && w.Special(w.Plan, v):
	case slices.Contains(w.Read, key):
	case slices.Contains(w.Inputs, key):
		w.LeaveOfInput(v, max(w.choices.LeastExtent, w.choices.Inputs[InputKey(v)]))
	case slices.Contains(w.Contents, key):
		w.content(v, content)
	case isContainer && slices.Contains(w.Nested, key):
		w.record(v, content)
	case w.Texts[key] != "":
		w.text(v, w.Texts[key])
	case !isShortNumber(v):
		w.Leave(v, Unread)
	}
}

// content treats a text, or a list of blocks.
func (w logWalker) content(v doc.Value, content Content) {
	if w.choices.Values[v] {
		return
	}
	switch {
	case v.Type() == doc.Array:
		for block := range v.Written() {
			w.block(block, content)
		}
	case isUnion(v):
		for variant := range v.Written() {
			w.content(variant, content)
		}
	default:
		w.block(v, content)
	}
}

// isUnion tells how the Go SDK writes content: an object with a member for each variant.
func isUnion(v doc.Value) bool {
	for key := range v.Members() {
		if !strings.HasPrefix(key, "Of") || !isWord(key) {
			return false
		}
	}
	return v.Type() == doc.Object
}

func (w logWalker) block(v doc.Value, content Content) {
	// A tool may return any JSON, which is never taken for a part of the log.
	isOutput := content == Results || content == Errors
	switch kind := v.Get("type").Str(); {
	case !isOutput && (kind == "tool_use" || kind == "tool_result"):
		w.record(v, content)
	case kind == "thinking", kind == "redacted_thinking":
		w.allButType(v, Thinking)
	case kind == "image", kind == "document":
		w.allButType(v, Images)
	case kind == "text" && v.Get("text").Exists(), kind == "search_result":
		w.allButType(v, content)
	default:
		w.text(v, content)
	}
}

// allButType keeps a block's shape, which the platform's schema may ask for.
func (w logWalker) allButType(block doc.Value, content Content) {
	for member := range block.Written() {
		switch key := member.Key(); {
		case member.Type() == doc.String && (key == "type" || key == "media_type"):
		case key == "source" && member.Type() == doc.Object:
			w.allButType(member, content)
		default:
			w.text(member, content)
		}
	}
}

// text leaves out a value, but for the fixed words by which an error or an interruption is told.
func (w logWalker) text(v doc.Value, content Content) {
	if v.Type() == doc.String {
		w.LeaveAllBut(w.TellingPart(v.Str(), content), v, content)
		return
	}
	w.Leave(v, content)
}
