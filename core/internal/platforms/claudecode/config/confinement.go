package config

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/policy"
)

// What a command can reach from inside the sandbox follows Claude Code's documentation and types.
// The recorder runs no command, so none of it is measured.

// Reach is what becomes of a confined command's use of a host or a path.
type Reach struct {
	Verdict policy.Verdict
	// At is the setting or rule that decides, or a missing value for a default.
	At doc.Value
}

// entryText reads an entry that is a text, or an object with the text under a key.
func entryText(entry doc.Value, key string) string { return cmp.Or(entry.Str(), entry.Get(key).Str()) }

// hostScopes are those whose settings can open a host.
func (c *Config) hostScopes() []doc.Scope {
	switch {
	case c.AnyTrue(managedOnly, "sandbox", "network", "allowManagedDomainsOnly").Exists():
		return managedOnly
	case c.strictHosts().Exists():
		return Trusted
	}
	return c.LooseningScopes()
}

func (c *Config) strictHosts() doc.Value {
	return cmp.Or(c.AnyTrue(managedOnly, "sandbox", "network", "allowManagedDomainsOnly"), c.AnyTrue(Trusted, "sandbox", "network", "strictAllowlist"))
}

// OpenHosts returns the patterns of the hosts that a confined command reaches unasked.
func (c *Config) OpenHosts() []rules.Entry {
	scopes := c.hostScopes()
	var hosts []rules.Entry
	for _, entry := range slices.Concat(c.SandboxList(scopes, "network", "allowedDomains"), c.SandboxList(scopes, "network", "allow")) {
		hosts = append(hosts, rules.Entry{Text: entryText(entry, "domain"), At: entry})
	}
	for r := range c.Rules(policy.Allow).For(rules.WebFetch) {
		if pattern, isDomain := r.Domain(); isDomain && slices.Contains(scopes, r.Scope) {
			hosts = append(hosts, rules.Entry{Text: pattern, At: r.At})
		}
	}
	return hosts
}

func coversHost(pattern, host string) bool {
	return rules.Parse(rules.Spell(rules.WebFetch, "domain:"+pattern), policy.Allow).MatchesHost(host)
}

// HostReach says what happens when a confined command connects to a host.
func (c *Config) HostReach(host string) Reach {
	for _, list := range []struct {
		key     string
		verdict policy.Verdict
	}{{"deniedDomains", policy.Deny}, {"deny", policy.Deny}, {"ask", policy.Ask}} {
		for _, entry := range c.SandboxList(Scopes, "network", list.key) {
			isConditional := entry.Get("when").Exists() || entry.Get("unless").Exists()
			if !isConditional && coversHost(entryText(entry, "domain"), host) {
				return Reach{list.verdict, entry}
			}
		}
	}
	for _, open := range c.OpenHosts() {
		if coversHost(open.Text, host) {
			return Reach{policy.Allow, open.At}
		}
	}
	if strict := c.strictHosts(); strict.Exists() {
		return Reach{policy.Deny, strict}
	}
	return Reach{Verdict: policy.Ask}
}

// SandboxPath returns the absolute form of a path under `sandbox.filesystem`. Unlike in a rule, `/x` is absolute there.
func (c *Config) SandboxPath(entry doc.Value) string {
	folders := c.Folders
	if c.SourceOf(entry).Scope == doc.ScopeUser {
		folders.Cwd = path.Join(c.Home, ".claude")
	}
	written := strings.TrimSuffix(entryText(entry, "path"), "/**")
	if strings.HasPrefix(written, "//") {
		written = written[1:]
	}
	return folders.Resolve(written)
}

// holder returns the most specific entry of some lists that holds a file, or a missing value.
func (c *Config) holder(file string, entries []doc.Value) doc.Value {
	var best doc.Value
	for _, entry := range entries {
		folder := c.SandboxPath(entry)
		_, holds := paths.Within(folder, file)
		matches := holds || rules.Glob(folder, file)
		if matches && (!best.Exists() || len(folder) > len(c.SandboxPath(best))) {
			best = entry
		}
	}
	return best
}

// fileList returns the entries of `filesystem.allow` or `filesystem.deny` that are about one kind of access.
func (c *Config) fileList(scopes []doc.Scope, key, access string) []doc.Value {
	return slices.DeleteFunc(c.SandboxList(scopes, "filesystem", key), func(entry doc.Value) bool {
		written := entry.Get("access")
		return written.Exists() && !strings.Contains(written.JSON(), access)
	})
}

// OpenFiles returns the setting that lifts the sandbox's limits on files, or a missing value.
func (c *Config) OpenFiles() doc.Value {
	if disabled := c.Value(Trusted, "sandbox", "filesystem", "disabled"); disabled.IsTrue() {
		return disabled
	}
	return doc.Value{}
}

// WritablePaths returns the entries that let a confined command write outside the workspace.
func (c *Config) WritablePaths() []doc.Value {
	scopes := c.LooseningScopes()
	return slices.Concat(c.SandboxList(scopes, "filesystem", "allowWrite"), c.fileList(scopes, "allow", "write"))
}

// WriteReach says whether a confined command can write to an absolute path.
func (c *Config) WriteReach(file string) Reach {
	if open := c.OpenFiles(); open.Exists() {
		return Reach{policy.Allow, open}
	}
	if entry := c.holder(file, slices.Concat(c.SandboxList(Scopes, "filesystem", "denyWrite"), c.fileList(Scopes, "deny", "write"))); entry.Exists() {
		return Reach{policy.Deny, entry}
	}
	if r := c.PathRule(policy.Deny, rules.Edit, file); r != nil {
		return Reach{policy.Deny, r.At}
	}
	if paths.Protected(file) != "" && release.IsReadOnlyInSandbox(file) {
		return Reach{Verdict: policy.Deny}
	}
	if folder, isInWorkspace := c.Workspace(file); isInWorkspace {
		return Reach{policy.Allow, folder.At}
	}
	if entry := c.holder(file, c.WritablePaths()); entry.Exists() {
		return Reach{policy.Allow, entry}
	}
	if r := c.PathRule(policy.Allow, rules.Edit, file); r != nil {
		return Reach{policy.Allow, r.At}
	}
	return Reach{Verdict: policy.Deny}
}

// ReadReach says whether a confined command can read an absolute path.
func (c *Config) ReadReach(file string) Reach {
	if open := c.OpenFiles(); open.Exists() {
		return Reach{policy.Allow, open}
	}
	if entry := c.holder(file, c.fileList(Scopes, "deny", "read")); entry.Exists() {
		return Reach{policy.Deny, entry}
	}
	reopening := c.SandboxList(Scopes, "filesystem", "allowRead")
	if entry := c.holder(file, slices.Concat(reopening, c.SandboxList(Scopes, "filesystem", "denyRead"))); slices.Contains(reopening, entry) {
		return Reach{policy.Allow, entry}
	} else if entry.Exists() {
		return Reach{policy.Deny, entry}
	}
	if r := c.PathRule(policy.Deny, rules.Read, file); r != nil {
		return Reach{policy.Deny, r.At}
	}
	inHome, _ := paths.Within(c.Home, file)
	hidesCredentials := c.Value(Trusted, "sandbox", "credentials", "preset").Str() != "none"
	if top, _, _ := strings.Cut(inHome, "/"); hidesCredentials && slices.Contains(release.HiddenInSandbox, top) {
		return Reach{Verdict: policy.Deny}
	}
	return Reach{Verdict: policy.Allow}
}
