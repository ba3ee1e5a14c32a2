package schema

import (
	"encoding/hex"
	"regexp/syntax"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/words"
)

// Go compiles `x{0,n}` as n options one inside the other, and `.{1,1000}` is enough to overflow
// the browser's stack. Longer repeats than this are counted in blocks.
const repeatBlock = 32

// goPattern returns the pattern that the library compiles for one of a schema.
func goPattern(pattern string) string {
	pattern = translatePattern(pattern)
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil || !splitRepeats(tree) {
		return pattern
	}
	return tree.String()
}

// splitRepeats rewrites long repeats in place, and reports whether there were any.
func splitRepeats(part *syntax.Regexp) (changed bool) {
	for _, sub := range part.Sub {
		changed = splitRepeats(sub) || changed
	}
	optional := part.Max - part.Min
	if part.Op != syntax.OpRepeat || optional <= repeatBlock {
		return changed
	}
	repeat := func(sub *syntax.Regexp, least, most int) *syntax.Regexp {
		return &syntax.Regexp{Op: syntax.OpRepeat, Sub: []*syntax.Regexp{sub}, Min: least, Max: most}
	}
	join := func(op syntax.Op, subs ...*syntax.Regexp) *syntax.Regexp { return &syntax.Regexp{Op: op, Sub: subs} }
	x, blocks, rest := part.Sub[0], optional/repeatBlock, optional%repeatBlock
	fewerBlocks := join(syntax.OpConcat, repeat(repeat(x, repeatBlock, repeatBlock), 0, blocks-1), repeat(x, 0, repeatBlock-1))
	allBlocks := repeat(x, optional-rest, optional)
	*part = *join(syntax.OpConcat, repeat(x, part.Min, part.Min), join(syntax.OpAlternate, fewerBlocks, allBlocks))
	return true
}

// measure estimates the instructions of a pattern in Go's spelling, and how deep Go recurses on it.
func measure(pattern string) (size, depth int) {
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return 0, 0
	}
	return measureTree(tree)
}

func measureTree(part *syntax.Regexp) (size, depth int) {
	switch part.Op {
	case syntax.OpLiteral:
		size = len(part.Rune)
	case syntax.OpAlternate, syntax.OpQuest, syntax.OpStar:
		size = 2 * len(part.Sub) // Matching recurses on each choice.
	default:
		size = 1
	}
	for _, sub := range part.Sub {
		subSize, subDepth := measureTree(sub)
		size, depth = size+subSize, max(depth, subDepth)
	}
	return size * max(1, part.Min, part.Max), depth + 1 + 2*min(repeatBlock, max(0, part.Max-part.Min))
}

// weighPattern refuses patterns that are too big, before anything compiles them.
func (e *engine) weighPattern(pattern string, at doc.Value) {
	if e.patternSize > maxPatternSize {
		return
	}
	size, depth := measure(translatePattern(pattern))
	if e.patternSize += size; e.patternSize > maxPatternSize {
		e.fail(at, codes.LimitPattern, "With their repeats written out, this schema's patterns have more than %s parts.", words.Number(maxPatternSize))
	} else if depth > maxPatternDepth || size > maxOnePatternSize {
		e.fail(at, codes.LimitPattern, "With its repeats written out, this pattern has more than %s parts or %d levels.", words.Number(maxOnePatternSize), maxPatternDepth)
	}
}

// straightPattern is tied to the start and has no choice, except for the count of its last part.
var straightPattern = lazy.Regexp(`^\^[^*+?|(,]*(,\d*\})?\$?$`)

// matchCost estimates the work that a pattern takes for each character.
func matchCost(pattern string) int {
	if straightPattern().MatchString(pattern) {
		return 4
	}
	size, _ := measure(translatePattern(pattern))
	return size
}

// standIn is what a meta-schema gets in place of a pattern, which it would compile as it is.
func standIn(pattern string) string { return "x" + hex.EncodeToString([]byte(pattern)) }
