// Package scan looks at text eight bytes at a time. Go's loops are slow in WebAssembly, and so are
// the standard library's searches there.
package scan

import "math/bits"

// Size is the number of bytes in a word.
const Size = 8

// Block is the number of bytes that the hottest loops take in one turn, as a turn costs more than its work.
const Block = 4 * Size

const (
	ones     = 0x0101010101010101
	highBits = 0x8080808080808080
)

// Word returns eight bytes of text, the first as the lowest.
func Word[Text string | []byte](text Text, i int) uint64 {
	b := text[i : i+Size]
	return uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 | uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
}

// Below marks the bytes of a word that are below a limit of at most 128.
func Below(word uint64, limit byte) uint64 {
	return ^((word | highBits) - ones*uint64(limit) | word) & highBits
}

// Equal marks the bytes of a word that are c.
func Equal(word uint64, c byte) uint64 { return Below(word^ones*uint64(c), 1) }

// StringStop marks the first byte of a word at which a JSON string's plain text stops: a quote,
// a backslash or a control character. Marks after the first mean nothing.
func StringStop(word uint64) uint64 {
	// Flipping one bit moves the quote next to the control characters.
	return (((word ^ ones*2) - ones*'!') | ((word ^ ones*'\\') - ones)) &^ word & highBits
}

// First returns the index of the first marked byte.
func First(marks uint64) int { return bits.TrailingZeros64(marks) >> 3 }

// Before counts the bytes of four words that come before the first marked one. It does not branch.
func Before(a, b, c, d uint64) int {
	i, j, k := bits.TrailingZeros64(a), bits.TrailingZeros64(b), bits.TrailingZeros64(c)
	return (i + i>>6*(j+j>>6*(k+k>>6*bits.TrailingZeros64(d)))) >> 3
}

// RuneStarts counts the bytes of a word that start a character in UTF-8.
func RuneStarts(word uint64) int { return Size - bits.OnesCount64(word&^(word<<1)&highBits) }

// Count counts the bytes of a text that are c.
func Count(text []byte, c byte) (count int) {
	for ; len(text) >= Block; text = text[Block:] {
		count += bits.OnesCount64(Equal(Word(text, 0), c) | Equal(Word(text, 8), c)>>1 | Equal(Word(text, 16), c)>>2 | Equal(Word(text, 24), c)>>3)
	}
	for _, other := range text {
		if other == c {
			count++
		}
	}
	return count
}

// Same reports whether two texts are equal.
func Same(a, b string) bool {
	if len(a) != len(b) || len(a) < Block {
		return a == b
	}
	// The last block overlaps the one before it.
	for i, last := 0, len(a)-Block; ; i = min(i+Block, last) {
		x, y := a[i:i+Block], b[i:i+Block]
		if (Word(x, 0)^Word(y, 0))|(Word(x, 8)^Word(y, 8))|(Word(x, 16)^Word(y, 16))|(Word(x, 24)^Word(y, 24)) != 0 {
			return false
		}
		if i == last {
			return true
		}
	}
}
