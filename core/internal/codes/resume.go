package codes

import "github.com/permlens/permlens/core/finding"

// Resume is the family of the `resume/` codes.
var Resume = family("resume")

// The findings.
var (
	ResumeControlCharacter    = Resume.finding("resume/control-character", finding.Error, "", Example{})
	ResumeMissingValue        = Resume.finding("resume/missing-value", finding.Error, "", Example{})
	ResumeNoSession           = Resume.finding("resume/no-session", finding.Warning, "", Example{})
	ResumeConflictingMode     = Resume.finding("resume/conflicting-mode", finding.Warning, "", Example{})
	ResumeConflictingSettings = Resume.finding("resume/conflicting-settings", finding.Warning, "", Example{})
	ResumeUnexpandedVariable  = Resume.finding("resume/unexpanded-variable", finding.Warning, "", Example{})
	ResumeModeDisabled        = Resume.finding("resume/mode-disabled", finding.Warning, "", Example{})
	ResumeLastToolDiffers     = Resume.finding("resume/last-tool-differs", finding.Warning, "", Example{})
	ResumeRelativeCwd         = Resume.finding("resume/relative-cwd", finding.Hint, "", Example{})
)
