package codes

import "github.com/permlens/permlens/core/finding"

// Tools is the family of the `tools/` codes.
var Tools = family("tools")

// The findings.
var (
	ToolsNoList       = Tools.finding("tools/no-list", finding.Warning, "", Example{})
	ToolsNoName       = Tools.finding("tools/no-name", finding.Warning, "", Example{})
	ToolsNoSchema     = Tools.finding("tools/no-schema", finding.Warning, "", Example{})
	ToolsRepeatedName = Tools.finding("tools/repeated-name", finding.Warning, "", Example{})
)
