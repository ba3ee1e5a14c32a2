package doc

import "math/bits"

// Go's loops are slow in WebAssembly, so the scans that touch every byte take eight at a time.

const (
	wordSize = 8
	ones     = 0x0101010101010101
	highBits = 0x8080808080808080
)

// wordAt returns eight bytes of text, the first as the lowest.
func wordAt(text string, i int) uint64 {
	b := text[i : i+wordSize]
	return uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 | uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
}

// bytesBelow sets the high bit of the first byte that is below a limit of at most 128. Later bits may be set in error.
func bytesBelow(word uint64, limit byte) uint64 {
	return (word - ones*uint64(limit)) &^ word & highBits
}

// bytesOf is [bytesBelow] for the bytes that equal c.
func bytesOf(word uint64, c byte) uint64 { return bytesBelow(word^ones*uint64(c), 1) }

// firstOf returns the index of the first byte that is marked.
func firstOf(marks uint64) int { return bits.TrailingZeros64(marks) / 8 }

// runeStarts counts the bytes that are not of the form 10xxxxxx.
func runeStarts(word uint64) int { return wordSize - bits.OnesCount64(word&^(word<<1)&highBits) }
