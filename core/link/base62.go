package link

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
)

// Base64 would be 3% shorter, but Markdown and chat read its `_` and `-` as emphasis, and
// autolinkers drop them from the end of an address.
const alphabet = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

const (
	radix     = uint64(len(alphabet))
	groupSize = 8
)

// widths[n] is how many digits a group of n bytes takes.
var widths = []int{0, 2, 3, 5, 6, 7, 9, 10, 11}

func toBase62(data []byte) string {
	var out []byte
	for group := range slices.Chunk(data, groupSize) {
		var padded [groupSize]byte
		copy(padded[groupSize-len(group):], group)
		out = appendDigits(out, binary.BigEndian.Uint64(padded[:]), widths[len(group)])
	}
	return string(out)
}

// fromBase62 takes only characters of the alphabet. It refuses what toBase62 cannot have written.
func fromBase62(digits string) (data []byte, ok bool) {
	for group := range slices.Chunk([]byte(digits), widths[groupSize]) {
		size := slices.Index(widths, len(group))
		n, ok := parseDigits(string(group))
		if !ok || bits.Len64(n) > 8*size {
			return nil, false
		}
		data = append(data, binary.BigEndian.AppendUint64(nil, n)[groupSize-size:]...)
	}
	return data, true
}

// appendDigits appends the last so many digits of n.
func appendDigits(out []byte, n uint64, width int) []byte {
	for range width {
		out = append(out, alphabet[n%radix])
		n /= radix
	}
	slices.Reverse(out[len(out)-width:])
	return out
}

func parseDigits(digits string) (n uint64, ok bool) {
	for i := range len(digits) {
		high, low := bits.Mul64(n, radix)
		sum, carry := bits.Add64(low, uint64(strings.IndexByte(alphabet, digits[i])), 0)
		if high != 0 || carry != 0 {
			return 0, false
		}
		n = sum
	}
	return n, true
}
