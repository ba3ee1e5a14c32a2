package config

import (
	"cmp"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
)

// Hooks returns the hooks of the files that load, strongest scope first, whether or not a setting turns them off.
func (c *Config) Hooks() []model.Hook {
	var hooks []model.Hook
	for _, events := range c.Values(Scopes, "hooks") {
		scope := c.SourceOf(events).Scope
		for event, groups := range events.Members() {
			for group := range groups.Items() {
				for hook := range group.Get("hooks").Items() {
					hooks = append(hooks, readHook(event, group, hook, scope))
				}
			}
		}
	}
	return hooks
}

func readHook(event string, group, hook doc.Value, scope doc.Scope) model.Hook {
	return model.Hook{
		Event:       event,
		Matcher:     group.Get("matcher").Str(),
		Condition:   hook.Get("if").Str(),
		Command:     cmp.Or(hook.Get("command").Str(), hook.Get("url").Str(), hook.Get("prompt").Str()),
		IsWaitedFor: !hook.Get("async").IsTrue() && !hook.Get("asyncRewake").IsTrue(),
		Scope:       scope,
		At:          hook,
	}
}
