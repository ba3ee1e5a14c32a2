// Package risk guesses from its words how much harm a command, a tool or a file could do. The guess
// orders a review and holds proposals back; no verdict rests on it.
//
// To hold back a harmless rule costs a prompt, and to propose a harmful one can cost far more, so a
// doubt counts against the rule. Each function named Against returns a sentence that says why no rule
// is proposed, or "" if nothing speaks against one.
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

const (
	whyName = "By its name it deletes, overwrites, publishes or runs code, so a person should see each call."
	// WhySecret says why no rule is proposed for what may reach secrets.
	WhySecret = "It may reach secrets, so a person should see each call."
)

// Graver words come first, so that `get_and_delete` destroys.
var verbs = []struct {
	risk  Level
	words []string
}{
	{Destroys, strings.Fields(`bash shell powershell terminal exec execute eval evaluate run spawn javascript python repl sql
		delete remove rm erase trash clear prune drop destroy purge truncate wipe reset kill terminate revoke cancel rollback downgrade drain`)},
	{Exposes, strings.Fields(`secret secrets credential credentials token password passwords
		send reply forward push publish deploy merge apply pay payment payout charge refund transfer upload share`)},
	{Acts, strings.Fields("write edit create update set add post put patch replace append fetch")},
	{Reads, strings.Fields("read get list search find glob grep view show describe lookup")},
}

// OfTool judges a tool by the words of its name. A name that tells nothing is taken to act.
func OfTool(name string) Level {
	for _, class := range verbs {
		if hasWord(withoutServer(name), class.words) {
			return class.risk
		}
	}
	return Acts
}

// HasWord reports whether the name of a tool has one of some words, leaving its server's name aside.
func HasWord(name string, wanted []string) bool {
	name = withoutServer(name)
	onlyReads := startsWithWord(name, []string{"list", "search", "get"}) && !slices.Contains(wanted, "secret")
	return !onlyReads && hasWord(name, wanted)
}

func withoutServer(tool string) string {
	if i := strings.LastIndex(tool, "__"); i >= 0 {
		return tool[i+len("__"):]
	}
	return tool
}

// wordsOf splits a name such as `db:dropAll` into its words, in lower case.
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

func hasWord(name string, list []string) bool {
	return slices.ContainsFunc(wordsOf(name), func(word string) bool { return slices.Contains(list, word) })
}

func startsWithWord(name string, list []string) bool {
	all := wordsOf(name)
	return len(all) > 0 && slices.Contains(list, all[0])
}
