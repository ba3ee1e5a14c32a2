package config

import (
	"cmp"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/extension"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
)

// Hooks returns those of the settings files that load, of plugins and of the caller, whether or not a setting turns them off.
func (c *Config) Hooks() []model.Hook { return c.hooks }

// A hookSource is a map of events, and where it stands.
type hookSource struct {
	events doc.Value
	scope  doc.Scope
	// owner names the skill, subagent or plugin, and is "" for settings.
	owner  string
	plugin *extension.Plugin
}

func (c *Config) hookSources() []hookSource {
	var sources []hookSource
	for _, events := range c.Values(Scopes, "hooks") {
		sources = append(sources, hookSource{events: events, scope: c.SourceOf(events).Scope})
	}
	for _, plugin := range c.Library.Plugins {
		for _, events := range plugin.Hooks {
			sources = append(sources, hookSource{events, doc.ScopeProject, plugin.Label(), plugin})
		}
	}
	if skill := c.Skill; skill != nil && c.WhySkillIsOff(skill) == "" {
		sources = append(sources, hookSource{skill.Hooks(), skill.Scope, skill.Label(), skill.Plugin})
	}
	if agent := cmp.Or(c.Subagent, c.MainAgent()); agent != nil {
		sources = append(sources, hookSource{agent.Own("hooks"), agent.Scope, agent.Label(), nil})
	}
	return sources
}

func (c *Config) gatherHooks() []model.Hook {
	var hooks []model.Hook
	for _, source := range c.hookSources() {
		for _, hook := range ReadHooks(source.events) {
			hook.Scope = source.scope
			hook.Owner = source.owner
			hook.Off, hook.OffAt = c.whyHookIsOff(hook, source.plugin)
			hooks = append(hooks, hook)
		}
	}
	return hooks
}

// ReadHooks returns the hooks in a map of events.
func ReadHooks(events doc.Value) []model.Hook {
	var hooks []model.Hook
	for event, groups := range events.Members() {
		for group := range groups.Items() {
			for hook := range group.Get("hooks").Items() {
				hooks = append(hooks, model.Hook{
					Event:       event,
					Matcher:     group.Get("matcher").Str(),
					Condition:   hook.Get("if").Str(),
					Command:     cmp.Or(hook.Get("command").Str(), hook.Get("url").Str(), hook.Get("tool").Str(), hook.Get("type").Str()),
					IsWaitedFor: !hook.Get("async").IsTrue() && !hook.Get("asyncRewake").IsTrue(),
					At:          hook,
					MatcherAt:   group.Get("matcher"),
				})
			}
		}
	}
	return hooks
}

// whyHookIsOff says in a clause why a hook never runs, with the setting that does it, or returns "".
func (c *Config) whyHookIsOff(hook model.Hook, plugin *extension.Plugin) (why string, at doc.Value) {
	managed := []doc.Scope{doc.ScopeManaged}
	isManaged := hook.Scope == doc.ScopeManaged || (plugin != nil && c.SourceOf(c.PluginSwitch(plugin)).Scope == doc.ScopeManaged)
	disabling := c.Value(Scopes, "disableAllHooks")
	if !disabling.IsTrue() {
		disabling = c.Value(Trusted, "disableAllHooks")
	}
	managedOnly := c.AnyTrue(managed, "allowManagedHooksOnly")
	// What `strictPluginOnlyCustomization` does to the hooks of `--settings` was not measured, so they are taken to run.
	mayBeLockedOut := !isManaged && plugin == nil && hook.Scope != doc.ScopeFlag
	switch {
	case plugin != nil && !c.HasPlugin(plugin):
		return "`enabledPlugins` does not turn its plugin on", c.PluginSwitch(plugin)
	case disabling.IsTrue() && (!isManaged || c.SourceOf(disabling).Scope == doc.ScopeManaged):
		return "`disableAllHooks` turns it off", disabling
	case managedOnly.Exists() && !isManaged:
		return "`allowManagedHooksOnly` lets only managed settings bring hooks", managedOnly
	case mayBeLockedOut && c.PluginOnly("hooks").Exists():
		return "`strictPluginOnlyCustomization` lets only plugins and managed settings bring hooks", c.PluginOnly("hooks")
	case hook.At.Get("type").Str() == "http":
		return c.whyAddressIsOff(hook.Command)
	}
	return "", doc.Value{}
}

func (c *Config) whyAddressIsOff(address string) (why string, at doc.Value) {
	lists := c.Values(Scopes, "allowedHttpHookUrls")
	admits := func(list doc.Value) bool {
		return slices.ContainsFunc(slices.Collect(list.Items()), func(pattern doc.Value) bool { return rules.Glob(pattern.Str(), address) })
	}
	if lists == nil || slices.ContainsFunc(lists, admits) {
		return "", doc.Value{}
	}
	return "`allowedHttpHookUrls` does not list " + words.Code(address), lists[0]
}

// AnswerOf returns what the case says that a hook answers, or "" if it does not say.
func (c *Config) AnswerOf(hook model.Hook) doc.HookAnswer {
	return cmp.Or(c.Context.HookAnswers[hook.Command], c.Context.Hooks)
}
