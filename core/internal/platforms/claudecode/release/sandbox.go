package release

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/lazy"
)

// HiddenInSandbox are the stores of credentials in the home directory that a confined command cannot read by default.
var HiddenInSandbox = strings.Fields(".ssh .aws")

var startUpFiles = strings.Fields(".bashrc .bash_profile .zshrc .zprofile .profile .gitconfig .mcp.json")

// IsReadOnlyInSandbox tells Claude Code's own configuration, shell start-up files, git hooks and git's configuration.
func IsReadOnlyInSandbox(file string) bool {
	isOfGit := strings.Contains(file, "/.git/hooks/") || strings.HasSuffix(file, "/.git/config")
	return isOfGit || strings.Contains(file, "/.claude/") || slices.Contains(startUpFiles, path.Base(file))
}

// The sandbox spares no prompt for a line that sets a variable or that it takes to reach past its checks. Recorded as "sandbox".
var (
	// SetsVariable are the builtins that assign one.
	SetsVariable = strings.Fields("read getopts")
	// GitFolderFlags point `git` at another folder, and GitFolderMakers create one, which may lie at an OutsidePath.
	GitFolderFlags  = strings.Fields("-C --git-dir --work-tree --exec-path")
	GitFolderMakers = strings.Fields("clone init worktree")
	OutsidePath     = lazy.Regexp(`^(/|~|\.\.)`)
	// UnconfinedText matches a socket of the shell, the environment of a process, and a command that `awk` or `jq` starts.
	UnconfinedText = lazy.Regexp(`/dev/(?:tcp|udp)/|/proc/[^/\s]+/environ|\b(?:[gm]?awk|jq) .*\bsystem\s*\(|\bprintf +-v\b`)
)
