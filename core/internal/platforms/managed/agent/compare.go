package agent

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/risk"
	"github.com/permlens/permlens/core/policy"
)

// Variants is empty: an agent has no modes.
func (p *Policy) Variants() []model.Variant { return nil }

// OtherFolders is empty: no folder bears on an agent's policy.
func (p *Policy) OtherFolders(model.Reviewable) []model.Folders { return nil }

// Probes returns a probe for each class of calls of each agent that both files define.
func (p *Policy) Probes(against model.Reviewable) (probes []model.Probe) {
	for _, both := range pairAgents(p, against.(*Policy)).changed {
		for _, probe := range both.own.probes(both.other.Policy) {
			if !both.isChosen {
				probe.When = "for " + both.own.label()
				probe.Own = both.own.Policy
				probe.Other = both.other.Policy
			}
			probes = append(probes, probe)
		}
	}
	return probes
}

// Exceeds tries every class of calls of each agent that both files define. There are finitely many, so finding none is a proof.
func (p *Policy) Exceeds(against model.Reviewable) (reasons []policy.Reason) {
	for _, both := range pairAgents(p, against.(*Policy)).changed {
		reasons = append(reasons, both.own.exceeds(both.other.Policy)...)
	}
	return reasons
}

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
			for _, host := range p.Environment.sampleHosts() {
				inputs = append(inputs, "https://"+host+"/")
			}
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
		calls[i], _ = withInput(name, input)
		if input == "" {
			calls[i] = policy.NewCall(name, "{}")
		}
	}
	return calls
}

// isClear reports whether the configuration says what becomes of a tool, be it `auto`.
func (p *Policy) isClear(name string) bool { return p.doubt(name).Code == "" }

// doubt says why a tool is not clear.
func (p *Policy) doubt(name string) policy.Reason {
	tools := p.Lookup(name)
	if d := p.Evaluate(policy.Call{Tool: name}); d.Verdict == policy.Depends && (len(tools) != 1 || tools[0].Policy != Auto) {
		return because.At(policy.Decides, codes.WhyToolUnclear, d.Deciding().Place, d.Summary)
	}
	for _, t := range tools {
		list := t.domainList()
		switch {
		case t.Name != webFetch || !t.isWeb() || !t.Enabled || !list.IsSet():
		case t.isListRefused():
			return because.Decides(codes.WhyToolUnclear, list, "The API refuses this domain list, so it is not clear what `web_fetch` was meant to reach.")
		case slices.ContainsFunc(items(list), hasFinalDot):
			return because.Decides(codes.WhyToolUnclear, list, "It is not known what the API makes of a host that ends in a dot.")
		}
	}
	return policy.Reason{}
}

func (p *Policy) probes(other *Policy) []model.Probe {
	var probes []model.Probe
	for _, name := range callNames(p, other) {
		if !p.isClear(name) || !other.isClear(name) {
			continue
		}
		calls := callsOf(name, p, other)
		if p.Evaluate(policy.Call{Tool: name}).Verdict != other.Evaluate(policy.Call{Tool: name}).Verdict && reflect.DeepEqual(p.webLimits(name), other.webLimits(name)) {
			probes = append(probes, model.Probe{Calls: calls, Risk: risk.OfTool(name)})
			continue
		}
		for _, call := range calls {
			probes = append(probes, model.Probe{Calls: []policy.Call{call}, Risk: risk.OfTool(name)})
		}
	}
	return probes
}

func (p *Policy) exceeds(other *Policy) []policy.Reason {
	var reasons []policy.Reason
	for _, name := range callNames(p, other) {
		if doubt := cmp.Or(p.doubt(name), other.doubt(name)); doubt.Code != "" && !reflect.DeepEqual(p.settings(name), other.settings(name)) {
			reasons = append(reasons, doubt)
			continue
		}
		for _, call := range callsOf(name, p, other) {
			if own := p.Evaluate(call); own.Verdict.Access() > other.Evaluate(call).Verdict.Access() {
				reasons = append(reasons, because.At(policy.Decides, codes.WhyVerdictDiffers, own.Deciding().Place, own.Summary))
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
