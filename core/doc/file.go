package doc

import "github.com/permlens/permlens/core/finding"

// Syntax is the notation that a file is written in.
type Syntax string

// The notations that the reader knows.
const (
	SyntaxJSON     Syntax = "json"     // One JSON value.
	SyntaxJSONL    Syntax = "jsonl"    // Several, a line each or back to back.
	SyntaxSSE      Syntax = "sse"      // Server-sent events with JSON data.
	SyntaxYAML     Syntax = "yaml"     // One or more YAML documents.
	SyntaxMarkdown Syntax = "markdown" // YAML front matter, then prose.
	SyntaxText     Syntax = "text"     // Any text, of which nothing is read.
	SyntaxShell    Syntax = "shell"    // A command line, read as the list of its words.
)

// File is a document as read. It is never changed afterwards.
type File struct {
	Name   string
	Text   string
	Syntax Syntax
	// Values are the top-level values that could be read whole. Those with comments, trailing
	// commas, smart quotes or Python's spelling are among them, each with an error in Findings.
	Values []Value
	// Records are the entries of the file seen as a log: the items of each top-level array,
	// `{"data":[…]}` or `{"events":[…]}`, and each other top-level value as it is.
	// The sound items of a damaged list are kept.
	Records []Value
	// Partial is as much of the first value as could be read, to tell a broken file's kind by.
	// Of a list that breaks off in its first record, it is that record.
	Partial Value
	// Body is the prose after a Markdown file's front matter.
	Body Span
	// Findings are the faults of the text itself, in reading order.
	Findings []finding.Finding

	tape     tape
	marks    marks
	lostText bool

	watch        func(Progress)
	reportedStep int
}

// Root returns the first of the file's values, or a missing value.
func (f *File) Root() Value {
	if len(f.Values) == 0 {
		return Value{}
	}
	return f.Values[0]
}

// IsSound reports whether the text was read without an error, as a strict parser would read it.
func (f *File) IsSound() bool { return !finding.HasError(f.Findings) }

// IsWhole reports whether all of the text was understood, be it with errors such as a comment.
func (f *File) IsWhole() bool { return !f.lostText }

// Edit makes an edit that replaces a span of the file.
func (f *File) Edit(at Span, text string) finding.Edit {
	return finding.Edit{Place: f.Place(at), Text: text}
}

// Place returns the lines and columns of the value, without its key.
func (v Value) Place() finding.Place {
	if !v.Exists() {
		return finding.Place{}
	}
	return v.file.Place(v.Span())
}

// ListOf returns the array that holds a top-level value's records: the value itself, or the
// `data` or `events` of an envelope. For a value that is its own record it returns a missing value.
func ListOf(top Value) Value {
	if top.Type() == Array {
		return top
	}
	// An event may have a `data` array of its own; an envelope has no `type`.
	if top.member("type").Exists() {
		return Value{}
	}
	for _, key := range listKeys {
		if list := top.member(key); list.Type() == Array {
			return list
		}
	}
	return Value{}
}

var listKeys = []string{"data", "events"}
