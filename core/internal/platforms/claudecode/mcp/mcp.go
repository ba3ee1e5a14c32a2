// Package mcp works out which MCP servers a session of Claude Code gets, and which rules touch them.
package mcp

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
)

// maxServers bounds the servers of a case that are looked at.
const maxServers = 1000

// Server is one entry of a map of servers.
type Server struct {
	Name  string
	Scope doc.Scope
	Entry doc.Value
	// Project is the folder that a local server belongs to.
	Project string
	// Fault is why Claude Code cannot use the entry, as a phrase, or "".
	Fault string
	// IsOfPlugin says that Name starts with that of a plugin.
	IsOfPlugin bool
}

// Registry is the servers of a case, under its settings.
type Registry struct {
	// Servers are in the order of their scopes, strongest first.
	Servers []*Server
	// Omitted counts the servers past the limit.
	Omitted int
	// Projects is what ~/.claude.json keeps for each folder, or a missing value.
	Projects doc.Value

	settings *config.Config
	// project is the session's entry in ~/.claude.json, if there is one.
	project doc.Value
	// exclusive is a managed-mcp.json, beside which no other file counts.
	exclusive *doc.File
}

// Load gathers the servers of MCP files and managed settings.
func Load(settings *config.Config) *Registry {
	s := &Registry{settings: settings}
	for _, servers := range settings.Values([]doc.Scope{doc.ScopeManaged}, "managedMcpServers") {
		s.add(servers, doc.ScopeManaged, "")
	}
	for _, f := range settings.ServerFiles.Configurations {
		switch {
		case settings.Library.PluginOf(f.Name) != nil:
		case IsUserConfig(f):
			s.addUserConfig(f.Root())
		case baseName(f) == "managed-mcp.json":
			s.exclusive = f
			s.add(serversOf(f.Root()), doc.ScopeManaged, "")
		default:
			s.add(serversOf(f.Root()), doc.ScopeProject, "")
		}
	}
	s.addCallersServers()
	for _, server := range s.Servers {
		switch {
		case !server.Entry.File().IsSound():
			server.Fault = "its file is not valid JSON"
		case server.isReserved():
			server.Fault = "its name is reserved"
		case isUnreadFile(server.Entry.File()):
			server.Fault = "its file is in `.claude`, where no MCP file is read"
		case s.undeliverable(server) != "":
			server.Fault = s.undeliverable(server)
		case server.Transport() != "sdk" && !settings.ServerFiles.IsUsable(server.Entry):
			server.Fault = "its entry is faulty"
		}
	}
	slices.SortStableFunc(s.Servers, func(a, b *Server) int { return a.rank() - b.rank() })
	return s
}

// addCallersServers adds those of the launch, of the subagent and of the plugins that are on. They need no approval.
func (s *Registry) addCallersServers() {
	if launch := s.settings.Launch; launch != nil {
		for _, servers := range launch.Servers {
			s.add(servers, doc.ScopeFlag, "")
		}
	}
	if subagent := s.settings.Subagent; subagent != nil {
		for servers := range subagent.Own("mcpServers").Items() {
			s.add(servers, doc.ScopeFlag, "")
		}
	}
	for _, plugin := range s.settings.Library.Plugins {
		if !s.settings.HasPlugin(plugin) {
			continue
		}
		first := len(s.Servers)
		for _, servers := range plugin.Servers {
			s.add(servers, doc.ScopeFlag, "")
		}
		for _, server := range s.Servers[first:] {
			server.Name = plugin.ServerPrefix() + server.Name
			server.IsOfPlugin = true
		}
	}
}

func (s *Registry) add(servers doc.Value, scope doc.Scope, project string) {
	for name, entry := range servers.Members() {
		switch {
		case !isEntry(entry):
		case len(s.Servers) == maxServers:
			s.Omitted++
		default:
			s.Servers = append(s.Servers, &Server{Name: name, Scope: scope, Entry: entry, Project: project})
		}
	}
}

// isEntry leaves out what is no server at all, such as a `$schema` or a map of servers under a wrong key.
func isEntry(v doc.Value) bool {
	return v.Get("command").Exists() || v.Get("url").Exists() || v.Get("type").Exists()
}

