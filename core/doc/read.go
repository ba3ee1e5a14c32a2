package doc

import (
	"bytes"
	"io"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/words"
)

// Decode turns a file's bytes into text: UTF-8, or what a byte order mark announces.
func Decode(data []byte) string { return DecodeFrom(bytes.NewReader(data), len(data)) }

// DecodeFrom is [Decode] for about so many bytes that are in memory elsewhere, and makes no copy but the text.
func DecodeFrom(data io.Reader, size int) string {
	var text strings.Builder
	text.Grow(size)
	decoder := transform.NewWriter(&text, unicode.BOMOverride(transform.Nop))
	// These decoders replace what they cannot decode, so there is no error to report.
	_, _ = io.CopyBuffer(decoder, data, make([]byte, min(size+1, chunkSize)))
	_ = decoder.Close()
	return text.String()
}

// chunkSize keeps the reads few, as in the page each is a call into JavaScript.
const chunkSize = 256 << 10

const byteOrderMark = "\ufeff"

// Read reads a document. It never fails: what is wrong with the text is in [File.Findings].
// The name's extension and a plain kind decide the syntax where the text alone does not.
func Read(d Document) *File { return ReadWatched(d, nil) }

func (f *File) readAll(hint Syntax) {
	if len(f.Text) > MaxDocumentSize {
		f.reportLoss(codes.LimitSize.At(f.Place(Span{}), "This document is %s, over the limit of %s. Split it, or keep only the part in question.",
			words.Size(len(f.Text)), words.Size(MaxDocumentSize)))
		return
	}
	f.read(Span{len(f.Text) - len(strings.TrimPrefix(f.Text, byteOrderMark)), len(f.Text)}, hint)
	f.checkEncoding()
	f.dropOversizedRecords()
	if len(f.Values) == 0 && f.IsWhole() && f.Syntax != SyntaxMarkdown && f.Syntax != SyntaxText {
		f.reportLoss(codes.SyntaxEmpty.At(f.Place(Span{}), "This document holds no value."))
	}
	finding.Sort(f.Findings)
}

// hintOf returns the syntax that a document's kind or name asks for, if any.
func hintOf(d Document) Syntax {
	switch d.Kind {
	case KindJSON, KindJSONL:
		return SyntaxJSON
	case KindYAML:
		return SyntaxYAML
	case KindMarkdown:
		return SyntaxMarkdown
	case KindSkill, KindSubagent:
		return looseFrontMatter
	case KindScript:
		return SyntaxText
	case KindCommandLine:
		return SyntaxShell
	}
	switch strings.ToLower(path.Ext(d.Name)) {
	case ".yaml", ".yml":
		return SyntaxYAML
	case ".md", ".markdown":
		return SyntaxMarkdown
	case ".sse":
		return SyntaxSSE
	}
	return ""
}

// How much of a text is looked at to tell its syntax.
const sniffSize = 64 << 10

var (
	sseData  = lazy.Regexp(`(?:\A|[\r\n])data: ?\{\s*(?:"|data:|:)`)
	sseStart = lazy.Regexp(`\A\s*(?:data|id|retry)?:|(?:\A|[\r\n])event: ?[\w.]+(?:[\r\n]|\z)`)
	// A quoted first key is far more often JSON that lost its braces, so it does not count.
	yamlMapping = lazy.Regexp(`\A(?:[ \t]*(?:#.*|---[ \t]*|%YAML.*)?\r?\n)*[ \t]*[\pL$_][\pL\d$_.\-/]*[ \t]*:(?:\s|\z)`)
	// No YAML that people write has such a line, and a log with a stray first line has.
	jsonLine = lazy.Regexp(`(?:\A|[\r\n])\{`)
)

