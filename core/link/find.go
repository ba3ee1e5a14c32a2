package link

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/permlens/permlens/core/internal/lazy"
)

var (
	// Each redirect that wraps a link encodes its percent signs once more.
	percentEscape = lazy.Regexp(`%(?:25)*[0-9A-Fa-f]{2}`)
	anyTag        = lazy.Regexp(`^pl[0-9]+[a-z]`)
	anyHeader     = lazy.Regexp(`pl[12][ce][0-9A-Za-z]{6}`)
	// A link whose header is cut, damaged or of a newer format is known by its address or by its length.
	faultyLink = lazy.Regexp(`://\S*#pl[12][ce]|#pl[0-9]+[a-z][0-9A-Za-z]{30}`)
)

// Contains reports whether a text holds a link, even one that is cut off, damaged or of a newer format.
// A word that only starts like one, such as `pl2a9f3c1d`, is none.
func Contains(text string) bool {
	if _, _, err := find(text); err == nil {
		return true
	}
	text = unescape(text)
	return len(afterEachHeader(text)) > 0 || faultyLink().MatchString(text)
}

// find returns the tag and the body of the first whole fragment in a text. There may be several,
// as in a Markdown link whose label is the shortened address.
func find(text string) (tag string, packed []byte, err error) {
	text = unescape(text)
	fault := errNoLink
	// The last fault is reported, so that of a checked header wins over that of a word which looks like a tag.
	for _, candidate := range slices.Concat(afterEachHash(text), afterEachHeader(text)) {
		fragment, interrupted := digitsOf(candidate)
		tag = anyTag().FindString(fragment)
		packed, err = unframe(tag, fragment, interrupted)
		if err == nil {
			return tag, packed, nil
		}
		if !errors.Is(err, errNoLink) {
			fault = err
		}
	}
	return "", nil, fault
}

func unescape(text string) string {
	return percentEscape().ReplaceAllStringFunc(text, func(escape string) string {
		code, _ := strconv.ParseUint(escape[len(escape)-2:], 16, 8)
		return string([]byte{byte(code)})
	})
}

// afterEachHash returns what follows each `#`, or the whole text if it has none.
func afterEachHash(text string) []string {
	parts := strings.Split(text, "#")
	if len(parts) == 1 {
		return parts
	}
	return parts[1:]
}

// afterEachHeader cuts a text before each header that passes its check. That finds a bare fragment among other words.
func afterEachHeader(text string) []string {
	var parts []string
	end := len(text)
	for _, match := range slices.Backward(anyHeader().FindAllStringIndex(text, -1)) {
		start := match[0]
		if _, isSound := readHeader(text[start:]); isSound {
			parts = append(parts, text[start:end])
			end = start
		}
	}
	slices.Reverse(parts)
	return parts
}

// digitsOf keeps the letters and digits of a text, and reports whether anything stood among them
// other than what wrapping and quoting put there.
func digitsOf(text string) (digits string, interrupted bool) {
	var kept []byte
	foreign := false
	for _, r := range text {
		if strings.ContainsRune(alphabet, r) {
			kept = append(kept, byte(r))
			interrupted = foreign
		} else if len(kept) > 0 && r != '>' && r != '=' && !unicode.In(r, unicode.White_Space, unicode.Cf) {
			foreign = true
		}
	}
	return string(kept), interrupted
}
