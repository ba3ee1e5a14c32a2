package mask

import "strings"

// Tools print a file with things added that hide its structure: line numbers, the margins of grep
// and diff, and colour codes. These are dropped, so that the file is read as itself.

// drop returns a text without the stretches that lengthAt measures, and notes the shifts.
// It asks at the start, and then at each place that next gives.
func (c *collector) drop(text string, lengthAt func(rest string) int, next func(rest string) int) string {
	out := c.buffer[:0]
	for i := 0; i < len(text); {
		if length := lengthAt(text[i:]); length > 0 {
			i += length
			c.shifts = append(c.shifts, shift{int32(len(out)), int32(i)})
		} else if text[i] == escapeCharacter {
			out = append(out, text[i])
			i++
		}
		kept := next(text[i:])
		out = append(out, text[i:i+kept]...)
		i += kept
	}
	c.buffer = out
	return string(out)
}

func toNextLine(text string) int {
	if i := strings.IndexByte(text, '\n'); i >= 0 {
		return i + 1
	}
	return len(text)
}

// lineNumberLength measures the line number that a text starts with, or is 0.
func lineNumberLength(text string) int {
	const mostDigits = 7
	start := skip(text[:min(len(text), mostDigits)], 0, blank)
	end := skip(text[:min(len(text), start+mostDigits)], start, digit)
	switch {
	case end == start:
	case at(text, end) == '\t':
		return end + 1
	case strings.HasPrefix(text[end:], "→"):
		return end + len("→")
	}
	return 0
}

// startsWithMargin reports whether a text is a listing of some sort. A line of prose may introduce it.
func startsWithMargin(text string, lengthAt func(string) int) bool {
	const longestIntroduction = 400
	second := strings.IndexByte(text[:min(len(text), longestIntroduction)], '\n') + 1
	return lengthAt(text) > 0 || (second > 0 && lengthAt(text[second:]) > 0)
}

// grepMarginLength measures the `file:12:`, `file-12-`, `file.ext:` or `12:` that a text starts with, or is 0.
func grepMarginLength(text string) int {
	const longestPath = 200
	text = text[:min(len(text), longestPath)]
	number := func(i int) int {
		if end := skip(text, i, digit); end > i && isOneOf(at(text, end), ":-") && !is(at(text, end+1), digit) {
			return end + 1
		}
		return 0
	}
	isFile := false
	for i := 0; i < len(text) && (is(text[i], wordChar|dot) || isOneOf(text[i], "/:")); i++ {
		isFile = isFile || text[i] == '.' || text[i] == '/'
		switch {
		case i == 0 && number(0) > 0:
			return number(0)
		case isFile && isOneOf(text[i], ":-") && number(i+1) > 0:
			return number(i + 1)
		case text[i] == ':' && isFile && fileEnding(text[:i]):
			return i + 1
		case text[i] == ':':
			return 0
		}
	}
	return 0
}

func isDiff(text string) bool {
	return strings.HasPrefix(text, "diff ") || strings.HasPrefix(text, "--- ") || strings.HasPrefix(text, "@@ ") || strings.HasPrefix(text, "commit ")
}

func diffMarginLength(text string) int {
	if isOneOf(at(text, 0), "+- ") {
		return 1
	}
	return 0
}

const escapeCharacter = 0x1b

// controlLength measures the terminal code or the zero byte that a text starts with, or is 0.
// Zero bytes stand between the letters where a command has printed a UTF-16 file.
func controlLength(text string) int {
	switch {
	case text[0] == 0:
		return 1
	case text[0] != escapeCharacter:
		return 0
	case strings.HasPrefix(text[1:], "(B"):
		return len("\x1b(B")
	}
	if length := colourLength(text[1:]); length > 0 {
		return 1 + length
	}
	return 0
}

// colourLength measures the `[1;32m` that follows an escape character, or is 0.
func colourLength(text string) int {
	if at(text, 0) != '[' {
		return 0
	}
	end := 1
	for is(at(text, end), digit) || isOneOf(at(text, end), ";?") {
		end++
	}
	if !is(at(text, end), letter) {
		return 0
	}
	return end + 1
}

// speltColourLength measures a colour code whose escape character is spelt out, as in a script, or is 0.
func speltColourLength(text string) int {
	for _, spelling := range []string{`\033`, `\e`, `\x1b`, `\x1B`, `\u001b`, `\u001B`, "^["} {
		if rest, found := strings.CutPrefix(text, spelling); found && colourLength(rest) > 0 {
			return len(spelling) + colourLength(rest)
		}
	}
	return 0
}

func hasControls(text string) bool {
	return strings.IndexByte(text, escapeCharacter) >= 0 || strings.IndexByte(text, 0) >= 0
}

func toNextControl(text string) int {
	if i := strings.IndexAny(text, "\x00\x1b"); i >= 0 {
		return i
	}
	return len(text)
}
