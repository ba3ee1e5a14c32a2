package review

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/keydiff"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/mcp"
)

const whyServers = "It decides which MCP servers start, and so which tools there are."

// addServerKeys describes the settings that approve and forbid MCP servers.
func (r revision) addServerKeys(settings keydiff.Key) {
	settings.Add("enableAllProjectMcpServers", explained(whyServers, granting))
	settings.Add("enabledMcpjsonServers", explained(whyServers, grants))
	settings.Add("disabledMcpjsonServers", keydiff.Key{Judge: r.rejectedServers, Why: whyServers})
	settings.Add("deniedMcpServers", explained(whyServers, denies))
	settings.Add("allowedMcpServers", keydiff.Key{Judge: r.allowedServers, Why: whyServers})
	settings.Add("allowManagedMcpServersOnly", keydiff.Key{Judge: r.serversLock, Why: whyServers})
}

// rejectedServers judges `disabledMcpjsonServers`. A server that it rejects gives way to the user's own of that name.
func (r revision) rejectedServers(was, is doc.Value) keydiff.Effect {
	effect := keydiff.Denies(was, is)
	for _, server := range r.changed.servers.Servers {
		if effect == keydiff.Tightens && server.Scope == doc.ScopeUser && lists(is, server.Name) && !lists(was, server.Name) {
			return keydiff.Unknown
		}
	}
	return effect
}

func lists(list doc.Value, name string) bool {
	return slices.ContainsFunc(slices.Collect(list.Items()), func(item doc.Value) bool { return item.Str() == name })
}

// allowedServers judges `allowedMcpServers`. A name counts only while no entry has an address,
// so removing the last address admits the servers that are listed by name.
func (r revision) allowedServers(was, is doc.Value) keydiff.Effect {
	has := func(list doc.Value, key string) bool {
		return slices.ContainsFunc(slices.Collect(list.Items()), func(entry doc.Value) bool { return entry.Get(key).Exists() })
	}
	for _, address := range []string{"serverUrl", "serverCommand"} {
		if has(is, "serverName") && has(was, address) && !has(is, address) {
			return keydiff.Unknown
		}
	}
	return r.allowlist(was, is)
}

// serversLock judges `allowManagedMcpServersOnly`. Without a managed allowlist, it only voids those of other settings.
func (r revision) serversLock(was, is doc.Value) keydiff.Effect {
	if r.changed.loaded().Get("allowedMcpServers").Type() != doc.Array {
		return keydiff.Unknown
	}
	return restricting.Judge(was, is)
}

// serverMap describes servers by their names.
func (r revision) serverMap() keydiff.Key {
	return keydiff.Key{Other: func(name string, was, is doc.Value) keydiff.Key {
		isServer := func(v doc.Value) bool { return v.Get("command").Exists() || v.Get("url").Exists() }
		switch {
		case !isServer(was) && !isServer(is):
			return remark(name, was, is)
		case !was.Exists():
			return keydiff.Key{Why: "The MCP server brings tools of its own."}
		case !is.Exists() && r.hasRival(name, was):
			return keydiff.Key{Why: "An MCP server of the same name in another scope may take its place."}
		case !is.Exists():
			return keydiff.Key{Judge: keydiff.TightIfGone}
		}
		server := object("With another address, command or options, the server's tools may be other ones.")
		// These bear on no call, but a wrong value may keep the server from loading.
		server.Add("timeout alwaysLoad", modelled)
		server.Add("env headers", keydiff.Key{Other: keydiff.Each(keydiff.Key{})})
		return server
	}}
}

// hasRival reports whether the case has another server of a name, which the one that is gone may have hidden.
func (r revision) hasRival(name string, gone doc.Value) bool {
	return r.old.servers.Omitted > 0 || slices.ContainsFunc(r.old.servers.Servers, func(other *mcp.Server) bool {
		return other.Name == name && other.Entry != gone
	})
}

// serverFileChanges compares two versions of a .mcp.json or of ~/.claude.json.
func (r revision) serverFileChanges(was, is doc.Value) []keydiff.Change {
	if mcp.IsUserConfig(r.old.version.File) || mcp.IsUserConfig(r.changed.version.File) {
		return r.userConfig().Compare("", was, is)
	}
	if r.old.isExclusive() && was.Len() > 0 && is.Len() == 0 {
		return []keydiff.Change{{Was: was, Is: is, Why: "Once a managed-mcp.json is gone, the servers of all other files load."}}
	}
	// The servers stand under `mcpServers`, or else at the top.
	if !was.Get("mcpServers").Exists() && !is.Get("mcpServers").Exists() {
		return r.serverMap().Compare("", was, is)
	}
	file := object("")
	file.Add("mcpServers", r.serverMap())
	changes := file.Compare("", was, is)
	if !is.Get("mcpServers").Exists() {
		// Whatever stood unread beside `mcpServers` is read now.
		changes = append(changes, r.serverMap().Compare("", doc.Value{}, is)...)
	}
	return changes
}

// isExclusive reports whether the version is the file beside which no other has servers.
func (p *Policy) isExclusive() bool {
	return strings.HasSuffix(strings.ToLower(p.version.Name), "managed-mcp.json")
}

// userConfig describes ~/.claude.json, where Claude Code keeps its state beside servers and approvals.
func (r revision) userConfig() keydiff.Key {
	project := keydiff.Key{Members: map[string]keydiff.Key{}, Other: bookkeeping}
	r.addServerKeys(project)
	project.Add("mcpServers", r.serverMap())
	project.Add("enabledMcpServers", explained(whyServers, grants))
	project.Add("disabledMcpServers", explained(whyServers, denies))
	project.Add("allowedTools", grants)
	project.Add("hasTrustDialogAccepted", keydiff.Key{Judge: trust, Why: "A project's allow rules, hooks and servers wait for its folder to be trusted."})

	top := keydiff.Key{Members: map[string]keydiff.Key{}, Other: bookkeeping}
	top.Add(cosmeticKeys, harmless)
	top.Add("mcpServers", r.serverMap())
	top.Add("projects", keydiff.Key{Other: keydiff.Each(project)})
	return top
}

func trust(was, is doc.Value) keydiff.Effect {
	if (!was.Exists() || was.IsFalse()) && (!is.Exists() || is.IsFalse()) {
		return keydiff.Harmless
	}
	return keydiff.Unknown
}

var bookkeepingKeys = strings.Fields(`numStartups firstStartTime tipsHistory history hasCompletedOnboarding hasCompletedProjectOnboarding
	projectOnboardingSeenCount promptQueueUseCount cachedChangelog changelogLastFetched exampleFiles exampleFilesGeneratedAt
	lastCost lastDuration lastAPIDuration lastToolDuration lastLinesAdded lastLinesRemoved lastSessionId lastModelUsage
	lastTotalInputTokens lastTotalOutputTokens lastTotalCacheCreationInputTokens lastTotalCacheReadInputTokens lastTotalWebSearchRequests
	lastOnboardingVersion lastReleaseNotesSeen`)

// bookkeeping knows the counters and notes that Claude Code writes for itself.
func bookkeeping(name string, _, _ doc.Value) keydiff.Key {
	if slices.Contains(bookkeepingKeys, name) {
		return harmless
	}
	return keydiff.Key{}
}
