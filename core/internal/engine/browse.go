package engine

import (
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
)

// These operations let the page show a big document a little at a time.

type recordsParams struct {
	Document string `json:"document"`
	Search   string `json:"search,omitempty"`
	Skip     int    `json:"skip,omitempty"`
	Count    int    `json:"count"`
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

func listRecords(w *workspace.Workspace, params recordsParams) (recordList, error) {
	d, err := w.Document(params.Document)
	if err != nil {
		return recordList{}, err
	}
	list := recordList{Records: []recordEntry{}}
	terms := strings.Fields(strings.ToLower(params.Search))
	for i, record := range d.Records {
		if at := record.Span(); !containsAll(d.Text[at.Start:at.End], terms) {
			continue
		}
		list.Total++
		if list.Total > params.Skip && len(list.Records) < params.Count {
			list.Records = append(list.Records, recordEntry{i + 1, recordLabel(record), record.Place()})
		}
	}
	return list, nil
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

// labelLength is how many characters a record or a call gets in a list.
const labelLength = 120

// recordLabel tells records apart in a list, by the keys that logs commonly use for that.
func recordLabel(record doc.Value) string {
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
	return finding.Visible(words.Shorten(strings.Join(parts, " · "), labelLength))
}

type windowParams struct {
	Document  string `json:"document"`
	FirstLine int    `json:"firstLine"`
	Count     int    `json:"count"`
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

func textWindow(w *workspace.Workspace, params windowParams) (window, error) {
	const maxLineLength = 4000
	d, err := w.Document(params.Document)
	if err != nil {
		return window{}, err
	}
	result := window{LineCount: d.LineCount(), Lines: []windowLine{}}
	result.FirstLine = max(1, min(params.FirstLine, result.LineCount))
	for line := result.FirstLine; line <= result.LineCount && len(result.Lines) < params.Count; line++ {
		text := d.Line(line)
		shown := words.Shorten(text, maxLineLength)
		result.Lines = append(result.Lines, windowLine{shown, shown != text})
	}
	return result, nil
}
