package sample

import (
	"encoding/json"
	"slices"
	"strings"
)

var ruleLists = []string{"allow", "ask", "deny"}

// Edit returns a settings object with one rule removed, moved, added, widened or narrowed, and says what it did.
func (s *Source) Edit(settings json.RawMessage) (edited json.RawMessage, what string) {
	var whole map[string]any
	_ = json.Unmarshal(settings, &whole) // The caller has read it already.
	permissions, isObject := whole["permissions"].(map[string]any)
	if !isObject {
		permissions = map[string]any{}
		whole["permissions"] = permissions
	}
	entries := func(list string) []any {
		all, _ := permissions[list].([]any)
		return all
	}
	add := func(list, rule string) string {
		permissions[list] = append(entries(list), rule)
		return "add " + list + " " + rule
	}
	filled := slices.DeleteFunc(slices.Clone(ruleLists), func(list string) bool { return len(entries(list)) == 0 })
	if len(filled) == 0 || s.chance(25) {
		what = add(s.say("list"), s.rule())
		return encode(whole), what
	}
	list := pick(s.dice, filled)
	i := s.IntN(len(entries(list)))
	rule, _ := entries(list)[i].(string)
	permissions[list] = slices.Delete(entries(list), i, i+1)
	what = "remove " + list + " " + rule
	switch s.IntN(3) {
	case 0:
		what += ", " + add(ruleLists[(slices.Index(ruleLists, list)+1+s.IntN(2))%3], rule)
	case 1:
		if other := s.resized(rule); other != rule {
			what += ", " + add(list, other)
		}
	}
	return encode(whole), what
}

// resized returns a command rule with a word less or more, and any other rule without its specifier.
func (d dice) resized(rule string) string {
	tool, specifier, _ := strings.Cut(strings.TrimSuffix(rule, ")"), "(")
	words := strings.Fields(strings.TrimRight(specifier, ":*"))
	switch {
	case tool != "Bash" || len(words) == 0:
		return tool
	case len(words) > 1 && d.chance(60):
		words = words[:1+d.IntN(len(words)-1)]
	default:
		words = append(words, d.say("word"))
	}
	return "Bash(" + strings.Join(words, " ") + d.expand("«:*| *»") + ")"
}
