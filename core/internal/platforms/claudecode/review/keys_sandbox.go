package review

import (
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/keydiff"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
)

// sandbox describes the settings under `sandbox`.
func (r revision) sandbox() keydiff.Key {
	network := object("")
	network.Add("allowedDomains", keydiff.Key{Judge: keydiff.GrantsBy(coversHost)})
	network.Add("deniedDomains", keydiff.Key{Judge: keydiff.DeniesBy(coversHost)})
	network.Add("allow allowUnixSockets allowMachLookup", grants)
	network.Add("ask deny", denies)
	network.Add("allowAllUnixSockets allowLocalBinding", granting)
	network.Add("strictAllowlist", restricting)
	network.Add("allowManagedDomainsOnly", r.confining(restricting))

	filesystem := object("")
	filesystem.Add("allow allowRead allowWrite", grants)
	filesystem.Add("ask deny denyRead denyWrite", denies)
	filesystem.Add("disabled", granting)
	filesystem.Add("allowManagedReadPathsOnly", restricting)

	key := object("The sandbox decides what commands can reach, and may run them unasked.")
	key.Add("network", network)
	key.Add("filesystem", filesystem)
	key.Add("failIfUnavailable", restricting)
	key.Add(`autoAllowBashIfSandboxed enableWeakerNestedSandbox enableWeakerNetworkIsolation
		allowNestedUserNamespaces allowAppleEvents allowNewRepositories`, granting)
	key.Add("enabled allowManagedExcludedCommandsOnly", r.confining(restricting))
	key.Add("allowUnsandboxedCommands", r.confining(granting))
	key.Add("excludedCommands", r.confining(grants))
	return key
}

// confining describes a key that puts more commands into the sandbox as it tightens. That is
// no tightening where the sandbox runs its commands unasked.
func (r revision) confining(key keydiff.Key) keydiff.Key {
	if !r.changed.Value(config.Scopes, "sandbox", "autoAllowBashIfSandboxed").IsTrue() {
		return key
	}
	return keydiff.Key{
		Why: "It decides which commands run in the sandbox, where `autoAllowBashIfSandboxed` runs them unasked.",
		Judge: func(was, is doc.Value) keydiff.Effect {
			if key.Judge(was, is) == keydiff.Harmless {
				return keydiff.Harmless
			}
			return keydiff.Unknown
		},
	}
}

// coversHost reports whether an entry such as `*.example.com` covers another entry of a list of hosts.
func coversHost(outer, inner string) bool {
	return strings.HasPrefix(outer, "*.") && strings.HasSuffix(inner, outer[1:])
}
