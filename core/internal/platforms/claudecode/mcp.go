package claudecode

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/mcp"
	"github.com/permlens/permlens/core/internal/words"
)

var transports = []string{"stdio", "http", "streamable-http", "sse", "ws"}

// connectionKeys are the keys that a server is started or reached by.
var connectionKeys = []string{"type", "command", "args", "env", "url", "headers"}

func validateMCP(f *doc.File, _ doc.Scope) []finding.Finding {
	root := f.Root()
	if mcp.IsUserConfig(f) {
		return validateUserConfig(f)
	}
	servers, found := root.Get("mcpServers"), []finding.Finding(nil)
	if wrapper := wrongWrapper(root); wrapper.Exists() {
		wrong := codes.MCPWrongWrapper.At(f.Place(wrapper.KeySpan()), "Claude Code reads servers from `mcpServers`, not from %s, so it starts none of these.", words.Code(wrapper.Key()))
		found = append(found, withRename(wrong, root, wrapper, "mcpServers"))
		if !servers.Exists() {
			servers = wrapper
		}
	}
	if !servers.Exists() {
		servers = root
	}
	if servers.Type() != doc.Object {
		return schemaSet.Schema(mcpSchema + "#/properties/mcpServers").Validate(servers)
	}
	for name, server := range servers.Members() {
		if len(found) <= doc.MaxFindings && (servers != root || name != "$schema") {
			found = append(found, checkServer(server)...)
		}
	}
	return capped(f, found)
}

// validateUserConfig looks at the servers of ~/.claude.json alone: the rest is Claude Code's own state.
func validateUserConfig(f *doc.File) (found []finding.Finding) {
	holders := []doc.Value{f.Root()}
	for _, project := range f.Root().Get("projects").Members() {
		holders = append(holders, project)
	}
	for _, holder := range holders {
		servers := holder.Get("mcpServers")
		if servers.Exists() && servers.Type() != doc.Object {
			found = append(found, schemaSet.Schema(mcpSchema+"#/properties/mcpServers").Validate(servers)...)
		}
		for _, server := range servers.Members() {
			if len(found) <= doc.MaxFindings {
				found = append(found, checkServer(server)...)
			}
		}
	}
	return capped(f, found)
}

// wrongWrapper returns a map of servers that stands under another program's key, or a misspelt one.
func wrongWrapper(root doc.Value) doc.Value {
	for key, member := range root.Members() {
		// `lspServers` is two letters away, and holds a plugin's language servers.
		isLookalike := key == "servers" || (key != "lspServers" && words.Closest(key, []string{"mcpServers"}) != "")
		if isLookalike && member.Len() > 0 && isServerMap(member) {
			return member
		}
	}
	return doc.Value{}
}

func checkServer(server doc.Value) []finding.Finding {
	f, url, transport := server.File(), server.Get("url"), server.Get("type")
	if url.Exists() && !transport.Exists() && !server.Get("command").Exists() && len(misspeltKeys(server, []string{"type"}, nil)) == 0 {
		return []finding.Finding{missingTransport(url)}
	}
	violations := schemaSet.Schema(mcpSchema + "#/$defs/server").Validate(server)
	if transport.Exists() && !slices.Contains(transports, transport.Str()) {
		// Which keys are required depends on the type that was meant.
		violations = slices.DeleteFunc(violations, codes.SchemaRequired.Is)
	}
	slips := misspeltKeys(server, serverKeys(), violations)
	if url.Exists() && !transport.Exists() && len(slips) > 0 && !server.Get("command").Exists() {
		violations = nil // The misspelt key is `type`.
	}
	for i, violation := range violations {
		if isInOption(server, violation.Start) {
			violations[i].Severity = finding.Warning
			violations[i].Message += " Claude Code may ignore this, or skip the server."
		} else {
			violations[i].Message += " Claude Code cannot use this server as it is."
		}
	}
	if url.Type() == doc.String && url.Str() == "" {
		violations = append(violations, codes.MCPEmptyURL.At(f.Place(url.Span()), "With an empty `url`, Claude Code lists this server as not configured and does not connect to it."))
	}
	return append(violations, slips...)
}

// isInOption reports whether an offset lies in one of a server's optional settings.
func isInOption(server doc.Value, offset int) bool {
	for key, member := range server.Members() {
		if member.KeySpan().Start <= offset && offset < member.Span().End {
			return slices.Contains(serverKeys(), key) && !slices.Contains(connectionKeys, key)
		}
	}
	return false
}

func missingTransport(url doc.Value) finding.Finding {
	transport := "http"
	switch address := url.Str(); {
	case strings.HasPrefix(address, "ws"):
		transport = "ws"
	case strings.HasSuffix(address, "/sse"):
		transport = "sse"
	}
	f, start := url.File(), url.KeySpan().Start
	member := `"type": "` + transport + `"`
	return codes.MCPMissingType.At(f.Place(url.KeySpan()), "A server with a `url` needs a `type`, most likely `%s`. Without one, Claude Code skips the server.", transport).
		WithFix("Add `"+member+"`", f.Edit(doc.Span{Start: start, End: start}, member+", "))
}
