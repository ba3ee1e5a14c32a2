package calls

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/sharedtest"
)

const freeText = "s3cret"

var errorTexts = map[string]string{
	"Exit code 1\nPermission to use s3cret has been denied.":                           "/failed",
	"<tool_use_error>Path does not exist: s3cret</tool_use_error>":                     "/failed",
	"The user doesn't want to proceed with this tool use. The user said: s3cret":       "ask/rejected",
	"The user doesn't want to take this action right now. s3cret":                      "ask/rejected",
	"<tool_use_error>Sibling tool call errored</tool_use_error>":                       "/cancelled",
	"<tool_use_error>Cancelled: parallel tool call Bash(s3cret) errored":               "/cancelled",
	"[Request interrupted by user for tool use]":                                       "/interrupted",
	"Permission for this tool use was denied. It was rejected. The user said:\ns3cret": "ask/denied",
	"Permission for this action has been denied. Reason: s3cret":                       "deny/denied",
	"Error: Permission to use Bash with command s3cret has been denied.":               "deny/denied",
	"Permission to read s3cret has been denied.":                                       "deny/denied",
	"File is in s3cret, which is denied by your permission settings.":                  "deny/denied",
	"File is covered by a Read deny rule: s3cret":                                      "deny/denied",
	"PreToolUse:Bash hook error: [s3cret]: no":                                         "deny/denied",
	"Claude requested permissions to write to s3cret, but you haven't granted it":      "deny/denied",
	"This command requires approval":                                                   "deny/denied",
	"This Bash command contains multiple operations. This requires approval: s3cret":   "deny/denied",
	"<tool_use_error>Error: No such tool available: s3cret</tool_use_error>":           "/denied",
}

func joined(text string) *Replay {
	return Join([]*doc.File{doc.Read(doc.Document{Name: "log.jsonl", Text: text})}, nil)
}

// endings gives the recorded verdict and the outcome of each call.
func endings(log string) []string {
	var all []string
	for _, row := range joined(log).Rows {
		all = append(all, fmt.Sprintf("%s/%s", row.Recorded, row.Outcome))
	}
	return all
}

func errorLog(text string) string {
	return `{"type":"tool_use","id":"t","name":"Bash","input":{"command":"make"}}
{"type":"tool_result","tool_use_id":"t","is_error":true,"content":` + doc.Quote(text) + `}`
}

func batchLog(text string) string {
	return `{"hook_event_name":"PostToolBatch","tool_calls":[{"tool_name":"Bash","tool_input":{"command":"make"},"tool_response":` + doc.Quote(text) + `}]}`
}

func TestTheTellingPartKeepsTheEndingAndNoFreeText(t *testing.T) {
	for text, want := range errorTexts {
		part := TellingPart(text)
		if strings.Contains(part, freeText) || TellingPart(part) != part {
			t.Errorf("%q is cut to %q", text, part)
		}
		logs := []string{errorLog(text), errorLog(part), errorLog(part + " [left out]"), batchLog(text), batchLog(TellingPartOfResponse(text))}
		for _, log := range logs {
			if got := endings(log); !slices.Equal(got, []string{want}) {
				t.Errorf("got %q, want %q for\n%s", got, want, log)
			}
		}
	}
}

func TestTheTellingPartKeepsTheEndingsOfRealLogs(t *testing.T) {
	cut := 0
	for _, path := range sharedtest.Glob(t, "claude-code/real/*/*.jsonl") {
		text := sharedtest.Text(t, path)
		var short strings.Builder
		end := 0
		for _, content := range errorContents(doc.Read(doc.Document{Text: text})) {
			short.WriteString(text[end:content.Span().Start])
			short.WriteString(doc.Quote(TellingPart(textOf(content)) + " [left out]"))
			end = content.Span().End
			cut++
		}
		short.WriteString(text[end:])
		if !slices.Equal(endings(short.String()), endings(text)) {
			t.Errorf("%s ends otherwise once its errors are cut", path)
		}
	}
	if cut == 0 {
		t.Error("the logs hold no error")
	}
}

func errorContents(f *doc.File) []doc.Value {
	var contents []doc.Value
	for _, record := range f.Records {
		for block := range messageOf(record).Get("message", "content").Items() {
			if block.Get("is_error").IsTrue() {
				contents = append(contents, block.Get("content"))
			}
		}
	}
	return contents
}
