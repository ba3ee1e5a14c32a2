package config

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/claudecode/paths"
)

// The keys under `permissions` that keep the file tools in the workspace.
const (
	BlockReads  = "blockReadsOutsideWorkingDirectories"
	BlockWrites = "blockWritesOutsideWorkingDirectories"
)

// Directory is an entry of `additionalDirectories`.
type Directory struct {
	Path string
	At   doc.Value
}

var homeFolder = regexp.MustCompile(`^(/root|(/[a-z])?/(home|Users)/[^/]+)(/|$)`)

// HomeOf returns the home folder that a path seems to lie in, or "".
func HomeOf(file string) string { return strings.TrimSuffix(homeFolder.FindString(file), "/") }

// findFolders takes the folders from the context, else from the files' names, and else assumes /home/dev/app and /home/dev.
func (c *Config) findFolders() {
	cwd := cmp.Or(c.Context.Cwd, c.ownerOf(doc.ScopeProject), c.ownerOf(doc.ScopeLocal))
	home := cmp.Or(c.Context.Home, c.ownerOf(doc.ScopeUser), HomeOf(paths.Posix(cwd)))
	c.IsCwdAssumed, c.IsHomeAssumed = cwd == "", home == ""
	c.OnWindows = paths.IsWindows(cwd) || paths.IsWindows(home)
	c.Home = path.Join("/", cmp.Or(paths.Posix(home), "/home/dev"))
	c.Cwd = paths.Folders{Cwd: c.Home, Home: c.Home}.Resolve(cmp.Or(cwd, "app"))
}

// ownerOf returns X for a scope's file that is named by an absolute path, `X/.claude/NAME`, or else "".
func (c *Config) ownerOf(scope doc.Scope) string {
	for _, source := range c.Sources {
		folder := path.Dir(strings.ReplaceAll(source.Name, `\`, "/"))
		if owner, found := strings.CutSuffix(folder, "/.claude"); found && source.Scope == scope && path.IsAbs(paths.Posix(owner)) {
			return owner
		}
	}
	return ""
}

// IsUsableDirectory reports whether an entry of `additionalDirectories` adds its folder. The `//` of rules does not work there.
func IsUsableDirectory(entry string) bool { return !strings.HasPrefix(entry, "//") }

func (c *Config) addDirectories() {
	for _, list := range c.Values(Scopes, "permissions", "additionalDirectories") {
		for entry := range list.Items() {
			if IsUsableDirectory(entry.Str()) {
				c.Directories = append(c.Directories, Directory{c.Resolve(entry.Str()), entry})
			}
		}
	}
}

// Workspace returns the folder of the workspace that holds a path.
func (c *Config) Workspace(file string) (Directory, bool) {
	return c.folderOf(file, Scopes)
}

// IsInsideFence reports whether [BlockReads] and [BlockWrites] leave a path alone. A repository cannot widen that fence.
func (c *Config) IsInsideFence(file string) bool {
	_, found := c.folderOf(file, Trusted)
	return found
}

func (c *Config) folderOf(file string, scopes []doc.Scope) (Directory, bool) {
	holds := func(folder string) bool {
		_, found := paths.Within(folder, file)
		if !found && c.OnWindows {
			_, found = paths.Within(strings.ToLower(folder), strings.ToLower(file))
		}
		return found
	}
	if holds(c.Cwd) {
		return Directory{Path: c.Cwd}, true
	}
	for _, folder := range c.Directories {
		if holds(folder.Path) && slices.Contains(scopes, c.SourceOf(folder.At).Scope) {
			return folder, true
		}
	}
	return Directory{}, false
}
