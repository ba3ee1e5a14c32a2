package main

import (
	"slices"
	"strings"
	"testing"
)

// elision stands in a console block for any number of lines.
const elision = "..."

// isExcerpt reports whether the shown lines are the printed ones, but for what the elisions leave out.
func isExcerpt(shown, printed []string) bool {
	if len(shown) == 0 {
		return len(printed) == 0
	}
	if shown[0] != elision {
		return len(printed) > 0 && shown[0] == printed[0] && isExcerpt(shown[1:], printed[1:])
	}
	for skipped := range len(printed) + 1 {
		if isExcerpt(shown[1:], printed[skipped:]) {
			return true
		}
	}
	return false
}

// refit makes a stale excerpt true. Each passage between elisions gives way to the printed lines
// that are most like it. Where the passages no longer fit, the whole output is shown.
func refit(shown, printed []string) []string {
	if !slices.Contains(shown, elision) {
		return printed
	}
	passages := splitAtElisions(shown)
	var excerpt []string
	rest := printed
	for i, passage := range passages {
		if len(passage) > len(rest) {
			return printed
		}
		var start int
		switch i {
		case 0:
			start = 0
		case len(passages) - 1:
			start = len(rest) - len(passage)
		default:
			start = closestMatch(passage, rest)
		}
		if i > 0 {
			excerpt = append(excerpt, elision)
		}
		excerpt = append(excerpt, rest[start:start+len(passage)]...)
		rest = rest[start+len(passage):]
	}
	return excerpt
}

func splitAtElisions(lines []string) [][]string {
	at := slices.Index(lines, elision)
	if at < 0 {
		return [][]string{lines}
	}
	return append([][]string{lines[:at]}, splitAtElisions(lines[at+1:])...)
}

// closestMatch returns where the lines start that share the most words with a passage.
func closestMatch(passage, lines []string) int {
	best, mostShared := 0, 0
	for start := range len(lines) - len(passage) + 1 {
		shared := 0
		for i, line := range passage {
			candidates := strings.Fields(lines[start+i])
			for word := range strings.FieldsSeq(line) {
				if slices.Contains(candidates, word) {
					shared++
				}
			}
		}
		if shared > mostShared {
			best = start
			mostShared = shared
		}
	}
	return best
}

func TestExcerpts(t *testing.T) {
	printed := []string{"head", "one rule", "two calls ask", "tail"}
	for _, test := range []struct{ shown, want string }{
		{"head|one rule|two calls ask|tail", "head|one rule|two calls ask|tail"},
		{"head|...|tail", "head|...|tail"},
		{"...|one rule|...", "...|one rule|..."},
		{"head", "head|one rule|two calls ask|tail"},
		{"", "head|one rule|two calls ask|tail"},
		{"title|...", "head|..."},
		{"...|end", "...|tail"},
		{"...|two calls wait|...", "...|two calls ask|..."},
		{"a|b|c|...|d|e", "head|one rule|two calls ask|tail"},
	} {
		shown := linesOf(strings.ReplaceAll(test.shown, "|", "\n"))
		if got := isExcerpt(shown, printed); got != (test.shown == test.want) {
			t.Errorf("isExcerpt(%q) = %v", test.shown, got)
		}
		if got := strings.Join(refit(shown, printed), "|"); got != test.want {
			t.Errorf("refit(%q) = %q, want %q", test.shown, got, test.want)
		}
	}
}
