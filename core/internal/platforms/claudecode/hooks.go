package claudecode

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/words"
)

const hookSkipped = "Claude Code skips this hook, and loads the rest of the file."

func (c *settingsChecker) checkHooks(hooks doc.Value) {
	if hooks.Type() != doc.Object {
		violations := schemaSet.Schema(settingsSchema + "#/$defs/hooks").Validate(hooks)
		if slices.ContainsFunc(slices.Collect(hooks.Items()), func(item doc.Value) bool { return item.Type() == doc.Object }) {
			c.dropsFile(violations...)
		} else {
			c.addWith(finding.Warning, "The file still loads, without hooks.", violations...)
		}
		return
	}
	if isHookGroup(hooks) && c.checkStrayHooks(hooks, true) {
		return
	}
	for event, groups := range hooks.Members() {
		isKnown := slices.Contains(hookEvents(), event)
		switch {
		case slices.Contains(release.GuardEvents, event):
			c.dropsFile(c.checkGroups(groups)...)
		case c.checkStrayHooks(groups, !isKnown && (event == "hooks" || groups.Type() == doc.Object)):
		case isKnown:
			c.addWith(finding.Error, hookSkipped, c.checkGroups(groups)...)
		case !isRemark(event):
			c.reportUnknownEvent(hooks, groups)
		}
	}
}

// checkGroups warns of misspelt keys in one event's hooks, and returns the violations.
func (c *settingsChecker) checkGroups(groups doc.Value) []finding.Finding {
	violations := schemaSet.Schema(settingsSchema + "#/$defs/hookGroups").Validate(groups)
	for group := range groups.Items() {
		c.add(misspeltKeys(group, hookGroupKeys(), violations)...)
		for hook := range group.Get("hooks").Items() {
			c.add(misspeltKeys(hook, hookKeys(), violations)...)
		}
	}
	return violations
}

func (c *settingsChecker) reportUnknownEvent(hooks, groups doc.Value) {
	f := codes.SettingsUnknownHookEvent.At(c.file.Place(groups.KeySpan()), "Claude Code %s has no hook event %s. It drops these hooks, and loads the rest of the file.", version, words.Code(groups.Key()))
	if intended := words.Closest(groups.Key(), hookEvents()); intended != "" {
		f.Message += " Did you mean " + words.Code(intended) + "?"
		f = withRename(f, hooks, groups, intended)
	}
	c.add(f)
}

// checkStrayHooks reports what Claude Code takes for a guard hook in a place where none belongs,
// and whether there is one. With anyGroup, a group of hooks that names no event counts too.
func (c *settingsChecker) checkStrayHooks(v doc.Value, anyGroup bool) bool {
	stray := strayHook(v, anyGroup)
	if stray.Exists() {
		c.dropsFile(codes.SettingsMisplacedHook.At(c.file.Place(stray.KeySpan()), "This looks like a hook that guards tool calls, but it is not under an event directly in `hooks`, so it cannot run."))
	}
	return stray.Exists()
}

func strayHook(v doc.Value, anyGroup bool) doc.Value {
	isEmpty := !v.IsSet() || (v.Type() == doc.Array && v.Len() == 0)
	if (slices.Contains(release.GuardEvents, v.Key()) && !isEmpty) || (anyGroup && isHookGroup(v)) {
		return v
	}
	anyGroup = anyGroup && !slices.Contains(hookEvents(), v.Key())
	for _, member := range v.Members() {
		if stray := strayHook(member, anyGroup); stray.Exists() {
			return stray
		}
	}
	for item := range v.Items() {
		if stray := strayHook(item, anyGroup); stray.Exists() {
			return stray
		}
	}
	return doc.Value{}
}

func isHookGroup(v doc.Value) bool {
	first := v.Get("hooks").Index(0)
	return first.Get("type").Exists() || (first.Exists() && v.Get("matcher").Exists())
}
