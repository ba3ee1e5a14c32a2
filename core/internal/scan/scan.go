// Package scan looks at text eight bytes at a time. Go's loops are slow in WebAssembly, and so are
// the standard library's searches there.
package scan

import "math/bits"

// Size is the number of bytes in a word.
const Size = 8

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

// First returns the index of the first marked byte.
func First(marks uint64) int { return bits.TrailingZeros64(marks) / 8 }

// RuneStarts counts the bytes of a word that start a character in UTF-8.
func RuneStarts(word uint64) int { return Size - bits.OnesCount64(word&^(word<<1)&highBits) }

// Count counts the bytes of a text that are c.
func Count(text []byte, c byte) (count int) {
	for ; len(text) >= Size; text = text[Size:] {
		count += bits.OnesCount64(Equal(Word(text, 0), c))
	}
	for _, other := range text {
		if other == c {
			count++
		}
	}
	return count
}
