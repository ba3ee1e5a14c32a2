package schema

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"strconv"
	"unicode/utf8"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/codes"
)

// build returns the Go value that the library validates: v without what the view cannot see.
// metaDepth counts the levels that a meta-schema has applied to.
func (w *view) build(v doc.Value, metaDepth int) any {
	if w == nil {
		return nil
	}
	if w.meta && v.Type() == doc.Object {
		if metaDepth++; metaDepth > maxSchemaDepth+1 {
			refuse(v, codes.LimitSchemaDepth, "This was not validated: a meta-schema is applied to at most %d levels.", maxSchemaDepth)
		}
	}
	r := &w.engine.run
	r.allow(len(w.schemas))
	switch v.Type() {
	case doc.Object:
		members := map[string]any{}
		for key, member := range v.Members() {
			r.match(member, key, w.keyPatternSize)
			if child, matters := w.member(key); matters {
				r.allow(len(w.schemas) / 4)
				if w.keysArePatterns {
					key = standIn(key)
				}
				members[key] = child.build(member, metaDepth)
			}
		}
		return members
	case doc.Array:
		var items []any
		if w.everyItem || w.exact {
			items = make([]any, 0, v.Len())
			for item := range v.Items() {
				r.allow(len(w.schemas) / 4)
				items = append(items, w.item(len(items)).build(item, metaDepth))
			}
		}
		return items
	case doc.String:
		text := v.Str()
		if w.isPattern {
			return standIn(text)
		}
		r.match(v, text, w.patternSize)
		r.steps += len(text) / bytesPerStep * stepsPerSchema * len(w.schemas)
		return text
	case doc.Number:
		if !w.numeric && !w.exact {
			return json.Number("0")
		}
		if isHuge(v.JSON()) {
			panic(refusal(hugeNumber(v)))
		}
	}
	return v.Any()
}

// appendSketch writes all that the view can see of v, so that two values with the same sketch
// get the same verdict. It allocates nothing, and gives up on a big value.
func (w *view) appendSketch(out []byte, v doc.Value) (_ []byte, ok bool) {
	const member, end = 0xfe, 0xff
	if w == nil {
		return append(out, 0), len(out) < maxSketchSize
	}
	out, ok = append(out, byte(v.Type())), len(out) < maxSketchSize
	switch v.Type() {
	case doc.Object:
		for key, value := range v.Members() {
			if len(key)*w.keyPatternSize > maxMatchWork/maxSketchSize {
				return out, false
			}
			if child, matters := w.member(key); matters {
				if out, ok = child.appendSketch(appendText(append(out, member), key), value); !ok {
					break
				}
			}
		}
		out = append(out, end)
	case doc.Array:
		if w.everyItem || w.exact {
			i := 0
			for item := range v.Items() {
				if out, ok = w.item(i).appendSketch(out, item); !ok {
					break
				}
				i++
			}
		}
		out = append(out, end)
	case doc.String:
		return w.appendString(out, v)
	case doc.Number:
		out = w.appendNumber(out, v.JSON())
	case doc.Bool:
		out = appendBit(out, v.IsTrue())
	}
	return out, ok && len(out) < maxSketchSize
}

func (w *view) appendString(out []byte, v doc.Value) (_ []byte, ok bool) {
	switch {
	case w.exact || w.exactText:
		out = appendText(out, v.Str())
	case len(w.texts)+len(w.lengths)+len(w.patterns)+len(w.formats) > 0:
		text := v.Str()
		if len(text)*w.patternSize > maxMatchWork/maxSketchSize {
			return out, false
		}
		out = binary.AppendUvarint(out, uint64(w.texts[text]))
		for _, length := range w.lengths {
			// A character has at most four bytes, so a long string needs no counting.
			count := len(text)
			if count/utf8.UTFMax <= length {
				count = utf8.RuneCountInString(text)
			}
			out = append(out, byte(cmp.Compare(count, length)))
		}
		for _, pattern := range w.patterns {
			out = appendBit(out, pattern.MatchString(text))
		}
		for _, format := range w.formats {
			out = appendBit(out, format(text))
		}
	}
	return out, len(out) < maxSketchSize
}

func (w *view) appendNumber(out []byte, number string) []byte {
	if !w.numeric && !w.exact {
		return out
	}
	whole, err := strconv.ParseInt(number, 10, 64)
	if err != nil || w.exact || w.exactNumber {
		return appendText(appendBit(out, true), number)
	}
	out = appendBit(out, false)
	for _, bound := range w.bounds {
		out = append(out, byte(cmp.Compare(whole, bound)))
	}
	return out
}

// appendText cuts a text only where that makes the sketch too big to be used.
func appendText(out []byte, text string) []byte {
	return append(binary.AppendUvarint(out, uint64(len(text))), text[:min(len(text), maxSketchSize)]...)
}

func appendBit(out []byte, bit bool) []byte {
	if bit {
		return append(out, 1)
	}
	return append(out, 0)
}
