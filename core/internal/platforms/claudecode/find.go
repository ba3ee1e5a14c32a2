package claudecode

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/extension"
)

var (
	githubWorkflow = lazy.Regexp(`(^|/)\.github/workflows/[^/]+\.ya?ml$`)
	// transcript matches the names that Claude Code gives to the logs of sessions and of subagents.
	transcript = lazy.Regexp(`(^|/)([0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|agent-[\w-]+)\.jsonl$`)
	// looseFile matches logs and settings under any name, which count at the top of a folder that is no project.
	looseFile = lazy.Regexp(`^([^/]+\.jsonl|settings\.json)$`)
)

// find picks the files of a folder that Claude Code reads, and its logs.
func find(folder string, names []string) map[string]doc.Kind {
	found := map[string]doc.Kind{}
	var plugins []string
	for _, name := range names {
		if !mayBeRead(name) {
			continue
		}
		if root, isManifest := extension.PluginRoot(name); isManifest {
			plugins = append(plugins, strings.TrimPrefix(root+"/", "./"))
		}
		if isOfProject(name) || githubWorkflow().MatchString(name) {
			found[name] = detectByName(name)
		}
	}
	isProject := len(found) > 0
	for _, name := range names {
		isLoose := !isProject && looseFile().MatchString(strings.TrimPrefix(name, folder+"/"))
		if isLoose || (strings.HasSuffix(name, ".jsonl") && transcript().MatchString(name)) {
			found[name] = ""
		}
		for _, root := range plugins {
			if inner, isInside := strings.CutPrefix(name, root); isInside && extension.PluginPart(inner) != "" {
				found[name] = extension.PluginPart(inner)
			}
		}
	}
	return found
}

// mayBeRead spares most names of a large folder the closer look.
func mayBeRead(name string) bool {
	return strings.Contains(name, ".claude") || strings.Contains(name, ".github/") || strings.Contains(name, "mcp.json") || strings.Contains(name, "managed-settings")
}

// isOfProject tells a file that Claude Code finds by itself, in a project or among managed settings.
func isOfProject(name string) bool {
	isInClaudeFolder := slices.Contains(strings.Split(path.Dir(name), "/"), ".claude")
	switch detectByName(name) {
	case doc.KindSettings:
		return isInClaudeFolder || scopeOf(name) == doc.ScopeManaged
	case doc.KindMCP:
		return path.Base(name) != ".claude.json"
	case doc.KindSkill:
		return strings.Contains(name, ".claude/skills/") || strings.Contains(name, ".claude/commands/")
	case doc.KindSubagent, doc.KindPlugin:
		return true
	}
	return false
}