func (f *File) read(within Span, hint Syntax) {
	text := f.Text[within.Start:within.End]
	head := text[:min(len(text), sniffSize)]
	if hint == SyntaxText {
		f.Syntax = SyntaxText
		f.Body = within
		return
	}
	if hint == looseFrontMatter {
		f.readAsClaudeCode(within)
		return
	}
	if hint == SyntaxShell || (hint == "" && startsClaude().MatchString(head)) {
		f.readCommandLine(within)
		return
	}
	if isPlainMarkdown(text, head, hint) {
		f.Syntax = SyntaxMarkdown
		f.Body = within
		return
	}
	if first := strings.TrimLeft(head, " \t\r\n"); strings.HasPrefix(first, "{") || strings.HasPrefix(first, "[") {
		readJSON(f, within)
		return
	}
	switch block, fenced := findFence(text, head); {
	case hint != SyntaxJSON && f.readFrontMatter(within, hint):
	case fenced:
		f.read(f.unfence(within, block), hint)
	case hint == SyntaxYAML:
		f.readYAML(within)
	case hint == SyntaxJSON:
		readJSON(f, within)
	case sseData().MatchString(head) && (hint == SyntaxSSE || sseStart().MatchString(head)):
		readSSE(f, within)
	case yamlMapping().MatchString(head) && !jsonLine().MatchString(head):
		f.readYAML(within)
	default:
		readJSON(f, within)
	}
}

// report adds a finding about text that was understood all the same.
func (f *File) report(found finding.Finding) { f.Findings = append(f.Findings, found) }

// reportLoss adds a finding about text that was not.
func (f *File) reportLoss(found finding.Finding) {
	f.report(found)
	f.lostText = true
}

// keep notes a top-level value that was read whole.
func (f *File) keep(top Value) {
	list := ListOf(top)
	areOneList := len(f.Records) == len(f.Values) && (len(f.Values) == 0 || &f.Records[0] == &f.Values[0])
	f.Values = f.appendInOrder(f.Values, top)
	switch {
	case !list.Exists() && areOneList:
		// A log's lines are its records, and one list halves the collector's work.
		f.Records = slices.Clip(f.Values)
	case !list.Exists():
		f.Records = f.appendInOrder(f.Records, top)
	}
	for item := range list.Items() {
		f.Records = f.appendInOrder(f.Records, item)
	}
}

// appendInOrder grows a full list towards what the rest of the text will need at this rate.
// append's small steps would leave four times the list as garbage.
func (f *File) appendInOrder(list []Value, v Value) []Value {
	if len(list) == cap(list) {
		rest := 1.05*float64(len(f.Text))/float64(v.Span().End+1) - 1
		list = slices.Grow(list, int(float64(len(list))*min(max(rest, 0.25), 7)))
	}
	return append(list, v)
}

func (f *File) checkEncoding() {
	if utf8.ValidString(f.Text) {
		return
	}
	for i, r := range f.Text {
		if r == utf8.RuneError && !strings.HasPrefix(f.Text[i:], "\ufffd") {
			f.report(codes.SyntaxEncoding.As(finding.Warning).At(f.Place(Span{i, i + 1}),
				"The byte %s is not UTF-8, so it will be misread. The file was probably saved in a Windows code page: save it as UTF-8.",
				words.Code(f.Text[i:i+1])))
			return
		}
	}
}

// dropOversizedRecords leaves out each record past the limit, and any value that holds one.
// The other records stay, as they do beside a broken one.
func (f *File) dropOversizedRecords() {
	if len(f.Text) <= MaxValueSize {
		return
	}
	for _, record := range f.Records {
		at := record.Span()
		if at.End-at.Start <= MaxValueSize {
			continue
		}
		f.reportLoss(codes.LimitSize.At(f.Place(record.KeySpan()), "This value is %s, over the limit of %s for one value, so it was skipped. A log of smaller values may be up to %s.",
			words.Size(at.End-at.Start), words.Size(MaxValueSize), words.Size(MaxDocumentSize)))
		holdsIt := func(v Value) bool { return v == record || (v.Span().Start < at.Start && at.End < v.Span().End) }
		// The two lists may share their memory.
		f.Values = slices.DeleteFunc(slices.Clone(f.Values), holdsIt)
		f.Records = slices.DeleteFunc(slices.Clone(f.Records), holdsIt)
	}
}
