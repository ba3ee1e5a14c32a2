package agent

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/edit"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Environment is where an agent's sessions run. The zero Environment is one that the case does not have.
type Environment struct{ doc.Value }

// LooksLikeEnvironment tells the body of one, or the API's answer.
func LooksLikeEnvironment(v doc.Value) bool {
	kind := v.Get("config", "type").Str()
	return v.Get("type").Str() == "environment" || kind == "cloud" || kind == "self_hosted" || v.Get("config", "networking", "type").Exists()
}

// Environments returns those of a file.
func Environments(f *doc.File) []Environment {
	var found []Environment
	for _, record := range f.Records {
		found = append(found, Environment{record})
	}
	return found
}

// Networking is a missing value where the environment does not limit it.
func (e Environment) Networking() doc.Value {
	networking := e.Get("config", "networking")
	if e.Get("config", "type").Str() == "self_hosted" || networking.Get("type").Str() != "limited" {
		return doc.Value{}
	}
	return networking
}

// Hosts returns the entries of `allowed_hosts`.
func (e Environment) Hosts() []doc.Value { return items(e.Networking().Get("allowed_hosts")) }

// Reaches reports whether the web tools and commands can reach a host. Unlike in `allowed_domains`,
// `example.com` is that host alone, and `*.example.com` leaves it out.
func (e Environment) Reaches(host string) bool {
	return !e.Networking().Exists() || slices.ContainsFunc(e.Hosts(), func(entry doc.Value) bool {
		listed := strings.ToLower(entry.Str())
		parent, isWildcard := strings.CutPrefix(listed, "*")
		return host == listed || (isWildcard && strings.HasSuffix(host, parent))
	})
}

// OpensRegistries reports whether commands can also reach package registries, GitHub, GitLab and Bitbucket.
func (e Environment) OpensRegistries() bool {
	return e.Networking().Get("allow_package_managers").IsTrue()
}

// Label names it in a sentence.
func (e Environment) Label() string {
	return "the environment " + words.Code(cmp.Or(e.Get("name").Str(), e.File().Name))
}

func (e Environment) hostList() doc.Value {
	return cmp.Or(e.Networking().Get("allowed_hosts"), e.Networking())
}

// Summary says in a sentence what can be reached from it.
func (e Environment) Summary() string {
	switch {
	case e.Get("config", "type").Str() == "self_hosted":
		return words.Sentence(e.Label() + " is self-hosted, so your own network decides what it reaches")
	case !e.Networking().Exists():
		return words.Sentence(e.Label() + " can reach any host")
	case e.OpensRegistries():
		return words.Sentence(e.Label() + " can reach " + words.Count(len(e.Hosts()), "listed host") + ", package registries and code hosts")
	}
	return words.Sentence(e.Label() + " can reach " + words.Count(len(e.Hosts()), "listed host") + ", and no other")
}

var webAddress = lazy.Regexp(`\bhttps?://([\w.-]+)`)

// confine applies the environment's networking to the decision of a tool's policy.
func (p *Policy) confine(t Tool, call policy.Call, decision policy.Decision) policy.Decision {
	e := p.Environment
	if !e.Networking().Exists() || decision.Verdict == policy.Deny {
		return decision
	}
	note := func(message string) {
		decision.Reasons = append(decision.Reasons, because.Supports(codes.WhyEnvironmentLimits, e.hostList(), words.Sentence(message)))
	}
	switch host := hostOf(call); {
	case t.isWeb() && t.Name == webSearch:
		note("the search drops the results from hosts that " + e.Label() + " does not list")
	case t.isWeb() && host == "":
		note("that holds for a host that " + e.Label() + " lists")
	case t.isWeb() && !e.Reaches(host):
		return overruled(decision, because.Decides(codes.WhyEnvironmentBlocks, e.hostList(), "`allowed_hosts` does not list "+words.Code(host)+", and binds the web tools too."),
			"The fetch from "+words.Code(host)+" fails, as "+e.Label()+" does not reach that host. A log shows that as an error result, not as a denial.")
	case t.Family == MCP && p.unreachableServer(t.Server).Exists():
		return overruled(decision, because.Decides(codes.WhyEnvironmentBlocks, e.hostList(), "`allowed_hosts` does not list the host of "+words.Code(t.Server)+", and `allow_mcp_servers` is not set."),
			words.Code(call.Tool)+" never runs: no session starts while "+e.Label()+" cannot reach its server.")
	case t.Family == Builtin && t.Name == "bash":
		for _, match := range webAddress().FindAllStringSubmatch(call.Input.Get("command").Str(), 10) {
			if !e.Reaches(strings.ToLower(match[1])) && e.OpensRegistries() {
				note("the command reaches " + words.Code(match[1]) + " only if that is a package registry or a code host")
			} else if !e.Reaches(strings.ToLower(match[1])) {
				note("the command cannot connect to " + words.Code(match[1]) + ", which " + e.Label() + " does not list")
			}
		}
	}
	return decision
}

