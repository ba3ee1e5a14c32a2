package config

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/extension"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/launch"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Extras are what a session has besides its settings files.
type Extras struct {
	// Scripts is shared by a configuration and all that are reloaded from it.
	Scripts     *shell.Cache
	ServerFiles ServerFiles
	// Library is never nil.
	Library *extension.Library
	// Root is the working directory as the documents' names give it, or "".
	Root string
	// Unknown names each thing that bears on every verdict and that the case does not show.
	Unknown []rules.Entry
	Caller
}

// Caller says who makes the calls. The zero Caller is a main session that was started without options.
type Caller struct {
	Launch *launch.Launch
	// Skill has been invoked, and the calls follow.
	Skill    *extension.Skill
	Subagent *extension.Subagent
}

// MainAgent returns the subagent that the session itself runs as, or nil.
func (c *Config) MainAgent() *extension.Subagent {
	name := c.Value(Scopes, "agent").Str()
	if c.Launch != nil {
		name = cmp.Or(c.Launch.Agent, name)
	}
	if agent := c.Library.Subagent(name); agent != nil && c.WhySubagentIsOff(agent) == "" {
		return agent
	}
	return nil
}

// WhySkillIsOff says in a clause why the session does not have a skill, or is "".
func (c *Config) WhySkillIsOff(skill *extension.Skill) string {
	if c.Value(Scopes, "skillOverrides", skill.Name).Str() == "off" {
		return "`skillOverrides` turns it off"
	}
	return c.whyOff(&skill.File, "skills")
}

// WhySubagentIsOff says in a clause why the session does not have a subagent, or is "".
func (c *Config) WhySubagentIsOff(subagent *extension.Subagent) string {
	return cmp.Or(subagent.Fault(), c.whyOff(&subagent.File, "agents"))
}

func (c *Config) whyOff(f *extension.File, surface string) string {
	isLeftOut := c.Launch != nil && c.Launch.ScopesAt.Exists() && !slices.Contains(c.Launch.Scopes, f.Scope)
	switch {
	case f.ShadowedBy != nil:
		return f.WhyShadowed()
	case f.Plugin != nil, f.Scope == doc.ScopeManaged:
		return ""
	case c.PluginOnly(surface).Exists():
		return "`strictPluginOnlyCustomization` lets only plugins and managed settings bring " + surface
	case isLeftOut:
		return c.Launch.Label + " leaves out the " + string(f.Scope) + "'s files"
	}
	return ""
}

// PluginSwitch returns the strongest entry of `enabledPlugins` for a plugin, or a missing value.
func (c *Config) PluginSwitch(plugin *extension.Plugin) doc.Value {
	for _, switches := range c.Values(Scopes, "enabledPlugins") {
		for key, entry := range switches.Members() {
			if name, _, _ := strings.Cut(key, "@"); name == plugin.Name {
				return entry
			}
		}
	}
	return doc.Value{}
}

// HasPlugin reports whether a plugin is on. That of the skill or subagent that makes the calls is taken to be.
func (c *Config) HasPlugin(plugin *extension.Plugin) bool {
	isCallers := (c.Skill != nil && c.Skill.Plugin == plugin) || (c.Subagent != nil && c.Subagent.Plugin == plugin)
	isGiven := c.Launch != nil && slices.ContainsFunc(c.Launch.PluginFolders, func(folder string) bool {
		return c.Resolve(folder) == c.Locate(plugin.Root)
	})
	entry := c.PluginSwitch(plugin)
	return isCallers || isGiven || (entry.IsSet() && !entry.IsFalse())
}

// Locate returns where a document of the case lies on the session's machine.
func (c *Config) Locate(name string) string {
	name = extension.Slashed(name)
	if inner, isInside := strings.CutPrefix(name+"/", c.Root+"/"); isInside && c.Root != "" {
		return c.Resolve("./" + inner)
	}
	return c.Resolve(name)
}

// addCallersRules adds the rules of the launch and of the skill. They stand beside those of flags.
func (c *Config) addCallersRules() {
	allows := !c.ManagedOnly.Exists()
	if l := c.Launch; l != nil {
		c.addListed(l.Deny, policy.Deny, true)
		c.addListed(l.Ask, policy.Ask, true)
		c.addListed(l.Allow, policy.Allow, allows)
		for _, granted := range l.Granted {
			if allows {
				r := callersRule(granted, policy.Allow)
				r.IsGiven = true
				c.enforce(r)
			}
		}
	}
	if c.Skill != nil && c.WhySkillIsOff(c.Skill) == "" {
		isVouchedFor := c.Skill.Plugin != nil || c.Skill.Scope == doc.ScopeManaged
		c.addListed(c.skillRules(c.Skill.Denials(), "disallowed-tools"), policy.Deny, true)
		c.addListed(c.skillRules(c.Skill.Grants(), "allowed-tools"), policy.Allow, allows || isVouchedFor)
	}
}

func (c *Config) addListed(listed []launch.Rule, list policy.Verdict, counts bool) {
	for _, entry := range listed {
		c.add(callersRule(entry, list), counts)
	}
}

func callersRule(entry launch.Rule, list policy.Verdict) *rules.Rule {
	r := rules.Parse(entry.Text, list)
	r.At = entry.At
	r.Origin = entry.Origin
	return r
}

func (c *Config) skillRules(entries []rules.Entry, key string) []launch.Rule {
	listed := make([]launch.Rule, len(entries))
	for i, entry := range entries {
		entry.Text = c.FillIn(entry.Text)
		listed[i] = launch.Rule{Entry: entry, Origin: "the " + words.Code(key) + " of " + c.Skill.Label()}
	}
	return listed
}

// FillIn replaces the variables that the calling skill can use in its rules and inline commands.
func (c *Config) FillIn(text string) string {
	text = strings.ReplaceAll(text, "${CLAUDE_SKILL_DIR}", path.Dir(c.Locate(c.Skill.File.File.Name)))
	if c.Skill.Plugin != nil {
		text = strings.ReplaceAll(text, "${CLAUDE_PLUGIN_ROOT}", c.Locate(c.Skill.Plugin.Root))
	}
	return strings.ReplaceAll(text, "${CLAUDE_PROJECT_DIR}", c.Cwd)
}
