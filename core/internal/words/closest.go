package words

import "strings"

// Closest returns the candidate that word is most likely a misspelling of: one that differs in
// case, in separators or by a slip or two. It returns "" if there is none, or if word is a candidate.
func Closest(word string, candidates []string) string {
	best, bestDistance := "", 0
	folded := fold(word)
	for _, candidate := range candidates {
		if candidate == word {
			return ""
		}
		other := fold(candidate)
		limit := slipsAllowed(min(len(folded), len(other)))
		if gap := len(folded) - len(other); gap > limit || -gap > limit {
			continue
		}
		if d := distance(folded, other); d <= limit && (best == "" || d < bestDistance) {
			best, bestDistance = candidate, d
		}
	}
	return best
}

// Short words get fewer slips: two would turn "read" into "grep".
func slipsAllowed(length int) int {
	switch {
	case length < 3:
		return 0
	case length < 8:
		return 1
	}
	return 2
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

func fold(word string) string { return strings.ToLower(separators.Replace(word)) }

// distance counts insertions, deletions, replacements and swaps of neighbours.
func distance(a, b string) int {
	older, previous, current := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range previous {
		previous[j] = j
	}
	for i := 1; i <= len(a); i++ {
		current[0] = i
		for j := 1; j <= len(b); j++ {
			replace := previous[j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			current[j] = min(replace, previous[j]+1, current[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				current[j] = min(current[j], older[j-2]+1)
			}
		}
		older, previous, current = previous, current, older
	}
	return previous[len(b)]
}
