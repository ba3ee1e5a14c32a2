// Package misspelt finds the keys of an object that its schema does not list, and what each was meant to be.
package misspelt

import (
	"iter"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/builtin"
	"github.com/permlens/permlens/core/internal/words"
)

// Keys are those that one kind of object may have.
type Keys struct {
	Known []string
	// MixUps are keys that people write in place of another, too far from it to be misspellings.
	// The first candidate that is known counts.
	MixUps map[string][]string
}

// Intended returns the known key that another was probably meant to be, or "".
func (k *Keys) Intended(key string) string {
	for _, candidate := range k.MixUps[key] {
		if slices.Contains(k.Known, candidate) {
			return candidate
		}
	}
	return words.Closest(key, k.Known)
}

// Unknown is a member whose key is not known.
type Unknown struct {
	Member, Parent doc.Value
	// Intended is the key that it seems to stand for, or "".
	Intended string
}

// A Walker finds unknown keys. It remembers what each was meant to be, as one can recur in every
// event of a log. The zero Walker is ready to use.
type Walker struct {
	intended map[keyAmong]string
}

type keyAmong struct {
	keys *Keys
	key  string
}

// Unknown yields the members of an object whose keys are not known.
func (w *Walker) Unknown(object doc.Value, keys *Keys) iter.Seq[Unknown] {
	return func(yield func(Unknown) bool) {
		for key, member := range object.Members() {
			if !slices.Contains(keys.Known, key) && !yield(w.Judge(object, member, keys)) {
				return
			}
		}
	}
}

// Judge tells what one unknown member of an object was meant to be.
func (w *Walker) Judge(object, member doc.Value, keys *Keys) Unknown {
	question := keyAmong{keys, member.Key()}
	intended, isRemembered := w.intended[question]
	if !isRemembered {
		intended = keys.Intended(question.key)
		if w.intended == nil {
			w.intended = map[keyAmong]string{}
		}
		if len(w.intended) < doc.MaxFindings {
			w.intended[question] = intended
		}
	}
	return Unknown{Member: member, Parent: object, Intended: intended}
}

// Place is that of the key.
func (u Unknown) Place() finding.Place { return u.Member.File().Place(u.Member.KeySpan()) }

// WithRename offers the intended key as a fix, unless that would shadow one that is there.
func (u Unknown) WithRename(f finding.Finding) finding.Finding {
	if u.Parent.Get(u.Intended).Exists() {
		return f
	}
	return WithWord(f, u.Member.File(), u.Member.KeySpan(), u.Intended)
}

// WithWord offers to replace a key or a string by a word, in the quotes that it has.
func WithWord(f finding.Finding, file *doc.File, at doc.Span, word string) finding.Finding {
	text := word
	if quote := file.Text[at.Start : at.Start+1]; quote == `"` || quote == "'" {
		text = quote + word + quote
	} else if file.Syntax != doc.SyntaxYAML && file.Syntax != doc.SyntaxMarkdown {
		text = doc.Quote(word)
	}
	return f.WithFix("Change to "+words.Code(word), file.Edit(at, text))
}

// Definition returns a part of a built-in schema, as in "events.schema.json#/$defs/idle".
// A reference without a file's name is into the file from.
func Definition(from *doc.File, ref string) doc.Value {
	name, definition, _ := strings.Cut(ref, "#/$defs/")
	if name != "" {
		from = builtin.Schema(name)
	}
	if definition == "" {
		return from.Root()
	}
	return from.Root().Get("$defs", definition)
}
