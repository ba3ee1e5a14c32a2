package config

import (
	"cmp"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
)

var (
	managedOnly   = []doc.Scope{doc.ScopeManaged}
	managedOrFlag = []doc.Scope{doc.ScopeManaged, doc.ScopeFlag}
)

// Sandbox is nil unless the settings turn it on.
func (c *Config) Sandbox() *model.Sandbox {
	enabled := c.Value(Scopes, "sandbox", "enabled")
	if trusted := c.Value(Trusted, "sandbox", "enabled"); trusted.IsTrue() && c.SandboxLock().Exists() {
		enabled = trusted
	}
	if !enabled.Exists() || enabled.IsFalse() {
		return nil
	}
	return &model.Sandbox{At: enabled}
}

// SandboxState says whether the sandbox starts, or is "" if the case does not tell.
// With `failIfUnavailable`, no session runs without it.
func (c *Config) SandboxState() doc.SandboxState {
	if c.Value(Scopes, "sandbox", "failIfUnavailable").IsTrue() {
		return cmp.Or(c.Context.Sandbox, doc.SandboxAvailable)
	}
	return c.Context.Sandbox
}

// SandboxLock returns the setting by which a repository's files cannot loosen the sandbox, or a missing value.
func (c *Config) SandboxLock() doc.Value {
	if c.TurnsOff(managedOrFlag, "sandbox", "allowUnsandboxedCommands") {
		return c.Value(managedOrFlag, "sandbox", "allowUnsandboxedCommands")
	}
	return c.AnyTrue(managedOnly, "sandbox", "network", "allowManagedDomainsOnly")
}

// LooseningScopes are those whose settings can loosen the sandbox.
func (c *Config) LooseningScopes() []doc.Scope {
	if c.SandboxLock().Exists() {
		return Trusted
	}
	return Scopes
}

// NoWayOut returns the setting that makes `dangerouslyDisableSandbox` void, or a missing value.
// A repository cannot undo that of a trusted file.
func (c *Config) NoWayOut() doc.Value {
	for _, scopes := range [][]doc.Scope{Trusted, Scopes} {
		if c.TurnsOff(scopes, "sandbox", "allowUnsandboxedCommands") {
			return c.Value(scopes, "sandbox", "allowUnsandboxedCommands")
		}
	}
	return doc.Value{}
}

// Exclusions returns the entries of `excludedCommands` that count, and those that a lock makes void.
func (c *Config) Exclusions() (counting, void []doc.Value) {
	scopes := c.LooseningScopes()
	if c.AnyTrue(managedOnly, "sandbox", "allowManagedExcludedCommandsOnly").Exists() {
		scopes = managedOnly
	}
	for _, entry := range c.SandboxList(Scopes, "excludedCommands") {
		if slices.Contains(scopes, c.SourceOf(entry).Scope) {
			counting = append(counting, entry)
		} else {
			void = append(void, entry)
		}
	}
	return counting, void
}

// SandboxList joins the lists that some scopes have at a path under `sandbox`.
func (c *Config) SandboxList(scopes []doc.Scope, keys ...string) []doc.Value {
	var entries []doc.Value
	for _, list := range c.Values(scopes, append([]string{"sandbox"}, keys...)...) {
		entries = slices.AppendSeq(entries, list.Items())
	}
	return entries
}
