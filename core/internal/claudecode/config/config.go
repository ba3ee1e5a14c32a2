// Package config merges settings files and flags into what a session of Claude Code runs under.
package config

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/claudecode/paths"
	"github.com/permlens/permlens/core/internal/claudecode/rules"
	"github.com/permlens/permlens/core/policy"
)

// Version is the release of Claude Code whose behaviour was measured.
const Version = "2.1.358"

// Scopes lists the scopes, strongest first.
var Scopes = []doc.Scope{doc.ScopeManaged, doc.ScopeFlag, doc.ScopeLocal, doc.ScopeProject, doc.ScopeUser}

// Trusted are the scopes that a repository cannot write.
var Trusted = []doc.Scope{doc.ScopeManaged, doc.ScopeFlag, doc.ScopeUser}

// Lists are the keys of the rule lists, strongest first.
var Lists = []policy.Verdict{policy.Deny, policy.Ask, policy.Allow}

// Source is one settings file.
type Source struct {
	*doc.File
	Scope doc.Scope
	// Fault is the first thing for which Claude Code leaves the whole file out, or nil.
	Fault *finding.Finding
}

// Config is the settings of a session. It is never changed after [Load].
type Config struct {
	// Sources are all the files, strongest first, and Context is as it was given.
	Sources []Source
	Context doc.Context

	paths.Folders
	// Directories widen the workspace beyond the working directory.
	Directories []Directory

	// Written is every rule of the files and flags, whether it is in force or not.
	Written []*rules.Rule
	// ManagedOnly is the setting that discards the rules of the other scopes, if it is on.
	ManagedOnly doc.Value
	lists       map[policy.Verdict]*rules.List
	pathRules   map[pathKey][]*pathGroup
}

// Directory is an entry of `additionalDirectories`.
type Directory struct {
	Path string
	At   doc.Value
}

// Load merges the sources. Where the context names no folders, it assumes /home/dev/app and /home/dev.
func Load(sources []Source, context doc.Context) *Config {
	c := &Config{
		Sources: slices.Clone(sources), Context: context, Folders: foldersOf(context),
		lists: map[policy.Verdict]*rules.List{policy.Deny: {}, policy.Ask: {}, policy.Allow: {}}, pathRules: map[pathKey][]*pathGroup{},
	}
	slices.SortStableFunc(c.Sources, func(a, b Source) int { return slices.Index(Scopes, a.Scope) - slices.Index(Scopes, b.Scope) })
	c.ManagedOnly = c.AnyTrue([]doc.Scope{doc.ScopeManaged}, "allowManagedPermissionRulesOnly")
	c.addFlag(context.DisallowedTools, policy.Deny)
	c.addFlag(context.AllowedTools, policy.Allow)
	for _, source := range c.Sources {
		c.addSource(source)
	}
	for _, list := range c.Values(Scopes, "permissions", "additionalDirectories") {
		for entry := range list.Items() {
			c.Directories = append(c.Directories, Directory{c.Resolve(entry.Str()), entry})
		}
	}
	return c
}

var homeFolder = regexp.MustCompile(`^(/root|(/[a-z])?/(home|Users)/[^/]+)(/|$)`)

func foldersOf(context doc.Context) paths.Folders {
	cwd := paths.Posix(context.Cwd)
	home := path.Join("/", cmp.Or(paths.Posix(context.Home), homeFolder.FindString(cwd), "/home/dev"))
	return paths.Folders{Home: home, Cwd: paths.Folders{Cwd: home, Home: home}.Resolve(cmp.Or(cwd, "app"))}
}

func (c *Config) addFlag(value string, list policy.Verdict) {
	for _, text := range rules.SplitFlag(value) {
		c.add(rules.Parse(text, list), list == policy.Deny || !c.ManagedOnly.Exists())
	}
}

func (c *Config) addSource(source Source) {
	counts := source.Fault == nil && (source.Scope == doc.ScopeManaged || !c.ManagedOnly.Exists())
	for _, list := range Lists {
		for entry := range source.Root().Get("permissions", string(list)).Items() {
			if entry.Type() == doc.String {
				r := rules.Parse(entry.Str(), list)
				r.Scope, r.At = source.Scope, entry
				c.add(r, counts)
			}
		}
	}
}

func (c *Config) add(r *rules.Rule, counts bool) {
	if _, tool, _ := rules.SplitMCP(r.Tool); r.Fault == rules.MCPSpecifier && tool != "" && !strings.Contains(r.Tool, "*") {
		if _, _, isParameter := r.Parameter(); isParameter {
			r.Fault = rules.Sound // A deny or ask rule on one MCP tool can name a parameter.
		}
	}
	if c.Written = append(c.Written, r); counts && r.Fault == rules.Sound {
		c.lists[r.List].Add(r)
		c.addPathRule(r)
	}
}

// Rules returns the rules in force of one list.
func (c *Config) Rules(list policy.Verdict) *rules.List { return c.lists[list] }

// Values returns what the loaded files of some scopes have at a path of keys, strongest first.
func (c *Config) Values(scopes []doc.Scope, keys ...string) []doc.Value {
	var values []doc.Value
	for _, source := range c.Sources {
		if v := source.Root().Get(keys...); source.Fault == nil && v.IsSet() && slices.Contains(scopes, source.Scope) {
			values = append(values, v)
		}
	}
	return values
}

// Value returns the strongest of [Config.Values], or a missing value.
func (c *Config) Value(scopes []doc.Scope, keys ...string) doc.Value {
	return append(c.Values(scopes, keys...), doc.Value{})[0]
}

// AnyTrue returns the first of [Config.Values] that is true, or a missing value.
func (c *Config) AnyTrue(scopes []doc.Scope, keys ...string) doc.Value {
	for _, v := range c.Values(scopes, keys...) {
		if v.IsTrue() {
			return v
		}
	}
	return doc.Value{}
}

// Workspace returns the folder of the workspace that holds a path.
func (c *Config) Workspace(file string) (Directory, bool) {
	for _, folder := range append([]Directory{{Path: c.Cwd}}, c.Directories...) {
		if _, found := paths.Within(folder.Path, file); found {
			return folder, true
		}
	}
	return Directory{}, false
}

// Repaired returns the configuration as it would be if every file loaded, or nil if they all do.
func (c *Config) Repaired() *Config {
	if !slices.ContainsFunc(c.Sources, func(s Source) bool { return s.Fault != nil }) {
		return nil
	}
	sources := slices.Clone(c.Sources)
	for i := range sources {
		sources[i].Fault = nil
	}
	return Load(sources, c.Context)
}
