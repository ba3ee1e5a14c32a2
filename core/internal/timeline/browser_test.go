package timeline

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/policy"
)

var noon = time.Date(2026, 10, 6, 12, 0, 0, 0, time.UTC)

var usualOutcomes = map[policy.Verdict]Outcome{policy.Allow: Ran, policy.Ask: Waiting, policy.Deny: Denied, "": Open}

func call(id, tool, input string, verdict policy.Verdict) *Row {
	return &Row{ID: id, Call: policy.NewCall(tool, input), Recorded: verdict, Outcome: usualOutcomes[verdict]}
}

func bash(id, command string, verdict policy.Verdict) *Row {
	return call(id, "bash", `{"command":`+doc.Quote(command)+`}`, verdict)
}

func browse(rows ...*Row) *Browser {
	return (&Timeline{Rows: rows, Detail: func(r *Row) Detail { return Detail{Summary: "About " + r.ID + "."} }}).Browse()
}

// session has a call a minute, from noon.
func session() *Browser {
	rows := []*Row{
		bash("a", "git push origin docs", policy.Allow),
		call("b", "read", `{"file_path":"/src/Caf\u00e9.go"}`, policy.Allow),
		bash("c", "git push --force origin main", policy.Deny),
		call("d", "mcp__github__merge", `{"pull":412,"how":{"squash":true}}`, policy.Ask),
		bash("e", "rm -rf build", policy.Ask),
		call("f", "refund", `{"order":"A-7"}`, ""),
		bash("g", "ls", policy.Allow),
	}
	for i, row := range rows {
		row.Started = noon.Add(time.Duration(i) * time.Minute)
		if row.Call.Tool == "bash" {
			row.DecidedBy = "auto"
		}
	}
	rows[1].Thread, rows[1].Disagrees = "reviewer", true
	rows[3].Outcome, rows[3].Waited = Rejected, 30*time.Second
	rows[4].Waited = 2 * time.Minute
	return browse(rows...)
}

func keysOf(lines []Line) string {
	var keys []string
	for _, line := range lines {
		keys = append(keys, line.Key)
	}
	return strings.Join(keys, " ")
}

