package link

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/permlens/permlens/core/internal/words"
)

// A fragment is the tag, its own length, a check on those two, and the body.
const (
	tagLength    = len("pl1c")
	lengthDigits = 4
	checkDigits  = 2
	headerLength = tagLength + lengthDigits + checkDigits
)

// A format is what a tag says: the version of the case, and whether the body is encrypted.
type format struct {
	version  int
	isLocked bool
}

var formats = map[string]format{"pl1c": {1, false}, "pl1e": {1, true}, "pl2c": {2, false}, "pl2e": {2, true}}

func (f format) tag() string {
	if f.isLocked {
		return fmt.Sprintf("pl%de", f.version)
	}
	return fmt.Sprintf("pl%dc", f.version)
}

const askAgain = " Copy the whole link again, or ask for a case file."

var (
	errNoLink  = errors.New("This is not a Permlens link. In one, `#pl` and a number follow the page's address.")
	errDamaged = errors.New("This link is damaged: some of its characters were changed on the way." + askAgain)
	errNewer   = errors.New("This link was made by a newer Permlens. Open it in the page that made it, or update Permlens.")
)

func frame(tag string, packed []byte) string {
	body := toBase62(binary.BigEndian.AppendUint32(packed, crc32.ChecksumIEEE(packed)))
	return header(tag, headerLength+len(body)) + body
}

// header has a check of its own, so that a damaged length is not taken for a cut.
func header(tag string, length int) string {
	start := appendDigits([]byte(tag), uint64(length), lengthDigits)
	return string(appendDigits(start, uint64(crc32.ChecksumIEEE(start)), checkDigits))
}

// readHeader returns the length that a fragment states, and whether its header passes the check.
// The fragment must start with a header's worth of letters and digits.
func readHeader(fragment string) (length int, isSound bool) {
	tag := fragment[:tagLength]
	stated, _ := parseDigits(fragment[len(tag):][:lengthDigits])
	return int(stated), fragment[:headerLength] == header(tag, int(stated))
}

func unframe(tag, fragment string, interrupted bool) ([]byte, error) {
	_, isKnown := formats[tag]
	_, isCutInTag := formats[fragment+"c"]
	switch {
	case tag == "" && !isCutInTag:
		return nil, errNoLink
	case tag != "" && !isKnown:
		return nil, errNewer
	case len(fragment) < headerLength:
		return nil, errors.New("This link is cut off: only its first few characters are here." + askAgain)
	}
	length, isSound := readHeader(fragment)
	switch {
	case !isSound, length < headerLength, len(fragment) < length && interrupted:
		return nil, errDamaged
	case length > maxLength:
		return nil, fmt.Errorf("This link is over the limit of %s. Ask for a case file instead.", words.Count(maxLength, "character"))
	case len(fragment) < length:
		return nil, fmt.Errorf("This link is cut off: it has %s of the %s characters that follow its `#`.%s",
			words.Number(len(fragment)), words.Number(length), askAgain)
	}
	body, ok := fromBase62(fragment[headerLength:length])
	end := len(body) - crc32.Size
	if !ok || end < 0 || crc32.ChecksumIEEE(body[:end]) != binary.BigEndian.Uint32(body[end:]) {
		return nil, errDamaged
	}
	return body[:end], nil
}
