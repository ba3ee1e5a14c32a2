package mcp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/claudecode/config"
	"github.com/permlens/permlens/core/internal/claudecode/paths"
	"github.com/permlens/permlens/core/internal/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Status is what a terminal session does with a server.
type Status string

// The statuses.
const (
	Connects Status = "connects"
	Asks     Status = "asks" // It waits for the user's approval.
	Off      Status = "off"
	Depends  Status = "depends"
)

// A standing is a status and its reason. The zero standing says that a check has no objection.
type standing struct {
	Status
	why policy.Reason
}

func stands(status Status, at doc.Value, format string, args ...any) standing {
	return standing{status, policy.Because(policy.Decides, at, fmt.Sprintf(format, args...))}
}

// standingOf takes the first check that turns the server off, or else the first that has a say.
func (s *Setup) standingOf(server *Server) standing {
	checks := []standing{s.presence(server), s.shadowing(server), s.switchedOff(server), s.admission(server), s.approval(server)}
	if i := slices.IndexFunc(checks, func(c standing) bool { return c.Status == Off }); i >= 0 {
		return checks[i]
	}
	return cmp.Or(checks...)
}

// presence objects to a server that is no candidate in this session at all.
func (s *Setup) presence(server *Server) standing {
	switch {
	case server.Fault != "":
		return stands(Off, doc.Value{}, "Claude Code skips it, as %s.", server.Fault)
	case server.Scope == doc.ScopeLocal && s.project.Get("mcpServers", server.Name) != server.Entry:
		return s.elsewhere(server.Project)
	case s.exclusive != nil && server.Scope != doc.ScopeManaged:
		return stands(Off, s.exclusive.Root(), "%s takes exclusive control, so no other file's servers load.", words.Code(s.exclusive.Name))
	}
	return standing{}
}

// elsewhere is the standing of a local server whose project is not known to be the session's.
func (s *Setup) elsewhere(project string) standing {
	folder := s.settings.Resolve(project)
	switch _, isAbove := paths.Within(folder, s.settings.Cwd); {
	case s.settings.Context.Cwd == "":
		return stands(Depends, doc.Value{}, "It loads only in the project %s, and the case names no working directory.", words.Code(project))
	case isAbove && !s.project.Exists():
		return stands(Depends, doc.Value{}, "It loads if %s is the root of the working directory's repository.", words.Code(project))
	}
	return stands(Off, doc.Value{}, "It loads only in the project %s.", words.Code(project))
}

// winnerOver returns the server of the same name that is used in place of one, or nil.
func (s *Setup) winnerOver(server *Server) *Server {
	for _, other := range s.Servers {
		if other.Name == server.Name && other.rank() < server.rank() && s.presence(other).Status == "" && s.approval(other).Status != Off {
			return other
		}
	}
	return nil
}

func (s *Setup) shadowing(server *Server) standing {
	switch winner := s.winnerOver(server); {
	case winner == nil:
		return standing{}
	case s.approval(winner).Status == Asks:
		return stands(Depends, winner.Entry, "Once the project server of this name is approved, it is used instead.")
	default:
		return stands(Off, winner.Entry, "The %s server of this name is used instead, and nothing of this entry is merged into it.", winner.Scope)
	}
}

func (s *Setup) switchedOff(server *Server) standing {
	if entry := listed(server.Name, s.project.Get("disabledMcpServers")); entry.Exists() {
		return stands(Off, entry, "`disabledMcpServers` switches it off in this project.")
	}
	return standing{}
}

func listed(name string, lists ...doc.Value) doc.Value {
	for _, list := range lists {
		for entry := range list.Items() {
			if entry.Str() == name {
				return entry
			}
		}
	}
	return doc.Value{}
}

// answers returns the lists under a key of the settings and of the project's entry in ~/.claude.json.
func (s *Setup) answers(key string) []doc.Value {
	return append(s.settings.Values(config.Scopes, key), s.project.Get(key))
}

func (s *Setup) approval(server *Server) standing {
	if server.Scope != doc.ScopeProject {
		return stands(Connects, doc.Value{}, "A %s server needs no approval.", server.Scope)
	}
	if entry := listed(server.Name, s.answers("disabledMcpjsonServers")...); entry.Exists() {
		return stands(Off, entry, "`disabledMcpjsonServers` rejects it, which wins over any approval.")
	}
	if entry := listed(server.Name, s.answers("enabledMcpjsonServers")...); entry.Exists() {
		return stands(Connects, entry, "`enabledMcpjsonServers` approves it%s.", s.onceTrusted(entry))
	}
	if all := s.settings.Value(config.Scopes, "enableAllProjectMcpServers"); all.IsTrue() {
		return stands(Connects, all, "`enableAllProjectMcpServers` approves it%s.", s.onceTrusted(all))
	}
	return stands(Asks, doc.Value{}, "Nothing here approves it, so a terminal session asks first. `claude -p` and the SDK connect unasked.")
}

