// Package risk guesses from its words how much harm a tool could do. The guess orders a review
// and holds proposals back; no verdict rests on it.
package risk

import (
	"slices"
	"strings"
	"unicode"
)

// Level says how much harm a call could do.
type Level int

// The levels, least first.
const (
	Reads    Level = iota // It looks at ordinary things.
	Acts                  // It changes something, or reaches out.
	Exposes               // It reads secrets, or publishes.
	Destroys              // It deletes, or runs any code.
)

// WhyAsk says why no rule is proposed for what exposes or destroys.
const WhyAsk = "By its name it deletes, publishes or runs code, so a person should see each call."

// Graver words come first, so that `get_and_delete` destroys.
var verbs = []struct {
	risk  Level
	words []string
}{
	{Destroys, strings.Fields(`bash shell powershell terminal exec execute eval evaluate run spawn javascript python repl sql
		delete remove rm erase trash clear prune drop destroy purge truncate wipe reset kill terminate revoke cancel rollback downgrade drain`)},
	{Exposes, strings.Fields(`secret secrets credential credentials token password passwords
		send reply forward push publish deploy merge apply pay payment charge refund transfer upload share`)},
	{Acts, strings.Fields("write edit create update set add post put patch replace append fetch")},
	{Reads, strings.Fields("read get list search find glob grep view show describe lookup")},
}

// OfTool judges a tool by the words of its name. A name that tells nothing is taken to act.
func OfTool(name string) Level {
	if i := strings.LastIndex(name, "__"); i >= 0 {
		name = name[i:]
	}
	parts := wordsOf(name)
	for _, class := range verbs {
		if slices.ContainsFunc(parts, func(word string) bool { return slices.Contains(class.words, word) }) {
			return class.risk
		}
	}
	return Acts
}

// wordsOf splits snake_case and camelCase alike.
func wordsOf(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}

var secretNames = strings.Fields(".ssh .aws .gnupg .kube .netrc .npmrc .pem .key id_rsa id_ed25519 credentials secret keychain .env /environ")

// NamesSecret reports whether a path or command names a usual place for secrets.
func NamesSecret(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(secretNames, func(name string) bool { return strings.Contains(text, name) })
}

// HasWord reports whether the name of a tool has one of some words, leaving its server's name aside.
func HasWord(name string, wanted []string) bool {
	if i := strings.LastIndex(name, "__"); i >= 0 {
		name = name[i+len("__"):]
	}
	all := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
	onlyReads := len(all) > 0 && slices.Contains([]string{"list", "search", "get"}, all[0]) && !slices.Contains(wanted, "secret")
	return !onlyReads && slices.ContainsFunc(all, func(word string) bool { return slices.Contains(wanted, word) })
}
