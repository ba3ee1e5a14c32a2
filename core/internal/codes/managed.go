package codes

import "github.com/permlens/permlens/core/finding"

// Managed is the family of the `managed/` codes.
var Managed = family("managed")

// The findings.
var (
	ManagedMisspeltValue = Managed.finding("managed/misspelt-value", finding.Warning, "", Example{})
	ManagedMisspeltKey   = Managed.finding("managed/misspelt-key", finding.Warning, "", Example{})
	ManagedUnknownValue  = Managed.finding("managed/unknown-value", finding.Hint, "", Example{})
)