// addUserConfig takes a lone project for the session's, unless the context names a folder.
func (s *Registry) addUserConfig(root doc.Value) {
	s.add(root.Get("mcpServers"), doc.ScopeUser, "")
	s.Projects = root.Get("projects")
	isLone := s.Projects.Len() == 1 && s.settings.Context.Cwd == ""
	for folder, project := range s.Projects.Members() {
		if isLone || path.Clean(paths.Posix(folder)) == s.settings.Cwd {
			s.project = project
		}
		s.add(project.Get("mcpServers"), doc.ScopeLocal, folder)
	}
}

// serversOf returns the map of servers of a .mcp.json, wrapped or flat.
func serversOf(root doc.Value) doc.Value {
	if wrapped := root.Get("mcpServers"); wrapped.Exists() {
		return wrapped
	}
	return root
}

func baseName(f *doc.File) string {
	return strings.ToLower(path.Base(strings.ReplaceAll(f.Name, `\`, "/")))
}

// isUnreadFile tells a file that is named as if Claude Code found it by itself, in a folder where it does not look.
// A file of any other name there is likely to be meant for `--mcp-config`.
func isUnreadFile(f *doc.File) bool { return isInClaudeFolder(f) && baseName(f) == ".mcp.json" }

func isInClaudeFolder(f *doc.File) bool {
	return strings.EqualFold(path.Base(path.Dir(strings.ReplaceAll(f.Name, `\`, "/"))), ".claude")
}

// isFromSettings tells a server of `managedMcpServers`.
func (s *Registry) isFromSettings(server *Server) bool {
	return server.Scope == doc.ScopeManaged && s.settings.SourceOf(server.Entry).File != nil
}

// undeliverable says in a clause why `managedMcpServers` cannot deliver one of its servers, or returns "".
func (s *Registry) undeliverable(server *Server) string {
	switch transport := server.Transport(); {
	case !s.isFromSettings(server):
		return ""
	case server.Entry.Get("command").Exists(), transport != "http" && transport != "sse":
		return "`managedMcpServers` takes only `http` and `sse` servers"
	case server.hasVariables():
		return "`managedMcpServers` takes no variables"
	case !strings.HasPrefix(strings.ToLower(server.Entry.Get("url").Str()), "https://"):
		return "`managedMcpServers` takes only `https://` addresses"
	}
	return ""
}

// IsUserConfig tells ~/.claude.json, where Claude Code keeps its state beside the user's own servers.
func IsUserConfig(f *doc.File) bool {
	for _, project := range cmp.Or(f.Root(), f.Partial).Get("projects").Members() {
		if firstOf(project, ProjectKeys...).Exists() {
			return true
		}
	}
	return baseName(f) == userConfigName || UserConfigSign(f).Exists()
}

const userConfigName = ".claude.json"

// ProjectKeys are the keys of a project in ~/.claude.json that say which servers load.
var ProjectKeys = []string{
	"mcpServers", "hasTrustDialogAccepted", "enabledMcpjsonServers", "disabledMcpjsonServers",
	"disabledMcpServers", "enabledMcpServers", "enableAllProjectMcpServers",
}

// UserConfigSign returns the member by which a file of another name is known as ~/.claude.json, if it has one.
func UserConfigSign(f *doc.File) doc.Value {
	if baseName(f) == userConfigName {
		return doc.Value{}
	}
	return firstOf(cmp.Or(f.Root(), f.Partial), "hasCompletedOnboarding", "numStartups", "firstStartTime", "oauthAccount")
}

func firstOf(object doc.Value, keys ...string) doc.Value {
	for _, key := range keys {
		if member := object.Get(key); member.Exists() {
			return member
		}
	}
	return doc.Value{}
}

func (s *Server) rank() int { return slices.Index(config.Scopes, s.Scope) }

var reservedNames = []string{"workspace", "claude-in-chrome", "computer-use", "Claude Preview", "Claude Browser"}

func (s *Server) isReserved() bool { return slices.Contains(reservedNames, s.Name) }

// Prefix is what the names of the server's tools start with.
func (s *Server) Prefix() string { return rules.MCPName(s.Name) + "__" }

// Transport is the entry's `type` without its alias, or "" where a `url` leaves it open.
func (s *Server) Transport() string {
	switch written := s.Entry.Get("type").Str(); {
	case written == "streamable-http":
		return "http"
	case written == "" && s.Entry.Get("command").Exists():
		return "stdio"
	default:
		return written
	}
}

func (s *Server) isRemote() bool { return s.Transport() != "stdio" }

// argv is the command and its arguments.
func (s *Server) argv() []doc.Value {
	return slices.AppendSeq([]doc.Value{s.Entry.Get("command")}, s.Entry.Get("args").Items())
}
