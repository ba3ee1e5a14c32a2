package agent

import (
	"maps"
	"reflect"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/reviewable"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Unseen lists what changes the agent's reach, and no verdict.
func (p *Policy) Unseen(before reviewable.Comparable) []policy.Reason {
	earlier := before.(*Policy)
	var reasons []policy.Reason
	note := func(old, now doc.Value, message string) {
		if !reflect.DeepEqual(old.Any(), now.Any()) {
			reasons = append(reasons, policy.Because(policy.Decides, firstSet(now, old), message))
		}
	}
	old, now := earlier.Definition.Value, p.Definition.Value
	if overflow := firstSet(p.overflow, earlier.overflow); overflow.Exists() {
		return []policy.Reason{policy.Because(policy.Decides, overflow, "The tools were not compared: the limit is "+limitsInWords+".")}
	}
	was, is := earlier.addresses(), p.addresses()
	names := slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(was)), maps.Keys(is))))
	for _, name := range slices.Compact(names) {
		// A request that lists no servers keeps those that the agent has, wherever they are.
		if earlier.mayUse(name) && p.mayUse(name) {
			note(was[name], is[name], "The MCP server "+words.Code(name)+" has another address, so its tools may be other ones.")
		}
	}
	if p.Definition.Form == FormOverrides || earlier.Definition.Form == FormOverrides {
		for _, key := range []string{"id", "version"} {
			note(old.Get(key), now.Get(key), "The session starts from another agent or version, which gives all that the request leaves out.")
		}
	}
	if was, is := earlier.session(), p.session(); was.Exists() && is.Exists() {
		note(was.Get("environment_id"), is.Get("environment_id"), "The session runs in another environment, which decides what commands can reach.")
		note(was.Get("vault_ids"), is.Get("vault_ids"), "The session has other vaults, so its tools act with other credentials.")
		note(was.Get("resources"), is.Get("resources"), "The files, repositories or memory stores that the session can reach changed.")
	}
	note(old.Get("multiagent"), now.Get("multiagent"), "The agents that this one can delegate to changed. Each has its own tools and policies.")
	note(old.Get("execution_identity"), now.Get("execution_identity"), "The agent runs under another identity.")
	note(earlier.entryOf(webFetch).Get("url_sources"), p.entryOf(webFetch).Get("url_sources"), "The places from which `web_fetch` may take an address changed.")
	if search := p.entryOf(webSearch); search.Exists() && earlier.entryOf(webSearch).Exists() && !reflect.DeepEqual(earlier.webLimits(webSearch), p.webLimits(webSearch)) {
		reasons = append(reasons, policy.Because(policy.Decides, firstSet(search.Get(domainLists[0]), search.Get(domainLists[1]), search), "The domains that `web_search` gives results from changed."))
	}
	if !reflect.DeepEqual(earlier.unread(), p.unread()) {
		gap, _ := p.Gap()
		reasons = append(reasons, policy.Because(policy.Decides, firstSet(gap, now), "Tools changed that this comparison does not cover: those of another agent in the file, or of an entry that cannot be resolved here."))
	}
	return reasons
}

func firstSet(values ...doc.Value) doc.Value {
	return append(slices.DeleteFunc(values, func(v doc.Value) bool { return !v.IsSet() }), doc.Value{})[0]
}

// addresses returns where each MCP server is, by its name.
func (p *Policy) addresses() map[string]doc.Value {
	byName := map[string]doc.Value{}
	for server := range p.Definition.Value.Get("mcp_servers").Items() {
		byName[server.Get("name").Str()] = firstSet(server.Get("url"), server.Get("gateway_arn"))
	}
	return byName
}

// mayUse reports whether the agent has a server's tools, or may have them.
func (p *Policy) mayUse(server string) bool {
	gap, _ := p.Gap()
	return gap.Exists() || len(p.Lookup(MCPName(server, ""))) > 0
}

// session returns the session, or the request for one, whose agent this is. For any other agent it is missing.
func (p *Policy) session() doc.Value {
	for _, record := range p.Definition.Value.File().Records {
		if record.Get("agent") == p.Definition.Value {
			return record
		}
	}
	return doc.Value{}
}

// entryOf returns the entry of an enabled tool, else its toolset, and a missing value for a tool that the agent cannot use.
func (p *Policy) entryOf(name string) doc.Value {
	for _, t := range p.Lookup(name) {
		if t.Enabled {
			return firstSet(t.entry, t.toolset)
		}
	}
	return doc.Value{}
}

// unread is what the file says about tools beyond those that the policy resolves.
func (p *Policy) unread() []any {
	_, gap := p.Gap()
	rest := []any{gap}
	for toolset := range p.Definition.Tools() {
		if !slices.Contains(ToolTypes, string(familyOf(toolset))) {
			rest = append(rest, toolset.Any())
		}
	}
	for _, d := range Definitions(p.Definition.Value.File()) {
		if d != p.Definition && d.Form != FormMember {
			rest = append(rest, d.Name, d.Value.Get("mcp_servers").Any(), d.Value.Get("multiagent").Any())
			for toolset := range d.Tools() {
				rest = append(rest, toolset.Any())
			}
		}
	}
	return rest
}
