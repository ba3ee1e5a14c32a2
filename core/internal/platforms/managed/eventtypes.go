package managed

import (
	"maps"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/words"
)

// eventType is what is known of one `type` of event.
type eventType struct {
	// shape names its definition in events.schema.json. Without one, only the common fields are checked.
	shape string
	// byClient says that the client sends it.
	byClient bool
}

var eventTypes = map[string]eventType{
	"user.message":                  {shape: "message", byClient: true},
	"user.interrupt":                {shape: "interrupt", byClient: true},
	"user.tool_confirmation":        {shape: "confirmation", byClient: true},
	"user.custom_tool_result":       {shape: "customToolResult", byClient: true},
	"user.tool_result":              {shape: "toolResult", byClient: true},
	"user.define_outcome":           {byClient: true},
	"user.mcp_elicitation_response": {shape: "elicitationResponse", byClient: true},
	"system.message":                {shape: "message", byClient: true},

	"agent.message":                  {},
	"agent.thinking":                 {},
	"agent.tool_use":                 {shape: "toolUse"},
	"agent.tool_result":              {shape: "toolResult"},
	"agent.mcp_tool_use":             {shape: "mcpToolUse"},
	"agent.mcp_tool_result":          {shape: "mcpToolResult"},
	"agent.mcp_elicitation":          {},
	"agent.custom_tool_use":          {shape: "toolUse"},
	"agent.thread_message_sent":      {},
	"agent.thread_message_received":  {},
	"agent.thread_context_compacted": {},

	"session.status_running":     {},
	"session.status_idle":        {shape: "idle"},
	"session.status_rescheduled": {},
	"session.status_terminated":  {},
	"session.error":              {shape: "sessionError"},
	"session.updated":            {},
	"session.usage":              {},
	"session.deleted":            {},

	"session.thread_created":            {},
	"session.thread_status_running":     {},
	"session.thread_status_idle":        {shape: "idle"},
	"session.thread_status_rescheduled": {},
	"session.thread_status_terminated":  {},

	"span.model_request_start":        {},
	"span.model_request_end":          {},
	"span.outcome_evaluation_start":   {},
	"span.outcome_evaluation_ongoing": {},
	"span.outcome_evaluation_end":     {},

	"workflow_run.created":        {},
	"workflow_run.status_running": {},
	"workflow_run.status_idle":    {},
	"workflow_run.status_ended":   {},
	"workflow_run.error":          {},
	"workflow_run.phase_started":  {},
	"workflow_run.phase_ended":    {},
}

var eventTypeNames = slices.Sorted(maps.Keys(eventTypes))

// streamFrames are the types that travel among a stream's events and are never stored.
var streamFrames = []string{"event_start", "event_delta", "ping", "error"}

// families are the prefixes of the event types, likeliest first.
var families = []string{"user.", "agent.", "session.", "span.", "workflow_run."}

// intendedType returns the event type that an unknown one lacks the prefix of or misspells, or "".
// Where several prefixes fit, as with "tool_result", byClient says which side wrote the event.
func intendedType(name string, byClient bool) string {
	intended := ""
	for _, family := range families {
		known, ok := eventTypes[family+name]
		if ok && known.byClient == byClient {
			return family + name
		}
		if ok && intended == "" {
			intended = family + name
		}
	}
	if intended != "" {
		return intended
	}
	return words.Closest(name, eventTypeNames)
}

func isEventID(id string) bool { return strings.HasPrefix(id, "sevt_") }
