package config

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
)

// Directory is an entry of `additionalDirectories`.
type Directory struct {
	Path string
	At   doc.Value
}

var homeFolder = lazy.Regexp(`^(/root|(/[a-z])?/(home|Users)/[^/]+)(/|$)`)

// HomeOf returns the home folder that a path seems to lie in, or "".
func HomeOf(file string) string { return strings.TrimSuffix(homeFolder().FindString(file), "/") }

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
// Of several local files, one in a project says more of the working directory than one in the home folder.
func (c *Config) ownerOf(scope doc.Scope) string {
	home := ""
	for _, source := range c.Sources {
		folder := path.Dir(strings.ReplaceAll(source.Name, `\`, "/"))
		owner, found := strings.CutSuffix(folder, "/.claude")
		switch {
		case !found || source.Scope != scope || !path.IsAbs(paths.Posix(owner)):
		case scope == doc.ScopeLocal && c.isHome(paths.Posix(owner)):
			home = owner
		default:
			return owner
		}
	}
	return home
}

// isHome reports whether a folder is the home folder, or looks like one where the context names none.
func (c *Config) isHome(folder string) bool {
	if c.Context.Home != "" {
		return folder == path.Join("/", paths.Posix(c.Context.Home))
	}
	return folder == c.Home || HomeOf(folder) == folder
}

// isPlaced reports whether a name tells where its file lies.
func isPlaced(name string) bool {
	return path.IsAbs(paths.Posix(name)) || strings.HasPrefix(name, "~") || strings.HasPrefix(name, "../")
}

// IsMemory reports whether a file lies in a memory folder. `autoMemoryDirectory` moves that of the project.
func (c *Config) IsMemory(file string) bool {
	moved := c.Value(Scopes, "autoMemoryDirectory").Str()
	if moved == "" {
		return c.Folders.IsMemory(file)
	}
	_, isInMoved := paths.Within(c.Resolve(moved), file)
	_, isInUsual := paths.Within(path.Join(c.Home, ".claude/projects"), file)
	return isInMoved || (!isInUsual && c.Folders.IsMemory(file))
}

// IsUsableDirectory reports whether an entry of `additionalDirectories` adds its folder. The `//` of rules does not work there.
func IsUsableDirectory(entry string) bool { return !strings.HasPrefix(entry, "//") }

func (c *Config) addDirectories() {
	if c.Launch != nil {
		for _, entry := range c.Launch.Directories {
			c.Directories = append(c.Directories, Directory{c.Resolve(entry.Text), entry.At})
		}
	}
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
		// A directory that no settings file adds comes from a flag.
		if holds(folder.Path) && slices.Contains(scopes, cmp.Or(c.SourceOf(folder.At).Scope, doc.ScopeFlag)) {
			return folder, true
		}
	}
	return Directory{}, false
}
