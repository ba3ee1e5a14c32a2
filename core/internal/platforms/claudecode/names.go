package claudecode

import (
	"path"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/extension"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/mcp"
)

// userFolder matches a .claude that lies directly in a home folder.
var userFolder = lazy.Regexp(`^(~[^/]*|\$home|\$\{home\}|%userprofile%|(/var)?/root|([a-z]:|/[a-z]|/mnt/[a-z]|/var)?/(home|users)/[^/]+)/\.claude$`)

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
	case userFolder().MatchString(folder):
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
	_, isManifest := extension.PluginRoot(name)
	switch folder, base := splitName(name); {
	case path.Ext(base) == ".md":
		return kindOfMarkdown("/"+folder+"/", base)
	case path.Ext(base) != ".json":
		return ""
	case isManifest:
		return doc.KindPlugin
	case isPluginHooks(name):
		return doc.KindPluginHooks
	case base == ".mcp.json", base == ".claude.json", base == "managed-mcp.json":
		return doc.KindMCP
	case base == "settings.json" && path.Base(folder) == ".claude", base == "settings.local.json", scopeOf(name) == doc.ScopeManaged:
		return doc.KindSettings
	}
	return ""
}

func kindOfMarkdown(folder, base string) doc.Kind {
	switch {
	case strings.Contains(folder, "/.claude/agents/"):
		return doc.KindSubagent
	case base == "skill.md", strings.Contains(folder, "/.claude/commands/"):
		return doc.KindSkill
	}
	return ""
}

// scopeOfExtension goes by the folder that holds a skill's or a subagent's `.claude`.
func scopeOfExtension(name string) doc.Scope {
	folder, _ := splitName(name)
	owner, _, _ := strings.Cut(folder+"/", ".claude/")
	switch {
	case userFolder().MatchString(owner + ".claude"):
		return doc.ScopeUser
	case managedFolder().MatchString(owner):
		return doc.ScopeManaged
	}
	return doc.ScopeProject
}

var managedFolder = lazy.Regexp(`(^/etc/claude-code|/(application support|program files)/claudecode)/$`)

func isPluginHooks(name string) bool {
	folder, base := splitName(name)
	return base == "hooks.json" && path.Base(folder) == "hooks" && !strings.HasSuffix(folder, ".claude/hooks")
}

// isPluginFile tells a plugin's files that look like settings or like MCP servers.
func isPluginFile(name string) bool {
	folder, base := splitName(name)
	return base == ".lsp.json" || isPluginHooks(name) || path.Base(folder) == ".claude-plugin"
}
