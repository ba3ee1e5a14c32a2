package mask

import (
	"fmt"
	"strings"

	"github.com/permlens/permlens/core/doc"
)

// CheckReadable returns an error if a document is not text that [Case] can search, such as UTF-16
// without a byte order mark. Such a document would pass unmasked, so it must not be shared as checked.
func CheckReadable(c doc.Case) error {
	for _, d := range c.Documents {
		if at := strayZeroByte(d.Text); at >= 0 {
			line := strings.Count(d.Text[:at], "\n") + 1
			return fmt.Errorf("%s cannot be checked for secrets: line %d has a zero byte, so it is binary, or UTF-16 without a byte order mark. Save it as UTF-8", d.Name, line)
		}
		if isBinary(d.Text) {
			return fmt.Errorf("%s cannot be checked for secrets: it is binary, not text", d.Name)
		}
	}
	return nil
}

// strayZeroByte returns the place of the first zero byte, or -1. It passes over a long run of
// them, which a crash leaves in a log that is otherwise readable.
func strayZeroByte(text string) int {
	const shortestPadding = 16
	for from := 0; ; {
		i := strings.IndexByte(text[from:], 0)
		if i < 0 {
			return -1
		}
		start := from + i
		from = len(text) - len(strings.TrimLeft(text[start:], "\x00"))
		if from-start < shortestPadding {
			return start
		}
	}
}

// isBinary reports whether a text starts with many control characters that no terminal output holds.
// About one in ten bytes of compressed or encrypted data is such a one.
func isBinary(text string) bool {
	const sampleSize, fewest = 4096, 4
	sample := text[:min(len(text), sampleSize)]
	controls := 0
	for _, b := range []byte(sample) {
		if b < ' ' && !isOneOf(b, "\x00\a\b\t\n\v\f\r\x1b\x1e") {
			controls++
		}
	}
	return controls >= fewest && controls*25 > len(sample)
}
