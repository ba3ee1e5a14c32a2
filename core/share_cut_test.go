package core_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
)

// longSession has a held call in each turn, and ends waiting for the last.
func longSession(turns, resultSize int) []string {
	var events []string
	add := func(format string, args ...any) {
		n := len(events)
		events = append(events, fmt.Sprintf(`{"id":"sevt_%d","processed_at":"2026-04-01T%02d:%02d:%02dZ",`, n, n/3600, n/60%60, n%60)+fmt.Sprintf(format, args...)+"}")
	}
	for turn := range turns {
		add(`"type":"user.message","content":[{"type":"text","text":"Task %d"}]`, turn)
		call := len(events)
		add(`"type":"agent.tool_use","name":"bash","input":{"command":"make step%d"},"evaluated_permission":"ask"`, turn)
		add(`"type":"session.status_idle","stop_reason":{"type":"requires_action","event_ids":["sevt_%d"]}`, call)
		if turn < turns-1 {
			add(`"type":"user.tool_confirmation","tool_use_id":"sevt_%d","result":"allow"`, call)
			add(`"type":"agent.tool_result","tool_use_id":"sevt_%d","content":[{"type":"text","text":"%s"}]`, call, strings.Repeat("ok ", resultSize/3))
			add(`"type":"session.status_idle","stop_reason":{"type":"end_turn"}`)
		}
	}
	return events
}

func explained(t *testing.T, c doc.Case) core.ExplainReport {
	t.Helper()
	w, err := core.Open(c)
	if err != nil {
		t.Fatal(err)
	}
	report, err := w.Explain()
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func logCase(text string) doc.Case {
	return doc.Case{Documents: []doc.Document{{Name: "log", Text: text}}}
}

func TestCutKeepsTheSelectedCallsInEveryNotation(t *testing.T) {
	events := longSession(50, 10)
	newestFirst := slices.Clone(events)
	slices.Reverse(newestFirst)
	page := func(events []string, next string) string {
		return `{"data":[` + strings.Join(events, ",") + `],"next_page":` + next + "}\n"
	}
	for name, text := range map[string]string{
		"lines":        strings.Join(events, "\r\n"),
		"array":        "[" + strings.Join(events, ",") + "]",
		"newest first": page(newestFirst, "null"),
		"pages":        page(events[:20], `"a"`) + page(events[20:62], `"b"`) + page(events[62:], `"c"`) + page(nil, "null"),
		"stream":       "event: message\ndata: " + strings.Join(events, "\n\nevent: message\ndata: ") + "\n\n",
	} {
		c := logCase(text)
		c.View = doc.View{Row: "sevt_61", Left: doc.Selection{Document: "log", Record: 62}}
		masked, recheck := prepared(t, c, core.ShareOptions{OnlySelected: true, Calls: []string{"sevt_1"}})
		got, whole := explained(t, masked.Case), explained(t, c)
		var ids []string
		for _, call := range got.Calls {
			ids = append(ids, call.ID+" "+call.Outcome)
		}
		if name == "newest first" { // The record in the diff is another there, and brings its call.
			ids = slices.DeleteFunc(ids, func(id string) bool { return id == "sevt_235 ran" })
		}
		if want := "[sevt_1 ran sevt_55 ran sevt_61 ran sevt_289 ran sevt_295 waiting]"; fmt.Sprint(ids) != want || len(recheck.Changes) > 0 {
			t.Errorf("%s: got %v, %+v", name, ids, recheck)
		}
		if got.Headline != whole.Headline || len(got.Findings) > 0 || !slices.Equal(got.Notes, whole.Notes) {
			t.Errorf("%s: got %q, %q, %v", name, got.Headline, got.Notes, got.Findings)
		}
		if before, after := doc.Read(c.Documents[0]).Records[61], doc.Read(masked.Case.Documents[0]).Records[masked.Case.View.Left.Record-1]; before.Get("id").Str() != after.Get("id").Str() {
			t.Errorf("%s: the diff's side is now %s", name, after.JSON())
		}
	}
}

func TestCutKeepsAGap(t *testing.T) {
	events := longSession(5, 10)
	events[3] = events[3][:40] // The first call's confirmation.
	if masked, recheck := prepared(t, logCase(strings.Join(events, "\n")), core.ShareOptions{OnlySelected: true, Calls: []string{"sevt_1"}}); len(recheck.Changes) > 0 {
		t.Errorf("got %+v in\n%s", recheck, masked.Case.Documents[0].Text)
	}
}

func TestEachCallOfEachSampleKeepsItsStory(t *testing.T) {
	var paths []string
	for _, pattern := range []string{"internal/platforms/*/*/testdata/*.json*", "../web/examples/*/*.jsonl"} {
		found, _ := filepath.Glob(pattern)
		paths = append(paths, found...)
	}
	tried := 0
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		c := logCase(string(text))
		whole := explained(t, c)
		for i, call := range whole.Calls {
			masked, recheck := prepared(t, c, core.ShareOptions{OnlySelected: true, Calls: []string{call.ID}})
			all, _ := prepared(t, c, core.ShareOptions{})
			want, got := explained(t, all.Case).Calls[i], explained(t, masked.Case)
			if tried++; len(recheck.Changes) > 0 || !slices.ContainsFunc(got.Calls, func(kept core.ExplainedCall) bool {
				return kept.ID == want.ID && kept.Summary == want.Summary && len(kept.Reasons) == len(want.Reasons)
			}) {
				t.Errorf("%s, %s: %+v in\n%s", path, call.ID, recheck, masked.Case.Documents[0].Text)
			}
		}
	}
	if tried < 20 {
		t.Errorf("only %d calls were tried", tried)
	}
}

