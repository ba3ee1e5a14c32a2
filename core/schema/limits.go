package schema

import (
	"runtime"
	"strconv"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/words"
)

const (
	maxSchemaSize = 5_000_000
	// maxSchemaDepth is low because the library walks a schema with several big frames a level.
	maxSchemaDepth = 100
	// maxSubschemas bounds one definition, which the library compiles in quadratic time.
	maxSubschemas = 5000
	// maxPatternSize bounds the instructions of all of a schema's patterns together.
	maxPatternSize = 1_000_000
	// maxMatchWork bounds a string's length times the instructions of the patterns that it meets.
	maxMatchWork = 200_000_000
	// maxDigits bounds the length and the exponent of a number that has to be compared exactly.
	maxDigits = 1000
	// maxNesting bounds the subschemas that are being applied one inside the other.
	maxNesting = 1500

	// A validation may take baseSteps, and more for a bigger value. A step is about the work of
	// applying one small subschema to one scalar.
	baseSteps     = 500_000
	stepsPerValue = 40
	bytesPerStep  = 32

	maxSketchSize = 4096
	maxSketches   = 4096
)

// A refusal ends a validation from inside the library, as a panic that Validate recovers.
type refusal finding.Finding

func refuse(at doc.Value, code, format string, args ...any) {
	panic(refusal(at.File().Errorf(mark(at), code, format, args...)))
}

// run is the state of one validation.
type run struct {
	value       doc.Value
	steps       int // How many are left.
	nesting     int
	failedItems int
	entered     *node       // The target of the innermost reference.
	scope       []*resource // The dynamic scope, outermost first.
}

func (r *run) spend(steps int) {
	if r.steps -= steps; r.steps < 0 {
		refuse(r.value, "limit/schema-work", "This value was not validated: the schema takes too many steps on it. "+
			"The usual cause is `anyOf`, `oneOf` or `allOf` branches that multiply through `$ref`.")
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
	return v.File().Errorf(v.Span(), "limit/number", "%s cannot be compared, so nothing was validated: the limit is %s digits, and the same for the exponent.",
		words.Code(v.JSON()), words.Number(maxDigits))
}

// firstWithin returns the first value in v, itself included, that passes a test.
func firstWithin(v doc.Value, depth int, test func(v doc.Value, depth int) bool) doc.Value {
	if test(v, depth) {
		return v
	}
	for _, child := range children(v) {
		if found := firstWithin(child, depth+1, test); found.Exists() {
			return found
		}
	}
	return doc.Value{}
}
