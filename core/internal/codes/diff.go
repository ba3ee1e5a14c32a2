package codes

import "github.com/permlens/permlens/core/finding"

// Diff is the family of findings about a comparison.
var Diff = family("A comparison")

// The findings about a comparison.
var (
	DiffProse = Diff.finding("diff/prose", finding.Hint, "Two Markdown files also differ after their front matter.",
		file("old.md", "---\nname: a\n---\nBe brief.").and("new.md", "---\nname: a\n---\nBe thorough.").run("diff"))
)
