// Package mask replaces the secrets and personal names in a case with placeholders.
//
// It works on text, not on parsed values, so that comments, duplicate keys and broken files are
// covered and every other byte stays. One pass finds secrets by their shape or surroundings;
// a second finds where they recur.
package mask

import (
	"cmp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
)

// Options are the user's corrections to what is masked.
type Options struct {
	// Keep lists the IDs of replacements to undo.
	Keep []string `json:"keep,omitempty"`
	// Words are the user's own words to mask.
	Words []string `json:"words,omitempty"`
	// Hosts are masked label by label, so that a subdomain stays one and a wildcard still covers it.
	Hosts []string `json:"hosts,omitempty"`
	// PathParts are names of folders and files. Each stays one segment, and keeps its extension.
	PathParts []string `json:"pathParts,omitempty"`
}

// Replacement is one secret and what stands for it. It is for the preview, never for sharing.
type Replacement struct {
	// ID depends on the secret alone, so it is the same whatever the [Options] are.
	ID string `json:"id"`
	// Label says what the secret is, such as "GitHub token".
	Label string `json:"label"`
	// Category says how surely it is a credential.
	Category Category `json:"category"`
	// Secret is without the escapes that it was written with.
	Secret      string `json:"secret"`
	Placeholder string `json:"placeholder"`
	Count       int    `json:"count"`
	// Places are the first few occurrences in the texts of the original documents.
	Places []finding.Place `json:"places"`
	// Kept is set where [Options.Keep] has left the secret in.
	Kept bool `json:"kept"`
	// IsHomeName tells the name of a home folder, which most absolute paths hold.
	IsHomeName bool `json:"-"`
}

// Category tells credentials from the other things that are masked.
type Category string

// The categories of a [Replacement].
const (
	Credential         Category = "credential" // Its shape, name or place says that it is one.
	PossibleCredential Category = "possible"   // It only looks like one.
	Private            Category = "private"    // A name, an address, a word of the user's, or another value of env or headers.
)

// Result is a masked case and its replacements, in the order of their first occurrence.
type Result struct {
	Case         doc.Case
	Replacements []Replacement
}

const maxPlaces = 5

// Case masks everything in c that can hold users' text. It does not change c.
func Case(c doc.Case, options Options) Result {
	masked, fields := fieldsOf(c)
	known := newRegistry()
	s := newScanner(known)
	for _, f := range fields {
		f.streams = streamsOf(f.text)
		f.hits = f.search(func(text string) []hit { return s.find(text, setting{isCommand: f.isCommand}) })
	}
	known.addHome(c.Context.Home)
	for _, f := range fields {
		known.settleProjectFolders(f.text, f.hits)
	}
	known.addWords(options.Words)
	known.addHosts(options.Hosts)
	known.addPathParts(options.PathParts)

	relied := newReliance(s.rules)
	again := addRecurrences(fields, known)
	for _, f := range fields {
		relied.learn(f.text, f.hits)
	}
	if relied.protect(known) {
		again = addRecurrences(fields, known)
	}
	known.keep(options.Keep)

	list := replacements{list: []Replacement{}, index: map[*secret]int{}, names: newPlaceholders(fields, relied)}
	for _, f := range fields {
		f.set(list.apply(f, relied.split(f.text, f.hits, again)))
	}
	followNames(c, masked)
	return Result{Case: *masked, Replacements: list.list}
}

func addRecurrences(fields []*field, known *registry) *recurrences {
	again := newRecurrences(known)
	for _, f := range fields {
		f.hits = append(f.hits, f.search(again.find)...)
	}
	return again
}

// A hit is one occurrence of a secret.
type hit struct {
	start, end int
	secret     *secret
	// isRest marks a later piece of a secret that is split over deltas. It is removed without a placeholder.
	isRest bool
}

// doubt puts a guess behind a known secret in the same place, which may be spelt differently there.
func (h hit) doubt() int {
	if h.secret.kind == kindGuess {
		return 1
	}
	return 0
}

type replacements struct {
	list  []Replacement
	index map[*secret]int
	names placeholders
}

// apply returns a field's masked text. Of overlapping hits the first and longest wins, and what
// sticks out of it is replaced too. A kept secret shields nothing that lies within it.
func (r *replacements) apply(f *field, hits []hit) string {
	if len(hits) == 0 {
		return f.text
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Or(a.start-b.start, b.end-a.end, a.doubt()-b.doubt()) })
	var out strings.Builder
	out.Grow(len(f.text) + len(hits)*len("MASKED_PASSWORD_1"))
	written, kept := 0, 0
	var last *secret
	for _, h := range hits {
		switch {
		case h.end <= written:
			r.noteWithin(last, h.secret)
		case h.secret.kept && h.end <= kept:
		case h.secret.kept:
			if !h.isRest {
				r.record(f, h)
			}
			kept = h.end
		default:
			out.WriteString(f.text[written:max(written, h.start)])
			if !h.isRest {
				out.WriteString(r.record(f, h))
			}
			written = h.end
			last = h.secret
		}
	}
	out.WriteString(f.text[written:])
	return out.String()
}

// noteWithin marks a value of env or headers that holds a credential as possibly being one.
func (r *replacements) noteWithin(outer, inner *secret) {
	if i, listed := r.index[outer]; listed && outer.kind.stem == stemValue && inner.kind.isCredential() {
		r.list[i].Category = PossibleCredential
	}
}

// record counts a hit and returns its placeholder.
func (r *replacements) record(f *field, h hit) string {
	s := h.secret
	i, listed := r.index[s]
	if !listed {
		i = len(r.list)
		r.index[s] = i
		r.list = append(r.list, Replacement{
			ID: s.id(), Label: s.kind.label, Category: s.kind.category(), Secret: s.text, Placeholder: r.names.next(s),
			Places: []finding.Place{}, Kept: s.kept, IsHomeName: s.kind == kindHome,
		})
	}
	entry := &r.list[i]
	entry.Count++
	if f.file != nil && len(entry.Places) < maxPlaces {
		entry.Places = append(entry.Places, f.file.Place(doc.Span{Start: h.start, End: h.end}))
	}
	if !isNameStem(s.kind.stem) || isNumber(s.text) {
		return entry.Placeholder
	}
	return r.names.spell(entry.Placeholder, f.text[h.start:h.end])
}
