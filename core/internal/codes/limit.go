package codes

import "github.com/permlens/permlens/core/finding"

// Limit is the family of the `limit/` codes.
var Limit = family("limit")

// The findings.
var (
	LimitSize        = Limit.finding("limit/size", finding.Error, "", Example{})
	LimitDepth       = Limit.finding("limit/depth", finding.Error, "", Example{})
	LimitAliases     = Limit.finding("limit/aliases", finding.Error, "", Example{})
	LimitSchemaSize  = Limit.finding("limit/schema-size", finding.Error, "", Example{})
	LimitSchemaDepth = Limit.finding("limit/schema-depth", finding.Error, "", Example{})
	LimitSchemaWork  = Limit.finding("limit/schema-work", finding.Error, "", Example{})
	LimitNumber      = Limit.finding("limit/number", finding.Error, "", Example{})
	LimitPattern     = Limit.finding("limit/pattern", finding.Error, "", Example{})
	LimitAgents      = Limit.finding("limit/agents", finding.Error, "", Example{})
	LimitEntries     = Limit.finding("limit/entries", finding.Error, "", Example{})
	LimitLint        = Limit.finding("limit/lint", finding.Hint, "", Example{})
	LimitFindings    = Limit.finding("limit/findings", finding.Error, "", Example{})
)
