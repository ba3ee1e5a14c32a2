// Package paths knows where a file lies, and which path rules cover it. It never looks at a
// disk, so it takes every path to be no symbolic link.
package paths

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// Folders are those that paths are relative to. Both are absolute and clean.
type Folders struct{ Cwd, Home string }

var drive = regexp.MustCompile(`^[A-Za-z]:([\\/]|$)`)

// IsWindows reports whether a path starts with a drive letter.
func IsWindows(written string) bool { return drive.MatchString(written) }

// Posix writes a Windows path as rules see it: `D:\code` is `/d/code`.
func Posix(written string) string {
	if !IsWindows(written) {
		return written
	}
	return "/" + strings.ToLower(written[:1]) + strings.ReplaceAll(written[2:], `\`, "/")
}

// Resolve returns the absolute, clean form of a path as a call writes it.
func (f Folders) Resolve(written string) string {
	switch written = Posix(written); {
	case written == "~", strings.HasPrefix(written, "~/"):
		return path.Join(f.Home, written[1:])
	case path.IsAbs(written):
		return path.Clean(written)
	}
	return path.Join(f.Cwd, written)
}

// Within returns a path relative to a folder, if it lies in it. The folder itself gives "".
func Within(folder, file string) (relative string, found bool) {
	if file == folder {
		return "", true
	}
	return strings.CutPrefix(file, strings.TrimSuffix(folder, "/")+"/")
}

var (
	protectedFolders = strings.Fields(".git .config/git .vscode .idea .husky .cargo .devcontainer .yarn .mvn .claude")
	protectedFiles   = strings.Fields(`.gitconfig .gitmodules .bashrc .bash_profile .bash_login .bash_aliases .bash_logout
		.zshrc .zprofile .zshenv .zlogin .zlogout .profile .envrc .npmrc .yarnrc .yarnrc.yml .pnp.cjs .pnp.loader.mjs .pnpmfile.cjs
		bunfig.toml .bunfig.toml .bazelrc .bazelversion .bazeliskrc .pre-commit-config.yaml lefthook.yml lefthook.yaml .lefthook.yml
		.lefthook.yaml gradle-wrapper.properties maven-wrapper.properties .devcontainer.json .ripgreprc pyrightconfig.json .mcp.json .claude.json`)
)

// Protected returns the part of a path for which no rule can allow a write to it, or "".
func Protected(file string) string {
	file = strings.ToLower(file)
	if slices.Contains(protectedFiles, path.Base(file)) {
		return path.Base(file)
	}
	file = strings.ReplaceAll(file+"/", "/.claude/worktrees/", "/")
	for _, folder := range protectedFolders {
		if strings.Contains(file, "/"+folder+"/") {
			return folder
		}
	}
	return ""
}

// Critical says what a path is that no rule or mode lets `rm` remove unasked, or returns "".
func (f Folders) Critical(file string) string {
	file = strings.TrimSuffix(file, "/*")
	_, holdsCwd := Within(file, f.Cwd)
	switch {
	case file == "/", file == "":
		return "the root folder"
	case file == f.Home:
		return "the home folder"
	case file == f.Cwd:
		return "the working directory"
	case holdsCwd:
		return "a folder that holds the working directory"
	case path.Dir(file) == "/":
		return "a top-level folder"
	}
	return ""
}
