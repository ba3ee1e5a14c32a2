package managed

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/words"
)

// sampleSize is how many records speak for a file, however long it is.
const sampleSize = 20

func detect(f *doc.File) doc.Kind {
	for _, record := range append(slices.Clone(f.Records[:min(len(f.Records), sampleSize)]), f.Partial) {
		switch {
		case looksLikeEvent(record), looksLikeEvent(record.Get("events")):
			return doc.KindEvents
		case looksLikeEvaluation(record), looksLikeEvaluation(record.Get("evaluation")) && record.Len() <= 2:
			return doc.KindEvaluation
		case holdsAgent(record):
			return doc.KindAgent
		}
	}
	return ""
}

func looksLikeEvent(v doc.Value) bool {
	name := v.Get("type").Str()
	if _, known := eventTypes[name]; known || isEventID(v.Get("id").Str()) {
		return true
	}
	if isEventID(v.Get("event_id").Str()) || isEventID(v.Get("event", "id").Str()) {
		return true
	}
	if v.Get("input").Exists() && (v.Get("evaluated_permission").Exists() || looksLikeEvaluation(v.Get("evaluation"))) {
		return true
	}
	if v.Get("tool_use_id").Exists() && slices.Contains([]string{"allow", "deny"}, v.Get("result").Str()) {
		return true
	}
	if name == "" || intendedType(name, false) == "" {
		return false
	}
	// Other formats have a "tool_use" or a "message" too, so a bare name needs a second sign.
	return strings.Contains(name, ".") || name == "tool_confirmation" || v.Get("stop_reason", "type").Exists() ||
		v.Get("processed_at").Exists() || v.Get("custom_tool_use_id").Exists() || isEventID(v.Get("tool_use_id").Str())
}

func looksLikeEvaluation(v doc.Value) bool {
	if v.Len() > 3 {
		return false
	}
	if v.Get("evaluated_permission").Exists() {
		return true
	}
	name := v.Get("type").Str()
	if v.Get("reason_code").Exists() && slices.Contains(verdicts, name) {
		return true
	}
	if name == "auto" {
		for key := range v.Members() {
			if key != "type" && key != "reason_code" && words.Closest(key, []string{"evaluated_permission"}) == "" {
				return false
			}
		}
		return true
	}
	return strings.HasPrefix(name, "always_") || strings.HasPrefix(words.Closest(name, policyTypes), "always_")
}

func holdsAgent(v doc.Value) bool {
	if looksLikeTool(v) || formOf(v) != "" {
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

func looksLikeTool(v doc.Value) bool {
	name := v.Get("type").Str()
	switch {
	case name == "custom":
		return v.Get("name").Exists() && (v.Get("input_schema").Exists() || v.Get("permission_policy").Exists())
	case strings.HasPrefix(name, "agent_toolset"), strings.HasPrefix(name, "memory_toolset"), name == "mcp_toolset":
		return true
	}
	return v.Get("default_config", "permission_policy").Exists() || v.Get("configs").Index(0).Get("permission_policy").Exists() ||
		name != "" && strings.Contains(words.Closest(name, toolTypes), "toolset")
}

// looksLikeBody reports whether v has the fields of an agent, or some of them.
func looksLikeBody(v doc.Value) bool {
	if v.Type() != doc.Object || v.Get("messages").Exists() { // The Messages API has tools and MCP servers too.
		return false
	}
	tools := v.Get("tools")
	if looksLikeTool(tools) || v.Get("multiagent", "type").Exists() {
		return true
	}
	for tool := range tools.Items() {
		if looksLikeTool(tool) {
			return true
		}
	}
	if server := v.Get("mcp_servers").Index(0); server.Get("name").Exists() && (server.Get("url").Exists() || server.Get("gateway_arn").Exists()) {
		return true
	}
	// A subagent of Claude Code has a name and a model as well, and lists its tools by name.
	listsNames := tools.Type() == doc.String || tools.Index(0).Type() == doc.String && !isPath(tools.Index(0).Str())
	model := v.Get("model").Str() + v.Get("model", "id").Str()
	return !listsNames && strings.HasPrefix(model, "claude-") && v.Get("name").Exists() && !v.Get("dependencies").Exists()
}

func isPath(text string) bool {
	return strings.ContainsAny(text, "./*") && !strings.Contains(text, "(")
}
