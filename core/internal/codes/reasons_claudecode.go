package codes

var claudeCodeVerdicts = family("Claude Code's verdicts")

// The reasons for what Claude Code does with a call.
var (
	WhyDenyRule = claudeCodeVerdicts.reason("deny-rule", "A deny rule matches the call.",
		call(`{"permissions": {"deny": ["Bash(rm *)"]}}`, "Bash(rm -r build)"))
)
