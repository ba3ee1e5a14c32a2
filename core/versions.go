package core

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/permlens/permlens/core/internal/words"
)

func init() {
	register("versions", func(w *Workspace, _ struct{}) ([]versionPair, []byte, error) { return w.versionPairs(), nil, nil })
}

// A versionPair names two documents that look like one policy before and after a change.
type versionPair struct {
	Before string `json:"before"`
	After  string `json:"after"`
	// Pooled says what comes of having both in force. It is "" where the earlier one is the baseline.
	Pooled string `json:"pooled,omitempty"`
}

// versionPairs pairs the baseline with its successor, and then each document with its first look-alike.
func (w *Workspace) versionPairs() []versionPair {
	pairs := []versionPair{}
	baseline, _ := w.document(w.subject.Context.Baseline)
	inForce := slices.DeleteFunc(slices.Clone(w.documents), func(d *document) bool { return d == baseline })
	if successor := successorOf(baseline, inForce); successor != nil {
		pairs = append(pairs, versionPair{Before: baseline.Name, After: successor.Name})
	}
	for i, d := range inForce {
		if at := slices.IndexFunc(inForce[i+1:], d.isVersionOf); at >= 0 {
			pairs = append(pairs, pooledPair(d, inForce[i+1+at]))
		}
	}
	return pairs
}

// isVersionOf reports whether two policies claim the same place: one scope, or one agent's name.
func (d *document) isVersionOf(other *document) bool {
	// The files of a drop-in folder are meant to be pooled.
	isDropIn := func(d *document) bool { return strings.HasSuffix(path.Dir(d.Name), ".d") }
	return d.kind.IsPolicy && d.kind.ID == other.kind.ID && d.scope == other.scope &&
		d.Partial.Get("name").Str() == other.Partial.Get("name").Str() && !isDropIn(d) && !isDropIn(other)
}

// successorOf returns the document that is likeliest to be the baseline's later version, or nil.
func successorOf(baseline *document, inForce []*document) (successor *document) {
	best := 0
	for _, d := range inForce {
		if baseline == nil || !policyKind(baseline, d).IsPolicy {
			continue
		}
		fit := 1
		for _, met := range []bool{baseline.isVersionOf(d), slices.Equal(agelessName(baseline), agelessName(d)), d.kind.IsPolicy} {
			if fit *= 2; met {
				fit++
			}
		}
		if fit > best {
			successor, best = d, fit
		}
	}
	return successor
}

func pooledPair(before, after *document) versionPair {
	if age(after) > age(before) {
		before, after = after, before
	}
	consequence := "Both are in force, so their rules are pooled."
	if before.scope == "" {
		consequence = "Only one of them is explained."
	}
	return versionPair{before.Name, after.Name,
		words.Code(before.Name) + " and " + words.Code(after.Name) + " look like two versions of one policy. " + consequence}
}

// ageOfWord holds the words by which a file's name says that it is the earlier or the later version.
var ageOfWord = map[string]int{
	"old": 1, "before": 1, "base": 1, "baseline": 1, "orig": 1, "original": 1, "prev": 1, "previous": 1, "bak": 1, "backup": 1,
	"new": -1, "after": -1, "head": -1, "next": -1, "proposed": -1,
}

func nameWords(d *document) []string {
	return strings.FieldsFunc(strings.ToLower(d.Name), func(r rune) bool { return !unicode.IsLetter(r) })
}

func age(d *document) (sum int) {
	for _, word := range nameWords(d) {
		sum += ageOfWord[word]
	}
	return sum
}

func agelessName(d *document) []string {
	return slices.DeleteFunc(nameWords(d), func(word string) bool { return ageOfWord[word] != 0 })
}
