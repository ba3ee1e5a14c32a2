package delta

import "slices"

// A Match is a run of equal items: where it starts on each side, and its length.
type Match struct{ Left, Right, Length int }

// A region is the part of two sequences that is being aligned. The ends are exclusive.
type region struct{ left, leftEnd, right, rightEnd int }

// sequences are two lists to align. Equal items have equal hashes.
type sequences struct {
	equal               func(left, right int) bool
	leftHash, rightHash func(index int) uint64
}

// An aligner finds what two sequences have in common. Once its budget of item comparisons is
// spent it settles for less: the diff grows longer, and stays right.
type aligner struct{ budget int }

const (
	alignmentBudget = 20_000_000
	// Myers' algorithm takes time and memory in the square of the number of edits.
	maxEdits = 1024
	// Whatever is left of the budget, each item may be compared this often.
	comparisonsPerItem = 8
)

func newAligner() aligner { return aligner{alignmentBudget} }

// align returns the matches in order, ending with an empty one at the end of both sequences.
func (a *aligner) align(s sequences, leftLength, rightLength int) []Match {
	whole := region{0, leftLength, 0, rightLength}
	matches, found := a.shortest(nil, s, whole)
	if !found {
		rest := whole
		for _, anchor := range anchors(s, whole) {
			matches = a.between(matches, s, region{rest.left, anchor.Left, rest.right, anchor.Right})
			matches = extend(matches, anchor)
			rest.left, rest.right = anchor.Left+1, anchor.Right+1
		}
		matches = a.between(matches, s, rest)
	}
	return append(matches, Match{leftLength, rightLength, 0})
}

// between aligns a region as well as it can: at worst, only its equal start and end.
func (a *aligner) between(matches []Match, s sequences, r region) []Match {
	if aligned, found := a.shortest(matches, s, r); found {
		return aligned
	}
	head, _, tail := trim(s, r)
	return extend(extend(matches, head), tail)
}

func extend(matches []Match, next Match) []Match {
	if next.Length == 0 {
		return matches
	}
	if n := len(matches); n > 0 {
		if last := &matches[n-1]; last.Left+last.Length == next.Left && last.Right+last.Length == next.Right {
			last.Length += next.Length
			return matches
		}
	}
	return append(matches, next)
}

// trim splits off the equal start and end of a region.
func trim(s sequences, r region) (head Match, middle region, tail Match) {
	head = Match{r.left, r.right, 0}
	for r.left < r.leftEnd && r.right < r.rightEnd && s.equal(r.left, r.right) {
		r.left++
		r.right++
		head.Length++
	}
	for r.left < r.leftEnd && r.right < r.rightEnd && s.equal(r.leftEnd-1, r.rightEnd-1) {
		r.leftEnd--
		r.rightEnd--
		tail.Length++
	}
	tail.Left, tail.Right = r.leftEnd, r.rightEnd
	return head, r, tail
}

// shortest appends the matches of a shortest edit script, unless finding one costs too much.
func (a *aligner) shortest(matches []Match, s sequences, r region) ([]Match, bool) {
	head, middle, tail := trim(s, r)
	inner, found := a.myers(s, middle)
	if !found {
		return matches, false
	}
	matches = extend(matches, head)
	for _, m := range slices.Backward(inner) {
		matches = extend(matches, m)
	}
	return extend(matches, tail), true
}

// myers returns the matches of a region, last first.
func (a *aligner) myers(s sequences, r region) ([]Match, bool) {
	n, m := r.leftEnd-r.left, r.rightEnd-r.right
	if n == 0 || m == 0 {
		return nil, true
	}
	a.budget = max(a.budget, 0) + comparisonsPerItem*(n+m)
	// trace[d][i] is how far left gets with d edits, i of them removals.
	var trace [][]int32
	for d := 0; d <= maxEdits && a.budget > 0; d++ {
		reach := make([]int32, d+1)
		trace = append(trace, reach)
		for i := range reach {
			start, _ := afterEdit(trace, d, i)
			x, y := start, start-(2*i-d)
			for x < n && y < m && s.equal(r.left+x, r.right+y) {
				x, y = x+1, y+1
			}
			reach[i] = int32(x)
			a.budget -= 1 + x - start
			if x >= n && y >= m {
				return backtrack(trace, i, r), true
			}
		}
	}
	return nil, false
}

// afterEdit returns where the best path with d edits, i of them removals, stands after its last
// edit, and how many removals it had before that.
func afterEdit(trace [][]int32, d, i int) (x, removals int) {
	switch {
	case d == 0:
		return 0, 0
	case i == 0 || (i < d && trace[d-1][i-1] < trace[d-1][i]):
		return int(trace[d-1][i]), i
	}
	return int(trace[d-1][i-1]) + 1, i - 1
}

func backtrack(trace [][]int32, i int, r region) []Match {
	var matches []Match
	for d := len(trace) - 1; d >= 0; d-- {
		x, removals := afterEdit(trace, d, i)
		matches = append(matches, Match{r.left + x, r.right + x - (2*i - d), int(trace[d][i]) - x})
		i = removals
	}
	return matches
}

// anchors cuts a region that is too different for Myers' algorithm into parts that are not.
// It matches the items that occur equally often on both sides, and keeps the most that are in order.
func anchors(s sequences, r region) []Match {
	type occurrences struct{ surplus, firstRight int32 }
	seen := map[uint64]occurrences{}
	nextRight := make([]int32, r.rightEnd)
	for j := r.rightEnd - 1; j >= r.right; j-- {
		o := seen[s.rightHash(j)]
		nextRight[j] = o.firstRight
		seen[s.rightHash(j)] = occurrences{o.surplus + 1, int32(j)}
	}
	for i := r.left; i < r.leftEnd; i++ {
		if o, found := seen[s.leftHash(i)]; found {
			seen[s.leftHash(i)] = occurrences{o.surplus - 1, o.firstRight}
		}
	}
	var candidates []Match
	for i := r.left; i < r.leftEnd; i++ {
		if o, found := seen[s.leftHash(i)]; found && o.surplus == 0 {
			candidates = append(candidates, Match{i, int(o.firstRight), 1})
			seen[s.leftHash(i)] = occurrences{0, nextRight[o.firstRight]}
		}
	}
	return longestRising(candidates)
}

// longestRising returns the longest subsequence of the matches that is in order on the right too.
func longestRising(matches []Match) []Match {
	var ends []int // ends[n] is the match that ends the best subsequence of length n+1.
	previous := make([]int, len(matches))
	for i, m := range matches {
		n, _ := slices.BinarySearchFunc(ends, m.Right, func(end, right int) int { return matches[end].Right - right })
		if n > 0 {
			previous[i] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, i)
		}
		ends[n] = i
	}
	rising := make([]Match, len(ends))
	for n := len(ends) - 1; n >= 0; n-- {
		rising[n] = matches[ends[n]]
		if n > 0 {
			ends[n-1] = previous[ends[n]]
		}
	}
	return rising
}
