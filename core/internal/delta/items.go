package delta

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
)

// An array with more edited items than this is replaced whole.
const maxEditedItems = 250_000

// items lists the steps of two arrays: equal items are aligned, and similar ones between them paired.
func (c *Comparer) items(left, right []doc.Value) ([]Step, bool) {
	matches := c.align(c.sequencesOf(left, right), len(left), len(right))
	edited, i, j := 0, 0, 0
	for _, m := range matches {
		edited += min(m.Left-i, m.Right-j)
		i, j = m.Left+m.Length, m.Right+m.Length
	}
	if edited > maxEditedItems {
		return nil, false
	}
	var steps []Step
	i, j = 0, 0
	for _, m := range matches {
		steps = c.appendRun(steps, left[i:m.Left], right[j:m.Right])
		i, j = m.Left+m.Length, m.Right+m.Length
		if m.Length > 0 {
			steps = append(steps, Step{Kind: Same, Left: left[m.Left:i:i], Right: right[m.Right:j:j]})
		}
	}
	return steps, true
}

// sequencesOf hashes an item only once its text alone has failed to show it equal to another.
func (c *Comparer) sequencesOf(left, right []doc.Value) sequences {
	leftHashes, rightHashes := make([]uint64, len(left)), make([]uint64, len(right))
	lazily := func(items []doc.Value, hashes []uint64) func(int) uint64 {
		return func(i int) uint64 {
			if hashes[i] == 0 {
				hashes[i] = c.hash(items[i])
			}
			return hashes[i]
		}
	}
	s := sequences{leftHash: lazily(left, leftHashes), rightHash: lazily(right, rightHashes)}
	s.equal = func(i, j int) bool {
		if leftHashes[i] != 0 && rightHashes[j] != 0 {
			return leftHashes[i] == rightHashes[j]
		}
		return sameSource(left[i], right[j]) || s.leftHash(i) == s.rightHash(j)
	}
	return s
}

// appendRun appends the steps for the items between two matches.
func (c *Comparer) appendRun(steps []Step, left, right []doc.Value) []Step {
	i, j := 0, 0
	for _, pair := range append(c.pair(left, right), Match{len(left), len(right), 0}) {
		if i < pair.Left {
			steps = append(steps, Step{Kind: Removed, Left: left[i:pair.Left]})
		}
		if j < pair.Right {
			steps = append(steps, Step{Kind: Added, Right: right[j:pair.Right]})
		}
		for i, j = pair.Left, pair.Right; i < pair.Left+pair.Length; i, j = i+1, j+1 {
			// Where the alignment gave up, a pair may turn out to be equal.
			steps = appendPair(steps, c.Values(left[i], right[j]), left[i:i+1:i+1], right[j:j+1:j+1])
		}
	}
	return steps
}

const (
	// How much further than the difference in length an item may lie from its edited form.
	pairingSlack = 16
	// What weighing one pair costs, in comparisons of the alignment's budget.
	pairingCost = 8
	maxTraits   = 96
)

// pair decides which items are edits of each other: in order, and as alike as can be.
// Where that costs too much, it pairs them by position.
func (c *Comparer) pair(left, right []doc.Value) []Match {
	n, m := len(left), len(right)
	below, above := min(n, max(n-m, 0)+pairingSlack), min(m, max(m-n, 0)+pairingSlack)
	width := below + above + 1
	hasNoChoice := n == 0 || m == 0 || n+m == 2
	isTooCostly := n*m > pairingSlack && n*width*pairingCost > c.budget
	if hasNoChoice || isTooCostly {
		return []Match{{0, 0, min(n, m)}}
	}
	c.budget -= n * width * pairingCost

	leftTraits, rightTraits := c.traitsOf(left), c.traitsOf(right)
	// The best total likeness of left[i:] and right[j:], for j within the band around i.
	totals := make([]float32, n*width)
	total := func(i, j int) float32 {
		if i == n || j == m || j < i-below || j > i+above {
			return 0
		}
		return totals[i*width+j-i+below]
	}
	for i := n - 1; i >= 0; i-- {
		for j := min(m-1, i+above); j >= max(0, i-below); j-- {
			totals[i*width+j-i+below] = max(total(i+1, j), total(i, j+1), total(i+1, j+1)+likeness(leftTraits[i], rightTraits[j]))
		}
	}
	var pairs []Match
	for i, j := 0, 0; i < n && j < m; {
		switch total(i, j) {
		case total(i+1, j+1) + likeness(leftTraits[i], rightTraits[j]):
			pairs = extend(pairs, Match{i, j, 1})
			i, j = i+1, j+1
		case total(i+1, j):
			i++
		default:
			j++
		}
	}
	return pairs
}

func (c *Comparer) traitsOf(items []doc.Value) [][]uint64 {
	traits := make([][]uint64, len(items))
	for i, item := range items {
		traits[i] = c.traits(item)
	}
	return traits
}

// traits returns sorted hashes of a value's keys, members, items and words, the outer ones first in line.
func (c *Comparer) traits(v doc.Value) []uint64 {
	traits := []uint64{uint64(v.Type())}
	for queue := []doc.Value{v}; len(queue) > 0 && len(traits) < maxTraits; queue = queue[1:] {
		next := queue[0]
		for key, member := range next.Members() {
			if len(traits) >= maxTraits {
				break
			}
			traits = append(traits, c.text(key), c.join(c.text(key), c.hash(member)))
			queue = append(queue, member)
		}
		for item := range next.Items() {
			if len(traits) >= maxTraits {
				break
			}
			traits = append(traits, c.hash(item))
			queue = append(queue, item)
		}
		for text := next.Str(); text != "" && len(traits) < maxTraits; {
			length := WordLength(text)
			if text[0] != ' ' {
				traits = append(traits, c.text(text[:length]))
			}
			text = text[length:]
		}
	}
	slices.Sort(traits)
	return slices.Compact(traits)
}

// likeness is the squared share of common traits, so that one good pair outweighs two poor ones.
// It is never 0, since replacing an item is one change and removing it for another is two.
func likeness(left, right []uint64) float32 {
	const least = 0.01
	common := 0
	for i, j := 0, 0; i < len(left) && j < len(right); {
		switch {
		case left[i] < right[j]:
			i++
		case left[i] > right[j]:
			j++
		default:
			common++
			i++
			j++
		}
	}
	share := float32(2*common) / float32(len(left)+len(right))
	return max(least, float32(share*share))
}
