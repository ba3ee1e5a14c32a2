package calls

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
)

// headSize is how many records tell what a log is. A transcript may start with many lines of bookkeeping.
const headSize = 100

// IsLog reports whether a file is a stream-json log, a transcript, hook inputs or `tool_use` blocks.
func IsLog(f *doc.File) bool {
	return slices.ContainsFunc(f.Records[:min(len(f.Records), headSize)], isRecord) || isRecord(f.Partial)
}

func isRecord(v doc.Value) bool {
	has := func(keys ...string) bool { return v.Get(keys...).Exists() }
	inSession := has("session_id") || has("sessionId")
	switch v.Get("type").Str() {
	case "tool_use":
		return has("name") && has("input")
	case "assistant", "user":
		return has("message", "content") && (inSession || has("message", "role") || hasToolUse(v.Get("message")))
	case "system":
		isOfSession := inSession || has("permissionMode") || has("tool_name") || has("cwd")
		return has("subtype") && isOfSession
	case "result":
		return has("permission_denials") || has("deferred_tool_use") || (has("subtype") && inSession)
	case "progress":
		return has("data", "type") && (inSession || has("data", "message", "message"))
	case "control_request":
		return has("request", "subtype")
	}
	isHookInput := has("hook_event_name") || (has("tool_name") && has("tool_input"))
	return isHookInput || (v.Get("role").Str() == "assistant" && hasToolUse(v))
}

func hasToolUse(message doc.Value) bool {
	for block := range message.Get("content").Items() {
		if block.Get("type").Str() == "tool_use" {
			return true
		}
	}
	return false
}
