package config

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
)

// The keys under `permissions` that keep tools in the workspace.
const (
	BlockReads  = "blockReadsOutsideWorkingDirectories"
	BlockWrites = "blockWritesOutsideWorkingDirectories"
	// BlockToolReads is [BlockReads] for the file tools alone.
	BlockToolReads = "blockFileToolReadsOutsideWorkingDirectories"
)

// The keys under `permissions` that move that fence.
const (
	ExemptPaths   = "blockReadsExemptPaths"
	ExcludedPaths = "workingDirectoriesExclude"
)

var flagOnly = []doc.Scope{doc.ScopeFlag}

// Fence returns the setting that keeps the file tools' reads or writes in the workspace, or a missing value.
// The key is [BlockReads] or [BlockWrites].
func (c *Config) Fence(key string) doc.Value {
	setting := c.AnyTrue(Scopes, "permissions", key)
	if !setting.Exists() && key == BlockReads {
		return c.AnyTrue(flagOnly, "permissions", BlockToolReads)
	}
	return setting
}

// IsInsideFence reports whether a path is in the part of the workspace that a [Config.Fence] leaves open.
// A repository cannot widen that.
func (c *Config) IsInsideFence(file string) bool {
	_, found := c.folderOf(file, Trusted)
	return found
}

// IsUsableFencePath reports whether Claude Code heeds an entry of [ExemptPaths] or [ExcludedPaths].
func IsUsableFencePath(key, entry string) bool {
	posix := paths.Posix(entry)
	isPlain := path.IsAbs(posix) && entry == strings.TrimSpace(entry) && !slices.Contains(strings.Split(posix, "/"), "..")
	isTooWide := path.Clean(posix) == "/" || paths.IsNetwork(posix)
	return isPlain && (key != ExemptPaths || !isTooWide)
}

// FencePaths returns the entries of [ExemptPaths] or [ExcludedPaths] that count.
func (c *Config) FencePaths(key string) (found []Directory) {
	for _, list := range c.Values(flagOnly, "permissions", key) {
		for entry := range list.Items() {
			if IsUsableFencePath(key, entry.Str()) {
				found = append(found, Directory{c.Resolve(entry.Str()), entry})
			}
		}
	}
	return found
}

// Exemption returns the entry of [ExemptPaths] that holds a path, or a missing value.
func (c *Config) Exemption(file string) doc.Value {
	for _, exempt := range c.FencePaths(ExemptPaths) {
		if _, found := paths.Within(exempt.Path, file); found {
			return exempt.At
		}
	}
	return doc.Value{}
}
