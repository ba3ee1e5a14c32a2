package config

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
)

// A wrong value drops any other settings file. Managed settings load all the same, and their locks fail closed.

// strictReadings has, for each lock, what Claude Code was measured to take a wrong value for.
var strictReadings = []struct {
	reading string
	keys    []string
}{
	{"disable", strings.Fields("disableBypassPermissionsMode disableAutoMode")},
	{"true", strings.Fields(`allowManagedPermissionRulesOnly allowManagedHooksOnly allowManagedMcpServersOnly allowManagedDomainsOnly
		blockReadsOutsideWorkingDirectories blockWritesOutsideWorkingDirectories classifyAllShell denyInsteadOfPrompting
		disableSideloadFlags disableSkillShellExecution strictPluginOnlyCustomization`)},
	{"false", strings.Fields("allowUnsandboxedCommands useAutoModeDuringPlan webFetchAllowRulesSkipAsk")},
	{"default", []string{"defaultMode"}},
	{`{"classifyAllShell": true}`, []string{"autoMode"}},
	{`{"disableBypassPermissionsMode": "disable", "denyInsteadOfPrompting": true, …}`, []string{"permissions"}},
	{"[]", []string{"allowedMcpServers"}},
}

func strictReading(key string) string {
	for _, row := range strictReadings {
		if slices.Contains(row.keys, key) {
			return row.reading
		}
	}
	return ""
}

// ManagedReading returns what a wrong value of managed settings is taken for, or "" if it is ignored.
func ManagedReading(wrong doc.Value) string {
	reading := strictReading(wrong.Key())
	isSwitch := reading == "true" || reading == "false"
	switch {
	case !isGiven(wrong):
		return ""
	case isSwitch && (saysTrue(wrong) || saysFalse(wrong)):
		return wrong.Str()
	}
	return reading
}

// setting returns a file's value at a path of keys. A managed section that is no object stands for each of its locks.
func (s Source) setting(keys []string) doc.Value {
	if s.Scope == doc.ScopeManaged && len(keys) == 2 {
		section := s.Root().Get(keys[0])
		isBroken := section.IsSet() && section.Type() != doc.Object
		if isBroken && slices.Contains([]string{"true", "disable"}, strictReading(keys[1])) {
			return section
		}
	}
	return s.Root().Get(keys...)
}

func saysTrue(v doc.Value) bool  { return v.IsTrue() || v.Str() == "true" }
func saysFalse(v doc.Value) bool { return v.IsFalse() || v.Str() == "false" }

// isGiven reports whether a value says more than its absence. `false` does not, where the only value is `disable`.
func isGiven(v doc.Value) bool {
	return v.IsSet() && (!saysFalse(v) || strictReading(v.Key()) != "disable")
}

// PluginOnly returns the setting that lets only plugins and managed settings bring `hooks` or `mcp`, or a missing value.
func (c *Config) PluginOnly(surface string) doc.Value {
	for _, v := range c.Values([]doc.Scope{doc.ScopeManaged}, "strictPluginOnlyCustomization") {
		if v.Type() != doc.Array && !saysFalse(v) {
			return v
		}
		for entry := range v.Items() {
			if entry.Str() == surface {
				return entry
			}
		}
	}
	return doc.Value{}
}
