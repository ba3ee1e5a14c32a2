package schema

import (
	"runtime"
	"strconv"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/words"
)

const (
	maxSchemaSize = 5_000_000
	// maxSchemaDepth bounds subschemas one inside the other. It is low because a meta-schema
	// takes about 8 kB of the browser's stack for each, and a worker has about 500 kB.
	maxSchemaDepth = 32
	// maxSubschemas bounds one definition, which the library compiles in quadratic time.
	maxSubschemas = 5000
	// maxPatternSize bounds the instructions of all of a schema's patterns together.
	maxPatternSize = 1_000_000
	// Go's engine recurses on a pattern's levels, and along its options.
	maxOnePatternSize = 5000
	maxPatternDepth   = 200
	// maxMatchWork bounds the sum of each string's length times the size of the patterns that it meets.
	maxMatchWork = 200_000_000
	// maxDigits bounds the length and the exponent of a number that has to be compared exactly.
	maxDigits = 1000
	// maxNesting bounds the subschemas that are being applied one inside the other.
	maxNesting = 1500

	// A validation may take baseSteps, and more for each value and each subschema that may apply
	// to it. A step is about the work of applying one small subschema to one scalar.
	baseSteps      = 500_000
	stepsPerValue  = 40
	stepsPerSchema = 8
	bytesPerStep   = 32
	// One subschema may be applied only so often. This is what stops an explosive schema early.
	baseUses     = 20_000
	usesPerValue = 32

	maxSketchSize = 4096
	maxSketches   = 4096
)

// A refusal ends a validation from inside the library, as a panic that Validate recovers.
type refusal finding.Finding

func refuse(at doc.Value, code *codes.Finding, format string, args ...any) {
	panic(refusal(code.At(at.File().Place(mark(at)), format, args...)))
}

// run is the state of one validation.
type run struct {
	number      int
	value       doc.Value
	uses        int // How often one subschema may be applied.
	steps       int // How many are left.
	nesting     int
	failedItems int
	matchWork   int
	entered     *node       // The target of the innermost reference.
	scope       []*resource // The dynamic scope, outermost first.
}

func (r *run) spend(steps int) {
	if r.steps -= steps; r.steps < 0 {
		r.giveUp()
	}
}

func (r *run) giveUp() {
	refuse(r.value, codes.LimitSchemaWork, "This value was not validated: the schema takes too many steps on it. "+
		"The usual cause is `anyOf`, `oneOf` or `allOf` branches that multiply through `$ref`.")
}

// allow grants the work for one more value, to which so many subschemas may apply.
func (r *run) allow(schemas int) {
	r.steps += stepsPerValue + stepsPerSchema*schemas
	r.uses += usesPerValue
}

// match counts the work of patterns on a text beforehand, as a match cannot be interrupted.
func (r *run) match(at doc.Value, text string, patternSize int) {
	if r.matchWork += len(text) * patternSize; r.matchWork > maxMatchWork {
		refuse(at, codes.LimitPattern, "Nothing was validated: up to here, there is too much text to match against the schema's patterns.")
	}
}

// unwind keeps deep recursion from overflowing the browser's stack, which is small and cannot be
// recovered from: in WebAssembly, Go leaves that stack empty whenever it switches goroutines.
func unwind(fromDepth, toDepth int) {
	const stride = 32
	if fromDepth/stride != toDepth/stride {
		runtime.Gosched()
	}
}

// isHuge reports whether a number is too costly to expand into an exact fraction.
func isHuge(number string) bool {
	if len(number) > maxDigits {
		return true
	}
	e := strings.IndexAny(number, "eE")
	if e < 0 {
		return false
	}
	exponent, err := strconv.Atoi(number[e+1:])
	return err != nil || exponent > maxDigits || exponent < -maxDigits
}

func hugeNumber(v doc.Value) finding.Finding {
	return codes.LimitNumber.At(v.Place(), "%s cannot be compared, so nothing was validated: the limit is %s digits, and the same for the exponent.",
		words.Code(v.JSON()), words.Number(maxDigits))
}

// firstWithin returns the first value in v, itself included, that passes a test.
func firstWithin(v doc.Value, test func(doc.Value) bool) doc.Value {
	if test(v) {
		return v
	}
	for _, child := range children(v) {
		if found := firstWithin(child, test); found.Exists() {
			return found
		}
	}
	return doc.Value{}
}
