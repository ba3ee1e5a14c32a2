package managed

import (
	"github.com/permlens/permlens/core/diff"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platforms/managed/session"
	"github.com/permlens/permlens/core/internal/words"
)

// incidentalKeys differ between any two events, so a comparison folds them away.
var incidentalKeys = []string{"id", "processed_at"}

// describeCall reads a tool-use event for a comparison. It reports false for any other value.
func describeCall(event doc.Value) (diff.Call, bool) {
	call := diff.Call{Tool: event.Get("name").Str(), Input: event.Get("input"), Evidence: event.Get("evaluation")}
	switch event.Get("type").Str() {
	case "agent.tool_use":
		call.Origin = "built in"
	case "agent.mcp_tool_use":
		call.Origin = "MCP server " + words.Code(event.Get("mcp_server_name").Str())
	case "agent.custom_tool_use":
		call.Origin = "custom tool"
	default:
		return diff.Call{}, false
	}
	decision := session.DecisionOf(event)
	call.Verdict = string(decision.Verdict)
	call.Reason = decision.Reason
	return call, true
}
