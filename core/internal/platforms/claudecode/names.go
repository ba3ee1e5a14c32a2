package claudecode

import (
	"path"
	"regexp"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/mcp"
)

// userFolder matches a .claude that lies directly in a home folder.
var userFolder = regexp.MustCompile(`^(~[^/]*|\$home|\$\{home\}|%userprofile%|(/var)?/root|([a-z]:|/[a-z]|/mnt/[a-z]|/var)?/(home|users)/[^/]+)/\.claude$`)

// splitName returns a file's folder and base name in lower case, with either kind of slash.
func splitName(name string) (folder, base string) {
	name = strings.ToLower(strings.ReplaceAll(name, `\`, "/"))
	return path.Dir(name), path.Base(name)
}

func scopeOf(name string) doc.Scope {
	switch folder, base := splitName(name); {
	case strings.HasPrefix(base, "managed-settings"), config.IsServerManaged(name), path.Base(folder) == "managed-settings.d":
		return doc.ScopeManaged
	case strings.Contains(base, "settings.local"):
		return doc.ScopeLocal
	case userFolder.MatchString(folder):
		return doc.ScopeUser
	}
	return doc.ScopeProject
}

func mcpFileName(f *doc.File) string {
	if mcp.IsUserConfig(f) {
		return "~/.claude.json"
	}
	return ""
}

// detectByName leaves a settings.json outside .claude alone: editors have one too.
func detectByName(name string) doc.Kind {
	switch folder, base := splitName(name); {
	case path.Ext(base) != ".json":
		return ""
	case base == ".mcp.json", base == ".claude.json", base == "managed-mcp.json":
		return doc.KindMCP
	case base == "settings.json" && path.Base(folder) == ".claude", base == "settings.local.json", scopeOf(name) == doc.ScopeManaged:
		return doc.KindSettings
	}
	return ""
}

// isPluginFile tells a plugin's manifest and its language servers, which look like MCP servers.
func isPluginFile(name string) bool {
	folder, base := splitName(name)
	return base == ".lsp.json" || path.Base(folder) == ".claude-plugin"
}
