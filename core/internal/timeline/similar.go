package timeline

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/permlens/permlens/core/policy"
)

// wasAllowed reports whether the call ran unasked. Where the log has no verdict, the policy's
// word is taken only for a call that did run.
func (r *Row) wasAllowed() bool {
	isShownByLog := r.Recorded != "" || r.Outcome == Ran || r.Outcome == Failed
	return !r.wasStopped() && r.verdict() == policy.Allow && isShownByLog
}

func (r *Row) wasStopped() bool {
	return r.verdict() == policy.Deny || r.verdict() == policy.Ask || r.Outcome == Denied || r.Outcome == Rejected
}

// Similar returns the key of the allowed call that is most like the one with the key: of the same
// tool if there is one, then with the largest share of words in common, then the nearest.
func (b *Browser) Similar(key string) (string, error) {
	target, err := b.find(key)
	if err != nil {
		return "", err
	}
	var candidates, sameTool []*entry
	for i := range b.entries {
		if e := &b.entries[i]; e != target && e.wasAllowed() {
			candidates = append(candidates, e)
			if e.Call.Tool == target.Call.Tool {
				sameTool = append(sameTool, e)
			}
		}
	}
	if sameTool != nil {
		candidates = sameTool
	}
	if candidates == nil {
		return "", errors.New("the log has no allowed call to compare with")
	}
	wanted := slices.Compact(slices.Sorted(target.inputWords()))
	distance := func(e *entry) int { return max(e.position-target.position, target.position-e.position) }
	best, bestShare := candidates[0], -1.0
	var own []string
	for _, e := range candidates {
		own = slices.AppendSeq(own[:0], e.inputWords())
		slices.Sort(own)
		if share := shareInCommon(wanted, slices.Compact(own)); cmp.Or(cmp.Compare(share, bestShare), distance(best)-distance(e)) > 0 {
			best, bestShare = e, share
		}
	}
	return best.key, nil
}

// inputWords reads no more than the start of a long input, such as a whole file.
func (e *entry) inputWords() iter.Seq[string] {
	_, input, _ := strings.Cut(e.searchText(), "\x00")
	return strings.FieldsFuncSeq(input[:min(len(input), maxTold)], func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// shareInCommon is the Jaccard index of two sorted sets.
func shareInCommon(a, b []string) float64 {
	common := 0
	for _, word := range b {
		if _, found := slices.BinarySearch(a, word); found {
			common++
		}
	}
	return float64(common) / float64(max(len(a)+len(b)-common, 1))
}
