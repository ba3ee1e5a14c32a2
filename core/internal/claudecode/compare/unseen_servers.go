package compare

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/claudecode/mcp"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

func serverChanges(old, changed *mcp.Setup) (reasons []policy.Reason) {
	counterpart := func(server *mcp.Server, in *mcp.Setup) *mcp.Server {
		i := slices.IndexFunc(in.Servers, func(other *mcp.Server) bool {
			return other.Name == server.Name && other.Scope == server.Scope && other.Project == server.Project && other.Fault == ""
		})
		if i < 0 {
			return nil
		}
		return in.Servers[i]
	}
	note := func(server *mcp.Server, what string) {
		if server.Fault == "" {
			reasons = append(reasons, policy.Because(policy.Decides, server.Entry, "The MCP server "+words.Code(server.Name)+" "+what))
		}
	}
	for _, server := range changed.Servers {
		if was := counterpart(server, old); was == nil {
			note(server, "is new, and brings tools of its own.")
		} else if !isSame(was.Entry, server.Entry) {
			note(server, "has another address, command or options, so its tools may be other ones.")
		}
	}
	for _, server := range old.Servers {
		if counterpart(server, changed) == nil {
			note(server, "is gone or no longer loads. One of the same name in another scope would take its place.")
		}
	}
	if old.Omitted+changed.Omitted > 0 {
		reasons = append(reasons, policy.Because(policy.Decides, doc.Value{}, "There are more MCP servers than Permlens compares."))
	}
	return reasons
}

// projectKeys are the approvals that ~/.claude.json keeps for each folder.
var projectKeys = strings.Fields(`hasTrustDialogAccepted allowedTools
	enableAllProjectMcpServers enabledMcpjsonServers disabledMcpjsonServers enabledMcpServers disabledMcpServers`)

func projectChanges(old, changed *mcp.Setup) (reasons []policy.Reason) {
	// Each folder's entry before and after.
	entries := map[string][2]doc.Value{}
	for side, setup := range []*mcp.Setup{old, changed} {
		for folder, entry := range setup.Projects.Members() {
			both := entries[folder]
			both[side] = entry
			entries[folder] = both
		}
	}
	isBlank := func(v doc.Value) bool { return !v.IsSet() || v.IsFalse() || v.Type() == doc.Array && v.Len() == 0 }
	for _, folder := range slices.Sorted(maps.Keys(entries)) {
		for _, key := range projectKeys {
			if was, is := entries[folder][0].Get(key), entries[folder][1].Get(key); (!isBlank(was) || !isBlank(is)) && !isSame(was, is) {
				message := words.Code(key) + " changed for " + words.Code(folder) + ". " + consequence(key)
				reasons = append(reasons, policy.Because(policy.Decides, cmp.Or(is, was), message))
			}
		}
	}
	return reasons
}