func TestCutKeepsTheModeAndFolderOfEachCall(t *testing.T) {
	lines := []string{`{"type":"system","subtype":"init","session_id":"s","cwd":"/srv/app","permissionMode":"default"}`}
	for i := range 20 {
		if i == 10 {
			lines = append(lines, `{"type":"control_request","request_id":"r","request":{"subtype":"set_permission_mode","mode":"acceptEdits"}}`)
		}
		lines = append(lines,
			fmt.Sprintf(`{"type":"assistant","session_id":"s","message":{"content":[{"type":"tool_use","id":"toolu_%d","name":"Write","input":{"file_path":"/srv/app/%d"}}]}}`, i, i),
			fmt.Sprintf(`{"type":"user","session_id":"s","message":{"content":[{"type":"tool_result","tool_use_id":"toolu_%d","content":"ok"}]}}`, i))
	}
	c := logCase(strings.Join(lines, "\n"))
	c.Documents = append(c.Documents, doc.Document{Name: "settings.json", Text: `{"permissions": {}}`})
	c.View.Row = "toolu_15"
	masked, recheck := prepared(t, c, core.ShareOptions{OnlySelected: true, Calls: []string{"toolu_5"}})
	var got []string
	for _, call := range explained(t, masked.Case).Calls {
		got = append(got, call.ID+" "+string(call.Simulated))
	}
	if fmt.Sprint(got) != "[toolu_4 ask toolu_5 ask toolu_14 allow toolu_15 allow]" || len(recheck.Changes) > 0 {
		t.Errorf("got %v, %+v", got, recheck)
	}
}

func TestALongLogIsCutShort(t *testing.T) {
	c := logCase(strings.Join(longSession(1000, 2000), "\n"))
	w, _ := core.Open(c)
	if report, err := w.Share(core.ShareOptions{OnlySelected: true}); err != nil || report.Length > 1000 || !strings.HasPrefix(report.Masked.Headline, "Kept 2 of 1,000 calls.") {
		t.Errorf("got %d characters, %q, %v", report.Length, report.Masked.Headline, err)
	}
}

func BenchmarkShareOneCallOf50MB(b *testing.B) {
	c := logCase(strings.Join(longSession(14_000, 2800), "\n"))
	b.SetBytes(int64(len(c.Documents[0].Text)))
	for b.Loop() {
		w, _ := core.Open(c)
		report, err := w.Share(core.ShareOptions{OnlySelected: true, Calls: []string{"sevt_6001"}})
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(report.Length), "characters")
	}
}
