package agent

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/keydiff"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/risk"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// EnvironmentPolicy is an environment as a review sees it: through an agent that may use every built-in tool.
type EnvironmentPolicy struct{ *Policy }

// AsPolicy prepares the environment for a review.
func (e Environment) AsPolicy() EnvironmentPolicy {
	anyAgent := doc.Read(doc.Document{Name: "any agent", Text: `{"name": "any", "model": "any", "tools": [{"type": "agent_toolset_20260401"}]}`})
	p := NewPolicy(Definitions(anyAgent)[0], nil)
	p.Environment = e
	return EnvironmentPolicy{p}
}

// Evaluate gives the environment as the reason, as the agent is made up.
func (p EnvironmentPolicy) Evaluate(call policy.Call) policy.Decision {
	decision := p.permission(call)
	if decision.Verdict != policy.Deny {
		at := p.Environment.Get("config", "networking")
		decision.Reasons = []policy.Reason{because.Decides(codes.WhyEnvironmentLimits, at, "Commands and the web tools can reach "+words.Code(hostOf(call))+".")}
	}
	return decision
}

// sampleHosts returns a host for each entry of `allowed_hosts`.
func (e Environment) sampleHosts() []string {
	var hosts []string
	for _, entry := range e.Hosts() {
		hosts = append(hosts, strings.Replace(strings.ToLower(entry.Str()), "*", "any-subdomain", 1))
	}
	return hosts
}

// gainedHosts returns a host of each class that only this environment reaches.
func (p EnvironmentPolicy) gainedHosts(against model.Reviewable) []string {
	hosts := append(p.Environment.sampleHosts(), "unlisted.example.net")
	return slices.DeleteFunc(hosts, func(host string) bool {
		return !p.Environment.Reaches(host) || against.(EnvironmentPolicy).Environment.Reaches(host)
	})
}

// Probes returns a fetch from each host that is gained.
func (p EnvironmentPolicy) Probes(against model.Reviewable) []model.Probe {
	var probes []model.Probe
	for _, host := range p.gainedHosts(against) {
		call, _ := withInput(webFetch, "https://"+host+"/")
		probes = append(probes, model.Probe{Calls: []policy.Call{call}, Risk: risk.Exposes})
	}
	return probes
}

// Exceeds names each host that is gained.
func (p EnvironmentPolicy) Exceeds(against model.Reviewable) []policy.Reason {
	var reasons []policy.Reason
	for _, host := range p.gainedHosts(against) {
		reasons = append(reasons, because.Decides(codes.WhySettingDiffers, p.Environment.Value, "Only one version reaches "+words.Code(host)+"."))
	}
	return reasons
}

// Unseen judges every other value, of every environment in the file.
func (p EnvironmentPolicy) Unseen(before model.Reviewable) model.Unseen {
	was := before.(EnvironmentPolicy).Environment
	is := p.Environment
	harmless := keydiff.Key{Judge: keydiff.Always(keydiff.Harmless)}
	modelled := keydiff.Key{Judge: keydiff.Always(keydiff.Modelled)}
	opening := keydiff.Key{Judge: keydiff.Ranked("false", "", "true"), Why: "It opens hosts that `allowed_hosts` does not list."}
	if !was.Networking().Exists() {
		opening = modelled // Every host was open already.
	}
	networking := keydiff.Key{Members: map[string]keydiff.Key{"type": modelled, "allowed_hosts": modelled, "allow_mcp_servers": opening, "allow_package_managers": opening}}
	config := keydiff.Key{Members: map[string]keydiff.Key{"networking": networking, "packages": {Why: "A package runs its own code as it is installed."}}}
	top := keydiff.Key{Members: map[string]keydiff.Key{"config": config}}
	top.Add("name description metadata id type created_at updated_at archived_at", harmless)

	var unseen model.Unseen
	unseen.AddKeys(top.Compare("", was.Value, is.Value), "")
	others := keydiff.Key{Why: "Only the first environment of a file is compared."}
	unseen.AddKeys(others.CompareMembers("", was.File().Records[1:], is.File().Records[1:]), "")
	return unseen
}
