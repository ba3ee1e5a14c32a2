package session

import (
	"strconv"
	"strings"
	"time"

	"github.com/permlens/permlens/core/doc"
)

// kind is the part that an event plays in a session.
type kind uint8

const (
	other kind = iota
	frame      // It travels on a stream, and is never stored.
	work       // The agent thinks or speaks.

	builtinUse
	mcpUse
	customUse
	elicitation
	serverResult
	threadMessage

	running
	idle
	rescheduled
	terminated
	failure
	updated

	threadCreated
	threadRunning
	threadIdle
	threadTerminated
	workflowEnded

	// The client sends the rest.
	message
	outcomeDefinition
	systemMessage
	interrupt
	confirmation
	customResult
	workerResult
	elicitationResponse
)

// The events that a waiting call can need.
const (
	needsConfirmation = "user.tool_confirmation"
	needsCustomResult = "user.custom_tool_result"
	needsWorkerResult = "user.tool_result"
	needsResponse     = "user.mcp_elicitation_response"
)

type eventType struct {
	kind kind
	// refKey is the member that names the call.
	refKey string
}

var eventTypes = map[string]eventType{
	"event_start": {kind: frame}, "event_delta": {kind: frame}, "ping": {kind: frame}, "error": {kind: frame},

	"agent.message":                 {kind: work},
	"agent.thinking":                {kind: work},
	"span.model_request_start":      {kind: work},
	"agent.tool_use":                {kind: builtinUse},
	"agent.mcp_tool_use":            {kind: mcpUse},
	"agent.custom_tool_use":         {kind: customUse},
	"agent.mcp_elicitation":         {elicitation, "mcp_tool_use_id"},
	"agent.tool_result":             {serverResult, "tool_use_id"},
	"agent.mcp_tool_result":         {serverResult, "mcp_tool_use_id"},
	"agent.thread_message_received": {kind: threadMessage},

	"session.status_running":     {kind: running},
	"session.status_idle":        {kind: idle},
	"status_idle":                {kind: idle}, // As a published example has it.
	"session.status_rescheduled": {kind: rescheduled},
	"session.status_terminated":  {kind: terminated},
	"session.deleted":            {kind: terminated},
	"session.error":              {kind: failure},
	"session.updated":            {kind: updated},

	"session.thread_created":            {kind: threadCreated},
	"session.thread_status_running":     {kind: threadRunning},
	"session.thread_status_rescheduled": {kind: threadRunning},
	"session.thread_status_idle":        {kind: threadIdle},
	"session.thread_status_terminated":  {kind: threadTerminated},
	"workflow_run.status_ended":         {workflowEnded, "workflow_run_id"},

	"user.message":        {kind: message},
	"user.define_outcome": {kind: outcomeDefinition},
	"system.message":      {kind: systemMessage},
	"user.interrupt":      {kind: interrupt},
	needsConfirmation:     {confirmation, "tool_use_id"},
	needsCustomResult:     {customResult, "custom_tool_use_id"},
	needsWorkerResult:     {workerResult, "tool_use_id"},
	needsResponse:         {elicitationResponse, "mcp_elicitation_id"},
}

func (k kind) isUse() bool      { return builtinUse <= k && k <= customUse }
func (k kind) isCall() bool     { return k.isUse() || k == elicitation }
func (k kind) isByClient() bool { return k >= message }

// An event is a record of a log, with what joining needs of it.
type event struct {
	doc.Value
	id string
	// thread is its `session_thread_id`.
	thread string
	// at is in microseconds since 1970, or 0 if the event has no time.
	at int64
	// run is the stretch of input that it was read from, and position its place in the joined log.
	run      *run
	position int32
	kind     kind
}

func readEvent(v doc.Value) event {
	e := event{Value: v}
	for key, member := range v.Members() {
		switch key {
		case "type":
			e.kind = eventTypes[member.Str()].kind
		case "id":
			e.id = member.Str()
		case "processed_at":
			e.at = readTime(member.Str())
		case "session_thread_id":
			e.thread = member.Str()
		}
	}
	return e
}

// ref returns the id of the call that the event answers, or "". It is read each time, which keeps a long log's events small.
func (e *event) ref() string {
	key := eventTypes[e.typeName()].refKey
	if key == "" {
		return ""
	}
	return e.Get(key).Str()
}

func (e *event) typeName() string   { return e.Get("type").Str() }
func (e *event) stopReason() string { return e.Get("stop_reason", "type").Str() }

// allows reads a confirmation as the SDK's runner does: whatever is not `allow` denies.
func (e *event) allows() bool { return e != nil && e.Get("result").Str() == "allow" }

// isAfter reports whether both events are there, and e is the later.
func (e *event) isAfter(earlier *event) bool {
	return e != nil && earlier != nil && e.position > earlier.position
}

// text joins the text blocks of a message or a result.
func (e *event) text() string {
	content := e.Get("content")
	for _, variant := range content.Members() { // The Go SDK's unions have a member for each variant.
		if variant.Type() == doc.Array && variant.Len() > 0 {
			content = variant
		}
	}
	texts := make([]string, 0, 1)
	for block := range content.Items() {
		if text := block.Get("text").Str(); text != "" {
			texts = append(texts, text)
		}
	}
	if len(texts) == 0 {
		return content.Str()
	}
	return strings.Join(texts, "\n")
}

// readTime reads RFC 3339, and a Python `datetime` as `str` or `repr` writes it. Go's zero time is no time.
func readTime(text string) int64 {
	if arguments, isRepr := strings.CutPrefix(text, "datetime.datetime("); isRepr {
		return readDatetime(arguments)
	}
	const dateLength = len("2006-01-02")
	if len(text) <= dateLength {
		return 0
	}
	if text[dateLength] == ' ' {
		text = text[:dateLength] + "T" + text[dateLength+1:]
	}
	t, err := time.Parse(time.RFC3339, text)
	if err != nil {
		t, _ = time.Parse(time.RFC3339, text+"Z")
	}
	return max(0, t.UnixMicro())
}

// readDatetime takes the zone for UTC, which is all that the API writes.
func readDatetime(arguments string) int64 {
	var n [7]int
	for i := range n {
		var argument string
		argument, arguments, _ = strings.Cut(arguments, ",")
		n[i], _ = strconv.Atoi(strings.Trim(argument, " )"))
	}
	return max(0, time.Date(n[0], time.Month(n[1]), n[2], n[3], n[4], n[5], n[6]*1000, time.UTC).UnixMicro())
}
