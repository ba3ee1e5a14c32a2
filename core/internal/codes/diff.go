package codes

import "github.com/permlens/permlens/core/finding"

// Diff is the family of the `diff/` codes.
var Diff = family("diff")

// The findings.
var (
	DiffProse = Diff.finding("diff/prose", finding.Hint, "", Example{})
)
