// Package paths knows where a file lies, and which path rules cover it. It never looks at a
// disk, so it takes every path to be no symbolic link.
package paths

import (
	"path"
	"strings"

	"github.com/permlens/permlens/core/internal/lazy"
)

// Folders are those that paths are relative to. Both are absolute and clean.
type Folders struct {
	Cwd, Home string
	// OnWindows makes a backslash a separator in relative paths too.
	OnWindows bool
}

var drive = lazy.Regexp(`^[A-Za-z]:([\\/]|$)`)

// IsWindows reports whether a path starts with a drive letter.
func IsWindows(written string) bool { return drive().MatchString(written) }

// Posix writes a Windows path as rules see it: `D:\code` is `/d/code`.
func Posix(written string) string {
	if !IsWindows(written) {
		return written
	}
	return "/" + strings.ToLower(written[:1]) + strings.ReplaceAll(written[2:], `\`, "/")
}

// Resolve returns the absolute, clean form of a path as a call writes it.
func (f Folders) Resolve(written string) string {
	written = Posix(written)
	if f.OnWindows {
		written = strings.ReplaceAll(written, `\`, "/")
	}
	switch {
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

// Critical describes a critical path, as in "the home folder", or returns "". Removing one always asks.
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
