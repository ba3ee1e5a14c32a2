package schema

import (
	"maps"
	"net/url"
	"strconv"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/words"
)

// spot is a value with its way from the root. There is one spot for each value.
type spot struct {
	value  doc.Value
	view   *view
	parent *spot
	step   string
	values map[string]doc.Value
	spots  map[string]*spot
}

// child returns the spot of a member or item, and nil if there is none.
func (s *spot) child(step string) *spot {
	if s.values == nil {
		s.values, s.spots = maps.Collect(children(s.value)), map[string]*spot{}
		if s.view != nil && s.view.keysArePatterns {
			for key, member := range s.value.Members() {
				s.values[standIn(key)] = member
			}
		}
	}
	if s.spots[step] == nil && s.values[step].Exists() {
		child := &spot{value: s.values[step], parent: s, step: step}
		if s.view != nil && s.value.Type() == doc.Array {
			child.view = s.view.item(child.index())
		} else if s.view != nil {
			child.view, _ = s.view.member(step)
		}
		s.spots[step] = child
	}
	return s.spots[step]
}

func (s *spot) index() int {
	i, _ := strconv.Atoi(s.step)
	return i
}

// locate finds what an error of the library is about, and whether it is that value's key.
func (s *spot) locate(instanceLocation, keywordLocation string) (_ *spot, isKey bool) {
	levels := 0
	path := strings.Split(keywordLocation, "/")
	for i := 0; i < len(path); i++ {
		k := keywords[path[i]]
		if k.role == inside && i < len(path)-1 {
			levels++
			isKey = path[i] == "propertyNames"
		}
		if k.named || path[i] == "dependentRequired" {
			i++
		}
	}
	// The library's instance location leaves out keys that are empty.
	for steps := strings.Split(instanceLocation, "/")[1:]; len(steps) > 0 || levels > 0; levels-- {
		var next *spot
		if len(steps) > 0 {
			next = s.child(decodeStep(steps[0]))
		}
		if next != nil {
			steps = steps[1:]
		} else if next = s.child(""); next == nil {
			break
		}
		s = next
	}
	return s, isKey
}

// decodeStep undoes the escapes in one step of a location that the library wrote.
func decodeStep(step string) string {
	step, _ = url.PathUnescape(step)
	return unescapeStep(step)
}

// name says which value this is, for the middle of a sentence.
func (s *spot) name() string {
	switch {
	case s.parent == nil && s.value.Key() == "":
		return "the value"
	case s.parent == nil || s.parent.value.Type() == doc.Object:
		return words.Code(s.value.Key())
	}
	item := "item " + words.Number(s.index()+1)
	if list := s.parent.value.Key(); list != "" {
		return item + " of " + words.Code(list)
	}
	return item
}

// mark returns where to underline a value: a scalar whole, and else its key or opening bracket.
func mark(v doc.Value) doc.Span {
	if isContainer(v) || v.Span().Start == v.Span().End {
		return v.KeySpan()
	}
	return v.Span()
}
