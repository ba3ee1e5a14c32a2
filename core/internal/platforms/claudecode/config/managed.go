package config

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
)

// Managed settings come from up to two places: the organisation's server, and the machine's own
// managed-settings.json together with its drop-ins. The files of one place merge, and the later by name wins.

// splitName returns the name of a file's folder and its own, with either kind of slash.
func splitName(name string) (folder, base string) {
	name = strings.ReplaceAll(name, `\`, "/")
	return path.Base(path.Dir(name)), path.Base(name)
}

// IsServerManaged reports whether a name is that of the copy which Claude Code keeps of server-managed settings.
func IsServerManaged(name string) bool {
	_, base := splitName(name)
	return strings.HasPrefix(strings.ToLower(base), "remote-settings")
}

func (s Source) isFromServer() bool { return s.Scope == doc.ScopeManaged && IsServerManaged(s.Name) }

func (s Source) isInDropInFolder() bool {
	folder, _ := splitName(s.Name)
	return s.Scope == doc.ScopeManaged && strings.EqualFold(folder, "managed-settings.d")
}

// dropInName is what orders the managed files of a machine. The main file comes first, so it has none.
func (s Source) dropInName() string {
	_, base := splitName(s.Name)
	if !s.isInDropInFolder() && strings.HasPrefix(strings.ToLower(base), "managed-settings") {
		return ""
	}
	return base
}

// mergesWith reports whether Claude Code takes two files for one source.
func (s Source) mergesWith(other Source) bool {
	areManaged := s.Scope == doc.ScopeManaged && other.Scope == doc.ScopeManaged
	return s.File == other.File || (areManaged && s.isFromServer() == other.isFromServer())
}

func (s Source) rank() int {
	if s.isFromServer() {
		return -1
	}
	return slices.Index(Scopes, s.Scope)
}

// byStrength puts first the source whose single values win.
func byStrength(a, b Source) int {
	if a.mergesWith(b) {
		return cmp.Compare(b.dropInName(), a.dropInName())
	}
	return cmp.Compare(a.rank(), b.rank())
}

// byReadingOrder differs from [byStrength] in that the files of one source come as their lists are joined.
func byReadingOrder(a, b Source) int {
	if a.mergesWith(b) {
		return byStrength(b, a)
	}
	return byStrength(a, b)
}

// isReplaced reports whether one of the stronger managed files leaves nothing of a source's value.
func isReplaced(source Source, stronger []Source, keys []string) bool {
	key := keys[len(keys)-1]
	kind := source.Root().Get(keys...).Type()
	isSingle := kind != doc.Array && kind != doc.Object
	return slices.ContainsFunc(stronger, func(other Source) bool {
		isSet := isGiven(other.Root().Get(keys...))
		switch {
		case !other.Counts():
			return false
		case other.mergesWith(source):
			return isSingle && isSet
		}
		// Where the server's settings and the machine's are merged, these two keys still come from one of them.
		return (key == "defaultMode" && other.Root().Len() > 0) || (key == "allowedMcpServers" && isSet)
	})
}
