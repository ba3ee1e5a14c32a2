package mcp

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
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

func stands(status Status, code *codes.Reason, at doc.Value, format string, args ...any) standing {
	return standing{status, because.Decides(code, at, fmt.Sprintf(format, args...))}
}

// standingOf takes the first check that turns the server off, or else the first that has a say.
func (s *Registry) standingOf(server *Server) standing {
	checks := []standing{s.presence(server), s.shadowing(server), s.switchedOff(server), s.admission(server), s.approval(server)}
	if i := slices.IndexFunc(checks, func(c standing) bool { return c.Status == Off }); i >= 0 {
		return checks[i]
	}
	return cmp.Or(checks...)
}

// presence objects to a server that is no candidate in this session at all.
func (s *Registry) presence(server *Server) standing {
	switch {
	case server.Fault != "":
		return stands(Off, codes.WhyServerSkipped, doc.Value{}, "Claude Code skips it, as %s.", server.Fault)
	case s.isOfOtherProject(server):
		return s.elsewhere(server.Project)
	case s.exclusive != nil && server.Scope != doc.ScopeManaged:
		return stands(Off, codes.WhyServerLockedOut, s.exclusive.Root(), "%s takes exclusive control, so no other file's servers load.", words.Code(s.exclusive.Name))
	case server.Scope != doc.ScopeManaged && !server.IsOfPlugin && s.settings.PluginOnly("mcp").Exists():
		return stands(Off, codes.WhyServerLockedOut, s.settings.PluginOnly("mcp"), "`strictPluginOnlyCustomization` lets only plugins and managed settings bring servers.")
	}
	return standing{}
}

func (s *Registry) isOfOtherProject(server *Server) bool {
	return server.Scope == doc.ScopeLocal && s.project.Get("mcpServers", server.Name) != server.Entry
}

// elsewhere is the standing of a local server whose project is not known to be the session's.
func (s *Registry) elsewhere(project string) standing {
	folder := s.settings.Resolve(project)
	switch _, isAbove := paths.Within(folder, s.settings.Cwd); {
	case s.settings.Context.Cwd == "":
		return stands(Depends, codes.WhyServerOfOtherProject, doc.Value{}, "It loads only in the project %s, and the case names no working directory.", words.Code(project))
	case isAbove && !s.project.Exists():
		return stands(Depends, codes.WhyServerOfOtherProject, doc.Value{}, "It loads if %s is the root of the working directory's repository.", words.Code(project))
	}
	return stands(Off, codes.WhyServerOfOtherProject, doc.Value{}, "It loads only in the project %s.", words.Code(project))
}

// winnerOver returns the server of the same name that is used in place of one, or nil.
func (s *Registry) winnerOver(server *Server) *Server {
	for _, other := range s.Servers {
		if other.Name == server.Name && s.outranks(other, server) && s.presence(other).Status == "" && s.approval(other).Status != Off {
			return other
		}
	}
	return nil
}

// outranks goes by scope. Of two managed settings files, the stronger one's servers come first.
func (s *Registry) outranks(a, b *Server) bool {
	if s.isFromSettings(a) && s.isFromSettings(b) {
		return slices.Index(s.Servers, a) < slices.Index(s.Servers, b)
	}
	return a.rank() < b.rank()
}

func (s *Registry) shadowing(server *Server) standing {
	switch winner := s.winnerOver(server); {
	case winner == nil:
		return standing{}
	case s.approval(winner).Status == Asks:
		return stands(Depends, codes.WhyServerShadowed, winner.Entry, "Once the project server of this name is approved, it is used instead.")
	default:
		return stands(Off, codes.WhyServerShadowed, winner.Entry, "The %s server of this name is used instead, and nothing of this entry is merged into it.", winner.Scope)
	}
}

func (s *Registry) switchedOff(server *Server) standing {
	if entry := listed(server.Name, s.project.Get("disabledMcpServers")); entry.Exists() {
		return stands(Off, codes.WhyServerDisabled, entry, "`disabledMcpServers` switches it off in this project.")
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
func (s *Registry) answers(key string) []doc.Value {
	return append(s.settings.Values(config.Scopes, key), s.project.Get(key))
}

func (s *Registry) approval(server *Server) standing {
	if server.Scope != doc.ScopeProject {
		return stands(Connects, codes.WhyServerApproved, doc.Value{}, "A %s server needs no approval.", server.Scope)
	}
	if entry := listed(server.Name, s.answers("disabledMcpjsonServers")...); entry.Exists() {
		return stands(Off, codes.WhyServerDisabled, entry, "`disabledMcpjsonServers` rejects it, which wins over any approval.")
	}
	if entry := listed(server.Name, s.answers("enabledMcpjsonServers")...); entry.Exists() {
		return stands(Connects, codes.WhyServerApproved, entry, "`enabledMcpjsonServers` approves it%s.", s.onceTrusted(entry))
	}
	if all := s.settings.Value(config.Scopes, "enableAllProjectMcpServers"); all.IsTrue() {
		return stands(Connects, codes.WhyServerApproved, all, "`enableAllProjectMcpServers` approves it%s.", s.onceTrusted(all))
	}
	return stands(Asks, codes.WhyServerUnapproved, doc.Value{}, "Nothing here approves it, so a terminal session asks first. `claude -p` and the SDK connect unasked.")
}

// onceTrusted qualifies an approval that the repository gives itself.
func (s *Registry) onceTrusted(approval doc.Value) string {
	isOwn := func(source config.Source) bool {
		return source.File == approval.File() && source.Scope == doc.ScopeProject
	}
	if slices.ContainsFunc(s.settings.Sources, isOwn) && !s.project.Get("hasTrustDialogAccepted").IsTrue() {
		return ", once the folder is trusted"
	}
	return ""
}

// List returns the servers, and whether each is off.
func (s *Registry) List() []model.Server {
	var list []model.Server
	for _, server := range s.Servers {
		status := s.standingOf(server).Status
		list = append(list, model.Server{Name: server.Name, IsOff: status == Off, NeedsApproval: status == Asks, At: server.Entry})
	}
	return list
}
