// Package config merges settings files and flags into what a session of Claude Code runs under.
package config

import (
	"cmp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/extension"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/policy"
)

// Scopes lists the scopes, strongest first.
var Scopes = []doc.Scope{doc.ScopeManaged, doc.ScopeFlag, doc.ScopeLocal, doc.ScopeProject, doc.ScopeUser}

// Trusted are the scopes that a repository cannot write.
var Trusted = []doc.Scope{doc.ScopeManaged, doc.ScopeFlag, doc.ScopeUser}

// NotProject are the scopes that are not checked in.
var NotProject = []doc.Scope{doc.ScopeManaged, doc.ScopeFlag, doc.ScopeLocal, doc.ScopeUser}

// Lists are the keys of the rule lists, strongest first.
var Lists = []policy.Verdict{policy.Deny, policy.Ask, policy.Allow}

// Source is one settings file.
type Source struct {
	*doc.File
	Scope doc.Scope
	// Fault is the first thing for which Claude Code leaves the whole file out, or nil.
	Fault *finding.Finding
	// Omission says why the session does not read the file, or may not. [Load] sets it, and it is nil for most files.
	Omission *Omission

	// presumption overrules the omission, in a configuration that is made to see what the file changes.
	presumption presumption
	// IsInline says that the settings stand inside another file, such as a workflow.
	IsInline bool
}

// Counts reports whether the file's settings are in force.
func (s Source) Counts() bool { return s.Fault == nil && !s.IsUnread() }

// ServerFiles are the documents of a case that tell which MCP tools a session has.
type ServerFiles struct {
	// Configurations hold servers, and ToolLists their answers to `tools/list`.
	Configurations, ToolLists []*doc.File
	// IsUsable tells a well-formed entry of a server.
	IsUsable func(entry doc.Value) bool
}

// IsInDoubt reports whether the fault is one that Permlens has with the file, and Claude Code may not.
func (s Source) IsInDoubt() bool {
	return s.Fault != nil && (codes.Limit.Has(*s.Fault) || codes.SyntaxEncoding.Is(*s.Fault))
}

// Withholds returns the deny or ask list without one sound rule for which managed settings lose their allow rules, or a missing value.
func (s Source) Withholds() doc.Value {
	if s.Scope != doc.ScopeManaged {
		return doc.Value{}
	}
	for _, list := range []policy.Verdict{policy.Deny, policy.Ask} {
		entries := s.Root().Get("permissions", string(list))
		isSound := func(entry doc.Value) bool { return rules.Parse(entry.Str(), list).Fault == rules.Sound }
		isEmpty := !entries.IsSet() || (entries.Type() == doc.Array && entries.Len() == 0)
		if !isEmpty && !slices.ContainsFunc(slices.Collect(entries.Items()), isSound) {
			return entries
		}
	}
	return doc.Value{}
}

// Config is the settings of a session. It is never changed after [Load].
type Config struct {
	// Sources are all the files, strongest first, and Context is as it was given.
	Sources []Source
	Context doc.Context
	Extras

	paths.Folders
	// IsCwdAssumed and IsHomeAssumed say that nothing in the case tells that folder.
	IsCwdAssumed, IsHomeAssumed bool
	// Directories widen the workspace beyond the working directory.
	Directories []Directory

	// Written is every rule of the files and flags, whether it is in force or not.
	Written []*rules.Rule
	// ManagedOnly is the setting that discards the rules of the other scopes, if it is on.
	ManagedOnly doc.Value
	inForce     map[*rules.Rule]bool
	lists       map[policy.Verdict]*rules.List
	pathRules   map[pathKey][]*pathGroup
	hooks       []model.Hook
}

// Load merges the sources, for a main session that has nothing but settings.
func Load(sources []Source, context doc.Context) *Config {
	return LoadWith(sources, context, Extras{Library: &extension.Library{}})
}

// Reload returns the configuration of the same caller under other settings files and another context.
func (c *Config) Reload(sources []Source, context doc.Context) *Config {
	return LoadWith(sources, context, c.Extras)
}

// LoadWith is [Load] for a session that has more.
func LoadWith(sources []Source, context doc.Context, extras Extras) *Config {
	c := &Config{Sources: slices.Clone(sources), Context: context, Extras: extras}
	c.Scripts = cmp.Or(c.Scripts, &shell.Cache{})
	c.clearRules()
	c.findFolders()
	slices.SortStableFunc(c.Sources, byStrength)
	for i, source := range c.Sources {
		c.Sources[i].Omission = c.omissionOf(source)
	}
	c.ManagedOnly = c.AnyTrue([]doc.Scope{doc.ScopeManaged}, "allowManagedPermissionRulesOnly")
	c.addFlag(context.DisallowedTools, policy.Deny)
	c.addFlag(context.AllowedTools, policy.Allow)
	for _, source := range slices.SortedStableFunc(slices.Values(c.Sources), byReadingOrder) {
		c.addSource(source)
	}
	c.addCallersRules()
	c.addDirectories()
	c.hooks = c.gatherHooks()
	return c
}

