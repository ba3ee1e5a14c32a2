package diff

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

func textOf(cell *Cell, marked string) string {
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
	d := compare(t,
		`{"id":1,"run":"git push origin main","n":[1,2,3,4,5,6,7,8,9,10],"gone":{"a":1}}`,
		"{\"n\":[1,2,3,4,5,6,7,8,9,10,11],\n\"run\":\"git push --force origin m\\u0061in\",\"id\":2}")
	table := d.Table(Layout{FoldKeys: []string{"id"}})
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
	opened := draw(d.Table(Layout{FoldKeys: []string{"id"}, Unfold: map[int]int{table.Rows[6].Fold.ID: 100, table.Rows[15].Fold.ID: 1}}))
	if strings.Contains(opened, "fold") || !strings.Contains(opened, "5, | 5,") || !strings.Contains(opened, `"id": «1» | "id": «2»`) {
		t.Errorf("unfolded:\n%s", opened)
	}
}

func TestUnfoldedTableSpellsBothSides(t *testing.T) {
	everything := map[int]int{}
	for id := range 2000 {
		everything[id] = mostRows
	}
	randomPairs(1000, func(left, right string) {
		d := compare(t, left, right)
		rows := d.Table(Layout{MaxRows: mostRows, Unfold: everything}).Rows
		var l, r strings.Builder
		for _, row := range rows {
			l.WriteString(textOf(row.Left, "%s"))
			r.WriteString(textOf(row.Right, "%s"))
		}
		if !reflect.DeepEqual(decode(t, []byte("["+l.String()+","+r.String()+"]")), decode(t, []byte("["+left+","+right+"]"))) {
			t.Fatalf("%s and %s are shown as %s and %s", left, right, &l, &r)
		}
		lines := 0
		for _, row := range d.Table(Layout{MaxRows: mostRows}).Rows {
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
	d := compare(t, encode(make([]int, 20_000)), encode(make([]bool, 20_000)))
	if table := d.Table(Layout{MaxRows: 11}); len(table.Rows) != 11 || table.Omitted != 19_990 || !table.CanGrow {
		t.Errorf("%d rows, %d omitted, can grow: %v", len(table.Rows), table.Omitted, table.CanGrow)
	}
	if table := d.Table(Layout{MaxRows: 1e9}); len(table.Rows) != mostRows || !table.Cut || table.CanGrow {
		t.Errorf("%d rows, cut: %v, can grow: %v", len(table.Rows), table.Cut, table.CanGrow)
	}

	filler := strings.Repeat("é ", 500_000)
	row := compare(t, encode(filler+"old "+filler), encode(filler+"new "+filler)).Table(Layout{}).Rows[0]
	if text := textOf(row.Right, "«%s»"); len(text) > maxCellSize || !strings.Contains(text, "é «new» é") || !strings.Contains(text, "…") {
		t.Errorf("a long string is shown as %.2000s", text)
	}
}

func TestCallInputs(t *testing.T) {
	call := func(input string) Call { return Call{Tool: "bash", Input: read(t, input).value} }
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