func expect(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

type filters = map[Facet]string

func TestQueries(t *testing.T) {
	b := session()
	for _, test := range []struct {
		query Query
		want  string
	}{
		{Query{}, "e a b c d f g"},
		{Query{Filters: filters{"verdict": "ask"}}, "e d"},
		{Query{Filters: filters{"verdict": ""}}, "f"},
		{Query{Filters: filters{"verdict": "allow", "tool": "bash"}}, "a g"},
		{Query{Filters: filters{"tool": "nothing"}}, ""},
		{Query{Filters: filters{"outcome": "rejected"}}, "d"},
		{Query{Filters: filters{"thread": "reviewer"}}, "b"},
		{Query{Filters: filters{"decidedBy": "auto"}}, "e a c g"},
		{Query{Disagrees: true}, "b"},
		{Query{Search: " PUSH  main "}, "c"},
		{Query{Search: "CAFÉ"}, "b"},
		{Query{Search: "github 412 squash"}, "d"},
		{Query{Search: "order: A-7"}, "f"},
		{Query{Search: "command"}, ""},
		{Query{Range: Range{10, 31}}, "b c d"},
		{Query{Range: Range{59, 99}}, "g"},
	} {
		expect(t, fmt.Sprintf("%+v", test.query), keysOf(b.Window(test.query, 0, 99, "").Lines), test.want)
		expect(t, "its count", b.Overview(test.query).Matched, len(strings.Fields(test.want)))
	}
}

func TestWindow(t *testing.T) {
	b := session()
	w := b.Window(Query{}, 3, 2, "g")
	expect(t, "lines, pinned, found", []any{keysOf(w.Lines), keysOf(w.Pinned), w.Found}, []any{"c d", "e", 6})
	expect(t, "filtered out", b.Window(Query{Disagrees: true}, 0, 9, "g").Found, -1)
	expect(t, "past the end", keysOf(b.Window(Query{}, 99, 9, "").Lines), "")
	expect(t, "negative", keysOf(b.Window(Query{}, -1, -1, "").Lines), "")
	if b.apply(Query{Search: "git"}) != b.apply(Query{Search: "git", Filters: filters{}}) {
		t.Error("a repeated query was run again")
	}
}

func TestEachCountIsWhatChoosingItShows(t *testing.T) {
	b := session()
	for _, base := range []Query{{}, {Search: "s"}, {Range: Range{0, 35}}, {Filters: filters{"tool": "bash", "verdict": "deny"}}} {
		o := b.Overview(base)
		matched := func(facet Facet, value, verdict string) int {
			q := base
			q.Filters = filters{}
			for name, wanted := range base.Filters {
				q.Filters[name] = wanted
			}
			q.Filters[facet], q.Filters["verdict"] = value, verdict
			return b.Overview(q).Matched
		}
		expect(t, "tables", len(o.Tables), 4)
		for i, lane := range o.Strip.Lanes {
			expect(t, "lane "+lane.Verdict, lane.Total, matched("verdict", lane.Verdict, lane.Verdict))
			for _, table := range o.Tables {
				for _, count := range table.Counts {
					expect(t, count.Value+" "+lane.Verdict, count.ByVerdict[i], matched(table.Facet, count.Value, lane.Verdict))
				}
			}
		}
	}
	expect(t, "the commonest tool", b.Overview(Query{}).Tables[0].Counts[0], Count{"bash", 4, []int{2, 1, 1, 0}})
}

func TestStripOverTime(t *testing.T) {
	s := session().Overview(Query{}).Strip
	expect(t, "axis", []any{s.Timed, s.Starts[0], s.Ends[59], s.Length, s.LongestWait}, []any{true, "12:00:00", "12:06:00", "6 min", "2 min"})
	expect(t, "the denial's bucket", slices.Index(s.Lanes[2].Buckets, 1), 20)
	expect(t, "waits", s.Waits, []Wait{{Range{30, 36}, false}, {Range{40, 60}, true}})
}

func TestStripWithoutTimes(t *testing.T) {
	var rows []*Row
	for range 150 {
		rows = append(rows, bash("", "ls", policy.Allow))
	}
	rows[7].Started = noon
	b := browse(rows...)
	s := b.Overview(Query{}).Strip
	expect(t, "axis", []any{s.Timed, s.Starts[1], s.Ends[1], s.Ends[59]}, []any{false, "call 4", "call 5", "call 150"})
	expect(t, "the second bucket", keysOf(b.Window(Query{Range: Range{1, 2}}, 0, 9, "").Lines), "#4 #5")
	expect(t, "an empty log", browse().Overview(Query{}).Strip.Starts, []string{})
}

func TestStripWithOddTimes(t *testing.T) {
	rows := []*Row{bash("a", "ls", policy.Allow), bash("b", "ls", policy.Allow), bash("c", "ls", policy.Allow), bash("d", "ls", policy.Allow)}
	rows[0].Started, rows[1].Started, rows[3].Started = noon, noon.AddDate(7000, 0, 0), noon.AddDate(-1000, 0, 0)
	expect(t, "an untimed call goes with the one before", keysOf(browse(rows...).Window(Query{Range: Range{59, 60}}, 0, 9, "").Lines), "b c")
	for _, row := range rows {
		row.Started = noon
	}
	expect(t, "timed, with one instant", browse(rows...).Overview(Query{}).Strip.Timed, false)
}

func TestLines(t *testing.T) {
	for input, want := range map[string]string{
		`{"description":"x","command":"a\nb\u202e"}`: `a\nb\u202e`,
		`{"content":"x","file_path":"/a"}`:           "/a",
		`{"path":"src","pattern":"TODO"}`:            "TODO",
		`{"pull":412,"how":{"squash":true}}`:         `pull: 412, how: {"squash":true}`,
		`{"url":"` + strings.Repeat("é", 999) + `"}`: strings.Repeat("é", maxShown) + "…",
		`{}`: "", `[1]`: "[1]", ``: "",
	} {
		expect(t, input, browse(call("a", "t", input, "")).Window(Query{}, 0, 1, "").Lines[0].Input, want)
	}
	for d, want := range map[time.Duration]string{time.Millisecond: "under 1 s", 245 * time.Second: "4 min 5 s", time.Hour + time.Second: "1 h", 50 * time.Hour: "2 d 2 h"} {
		expect(t, d.String(), duration(d), want)
	}
	expect(t, "keys", keysOf(browse(bash("a", "", ""), bash("a", "", ""), bash("", "", "")).Window(Query{}, 0, 9, "").Lines), "a a#2 #3")
}

func TestASimulatedVerdictIsNeverToldAsRecorded(t *testing.T) {
	unrecorded := bash("a", "git push", "")
	unrecorded.Simulated = policy.Allow
	b := browse(unrecorded, bash("b", "git push -f", policy.Deny))
	line := b.Window(Query{}, 0, 1, "").Lines[0]
	expect(t, "line", []any{line.Verdict, line.Simulated, b.Overview(Query{}).Simulated}, []any{policy.Allow, true, 1})
	compared, _ := b.Compare("a", "b")
	expect(t, "compared", compared.Calls.Left.Verdict, "")
	story, _ := b.Story("b")
	expect(t, "offered as allowed, though it never ran", story.HasSimilar, false)
}

func TestOpening(t *testing.T) {
	expect(t, "a waiting session", session().Opening(), "")
	expect(t, "the last denial", browse(bash("a", "", policy.Deny), bash("b", "", policy.Deny), bash("c", "", policy.Allow)).Opening(), "b")
	expect(t, "else the last call", browse(bash("a", "", policy.Allow), bash("b", "", policy.Allow)).Opening(), "b")
}

func TestSimilar(t *testing.T) {
	b := browse(
		bash("far", "git push origin docs", policy.Allow),
		bash("near", "git push origin site", policy.Allow),
		bash("status", "git status", policy.Allow),
		call("other", "grep", `{"pattern":"git push --force origin main"}`, policy.Allow),
		bash("denied", "git push --force origin main", policy.Deny),
		bash("again", "git push --force origin main", policy.Deny),
		call("alone", "write", `{"file_path":"git/status"}`, policy.Ask),
	)
	for key, want := range map[string]string{"denied": "near", "alone": "status"} {
		got, err := b.Similar(key)
		expect(t, key, []any{got, err}, []any{want, nil})
	}
	if _, err := b.Similar("missing"); err == nil {
		t.Error("an unknown key was accepted")
	}
}

func TestCompare(t *testing.T) {
	log := doc.Read(doc.Document{Name: "log.jsonl", Text: "{\"n\":1}\n{\"n\":2}\n{\"n\":3}\n{\"n\":4}\n"})
	allowed, denied := bash("a", "git push", policy.Allow), bash("b", "git push -f", policy.Deny)
	allowed.Record, allowed.Prompt, allowed.PromptText = log.Records[1], log.Records[0], "Publish."
	denied.Record, denied.Prompt, denied.PromptText, denied.Previous = log.Records[3], log.Records[2], "Publish.", allowed
	c, err := browse(allowed, denied).Compare("b", "a")
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "headline", c.Calls.Headline, "The first `bash` call was allowed and the second was denied; their inputs differ in `command`.")
	expect(t, "the later", []any{c.Right.Record, c.Right.PromptPlace.Line, c.Right.Previous.Key}, []any{doc.Selection{Document: "log.jsonl", Record: 4}, 3, "a"})
	expect(t, "the earlier", []any{c.Left.Prompt, c.Left.Previous == nil, c.SamePrompt}, []any{"Publish.", true, false})
}

func BenchmarkBrowse(b *testing.B) {
	rows := make([]*Row, 50_000)
	for i := range rows {
		rows[i] = bash(fmt.Sprint("sevt_", i), fmt.Sprint("make test SHARD=", i), []policy.Verdict{policy.Allow, policy.Deny}[i%2])
	}
	browser := browse(rows...)
	b.Run("scroll", func(b *testing.B) {
		for b.Loop() {
			browser.Window(Query{}, 30_000, 120, "sevt_49999")
		}
	})
	b.Run("search", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			browser.Overview(Query{Search: fmt.Sprint("shard=", i)})
		}
	})
	b.Run("similar", func(b *testing.B) {
		for b.Loop() {
			if _, err := browser.Similar("sevt_1"); err != nil {
				b.Fatal(err)
			}
		}
	})
}
