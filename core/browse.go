package core

import (
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/words"
)

// These operations let the page show a big document a little at a time.
func init() {
	register("records", listRecords)
	register("window", textWindow)
}

type recordsParams struct {
	Document, Search string
	Skip, Count      int
}

type recordList struct {
	Total   int           `json:"total"`
	Records []recordEntry `json:"records"`
}

type recordEntry struct {
	Record int           `json:"record"`
	Label  string        `json:"label"`
	Place  finding.Place `json:"place"`
}

func listRecords(w *Workspace, params recordsParams) (recordList, []byte, error) {
	d, err := w.document(params.Document)
	if err != nil {
		return recordList{}, nil, err
	}
	list, terms := recordList{Records: []recordEntry{}}, strings.Fields(strings.ToLower(params.Search))
	for i, record := range d.Records {
		if at := record.Span(); !containsAll(d.Text[at.Start:at.End], terms) {
			continue
		}
		if list.Total++; list.Total > params.Skip && len(list.Records) < params.Count {
			list.Records = append(list.Records, recordEntry{i + 1, recordLabel(record), record.Place()})
		}
	}
	return list, nil, nil
}

func containsAll(text string, lowerCaseTerms []string) bool {
	if len(lowerCaseTerms) == 0 {
		return true
	}
	text = strings.ToLower(text)
	for _, term := range lowerCaseTerms {
		if !strings.Contains(text, term) {
			return false
		}
	}
	return true
}

// recordLabel tells records apart in a list, by the keys that logs commonly use for that.
func recordLabel(record doc.Value) string {
	const length = 120
	var parts []string
	for _, key := range []string{"type", "name", "evaluated_permission", "result"} {
		if text := record.Get(key).Str(); text != "" {
			parts = append(parts, text)
		}
	}
	if input := record.Get("input"); input.IsSet() {
		parts = append(parts, string(input.AppendCompact(nil)))
	}
	if parts == nil {
		parts = []string{string(record.AppendCompact(nil))}
	}
	return finding.Visible(words.Shorten(strings.Join(parts, " · "), length))
}

type windowParams struct {
	Document         string
	FirstLine, Count int
}

type window struct {
	FirstLine int          `json:"firstLine"`
	LineCount int          `json:"lineCount"`
	Lines     []windowLine `json:"lines"`
}

type windowLine struct {
	Text string `json:"text"`
	Cut  bool   `json:"cut,omitempty"`
}

func textWindow(w *Workspace, params windowParams) (window, []byte, error) {
	const maxLineLength = 4000
	d, err := w.document(params.Document)
	if err != nil {
		return window{}, nil, err
	}
	result := window{LineCount: d.LineCount(), Lines: []windowLine{}}
	result.FirstLine = max(1, min(params.FirstLine, result.LineCount))
	for line := result.FirstLine; line <= result.LineCount && len(result.Lines) < params.Count; line++ {
		text := d.Line(line)
		shown := words.Shorten(text, maxLineLength)
		result.Lines = append(result.Lines, windowLine{shown, shown != text})
	}
	return result, nil, nil
}