// onceTrusted qualifies an approval that the repository gives itself.
func (s *Setup) onceTrusted(approval doc.Value) string {
	isOwn := func(source config.Source) bool {
		return source.File == approval.File() && source.Scope == doc.ScopeProject
	}
	if slices.ContainsFunc(s.settings.Sources, isOwn) && !s.project.Get("hasTrustDialogAccepted").IsTrue() {
		return ", once the folder is trusted"
	}
	return ""
}

// admission applies `deniedMcpServers` and `allowedMcpServers`.
func (s *Setup) admission(server *Server) standing {
	address := "serverCommand"
	if server.isRemote() {
		address = "serverUrl"
	}
	denied, doubt := entries(s.settings.Values(config.Scopes, "deniedMcpServers")), standing{}
	if i := slices.IndexFunc(denied, func(e doc.Value) bool { return server.fits(e, "serverName") || server.fits(e, address) }); i >= 0 {
		return stands(Off, denied[i], "`deniedMcpServers` forbids it, which wins over `allowedMcpServers`.")
	}
	if i := slices.IndexFunc(denied, hasKey(address)); i >= 0 && server.addressVaries() {
		doubt = stands(Depends, denied[i], "Whether `deniedMcpServers` forbids it depends on the values of its variables.")
	}

	scopes := config.Scopes
	if managed := []doc.Scope{doc.ScopeManaged}; s.settings.AnyTrue(managed, "allowManagedMcpServersOnly").Exists() {
		scopes = managed
	}
	lists := s.settings.Values(scopes, "allowedMcpServers")
	allowed := entries(lists)
	admits := func(key string) bool {
		return slices.ContainsFunc(allowed, func(e doc.Value) bool { return server.fits(e, key) })
	}
	switch byAddress := slices.ContainsFunc(allowed, hasKey(address)); {
	case lists == nil, admits(address), !byAddress && admits("serverName"):
		return doubt
	case byAddress && server.addressVaries():
		return stands(Depends, lists[0], "Whether `allowedMcpServers` admits it depends on the values of its variables.")
	case admits("serverName"):
		return stands(Off, lists[0], "`allowedMcpServers` names it, but a name does not count beside a `%s` entry, and none of those fits.", address)
	}
	return stands(Off, lists[0], "`allowedMcpServers` does not admit it.")
}

func entries(lists []doc.Value) (all []doc.Value) {
	for _, list := range lists {
		all = slices.AppendSeq(all, list.Items())
	}
	return all
}

func hasKey(key string) func(doc.Value) bool {
	return func(entry doc.Value) bool { return entry.Get(key).Exists() }
}

// fits reports whether an entry of a policy list picks the server by one of its three keys.
func (s *Server) fits(entry doc.Value, key string) bool {
	switch wanted := entry.Get(key); {
	case !wanted.Exists():
		return false
	case key == "serverUrl":
		return fitsURL(wanted.Str(), s.Entry.Get("url").Str())
	case key == "serverCommand":
		return slices.EqualFunc(slices.Collect(wanted.Items()), s.argv(), func(a, b doc.Value) bool { return a.Str() == b.Str() })
	default:
		return wanted.Str() == s.Name
	}
}

// fitsURL compares the host apart from the path, so that a `*` in the one cannot reach into the other.
func fitsURL(pattern, address string) bool {
	split := func(url string) (origin, rest string) {
		scheme, rest, _ := strings.Cut(url, "://")
		host, rest, hasPath := strings.Cut(rest, "/")
		if hasPath {
			rest = "/" + rest
		}
		return strings.ToLower(scheme + "://" + host), rest
	}
	if !strings.Contains(pattern, "://") {
		return rules.Glob(pattern, address)
	}
	wantedOrigin, wantedPath := split(pattern)
	origin, path := split(address)
	return rules.Glob(wantedOrigin, origin) && rules.Glob(cmp.Or(wantedPath, "*"), cmp.Or(path, "/"))
}

func (s *Server) addressVaries() bool {
	return slices.ContainsFunc(s.references(), func(r reference) bool {
		return r.form == expanded && r.key != "env" && r.key != "headers"
	})
}
