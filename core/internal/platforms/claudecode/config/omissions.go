package config

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/words"
)

// An Omission is why a session does not read a settings file, however sound that is.
type Omission struct {
	// Why is a clause.
	Why string
	// DependsOn names what the case does not tell, if the file may be read after all. Then it is taken to be read.
	DependsOn string
}

type presumption int

const (
	presumedRead presumption = iota + 1
	presumedUnread
)

// IsUnread reports whether the session surely does not read the file.
func (s Source) IsUnread() bool { return s.Omission != nil && s.Omission.DependsOn == "" }

// MayBeUnread reports whether the case leaves open if the session reads the file.
func (s Source) MayBeUnread() bool { return s.Omission != nil && s.Omission.DependsOn != "" }

// Opening is the place for what is said of the whole file: its first character.
func (s Source) Opening() doc.Span {
	at := s.Root().Span()
	return doc.Span{Start: at.Start, End: min(at.End, at.Start+1)}
}

func (c *Config) omissionOf(source Source) *Omission {
	switch {
	case source.presumption == presumedRead:
		return nil
	case source.presumption == presumedUnread:
		return &Omission{Why: "it is presumed not to be"}
	case c.Launch != nil && c.Launch.ScopesAt.Exists() && !slices.Contains(c.Launch.Scopes, source.Scope):
		return &Omission{Why: c.Launch.Label + " leaves out " + string(source.Scope) + " settings"}
	case source.Scope == doc.ScopeLocal:
		return c.localOmission(source)
	case source.Scope == doc.ScopeManaged && !source.isFromServer():
		return c.managedOmission(source)
	}
	return nil
}

func (c *Config) localOmission(source Source) *Omission {
	owner, isInClaude := strings.CutSuffix(path.Dir(c.Resolve(source.Name)), "/.claude")
	// A relative name lies under the working directory, wherever that is.
	if !isInClaude || !c.isHome(owner) || !isPlaced(source.Name) {
		return nil
	}
	omission := &Omission{Why: "Claude Code reads `~/.claude/settings.local.json` only when it starts in the home folder"}
	isCwdTold := c.Context.Cwd != "" || c.ownerOf(doc.ScopeProject) != ""
	switch {
	case isCwdTold && c.Cwd == owner:
		return nil
	case c.IsCwdAssumed, c.Cwd == owner:
		omission.DependsOn = "whether the session starts in the home folder, as " + words.Code(source.Name) + " is read only there"
	}
	return omission
}

func (c *Config) managedOmission(source Source) *Omission {
	name := source.dropInName()
	if source.isInDropInFolder() && (strings.HasPrefix(name, ".") || !strings.HasSuffix(name, ".json")) {
		return &Omission{Why: "Claude Code reads only the files of `managed-settings.d` that end in `.json` and do not start with a dot"}
	}
	server := c.Sources[0]
	if !server.isFromServer() || server.Fault != nil || server.Root().Get("managedSourcesBehavior").Str() == "merge" {
		return nil
	}
	omission := &Omission{Why: "the server-managed settings in " + words.Code(server.Name) + " replace the machine's managed files, unless they set `managedSourcesBehavior` to `merge`"}
	if server.Root().Len() == 0 {
		omission.DependsOn = "whether the empty server-managed settings in " + words.Code(server.Name) + " still replace " + words.Code(source.Name)
	}
	return omission
}

// WithUnread returns the configuration as it would be if the unread files were read, or nil if there are none.
func (c *Config) WithUnread() *Config { return c.presuming(presumedRead, Source.IsUnread) }

// WithoutDoubtful returns the configuration without the files that may be unread, or nil if there are none.
func (c *Config) WithoutDoubtful() *Config { return c.presuming(presumedUnread, Source.MayBeUnread) }

func (c *Config) presuming(presumed presumption, applies func(Source) bool) *Config {
	isOpen := func(s Source) bool { return s.presumption == 0 && applies(s) }
	if !slices.ContainsFunc(c.Sources, isOpen) {
		return nil
	}
	sources := slices.Clone(c.Sources)
	for i, source := range sources {
		if isOpen(source) {
			sources[i].presumption = presumed
		}
	}
	return c.Reload(sources, c.Context)
}
