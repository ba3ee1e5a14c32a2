package claudecode

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/calls"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/launch"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/mcp"
	"github.com/permlens/permlens/core/internal/words"
)

func detect(f *doc.File) doc.Kind {
	root := f.Root()
	if !root.Exists() {
		root = f.Partial
	}
	switch {
	case calls.IsLog(f):
		return doc.KindCalls
	case f.Syntax == doc.SyntaxShell:
		return doc.KindCommandLine
	case f.Syntax == doc.SyntaxMarkdown:
		return kindOfFrontMatter(root)
	case launch.RunsClaudeCode(root), !f.IsWhole() && f.Syntax == doc.SyntaxYAML && launch.NamesAction(f.Text):
		return doc.KindCI
	case root.Type() != doc.Object || isManifest(root), isPluginFile(f.Name):
		return ""
	case launch.LooksLikeOptions(root):
		return doc.KindSDKOptions
	case looksLikeWorkflow(root):
		return doc.KindWorkflow
	case mcp.IsUserConfig(f):
		return doc.KindMCP
	case hasPolicy(root):
		return doc.KindSettings
	case root.Get("mcpServers").Exists() && detectByName(f.Name) == doc.KindSettings:
		return doc.KindSettings
	// A `servers` key is right in an editor's own MCP file, so it is no sign.
	case root.Get("mcpServers").Exists(), isServerMap(root), wrongWrapper(root).Exists() && wrongWrapper(root).Key() != "servers":
		return doc.KindMCP
	case hasSettingsKeys(root):
		return doc.KindSettings
	}
	return ""
}

// kindOfFrontMatter tells a pasted skill from a pasted subagent, by the keys that only one of them has.
func kindOfFrontMatter(root doc.Value) doc.Kind {
	has := func(keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return root.Get(key).Exists() })
	}
	isNamed := has("name") && has("description")
	switch {
	case has("allowed-tools", "disallowed-tools", "argument-hint", "disable-model-invocation", "user-invocable"):
		return doc.KindSkill
	case isNamed && has("tools", "disallowedTools", "permissionMode", "color", "model"):
		return doc.KindSubagent
	}
	return ""
}

// manifestKeys are those of a package or a plugin that no settings or MCP file has.
var manifestKeys = strings.Fields("version author lspServers commands agents skills outputStyles keywords license repository homepage")

// isManifest tells a package or a plugin, whose keys overlap with ours.
func isManifest(root doc.Value) bool {
	hasManifestKey := slices.ContainsFunc(manifestKeys, func(key string) bool { return root.Get(key).Exists() })
	return root.Get("name").Type() == doc.String && hasManifestKey && !hasPolicy(root)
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
		hasKeyLike(root.Get("permissions"), permissionKeys) || (hasKeyLike(root.Get("hooks"), hookEvents) && !root.Get("version").Exists())
}

// hasKeyLike reports whether an object has one of the known keys, or a slip for one.
func hasKeyLike(v doc.Value, known func() []string) bool {
	for key := range v.Members() {
		if slices.Contains(known(), key) || words.Closest(key, known()) != "" {
			return true
		}
	}
	return false
}

var claudeModel = lazy.Regexp(`claude|^(opus|sonnet|haiku)`)

// hasSettingsKeys tells settings without rules or hooks. A long key such as `enabledPlugins` speaks
// for itself. Any program may have an `env` or a `theme`, so those count only among their own kind.
func hasSettingsKeys(root doc.Value) bool {
	const distinctiveLength = 14
	known, distinctive := 0, 0
	for key, member := range root.Members() {
		switch {
		case words.Closest(key, []string{"permissions"}) != "" && hasKeyLike(member, permissionKeys):
			return true
		case isRemark(key):
			known++
		case slices.Contains(settingsKeys(), key):
			known++
			if len(key) >= distinctiveLength || key == "apiKeyHelper" || key == "statusLine" || key == "effortLevel" || key == "outputStyle" {
				distinctive++
			}
		}
	}
	if distinctive > 0 {
		return 2*known >= root.Len()
	}
	hasTypicalValue := isEnvironment(root.Get("env")) || claudeModel().MatchString(root.Get("model").Str()) ||
		hasKeyLike(root.Get("sandbox"), sandboxKeys) || root.Get("attribution", "commit").Exists()
	hasEmptyPermissions := root.Get("permissions").Type() == doc.Object && root.Get("permissions").Len() == 0
	return known == root.Len() && (hasTypicalValue || hasEmptyPermissions)
}

// isEnvironment tells variables, which are in capitals, from the `env` of a linter or a compiler.
func isEnvironment(env doc.Value) bool {
	for name := range env.Members() {
		if name == strings.ToUpper(name) {
			return true
		}
	}
	return false
}

var launcher = lazy.Regexp(`(?i)mcp|^(npx|uvx|bunx)$`)

// isServerMap tells the flat form of .mcp.json, where the top-level keys are the servers' names.
func isServerMap(root doc.Value) bool {
	isMCP := false
	for name, server := range root.Members() {
		command, url := server.Get("command"), server.Get("url")
		if !command.Exists() && !url.Exists() {
			return false
		}
		hasTransport := slices.Contains(transports, server.Get("type").Str())
		hasArguments := command.Exists() && server.Get("args").Exists()
		isNamedLikeOne := launcher().MatchString(name) || launcher().MatchString(command.Str()) || launcher().MatchString(url.Str())
		isMCP = isMCP || hasTransport || hasArguments || isNamedLikeOne
	}
	return isMCP
}
