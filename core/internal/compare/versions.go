package compare

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
)

// VersionPair names two documents that look like one policy before and after a change.
type VersionPair struct {
	Before string `json:"before"`
	After  string `json:"after"`
	// Doubt is there where one setup reads both, so that the user has to say what they are.
	Doubt *Doubt `json:"doubt,omitempty"`
}

// Doubt is the question what the second of two files in one place is.
type Doubt struct {
	// Note says how the two are taken until there is an answer.
	Note string `json:"note"`
	// Second is the file that came later. It is a version of First, or has one of the Scopes.
	First  string      `json:"first"`
	Second string      `json:"second"`
	Scopes []doc.Scope `json:"scopes"`
}

// VersionPairs pairs the baseline with its successor, and then each document with its first look-alike.
func VersionPairs(w *workspace.Workspace) []VersionPair {
	pairs := []VersionPair{}
	baseline := w.Find(w.Case().Context.Baseline)
	inForce := slices.DeleteFunc(slices.Clone(w.Documents()), func(d *workspace.Document) bool { return w.IsEarlier(d.Name) })
	if successor := successorOf(baseline, inForce); successor != nil {
		pairs = append(pairs, VersionPair{Before: baseline.Name, After: successor.Name})
	}
	for i, d := range inForce {
		later := inForce[i+1:]
		if at := slices.IndexFunc(later, func(other *workspace.Document) bool { return claimSamePlace(d, other) }); at >= 0 {
			pairs = append(pairs, pairOf(w, d, later[at]))
		}
	}
	return pairs
}

// claimSamePlace reports whether two policies have one scope, or one agent's name.
func claimSamePlace(a, b *workspace.Document) bool {
	isSameSort := a.Kind.IsPolicy && !a.Kind.ComesInNumbers && a.Kind.ID == b.Kind.ID && a.Scope == b.Scope
	hasSameName := a.Partial.Get("name").Str() == b.Partial.Get("name").Str()
	// The files of a drop-in folder are meant to be pooled.
	isDropIn := func(d *workspace.Document) bool { return strings.HasSuffix(path.Dir(d.Name), ".d") }
	return isSameSort && hasSameName && !isDropIn(a) && !isDropIn(b)
}

// successorOf returns the document that is likeliest to be the baseline's later version, or nil.
func successorOf(baseline *workspace.Document, inForce []*workspace.Document) *workspace.Document {
	if baseline == nil {
		return nil
	}
	candidates := slices.DeleteFunc(slices.Clone(inForce), func(d *workspace.Document) bool { return !SharedKind(baseline, d).IsPolicy })
	if len(candidates) == 0 {
		return nil
	}
	likeness := func(d *workspace.Document) int {
		hasSameName := slices.Equal(nameWithoutAge(baseline), nameWithoutAge(d))
		return score(claimSamePlace(baseline, d), hasSameName, d.Kind.IsPolicy)
	}
	return slices.MaxFunc(candidates, func(a, b *workspace.Document) int { return likeness(a) - likeness(b) })
}

func pairOf(w *workspace.Workspace, first, second *workspace.Document) VersionPair {
	pair := VersionPair{Before: first.Name, After: second.Name, Doubt: doubtAbout(w, first, second)}
	if age(second) > age(first) {
		pair.Before, pair.After = pair.After, pair.Before
	}
	return pair
}

// doubtAbout is nil for the files of two setups, which are never pooled.
func doubtAbout(w *workspace.Workspace, first, second *workspace.Document) *Doubt {
	readsBoth := func(setup *model.Setup) bool {
		_, readsFirst := setup.Source(first.File)
		_, readsSecond := setup.Source(second.File)
		return readsFirst && readsSecond
	}
	if !slices.ContainsFunc(w.Setups(), readsBoth) {
		return nil
	}
	both := words.Code(first.Name) + " and " + words.Code(second.Name)
	doubt := &Doubt{First: first.Name, Second: second.Name, Scopes: []doc.Scope{}}
	if first.Scope == "" {
		doubt.Note = both + " define the same agent. Only one of them is explained."
		return doubt
	}
	doubt.Note = both + " are both taken for " + string(first.Scope) + " settings, of which a session reads one file. Here the rules of both are in force."
	for _, scope := range []doc.Scope{doc.ScopeUser, doc.ScopeProject, doc.ScopeLocal, doc.ScopeManaged} {
		if scope != first.Scope {
			doubt.Scopes = append(doubt.Scopes, scope)
		}
	}
	return doubt
}

// ageOfWord holds the words by which a file's name says that it is the earlier or the later version.
var ageOfWord = map[string]int{
	"old": 1, "before": 1, "base": 1, "baseline": 1, "orig": 1, "original": 1, "prev": 1, "previous": 1, "bak": 1, "backup": 1,
	"new": -1, "after": -1, "head": -1, "next": -1, "proposed": -1,
}

func nameWords(d *workspace.Document) []string {
	return strings.FieldsFunc(strings.ToLower(d.Name), func(r rune) bool { return !unicode.IsLetter(r) })
}

func age(d *workspace.Document) (sum int) {
	for _, word := range nameWords(d) {
		sum += ageOfWord[word]
	}
	return sum
}

func nameWithoutAge(d *workspace.Document) []string {
	return slices.DeleteFunc(nameWords(d), func(word string) bool { return ageOfWord[word] != 0 })
}
