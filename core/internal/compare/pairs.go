package compare

import (
	"cmp"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/workspace"
)

type pair [2]doc.Selection

// ChooseSides fills in the sides that are not set, with the best pair that fits those that are.
func ChooseSides(w *workspace.Workspace, left, right doc.Selection) (doc.Selection, doc.Selection) {
	var unset doc.Selection
	if left != unset && right != unset {
		return left, right
	}
	pairs := likelyPairs(w)
	if len(pairs) == 0 {
		return left, right
	}
	given := cmp.Or(left, right)
	if given == unset {
		return pairs[0][0], pairs[0][1]
	}
	at := slices.IndexFunc(pairs, func(p pair) bool { return slices.Contains(p[:], given) })
	best := pairs[max(0, at)]
	other := best[0]
	if other == given {
		other = best[1]
	}
	return cmp.Or(left, other), cmp.Or(right, other)
}

// likelyPairs lists what a user may want to compare, the likeliest first.
func likelyPairs(w *workspace.Workspace) []pair {
	var versions, calls, sameKind, logCalls, anyTwo, records []pair
	for _, found := range VersionPairs(w) {
		versions = append(versions, pair{{Document: found.Before}, {Document: found.After}})
	}
	documents := slices.DeleteFunc(slices.Clone(w.Documents()), func(d *workspace.Document) bool {
		return len(d.Findings) == 1 && codes.SyntaxEmpty.Is(d.Findings[0])
	})
	for i, d := range documents {
		for _, other := range documents[i+1:] {
			both := pair{{Document: d.Name}, {Document: other.Name}}
			switch {
			case isCall(d) && isCall(other):
				calls = append(calls, both)
			case d.Kind.ID == other.Kind.ID && !isCall(d) && !isCall(other):
				sameKind = append(sameKind, both)
			default:
				anyTwo = append(anyTwo, both)
			}
		}
		if len(d.Records) > 1 {
			records = append(records, pair{{Document: d.Name, Record: 1}, {Document: d.Name, Record: 2}})
		}
	}
	if both, found := contrastingCalls(w, documents); found {
		logCalls = append(logCalls, both)
	}
	return slices.Concat(versions, calls, sameKind, logCalls, anyTwo, records)
}

// isCall reports whether a document is one record that holds a call.
func isCall(d *workspace.Document) bool {
	_, _, found := Side{Document: d, values: d.Values}.Call()
	return found
}

// score ranks a candidate by conditions, of which each outweighs all those after it.
func score(conditions ...bool) int {
	total := 0
	for _, isMet := range conditions {
		total *= 2
		if isMet {
			total++
		}
	}
	return total
}
