package codes

import "github.com/permlens/permlens/core/finding"

// File is the family of findings about a file as a whole.
var File = family("A file as a whole")

// The findings about a file as a whole.
var (
	FileOtherAgent = File.finding("file/other-agent", finding.Hint, "The file belongs to Cursor, Gemini CLI, Codex or OpenCode. Permlens does not model them, and judges nothing in it.",
		file(".cursor/cli.json", `{"permissions": {"deny": ["Shell(rm)"]}}`))
	FileBadAcceptance = File.finding("file/bad-acceptance", finding.Error, "An entry of `.permlens-accepted.json` lacks its fingerprint or its reason.",
		file(".permlens-accepted.json", `{"accepted": [{"fingerprint": "5d41402abc4b2a76"}]}`))
	FileOutsideLink = File.finding("file/outside-link", finding.Warning, "A symbolic link leaves the opened folder, so Permlens did not follow it. Claude Code does.",
		settings(`{"target": "../../dotfiles/settings.json"}`).with("--kind outside-link"))
)
