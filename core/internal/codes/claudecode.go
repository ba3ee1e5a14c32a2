package codes

import "github.com/permlens/permlens/core/finding"

// ClaudeCode is the family of the `claude-code/` codes.
var ClaudeCode = family("claude-code")

// The findings.
var (
	ClaudeCodeMisspeltKey = ClaudeCode.finding("claude-code/misspelt-key", finding.Warning, "", Example{})
)
