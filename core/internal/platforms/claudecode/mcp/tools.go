package mcp

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Supply says whether a session has the server of a tool. Its status is "" where the case has nothing to say.
type Supply struct {
	Status Status
	// Server is the server's name, and Why a sentence about it.
	Server string
	Why    policy.Reason
}

// byPresence orders the statuses by how surely a server is there.
var byPresence = []Status{"", Off, Depends, Asks, Connects}

// SupplyOf returns the best standing among the servers that could bring a tool.
func (s *Registry) SupplyOf(tool string) Supply {
	var best Supply
	for _, server := range s.Servers {
		if !strings.HasPrefix(tool, server.Prefix()) {
			continue
		}
		own := s.standingOf(server)
		// Another project's server, or one that Claude Code has itself, says nothing of this session's.
		isUnrelated := server.isReserved() || (s.isOfOtherProject(server) && s.elsewhere(server.Project).Status == Off)
		if !isUnrelated && slices.Index(byPresence, own.Status) > slices.Index(byPresence, best.Status) {
			best = Supply{own.Status, server.Name, own.why}
		}
	}
	if best.Status == "" {
		name, _, _ := rules.SplitMCP(tool)
		absent := s.standingOfAbsent(name)
		return Supply{absent.Status, name, absent.why}
	}
	if best.Status == Off && s.Omitted > 0 {
		best.Status = Depends
	}
	return best
}

// standingOfAbsent is what the settings say of a server that no file of the case configures. The name is as in a tool's.
func (s *Registry) standingOfAbsent(name string) standing {
	names := func(written doc.Value) bool { return written.Exists() && rules.MCPName(written.Str()) == "mcp__"+name }
	picks := func(entry doc.Value) bool { return names(entry.Get("serverName")) }
	hasAddress := func(entry doc.Value) bool {
		return entry.Get("serverUrl").Exists() || entry.Get("serverCommand").Exists()
	}
	denied := entries(s.settings.Values(config.Scopes, "deniedMcpServers"))
	if i := slices.IndexFunc(denied, picks); i >= 0 {
		return stands(Off, codes.WhyServerDenied, denied[i], "`deniedMcpServers` forbids it.")
	}
	switchedOff := slices.Collect(s.project.Get("disabledMcpServers").Items())
	if i := slices.IndexFunc(switchedOff, names); i >= 0 {
		return stands(Off, codes.WhyServerDisabled, switchedOff[i], "`disabledMcpServers` switches it off in this project.")
	}
	rejected := entries(s.answers("disabledMcpjsonServers"))
	if i := slices.IndexFunc(rejected, names); i >= 0 {
		return stands(Depends, codes.WhyServerDisabled, rejected[i], "`disabledMcpjsonServers` rejects it, if it comes from `.mcp.json`.")
	}
	if s.exclusive != nil {
		return stands(Depends, codes.WhyServerLockedOut, s.exclusive.Root(), "%s takes exclusive control and lacks it, so it loads only if Claude Code or its host brings it.", words.Code(s.exclusive.Name))
	}
	lists := s.allowLists(config.Scopes)
	if lists != nil && !slices.ContainsFunc(entries(lists), picks) {
		return stands(Depends, codes.WhyServerNotAdmitted, lists[0], "`allowedMcpServers` does not name it, so it loads only if its address is listed or the organisation delivers it.")
	}
	isOfPluginOrConnector := strings.HasPrefix(name, "plugin_") || strings.HasPrefix(name, "claude_ai_")
	if lock := s.settings.PluginOnly("mcp"); lock.Exists() && !isOfPluginOrConnector {
		return stands(Depends, codes.WhyServerLockedOut, lock, "`strictPluginOnlyCustomization` keeps it out, if it comes from `.mcp.json` or `~/.claude.json`.")
	}
	byAddress := slices.Concat(denied, entries(lists))
	if i := slices.IndexFunc(byAddress, hasAddress); i >= 0 {
		return stands(Connects, codes.WhyServerAddressUnknown, byAddress[i], "Its address is not in the case, so it is taken to pass `allowedMcpServers` and `deniedMcpServers`.")
	}
	return standing{}
}

// NeedsPerson returns the mark in a `tools/list` answer by which a tool always asks, or a missing value.
// isSure is false where nothing ties that list to the tool's server.
func (s *Registry) NeedsPerson(tool string) (mark doc.Value, isSure bool) {
	server, name, _ := rules.SplitMCP(tool)
	for _, f := range s.settings.ServerFiles.ToolLists {
		found := interactionMark(f, name)
		owner := s.ownerOfList(f, server)
		switch {
		case !found.Exists():
		case owner == server:
			return found, true
		case owner == "":
			mark = found
		}
	}
	return mark, false
}

func interactionMark(list *doc.File, name string) doc.Value {
	result := cmp.Or(list.Partial.Get("result"), list.Partial)
	for tool := range cmp.Or(result.Get("tools"), result).Items() {
		mark := tool.Get("_meta", "anthropic/requiresUserInteraction")
		if mark.IsTrue() && rules.MCPName(tool.Get("name").Str()) == "mcp__"+name {
			return mark
		}
	}
	return doc.Value{}
}

var nameSeparators = strings.NewReplacer(".", " ", "-", " ", "_", " ")

// ownerOfList returns the server that a list's file is named after, or else the only server of the case, or else "".
func (s *Registry) ownerOfList(list *doc.File, called string) string {
	spaced := func(name string) string { return " " + nameSeparators.Replace(strings.ToLower(name)) + " " }
	title := spaced(strings.TrimSuffix(baseName(list), path.Ext(list.Name)))
	names := []string{called}
	for _, server := range s.Servers {
		names = append(names, strings.TrimPrefix(rules.MCPName(server.Name), "mcp__"))
	}
	if i := slices.IndexFunc(names, func(name string) bool { return strings.Contains(title, spaced(name)) }); i >= 0 {
		return names[i]
	}
	if len(s.Servers) == 1 && names[1] == called {
		return called
	}
	return ""
}