func (c *Config) addFlag(value string, list policy.Verdict) {
	for _, text := range rules.SplitFlag(value) {
		c.add(rules.Parse(text, list), list == policy.Deny || !c.ManagedOnly.Exists())
	}
}

func (c *Config) addSource(source Source) {
	counts := source.Counts() && (source.Scope == doc.ScopeManaged || !c.ManagedOnly.Exists())
	withheld := source.Withholds().Exists()
	for _, list := range Lists {
		for entry := range source.Root().Get("permissions", string(list)).Items() {
			if entry.Type() == doc.String {
				r := rules.Parse(entry.Str(), list)
				r.Scope, r.At = source.Scope, entry
				c.add(r, counts && (list != policy.Allow || !withheld))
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
	c.Written = append(c.Written, r)
	if counts && r.Fault == rules.Sound {
		c.enforce(r)
	}
}

func (c *Config) clearRules() {
	c.lists, c.pathRules = map[policy.Verdict]*rules.List{policy.Deny: {}, policy.Ask: {}, policy.Allow: {}}, map[pathKey][]*pathGroup{}
	c.inForce = map[*rules.Rule]bool{}
}

func (c *Config) enforce(r *rules.Rule) {
	c.inForce[r] = true
	c.lists[r.List].Add(r)
	c.addPathRule(r)
}

// IsInForce reports whether one of [Config.Written] counts.
func (c *Config) IsInForce(r *rules.Rule) bool { return c.inForce[r] }

// Without returns the configuration with some rules out of force.
func (c *Config) Without(isLeftOut func(*rules.Rule) bool) *Config {
	rest := *c
	rest.clearRules()
	for _, r := range c.Written {
		if c.inForce[r] && !isLeftOut(r) {
			rest.enforce(r)
		}
	}
	return &rest
}

// WithHookAnswers returns the configuration with other statements of what hooks answer.
func (c *Config) WithHookAnswers(answers map[string]doc.HookAnswer, others doc.HookAnswer) *Config {
	changed := *c
	changed.Context.HookAnswers = answers
	changed.Context.Hooks = others
	return &changed
}

// Rules returns the rules in force of one list.
func (c *Config) Rules(list policy.Verdict) *rules.List { return c.lists[list] }

// Values returns what the loaded files of some scopes have at a path of keys, strongest first.
// It leaves out the managed values that another managed file replaces.
func (c *Config) Values(scopes []doc.Scope, keys ...string) []doc.Value {
	var values []doc.Value
	for i, source := range c.Sources {
		v := source.setting(keys)
		if !source.Counts() || !slices.Contains(scopes, source.Scope) || !isGiven(v) {
			continue
		}
		if source.Scope != doc.ScopeManaged || len(keys) == 0 || !isReplaced(source, c.Sources[:i], keys) {
			values = append(values, v)
		}
	}
	return values
}

// Value returns the strongest of [Config.Values], or a missing value.
func (c *Config) Value(scopes []doc.Scope, keys ...string) doc.Value {
	return append(c.Values(scopes, keys...), doc.Value{})[0]
}

// AnyTrue returns the first of [Config.Values] that turns a restriction on, or a missing value.
// In managed settings, a value of the wrong type does so too.
func (c *Config) AnyTrue(scopes []doc.Scope, keys ...string) doc.Value {
	for _, v := range c.Values(scopes, keys...) {
		if v.IsTrue() || (!saysFalse(v) && c.SourceOf(v).Scope == doc.ScopeManaged) {
			return v
		}
	}
	return doc.Value{}
}

// TurnsOff reports whether the strongest value of a key turns a freedom off.
// In managed settings, a value of the wrong type does so too.
func (c *Config) TurnsOff(scopes []doc.Scope, keys ...string) bool {
	v := c.Value(scopes, keys...)
	return v.IsFalse() || (v.Exists() && !saysTrue(v) && c.SourceOf(v).Scope == doc.ScopeManaged)
}

// SourceOf returns the file that holds a value, or the zero Source.
func (c *Config) SourceOf(v doc.Value) Source {
	if i := slices.IndexFunc(c.Sources, func(s Source) bool { return s.File == v.File() }); i >= 0 {
		return c.Sources[i]
	}
	return Source{}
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
	return c.Reload(sources, c.Context)
}
