package managed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/words"
)

// verdictWords are the words that people write in place of a verdict, too far from it to be misspellings.
var verdictWords = map[string][]string{
	"allow": {"allowed", "allows", "approve", "approved", "accept", "accepted", "permit", "permitted", "grant", "granted"},
	"ask":   {"asked", "asks", "asking", "prompt", "prompted"},
	"deny":  {"denied", "denies", "denial", "reject", "rejected", "refuse", "refused", "block", "blocked", "decline", "declined", "disallow", "disallowed"},
}

// intendedValue returns the known value that an unknown word seems to stand for, or "".
func intendedValue(word string, known []string) string {
	lower := strings.ToLower(word)
	for _, value := range known {
		if slices.Contains(verdictWords[value], lower) {
			return value
		}
	}
	return words.Closest(word, known)
}

// spelt returns the known value that a word stands for, or else the word.
func spelt(word string, known []string) string {
	if slices.Contains(known, word) {
		return word
	}
	return cmp.Or(intendedValue(word, known), word)
}
