package managed

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platforms/managed/agent"
	"github.com/permlens/permlens/core/internal/words"
)

// sampleSize is how many records speak for a file, however long it is.
const sampleSize = 20

func detect(f *doc.File) doc.Kind {
	if _, isList := agent.ReadToolList(f); isList {
		return doc.KindTools
	}
	for _, record := range append(slices.Clone(f.Records[:min(len(f.Records), sampleSize)]), f.Partial) {
		switch {
		case looksLikeEvent(record), looksLikeEvent(record.Get("events")):
			return doc.KindEvents
		case looksLikeEvaluation(record), looksLikeEvaluation(record.Get("evaluation")) && record.Len() <= 2:
			return doc.KindEvaluation
		case agent.LooksLikeEnvironment(record):
			return doc.KindEnvironment
		case f.Syntax == doc.SyntaxMarkdown && isForClaudeCode(record):
			return ""
		case agent.IsIn(record):
			return doc.KindAgent
		}
	}
	return ""
}

// isForClaudeCode tells the front matter of a subagent, which also has a name, a model and tools.
func isForClaudeCode(front doc.Value) bool {
	hasShortModel := slices.Contains([]string{"sonnet", "opus", "haiku", "inherit"}, front.Get("model").Str())
	namesTools := front.Get("tools").Type() == doc.String || front.Get("permissionMode").Exists() || front.Get("disallowedTools").Exists()
	return namesTools || (hasShortModel && front.Get("description").Exists() && front.Get("tools").Index(0).Type() != doc.Object)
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
	if v.Get("reason_code").Exists() && slices.Contains(verdicts, spelt(name, verdicts)) {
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
	return strings.HasPrefix(name, "always_") || strings.HasPrefix(words.Closest(name, agent.PolicyTypes), "always_")
}
