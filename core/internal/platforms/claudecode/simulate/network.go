package simulate

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/policy"
)

// coversEverything returns the setting that, on macOS, turns the sandbox on and holds WebFetch to its hosts, or a missing value.
func (s *Simulator) coversEverything() doc.Value {
	covers := s.Value(config.Scopes, "sandbox", "network", "covers")
	if covers.Str() != "everything" {
		covers = s.Value(config.Trusted, "sandbox", "network", "covers")
	}
	if covers.Str() != "everything" || s.OnWindows || s.Value(config.Trusted, "sandbox", "enabled").IsFalse() {
		return doc.Value{}
	}
	return covers
}

// doubtNetwork leaves a fetch open that the sandbox may refuse. The case does not tell the system.
func (s *Simulator) doubtNetwork(call policy.Call, r Ruling) Ruling {
	if call.Tool != rules.WebFetch || r.Verdict == policy.Deny {
		return r
	}
	address, _ := rules.ParseAddress(call.Input.Get("url").Str())
	covers := s.coversEverything()
	if !covers.Exists() || s.isSurelyReachable(address.Host) {
		return r
	}
	return r.orElse(policy.Deny, codes.WhySandboxNetwork, "the system, as on macOS `sandbox.network.covers` refuses a host that the sandbox does not allow", covers)
}

// isSurelyReachable reports whether the sandbox allows a host, whichever of its locks are on.
func (s *Simulator) isSurelyReachable(host string) bool {
	network := func(scopes []doc.Scope, key string) []doc.Value { return s.Values(scopes, "sandbox", "network", key) }
	// These are not modelled, and each can close a host.
	for _, key := range []string{"deny", "ask", "httpProxyPort", "socksProxyPort"} {
		if network(config.Scopes, key) != nil {
			return false
		}
	}
	if listsHost(network(config.Scopes, "deniedDomains"), host) {
		return false
	}
	granting := config.Trusted
	if managed := []doc.Scope{doc.ScopeManaged}; s.AnyTrue(managed, "sandbox", "network", "allowManagedDomainsOnly").Exists() {
		granting = managed
	}
	for r := range s.Rules(policy.Allow).For(rules.WebFetch) {
		if slices.Contains(granting, r.Scope) && r.MatchesHost(host) && namesSite(r) {
			return true
		}
	}
	return listsHost(network(granting, "allowedDomains"), host)
}

func listsHost(lists []doc.Value, host string) bool {
	for _, list := range lists {
		for entry := range list.Items() {
			if rules.Parse(rules.Spell(rules.WebFetch, "domain:"+entry.Str()), policy.Allow).MatchesHost(host) {
				return true
			}
		}
	}
	return false
}

// namesSite reports whether a rule adds its host to the sandbox's: one with a wildcard in its last two labels does not.
func namesSite(r *rules.Rule) bool {
	pattern, _ := r.Domain()
	labels := strings.Split(pattern, ".")
	return !strings.Contains(strings.Join(labels[max(0, len(labels)-2):], "."), "*")
}
