package delta

import (
	"hash/maphash"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/scan"
)

// A hasher tells values apart by a 64-bit hash of their meaning.
// Its seed is random, so that nobody can craft a change that hides behind a collision.
type hasher struct {
	seed maphash.Seed
	// The hashes of big containers, which each level of nesting would otherwise compute again.
	known map[doc.Value]uint64
}

const worthRemembering = 2048 // Bytes of source.

func newHasher() hasher { return hasher{maphash.MakeSeed(), map[doc.Value]uint64{}} }

// Equal reports whether two values mean the same.
func (h hasher) Equal(left, right doc.Value) bool {
	return sameSource(left, right) || h.hash(left) == h.hash(right)
}

// sameSource spares hashing the bulk of two similar documents.
// It leaves YAML out, where an alias or the indentation around gives one text several meanings.
func sameSource(left, right doc.Value) bool {
	return !IsYAML(left) && !IsYAML(right) && scan.Same(source(left), source(right))
}

// IsYAML reports whether a value was written in YAML, front matter included.
func IsYAML(v doc.Value) bool {
	return v.File().Syntax == doc.SyntaxYAML || v.File().Syntax == doc.SyntaxMarkdown
}

func source(v doc.Value) string {
	at := v.Span()
	return v.File().Text[at.Start:at.End]
}

func (h hasher) text(text string) uint64 { return maphash.String(h.seed, text) }

func (h hasher) join(a, b uint64) uint64 { return maphash.Comparable(h.seed, [2]uint64{a, b}) }

func (h hasher) hash(v doc.Value) uint64 {
	var content uint64
	switch v.Type() {
	case doc.Bool:
		content = h.text(v.JSON())
	case doc.Number:
		content = h.text(canonicalNumber(v.JSON()))
	case doc.String:
		content = h.text(CanonicalString(v))
	case doc.Array, doc.Object:
		content = h.container(v)
	}
	return h.join(uint64(v.Type()), content)
}

func (h hasher) container(v doc.Value) uint64 {
	at := v.Span()
	isBig := at.End-at.Start > worthRemembering
	if isBig {
		if sum, found := h.known[v]; found {
			return sum
		}
	}
	var sum uint64
	for item := range v.Items() {
		sum = h.join(sum, h.hash(item))
	}
	for key, member := range v.Members() {
		sum += h.join(h.text(key), h.hash(member)) // A sum, as order does not count.
	}
	if isBig {
		h.known[v] = sum
	}
	return sum
}

// CanonicalString is a string's content. Every lone surrogate decodes to U+FFFD,
// so a string that may hold one is known by its spelling, behind a byte that no text has.
func CanonicalString(v doc.Value) string {
	text := v.Str()
	if strings.Contains(text, string(utf8.RuneError)) && strings.Contains(strings.ToLower(v.JSON()), `\ud`) {
		return "\xff" + v.JSON()
	}
	return text
}

// canonicalNumber spells equal numbers alike, as digits and an exponent, and never expands the exponent.
func canonicalNumber(literal string) string {
	if !strings.ContainsAny(literal, ".eE") && !strings.HasSuffix(literal, "0") {
		return literal
	}
	unsigned := strings.TrimPrefix(literal, "-")
	sign := literal[:len(literal)-len(unsigned)]
	mantissa, power, hasPower := strings.Cut(strings.ToLower(unsigned), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	padded := strings.TrimLeft(whole+fraction, "0")
	digits := strings.TrimRight(padded, "0")
	if digits == "" {
		return "0"
	}
	exponent := int64(len(padded) - len(digits) - len(fraction))
	if hasPower {
		written, err := strconv.ParseInt(power, 10, 62)
		if err != nil {
			return literal // An exponent of 19 digits or more is taken as written.
		}
		exponent += written
	}
	if exponent == 0 {
		return sign + digits
	}
	return sign + digits + "e" + strconv.FormatInt(exponent, 10)
}