func overruled(earlier policy.Decision, cause policy.Reason, summary string) policy.Decision {
	reasons := []policy.Reason{cause}
	for _, reason := range earlier.Reasons {
		reason.Role = policy.Overridden
		reasons = append(reasons, reason)
	}
	return policy.Decision{Verdict: policy.Deny, Summary: summary, Reasons: reasons}
}

// unreachableServer returns the address of an MCP server that the environment keeps out, or a missing value.
func (p *Policy) unreachableServer(name string) doc.Value {
	if p.Environment.Networking().Get("allow_mcp_servers").IsTrue() {
		return doc.Value{}
	}
	for server := range p.Definition.Value.Get("mcp_servers").Items() {
		address, err := url.Parse(server.Get("url").Str())
		isKnown := err == nil && address.Hostname() != ""
		if server.Get("name").Str() == name && isKnown && !p.Environment.Reaches(strings.ToLower(address.Hostname())) {
			return server.Get("url")
		}
	}
	return doc.Value{}
}

// LintInEnvironment reports what the agent names and its environment cannot reach.
func (p *Policy) LintInEnvironment(report func(finding.Finding)) {
	e := p.Environment
	if !e.Networking().Exists() {
		return
	}
	for server := range p.Definition.Value.Get("mcp_servers").Items() {
		if address := p.unreachableServer(server.Get("name").Str()); address.Exists() {
			f := codes.EnvironmentUnreachable.At(address.Place(), "No session starts in %s, which does not reach this server. List its host, or set `allow_mcp_servers`.", e.Label())
			report(f.WithNote(e.hostList().Place(), "These are the hosts."))
		}
	}
	for _, t := range slices.Concat(p.Lookup(webFetch), p.Lookup(webSearch)) {
		for domain := range t.entry.Get("allowed_domains").Items() {
			host, _, _ := strings.Cut(normalHost(domain.Str()), "/")
			if !e.Reaches(host) {
				f := codes.EnvironmentUnreachable.As(finding.Warning).At(domain.Place(), "This allows nothing in %s, whose `allowed_hosts` binds the web tools too and lacks this host.", e.Label())
				report(f.WithNote(e.hostList().Place(), "These are the hosts."))
			}
		}
	}
}

var decoratedHost = lazy.Regexp(`^(?:\w+://)?([^/:]+)(?::\d+)?(?:/.*)?$`)

// Lint reports the mistakes of an environment that its schema does not show.
func (e Environment) Lint(report func(finding.Finding)) {
	for _, entry := range e.Hosts() {
		if match := decoratedHost().FindStringSubmatch(entry.Str()); match != nil && match[1] != entry.Str() {
			f := codes.EnvironmentBadHost.At(entry.Place(), "A host has no scheme, port or path. Write %s, which opens all of that host.", words.Code(match[1]))
			f = f.WithFix("Change to "+words.Code(match[1]), edit.Replace(entry, doc.Quote(match[1])))
			f.Fix.Widens = true
			report(f)
		}
	}
	packages := e.Get("config", "packages")
	hasPackages := slices.ContainsFunc(slices.Collect(packages.Children()), func(list doc.Value) bool { return list.Len() > 0 })
	if hasPackages && e.Networking().Exists() && !e.OpensRegistries() {
		report(codes.EnvironmentPackages.At(e.File().Place(packages.KeySpan()), "Under `limited` networking, `packages` needs `allow_package_managers`."))
	}
}
