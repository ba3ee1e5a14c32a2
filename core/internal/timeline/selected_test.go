package timeline

import (
	"testing"

	"github.com/permlens/permlens/core/policy"
)

func TestTheSelectionFollowsASearch(t *testing.T) {
	held := bash("a", "git push", policy.Ask)
	held.Outcome = Rejected
	b := browse(held, bash("b", "git status", policy.Allow), bash("c", "rm secret", policy.Deny))
	for _, c := range []struct{ search, row, shown string }{
		{"", "", "c"},
		{"git", "", "a"},
		{"git", "c", "a"},
		{"git", "b", "b"},
		{"git", "gone", "a"},
		{"nothing", "", ""},
		{"nothing", "b", ""},
		{"status", noRow, "b"},
		{"", noRow, "c"},
	} {
		query := Query{Search: c.search}
		if got := b.Shown(b.Follow(query, c.row)); got != c.shown {
			t.Errorf("%+v: shows %q", c, got)
		}
	}
	expect(t, "the opening call of a search", b.Overview(Query{Search: "git"}).Opening, "a")
	expect(t, "the view without a search", b.Follow(Query{}, ""), "")
}
