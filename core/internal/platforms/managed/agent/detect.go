package agent

import (
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/words"
)

// IsIn reports whether v is, or holds, the definition of an agent.
func IsIn(v doc.Value) bool {
	const sampleSize = 20
	if IsTool(v) || formOf(v) != "" {
		return true
	}
	seen := 0
	for _, member := range v.Members() {
		if looksLikeBody(member) {
			return true
		}
		if seen++; seen == sampleSize {
			break
		}
	}
	return false
}

// IsTool reports whether v is a toolset or a custom tool.
func IsTool(v doc.Value) bool {
	name := v.Get("type").Str()
	switch {
	case name == "custom":
		return v.Get("name").Exists() && (v.Get("input_schema").Exists() || v.Get("permission_policy").Exists())
	case strings.HasPrefix(name, "agent_toolset"), strings.HasPrefix(name, "memory_toolset"), name == "mcp_toolset":
		return true
	}
	return v.Get("default_config", "permission_policy").Exists() || v.Get("configs").Index(0).Get("permission_policy").Exists() ||
		(name != "" && strings.Contains(words.Closest(name, ToolTypes), "toolset"))
}

// looksLikeBody reports whether v has the fields of an agent, or some of them.
func looksLikeBody(v doc.Value) bool {
	if v.Type() != doc.Object || v.Get("messages").Exists() { // The Messages API has tools and MCP servers too.
		return false
	}
	tools := v.Get("tools")
	if IsTool(tools) || v.Get("multiagent", "type").Exists() {
		return true
	}
	for tool := range tools.Items() {
		if IsTool(tool) {
			return true
		}
	}
	if server := v.Get("mcp_servers").Index(0); server.Get("name").Exists() && (server.Get("url").Exists() || server.Get("gateway_arn").Exists()) {
		return true
	}
	// A subagent of Claude Code has a name and a model as well, and lists its tools by name.
	listsNames := tools.Type() == doc.String || (tools.Index(0).Type() == doc.String && !IsPath(tools.Index(0).Str()))
	model := v.Get("model").Str() + v.Get("model", "id").Str()
	isClaude := strings.HasPrefix(model, "claude-") || isBedrockModel(model)
	return !listsNames && isClaude && v.Get("name").Exists() && !v.Get("dependencies").Exists()
}

// IsPath reports whether a text names files, as `ant apply` allows in place of a tool or a skill.
func IsPath(text string) bool {
	return strings.ContainsAny(text, "./*") && !strings.Contains(text, "(")
}
