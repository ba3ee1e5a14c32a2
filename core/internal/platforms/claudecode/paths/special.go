package paths

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/words"
)

var (
	oddPart   = lazy.Regexp(`~\d|\s/`)
	oddEnding = lazy.Regexp(`^(?i)\.(con|prn|aux|nul|com[1-9]|lpt[1-9])?$`)
)

// Protected returns the name in a path that makes it protected, or "". No rule can allow a write to such a path.
func Protected(file string) string {
	file = strings.ToLower(file)
	if name := path.Base(file); slices.Contains(release.ProtectedFiles, name) || release.ProtectedFilePattern().MatchString(name) {
		return name
	}
	file = strings.ReplaceAll(file+"/", release.Worktrees, "/")
	for _, folder := range release.ProtectedDirectories {
		if strings.Contains(file, "/"+folder+"/") {
			return folder
		}
	}
	return ""
}

// ProtectedSource is [Protected] for the source of `cp`. Only a path's first `.claude` can be exempt.
func ProtectedSource(file string) string {
	exempt := release.CopiedFreely().FindStringIndex(file)
	if exempt == nil || !release.CopyFromSkills.Applies() {
		return Protected(file)
	}
	return Protected(file[:exempt[0]] + "/" + file[exempt[1]:])
}

// IsOdd reports whether Windows would take a clean path for another: it has a short name such as
// `PROGRA~1`, a name that ends in a dot, or a device. Claude Code distrusts these on every system.
func IsOdd(file string) bool {
	hasOddPart := strings.ContainsAny(file, "~ \t\n\f\r") && oddPart().MatchString(file)
	return hasOddPart || strings.Contains(file, "./") || oddEnding().MatchString(path.Ext(file))
}

// IsNetwork reports whether a path, as written or resolved, leads to another machine.
func IsNetwork(file string) bool {
	return strings.HasPrefix(file, "/net/") || strings.HasPrefix(file, `\\`)
}

// IsSettings reports whether a path is that of a settings file of Claude Code.
func IsSettings(file string) bool {
	file = strings.ToLower(file)
	return strings.HasSuffix(file, "/.claude/settings.json") || strings.HasSuffix(file, "/.claude/settings.local.json")
}

// projectKey is the name under which Claude Code files what belongs to the working directory.
func (f Folders) projectKey() string {
	return strings.Map(func(r rune) rune {
		if words.IsAlphanumeric(r) {
			return r
		}
		return '-'
	}, f.Cwd)
}

func isInAny(file string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool {
		_, found := Within(folder, file)
		return found
	})
}

// IsMemory reports whether a path lies where Claude Code and its agents keep their notes.
func (f Folders) IsMemory(file string) bool {
	return strings.Contains(file, "/.claude/") && isInAny(file,
		path.Join(f.Home, ".claude/projects", f.projectKey(), "memory"), path.Join(f.Home, ".claude/agent-memory"),
		path.Join(f.Cwd, ".claude/agent-memory"), path.Join(f.Cwd, ".claude/agent-memory-local"))
}

// IsSessionData reports whether a path is among this project's transcripts and scratch files.
func (f Folders) IsSessionData(file string) bool {
	if rest, isScratch := strings.CutPrefix(strings.TrimPrefix(file, "/private"), "/tmp/claude-"); isScratch {
		return isInAny(strings.TrimLeft(rest, "0123456789"), "/"+f.projectKey())
	}
	return isInAny(file, path.Join(f.Home, ".claude/projects", f.projectKey()))
}

// IsTeamData reports whether a path is among the task lists and teams, which all projects share.
func (f Folders) IsTeamData(file string) bool {
	return isInAny(file, path.Join(f.Home, ".claude/tasks"), path.Join(f.Home, ".claude/teams"))
}

// SearchRoot returns the folders of a Glob pattern that come before its first wildcard.
func SearchRoot(pattern string) string {
	if wildcard := strings.IndexAny(pattern, "*?[{"); wildcard >= 0 {
		pattern = pattern[:wildcard]
	}
	return pattern[:strings.LastIndexAny(pattern, `/\`)+1]
}
