package claudecode

import (
	"regexp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
)

func detect(f *doc.File) doc.Kind {
	root := f.Root()
	if !root.Exists() {
		root = f.Partial
	}
	switch {
	case root.Type() != doc.Object || isManifest(root):
		return ""
	case looksLikeWorkflow(root):
		return doc.KindWorkflow
	case hasPolicy(root):
		return doc.KindSettings
	case root.Get("mcpServers").Exists() && detectByName(f.Name) == doc.KindSettings:
		return doc.KindSettings
	case root.Get("mcpServers").Exists(), isServerMap(root):
		return doc.KindMCP
	case hasSettingsKeys(root):
		return doc.KindSettings
	}
	return ""
}

// isManifest tells a package or a plugin, whose keys overlap with ours.
func isManifest(root doc.Value) bool {
	return root.Get("name").Type() == doc.String && root.Get("version").Type() == doc.String && !hasPolicy(root)
}

func looksLikeWorkflow(root doc.Value) bool {
	count := 0
	for _, key := range []string{"name", "cwd", "permission_mode", "settings", "mcp_config", "resume", "last_tool"} {
		if root.Get(key).Exists() {
			count++
		}
	}
	// A hook's input has `cwd` and `permission_mode` as well.
	return count >= 3 && (root.Get("permission_mode").Exists() || root.Get("mcp_config").Exists()) && !root.Get("hook_event_name").Exists()
}

func hasPolicy(root doc.Value) bool {
	return strings.Contains(root.Get("$schema").Str(), "claude-code-settings") ||
		hasAnyKey(root.Get("permissions"), []string{"allow", "ask", "deny", "defaultMode", "additionalDirectories"}) ||
		hasAnyKey(root.Get("hooks"), []string{"PreToolUse", "PostToolUse", "Stop", "SessionStart", "UserPromptSubmit", "Notification"})
}

func hasAnyKey(v doc.Value, keys []string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return v.Get(key).Exists() })
}

func hasSettingsKeys(root doc.Value) bool {
	return hasAnyKey(root, []string{"enabledPlugins", "apiKeyHelper", "statusLine", "includeCoAuthoredBy"})
}

var launcher = regexp.MustCompile(`(?i)mcp|^(npx|uvx|bunx)$`)

// isServerMap tells the flat form of .mcp.json, where the top-level keys are the servers' names.
func isServerMap(root doc.Value) bool {
	isMCP := false
	for name, server := range root.Members() {
		command, url := server.Get("command"), server.Get("url")
		if !command.Exists() && !url.Exists() {
			return false
		}
		isMCP = isMCP || slices.Contains(transports, server.Get("type").Str()) || command.Exists() && server.Get("args").Exists() ||
			launcher.MatchString(name) || launcher.MatchString(command.Str()) || launcher.MatchString(url.Str())
	}
	return isMCP
}

var transports = []string{"stdio", "http", "streamable-http", "sse", "ws"}
