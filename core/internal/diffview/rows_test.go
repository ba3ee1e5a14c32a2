package diffview

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/diff"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/delta"
	"github.com/permlens/permlens/core/internal/delta/deltatest"
)

func read(text string) doc.Value { return doc.Read(doc.Document{Text: text}).Root() }

func compare(left, right string) *delta.Diff {
	return delta.Compare(delta.One(read(left)), delta.One(read(right)))
}

func textOf(cell *diff.Cell, marked string) string {
	var text strings.Builder
	if cell == nil {
		return ""
	}
	for _, s := range cell.Segments {
		switch {
		case s.Omitted > 0:
			fmt.Fprintf(&text, "…%d…", s.Omitted)
		case s.Marked:
			fmt.Fprintf(&text, marked, s.Text)
		default:
			text.WriteString(s.Text)
		}
	}
	return text.String()
}

func draw(table Table) string {
	var lines []string
	for _, row := range table.Rows {
		text := textOf(row.Left, "«%s»") + " | " + textOf(row.Right, "«%s»")
		if row.Fold != nil {
			text = fmt.Sprint("fold ", row.Fold.Lines, row.Fold.Keys)
		}
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%-7s %s%s", row.Kind, strings.Repeat("  ", row.Depth), text)))
	}
	return strings.Join(lines, "\n")
}

func checkDrawn(t *testing.T, table Table, want string) {
	t.Helper()
	if got := draw(table); got != strings.TrimSpace(want) {
		t.Errorf("got\n%s\nwant%s", got, want)
	}
}

func TestTable(t *testing.T) {
	d := compare(
		`{"id":1,"run":"git push origin main","n":[1,2,3,4,5,6,7,8,9,10],"gone":{"a":1}}`,
		"{\"n\":[1,2,3,4,5,6,7,8,9,10,11],\n\"run\":\"git push --force origin m\\u0061in\",\"id\":2}")
	table := TableOf(d, Layout{FoldKeys: []string{"id"}})
	checkDrawn(t, table, `
same    { | {
changed   "run": "git push origin main", | "run": "git push «--force »origin main",
same      "n": [ | "n": [
same        1, | 1,
same        2, | 2,
same        3, | 3,
same        fold 4 []
same        8, | 8,
same        9, | 9,
same        10 | 10,
added        | 11
same      ], | ]
removed   "gone": { |
removed     "a": 1 |
removed   } |
changed   fold 0 [id]
same    } | }`)
	if at := table.Rows[1].Right.Place; at.Line != 2 || at.Column != 7 {
		t.Errorf("the changed value is at %+v", at)
	}
	opened := draw(TableOf(d, Layout{FoldKeys: []string{"id"}, Unfold: map[int]int{table.Rows[6].Fold.ID: 100, table.Rows[15].Fold.ID: 1}}))
	if strings.Contains(opened, "fold") || !strings.Contains(opened, "5, | 5,") || !strings.Contains(opened, `"id": «1» | "id": «2»`) {
		t.Errorf("unfolded:\n%s", opened)
	}
}

func TestUnfoldedTableSpellsBothSides(t *testing.T) {
	everything := map[int]int{}
	for id := range 2000 {
		everything[id] = mostRows
	}
	deltatest.RandomPairs(1000, func(left, right string) {
		d := compare(left, right)
		rows := TableOf(d, Layout{MaxRows: mostRows, Unfold: everything}).Rows
		var l, r strings.Builder
		for _, row := range rows {
			l.WriteString(textOf(row.Left, "%s"))
			r.WriteString(textOf(row.Right, "%s"))
		}
		if !reflect.DeepEqual(deltatest.Decode(t, []byte("["+l.String()+","+r.String()+"]")), deltatest.Decode(t, []byte("["+left+","+right+"]"))) {
			t.Fatalf("%s and %s are shown as %s and %s", left, right, &l, &r)
		}
		lines := 0
		for _, row := range TableOf(d, Layout{MaxRows: mostRows}).Rows {
			if lines++; row.Fold != nil {
				lines += row.Fold.Lines - 1
			}
		}
		if lines != len(rows) {
			t.Fatalf("%s and %s: the folded table accounts for %d of %d lines", left, right, lines, len(rows))
		}
	})
}

func TestTableSaysWhatItLeavesOut(t *testing.T) {
	d := compare(deltatest.Encode(make([]int, 20_000)), deltatest.Encode(make([]bool, 20_000)))
	if table := TableOf(d, Layout{MaxRows: 11}); len(table.Rows) != 11 || table.Omitted != 19_990 || !table.CanGrow {
		t.Errorf("%d rows, %d omitted, can grow: %v", len(table.Rows), table.Omitted, table.CanGrow)
	}
	if table := TableOf(d, Layout{MaxRows: 1e9}); len(table.Rows) != mostRows || !table.Cut || table.CanGrow {
		t.Errorf("%d rows, cut: %v, can grow: %v", len(table.Rows), table.Cut, table.CanGrow)
	}

	filler := strings.Repeat("é ", 500_000)
	row := TableOf(compare(deltatest.Encode(filler+"old "+filler), deltatest.Encode(filler+"new "+filler)), Layout{}).Rows[0]
	if text := textOf(row.Right, "«%s»"); len(text) > maxCellSize || !strings.Contains(text, "é «new» é") || !strings.Contains(text, "…") {
		t.Errorf("a long string is shown as %.2000s", text)
	}
}

func TestCallInputs(t *testing.T) {
	call := func(input string) diff.Call { return diff.Call{Tool: "bash", Input: read(input)} }
	calls := CompareCalls(
		call(`{"command":"cd app\nrm -rf reports","timeout":1,"cwd":"/","old":true}`),
		call(`{"timeout":"1","cwd":"/","new":"","command":"cd app\nls reports"}`))
	var got []string
	for _, f := range calls.Inputs {
		got = append(got, fmt.Sprintf("%s %s: %s | %s", f.Kind, f.Name, textOf(f.Left, "«%s»"), textOf(f.Right, "«%s»")))
	}
	want := []string{
		"changed command: cd app\n«rm -rf» reports | cd app\n«ls» reports",
		`changed timeout: 1 | «"»1«"»`,
		"same cwd: / | /",
		`added new:  | «""»`,
		"removed old: «true» | ",
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestLinesSayWhatAFoldHides(t *testing.T) {
	long := deltatest.Encode(make([]int, 100))
	var notes []string
	for _, line := range TableOf(compare(`{"a":`+long+`,"b":`+long+`}`, `{"a":`+long+`,"c":`+long+`}`), Layout{}).Lines() {
		if line.IsNote {
			notes = append(notes, line.Segments[0].Text)
		}
	}
	want := []string{"    … unchanged lines: 96", "    … more added lines: 22", "    … more removed lines: 22"}
	if !reflect.DeepEqual(notes, want) {
		t.Errorf("got %q", notes)
	}
}
