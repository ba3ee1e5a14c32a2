package agent

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/words"
)

// This file has what the API refuses for how the parts of a request fit together.
// What it refuses for a value's shape is in the schema.

// repeats calls found for each value whose key an earlier one has. An empty key is no key.
func repeats(values []doc.Value, key func(doc.Value) string, found func(again, first doc.Value)) {
	seen := map[string]doc.Value{}
	for _, v := range values {
		if k := key(v); seen[k].Exists() {
			found(v, seen[k])
		} else if k != "" {
			seen[k] = v
		}
	}
}

func members(list []doc.Value, key string) []doc.Value {
	values := make([]doc.Value, len(list))
	for i, item := range list {
		values[i] = item.Get(key)
	}
	return values
}

func items(list doc.Value) []doc.Value { return slices.Collect(list.Items()) }

// refuseRepeats reports each string that occurs again. The message takes the string.
func (l linter) refuseRepeats(names []doc.Value, code *codes.Finding, message string) {
	repeats(names, doc.Value.Str, func(again, first doc.Value) {
		l.report(code.At(l.file.Place(again.Span()), message, words.Code(again.Str())).WithNote(first.Place(), "This is the first."))
	})
}

func (l linter) checkRepeats() {
	builtin := slices.Collect(l.toolsets(Builtin))
	l.refuseRepeats(members(builtin, "type"), codes.AgentRepeatedToolset, "The API refuses a second %s. Merge the two into one.")
	l.refuseRepeats(members(slices.Collect(l.toolsets(MCP)), "mcp_server_name"), codes.AgentRepeatedToolset, "The API refuses a second toolset for the server %s. Merge the two into one.")
	l.refuseRepeats(members(slices.Collect(l.toolsets(Custom)), "name"), codes.AgentRepeatedName, "The API refuses a second custom tool named %s.")
	l.refuseRepeats(members(items(l.Definition.Value.Get("mcp_servers")), "name"), codes.AgentRepeatedName, "The API refuses a second MCP server named %s.")
	for _, toolset := range builtin {
		l.refuseRepeats(members(items(toolset.Get("configs")), "name"), codes.AgentRepeatedEntry, "The API refuses a second entry for %s, even an identical one. Merge the two into one.")
	}
}

// checkServers needs both lists: a request that leaves one out keeps what the agent has.
func (l linter) checkServers() {
	d := l.Definition
	servers := d.Value.Get("mcp_servers")
	if (!servers.Exists() && !d.isWhole()) || (servers.IsSet() && servers.Type() != doc.Array) {
		return
	}
	names := members(items(servers), "name")
	declared, used := texts(names), texts(members(slices.Collect(l.toolsets(MCP)), "mcp_server_name"))
	for toolset := range l.toolsets(MCP) {
		name := toolset.Get("mcp_server_name")
		if name.Str() == "" || slices.Contains(declared, name.Str()) || slices.Contains(declared, "") {
			continue
		}
		f := codes.AgentUndeclaredServer.At(l.file.Place(name.Span()), "`mcp_servers` has no server named %s, so the API refuses the request.", words.Code(name.Str()))
		if intended := words.Closest(name.Str(), declared); intended != "" {
			f = didYouMean(f, name, intended)
			used = append(used, intended)
		}
		l.report(f)
	}
	if gap, _ := l.Gap(); gap.Exists() || slices.Contains(used, "") {
		return
	}
	for _, name := range names {
		if name.Str() != "" && !slices.Contains(used, name.Str()) {
			l.report(codes.AgentUnusedServer.At(l.file.Place(name.Span()), "No `mcp_toolset` in `tools` names the server %s, so the API refuses the request. Add one, or remove the server.", words.Code(name.Str())))
		}
	}
}

func texts(values []doc.Value) []string {
	strs := make([]string, len(values))
	for i, v := range values {
		strs[i] = v.Str()
	}
	return strs
}

