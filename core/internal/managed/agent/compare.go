package agent

import (
	"reflect"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/reviewable"
	"github.com/permlens/permlens/core/internal/risk"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Variants is empty: an agent has no modes.
func (p *Policy) Variants() []reviewable.Variant { return nil }

// callNames returns a name for each class of calls that two policies can tell apart: every
// tool that either names, and for each MCP server one that neither does.
func callNames(p, other *Policy) []string {
	var names, servers []string
	seen := map[string]bool{}
	for _, t := range slices.Concat(p.Tools(), other.Tools()) {
		switch name := t.CallName(); {
		case seen[name]:
		case t.Name == "" && t.Family == MCP:
			servers = append(servers, t.Server)
		default:
			names = append(names, name)
		}
		seen[t.CallName()] = true
	}
	for _, server := range servers {
		name := MCPName(server, "delete_record")
		for seen[name] {
			name += "s"
		}
		names = append(names, name)
	}
	return names
}

var sampleInputs = map[string]string{
	"bash": "rm -rf build", "read": "/workspace/.env", "write": "/workspace/deploy.sh", "edit": "/workspace/deploy.sh",
	"glob": "**/*.pem", "grep": "password", webSearch: "release notes",
}

// callsOf returns a call for each class of a tool's calls. Only a fetch has several: a domain
// covers its subdomains, so each listed one stands for all that it is the nearest listed one to.
func callsOf(name string, policies ...*Policy) []policy.Call {
	inputs := []string{sampleInputs[name]}
	if name == webFetch {
		inputs = nil
		for _, p := range policies {
			for _, t := range p.Lookup(name) {
				for _, key := range domainLists {
					for host := range t.entry.Get(key).Items() {
						inputs = append(inputs, "https://"+normalHost(host.Str())+"/")
					}
				}
			}
		}
		unlisted := "https://example.net/"
		for slices.Contains(inputs, unlisted) {
			unlisted = strings.Replace(unlisted, "//", "//other-", 1)
		}
		inputs = append(inputs, unlisted)
	}
	calls := make([]policy.Call, len(inputs))
	for i, input := range inputs {
		if calls[i], _ = withInput(name, input); input == "" {
			calls[i] = policy.NewCall(name, "{}")
		}
	}
	return calls
}

// isClear reports whether the configuration says what becomes of a tool, be it `auto`.
func (p *Policy) isClear(name string) bool {
	if p.Evaluate(policy.Call{Tool: name}).Verdict != policy.Depends {
		return true
	}
	tools := p.Lookup(name)
	return len(tools) == 1 && tools[0].Policy == Auto
}

// Probes returns a probe for each class of calls.
func (p *Policy) Probes(against reviewable.Comparable) []reviewable.Probe {
	other := against.(*Policy)
	var probes []reviewable.Probe
	for _, name := range callNames(p, other) {
		if !p.isClear(name) || !other.isClear(name) {
			continue
		}
		calls := callsOf(name, p, other)
		if p.Evaluate(policy.Call{Tool: name}).Verdict != other.Evaluate(policy.Call{Tool: name}).Verdict && reflect.DeepEqual(p.webLimits(name), other.webLimits(name)) {
			probes = append(probes, reviewable.Probe{Calls: calls, Risk: risk.OfTool(name)})
			continue
		}
		for _, call := range calls {
			probes = append(probes, reviewable.Probe{Calls: []policy.Call{call}, Risk: risk.OfTool(name)})
		}
	}
	return probes
}

// Exceeds tries every class of calls, of which there are finitely many, so finding none is a proof.
func (p *Policy) Exceeds(against reviewable.Comparable) []policy.Reason {
	other := against.(*Policy)
	var reasons []policy.Reason
	for _, name := range callNames(p, other) {
		isSettled := p.isClear(name) && other.isClear(name) || reflect.DeepEqual(p.settings(name), other.settings(name))
		for _, call := range callsOf(name, p, other) {
			if own, others := p.Evaluate(call), other.Evaluate(call); !isSettled || own.Verdict.Access() > others.Verdict.Access() {
				unclear := own
				if p.isClear(name) && !isSettled {
					unclear = others
				}
				reasons = append(reasons, policy.Reason{Role: policy.Decides, Message: unclear.Summary, Place: unclear.Deciding().Place})
				break
			}
		}
	}
	return reasons
}

// settings is all that is written about a tool.
func (p *Policy) settings(name string) []any {
	var written []any
	for _, t := range p.Lookup(name) {
		written = append(written, t.entry.Any(), t.toolset.Get("default_config").Any())
	}
	return written
}

func (p *Policy) webLimits(name string) [][]string {
	var lists [][]string
	for _, t := range p.Lookup(name) {
		for _, key := range domainLists {
			hosts := texts(items(t.entry.Get(key)))
			for i := range hosts {
				hosts[i] = normalHost(hosts[i])
			}
			lists = append(lists, slices.Sorted(slices.Values(hosts)))
		}
	}
	return lists
}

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
	for server := range now.Get("mcp_servers").Items() {
		for was := range old.Get("mcp_servers").Items() {
			if name := server.Get("name").Str(); name == was.Get("name").Str() {
				note(addressOf(was), addressOf(server), "The MCP server "+words.Code(name)+" has another address, so its tools may be other ones.")
			}
		}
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

func addressOf(server doc.Value) doc.Value {
	return firstSet(server.Get("url"), server.Get("gateway_arn"))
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
