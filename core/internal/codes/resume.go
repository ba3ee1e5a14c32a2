package codes

import "github.com/permlens/permlens/core/finding"

// Resume is the family of findings about a workflow record.
var Resume = family("A workflow record").about(
	"For [resuming a session](verdicts.md#workflow-records). A wrong type or a missing key has a `schema/` code.")

// The findings about a workflow record.
var (
	ResumeControlCharacter = Resume.finding("resume/control-character", finding.Error, "A value holds a control character other than a tab or a line feed.",
		record(`, "resume": ["--resume", "a\u001b"]`))
	ResumeMissingValue = Resume.finding("resume/missing-value", finding.Error, "The arguments end in a flag that needs a value.",
		record(`, "resume": ["--continue", "--model"]`))
	ResumeNoSession = Resume.finding("resume/no-session", finding.Warning, "The arguments resume nothing.",
		record(`, "resume": ["--verbose"]`))
	ResumeConflictingMode = Resume.finding("resume/conflicting-mode", finding.Warning, "The arguments ask for another mode than `permission_mode`.",
		record(`, "resume": ["--continue", "--permission-mode=plan"]`))
	ResumeConflictingSettings = Resume.finding("resume/conflicting-settings", finding.Warning, "`--settings` would be given twice.",
		record(`, "resume": ["--continue", "--settings", "other.json"]`))
	ResumeUnexpandedVariable = Resume.finding("resume/unexpanded-variable", finding.Warning, "A path starts with a variable.",
		recordIn("$HOME/shop", "default"))
	ResumeModeDisabled = Resume.finding("resume/mode-disabled", finding.Warning, "The settings take the record's mode away.",
		recordIn("/srv/shop", "bypassPermissions").and(projectSettings, `{"permissions": {"disableBypassPermissionsMode": "disable"}}`))
	ResumeLastToolDiffers = Resume.finding("resume/last-tool-differs", finding.Warning, "Today's rules decide `last_tool` otherwise. It is a hint where they ask, as the record may hold a person's answer.",
		record(`, "last_tool": {"name": "Bash", "decision": "allow"}`).and(projectSettings, `{"permissions": {"deny": ["Bash"]}}`))
	ResumeRelativeCwd = Resume.finding("resume/relative-cwd", finding.Hint, "`cwd` is relative, so the command works from one folder only.",
		recordIn("shop", "default"))
)