func (l linter) checkWebEntry(t Tool) {
	for _, key := range domainLists {
		hosts := items(t.entry.Get(key))
		for _, host := range hosts {
			if fault := hostFault(host.Str(), t.Name); fault != "" && host.Str() != "" && !HasVariable(host.Str()) {
				l.report(l.refuseHost(host, fault, t.Name))
			}
		}
		repeats(hosts, func(host doc.Value) string { return normalHost(host.Str()) }, func(again, first doc.Value) {
			if again.Str() != first.Str() { // The schema reports an exact repeat.
				l.report(codes.AgentBadDomain.At(l.file.Place(again.Span()), "This is %s again, as case and a final `/` do not count. The API refuses a repeated domain.", words.Code(first.Str())))
			}
		})
	}
	sources := t.entry.Get("url_sources")
	l.checkReferences(sources.Get("server_tool_results", "tools"), []string{webFetch, webSearch}, "a server tool that gives URLs")
	if gap, _ := l.Gap(); !gap.Exists() {
		l.checkReferences(sources.Get("client_tool_results", "tools"), texts(members(slices.Collect(l.toolsets(Custom)), "name")), "a custom tool of this agent")
	}
}

func (l linter) refuseHost(host doc.Value, fault, tool string) finding.Finding {
	f := codes.AgentBadDomain.At(l.file.Place(host.Span()), "The API refuses the domain %s: %s.", words.Code(host.Str()), fault)
	if bare := decoration().ReplaceAllString(host.Str(), ""); hostFault(bare, tool) == "" {
		return didYouMean(f, host, bare)
	}
	return f
}

func (l linter) checkReferences(references doc.Value, known []string, what string) {
	for _, name := range members(items(references), "name") {
		if name.Str() != "" && !slices.Contains(known, name.Str()) {
			f := codes.AgentUnknownReference.At(l.file.Place(name.Span()), "%s is not %s, so the API refuses the request.", words.Code(name.Str()), what)
			l.report(didYouMean(f, name, words.Closest(name.Str(), known)))
		}
	}
}

// checkSkills reports skills that the agent could not load. A running session has passed this
// check, and whether Amazon Bedrock makes it is not known.
func (l linter) checkSkills() {
	d := l.Definition
	skills := d.Value.Get("skills")
	gap, _ := l.Gap()
	hasSkills := skills.Type() == doc.Array && skills.Len() > 0
	isRunning := d.Form.IsResolved() && d.Form != FormAgent
	if !hasSkills || isRunning || gap.Exists() || l.bedrock.Exists() {
		return
	}
	f := codes.AgentSkillsNeedRead.At(l.file.Place(skills.KeySpan()), "Skills need the built-in `read` tool enabled. Without it the API refuses to start a session of this agent, with a 400.")
	for _, read := range l.Lookup("read") {
		if read.Family != Builtin {
			continue
		}
		if read.Enabled {
			return
		}
		enable, _ := l.nextStep(read, read.Policy)
		f = f.WithNote(read.EnabledBy.At.Place(), "`read` is switched off here.").WithFix("Enable `read`", enable)
	}
	l.report(f)
}

func (l linter) checkTeam() {
	team := l.Definition.Value.Get("multiagent")
	repeats(items(team.Get("agents")), func(member doc.Value) string {
		if kind := member.Get("type").Str(); kind == "self" || kind == "advisor" {
			return kind
		}
		if HasVariable(member.JSON()) {
			return ""
		}
		return member.Str() + member.Get("id").Str() + member.Get("version").JSON()
	}, func(again, first doc.Value) {
		l.report(codes.AgentRepeatedMember.At(l.file.Place(again.Span()), "The API refuses a roster with the same agent, `self` or an advisor twice.").WithNote(first.Place(), "This is the first."))
	})
	if advisor := team.Get("advisor"); advisor.Get("type").Str() == "enabled" && !advisor.Get("model").IsSet() && l.Definition.isWhole() {
		l.report(codes.AgentIncompleteTeam.At(l.file.Place(advisor.KeySpan()), "The API refuses an enabled advisor without a `model`."))
	}
	for _, way := range []doc.Value{team.Get("subagents"), team.Get("workflows")} {
		if way.Get("type").Str() == "enabled" && way.Get("inline_agents", "type").Str() == "disabled" && way.Get("predefined_agents").Len() == 0 && l.Definition.isWhole() {
			l.report(codes.AgentIncompleteTeam.At(l.file.Place(way.KeySpan()), "With inline agents off, the API refuses %s without an entry in `predefined_agents`.", words.Code(way.Key())))
		}
	}
}
