package doc

// The limits of the reader. Past each of them it reports an error.
const (
	// MaxDocumentSize bounds a document, in bytes.
	MaxDocumentSize = 200_000_000
	// MaxValueSize bounds one record, and any value that a tool has to hold whole, in bytes.
	MaxValueSize = 25_000_000
	// MaxYAMLSize is lower because the YAML parser needs many times its input in memory.
	MaxYAMLSize = 5_000_000
	// MaxDepth bounds nesting. Near 1,000 levels, WebAssembly's stack overflows beyond recovery.
	MaxDepth = 256
	// MaxFindings bounds what one check lists for one document.
	MaxFindings = 1000
)
