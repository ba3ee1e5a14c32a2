package doc

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// JSON returns v as strict JSON, and "" if v is missing. That is the source text where the
// source is strict JSON, duplicate keys included, and a compact rendering otherwise.
func (v Value) JSON() string {
	if n := v.node(); v.Exists() && n.flags&loose == 0 {
		return v.file.Text[n.start:n.end]
	}
	return string(v.AppendCompact(nil))
}

// AppendCompact appends v as strict JSON without white space or shadowed duplicate keys.
// Numbers and string escapes stay as they were written.
func (v Value) AppendCompact(out []byte) []byte {
	n := v.node()
	switch n.typ {
	case Missing:
		return out
	case String:
		if n.flags&valueAside != 0 {
			return AppendQuoted(out, v.Str())
		}
	case Array, Object:
		return v.appendContainer(out)
	}
	return append(out, v.literal()...)
}

func (v Value) appendContainer(out []byte) []byte {
	brackets := "[]"
	if v.Type() == Object {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	empty := len(out)
	v.children(v.Type(), func(child Value) bool {
		if len(out) > empty {
			out = append(out, ',')
		}
		if v.Type() == Object {
			out = append(AppendQuoted(out, child.Key()), ':')
		}
		out = child.AppendCompact(out)
		return true
	})
	return append(out, brackets[1])
}

// Any builds what encoding/json would decode v to, with numbers as [json.Number].
func (v Value) Any() any {
	switch v.Type() {
	case Bool:
		return v.IsTrue()
	case Number:
		return json.Number(v.literal())
	case String:
		return v.Str()
	case Array:
		items := make([]any, 0, v.Len())
		for item := range v.Items() {
			items = append(items, item.Any())
		}
		return items
	case Object:
		members := make(map[string]any, v.Len())
		for key, member := range v.Members() {
			members[key] = member.Any()
		}
		return members
	}
	return nil
}

// Quote returns text as a JSON string, with no more escapes than JSON needs.
func Quote(text string) string { return string(AppendQuoted(nil, text)) }

// AppendQuoted appends text as [Quote] writes it.
func AppendQuoted(out []byte, text string) []byte {
	out = append(out, '"')
	for i := range len(text) {
		c := text[i]
		if c >= ' ' && c != '"' && c != '\\' {
			out = append(out, c)
		} else if short := strings.IndexByte(escapedCharacters, c); short >= 0 {
			out = append(out, '\\', escapeLetters[short])
		} else {
			out = fmt.Appendf(out, `\u%04x`, c)
		}
	}
	return append(out, '"')
}

const (
	escapeLetters     = `"\/bfnrt`
	escapedCharacters = "\"\\/\b\f\n\r\t"
)

// unescape decodes the inside of a string that the scanner has accepted.
func unescape(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	for {
		plain, rest, found := strings.Cut(text, `\`)
		out.WriteString(plain)
		if !found {
			return out.String()
		}
		if rest[0] != 'u' {
			out.WriteByte(escapedCharacters[strings.IndexByte(escapeLetters, rest[0])])
			text = rest[1:]
			continue
		}
		r := hexRune(rest[1:5])
		text = rest[5:]
		if utf16.IsSurrogate(r) && strings.HasPrefix(text, `\u`) {
			if pair := utf16.DecodeRune(r, hexRune(text[2:6])); pair != utf8.RuneError {
				r, text = pair, text[6:]
			}
		}
		out.WriteRune(r)
	}
}

// hexRune returns -1 unless digits are all hexadecimal.
func hexRune(digits string) rune {
	n, err := strconv.ParseUint(digits, 16, 31)
	if err != nil {
		return -1
	}
	return rune(n)
}

// MarshalJSON writes v compactly, and a missing value as null.
func (v Value) MarshalJSON() ([]byte, error) {
	if !v.Exists() {
		return []byte("null"), nil
	}
	return v.AppendCompact(nil), nil
}
