package calls

import (
	"cmp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/policy"
)

// bookkeeping lists the types of record that say nothing of a call's permission: first those of
// stream-json output, then those of a transcript.
var bookkeeping = strings.Fields(`
	system stream_event tool_progress tool_use_summary rate_limit_event auth_status keep_alive
	prompt_suggestion conversation_reset active_goal control_request
	summary progress attachment file-history-snapshot queue-operation permission-mode
	custom-title ai-title last-prompt agent-name tag pr-link`)

// read adds what one record tells. It reports whether the record was understood.
func (l *log) read(record doc.Value) bool {
	message := messageOf(record)
	kind := cmp.Or(message.Get("role").Str(), message.Get("type").Str())
	switch {
	case kind == "assistant", kind == "user":
		return l.readMessage(record, kind == "user")
	case kind == "tool_use", kind == "tool_result":
		l.readBlock(record, record)
	case kind == "control_request" && record.Get("request", "subtype").Str() == "can_use_tool":
		c := l.named(record, record.Get("request"), "input")
		c.asked = record
		l.byRequest[record.Get("request_id").Str()] = c
	case kind == "control_response", kind == "control_cancel_request":
		id := cmp.Or(record.Get("response", "request_id").Str(), record.Get("request_id").Str())
		if c := l.byRequest[id]; c != nil {
			c.answer = record
		}
	case kind == "result":
		l.readRunResult(record)
	case record.Get("subtype").Str() == "permission_denied":
		l.named(record, record, "tool_input").denial = record
	case holdsCallOrResult(message):
		return false
	case record.Get("hook_event_name").Exists(), record.Get("tool_name").Exists() && record.Get("tool_input").Exists():
		l.readHookInput(record)
	default:
		return slices.Contains(bookkeeping, kind)
	}
	return true
}

// isProgress reports whether a record is a transcript's line that wraps a subagent's message.
func isProgress(record doc.Value) bool {
	return record.Get("type").Str() == "progress" && record.Get("data", "message").Type() == doc.Object
}

// messageOf returns the subagent's message in a progress line, and any other record as it is.
func messageOf(record doc.Value) doc.Value {
	if isProgress(record) {
		return record.Get("data", "message")
	}
	return record
}

func holdsCallOrResult(message doc.Value) bool {
	for block := range message.Get("message", "content").Items() {
		if kind := block.Get("type").Str(); kind == "tool_use" || kind == "tool_result" {
			return true
		}
	}
	return false
}

// readMessage reports whether the message has a content.
func (l *log) readMessage(record doc.Value, isUser bool) bool {
	message := messageOf(record)
	content := cmp.Or(message.Get("message", "content"), message.Get("content"))
	for block := range content.Items() {
		l.readBlock(record, block)
	}
	text := textOf(content)
	isPrompt := isUser && text != "" && !message.Get("isMeta").IsTrue() && !IsInterruption(text)
	if isPrompt {
		t := l.thread(record)
		t.prompt = content
		t.promptText = text
	}
	return content.Type() == doc.Array || content.Type() == doc.String
}

// textOf returns a content that is a string, or else its last block of text.
func textOf(content doc.Value) string {
	text := content.Str()
	for block := range content.Items() {
		text = cmp.Or(block.Get("text").Str(), text)
	}
	return text
}

func (l *log) readBlock(record, block doc.Value) {
	switch block.Get("type").Str() {
	case "tool_use":
		l.readUse(record, block)
	case "tool_result":
		c := l.byID[block.Get("tool_use_id").Str()]
		if c == nil {
			l.orphans++
			return
		}
		c.end(block, endingOf(block))
	}
}

// readUse returns the call of a `tool_use` block. It may be known already, as a resumed transcript repeats lines.
func (l *log) readUse(record, block doc.Value) *call {
	id := block.Get("id").Str()
	made := policy.Call{Tool: block.Get("name").Str(), Input: block.Get("input")}
	c := l.byID[id]
	if c == nil {
		return l.add(record, id, made)
	}
	if !c.Call.Input.Exists() {
		c.Call = made
	}
	return c
}

func (c *call) end(result doc.Value, how ending) {
	c.result = result
	c.ending = how
}

// readRunResult reads the record that closes a turn of `claude -p`.
func (l *log) readRunResult(record doc.Value) {
	for entry := range record.Get("permission_denials").Items() {
		l.named(entry, entry, "tool_input").listed = entry
	}
	if deferred := record.Get("deferred_tool_use"); deferred.Type() == doc.Object {
		l.readUse(record, deferred).deferral = deferred
	}
}

func (l *log) readHookInput(record doc.Value) {
	event := record.Get("hook_event_name").Str()
	switch {
	case event == "UserPromptSubmit":
		t := l.thread(record)
		t.prompt = record.Get("prompt")
		t.promptText = t.prompt.Str()
	case event == "PostToolBatch":
		l.readBatch(record)
	case record.Get("tool_name").Str() != "":
		l.readToolHook(record, event)
	}
}

func (l *log) readToolHook(record doc.Value, event string) {
	if event == "PreToolUse" && record.Get("tool_use_id").Str() == "" {
		// This event starts a call, even one like the last.
		delete(l.byInput, keyOf(policy.Call{Tool: record.Get("tool_name").Str(), Input: record.Get("tool_input")}))
	}
	c := l.named(record, record, "tool_input")
	switch {
	case event == "PermissionRequest":
		c.asked = record
	case event == "PermissionDenied":
		c.denial = record
	case event == "PostToolUse":
		c.end(record, succeeded)
	case event == "PostToolUseFailure" && record.Get("is_interrupt").IsTrue():
		c.end(record, interrupted)
	case event == "PostToolUseFailure":
		c.end(record, failed)
	}
}

// readBatch reads the calls of a PostToolBatch hook input. A call's own result tells more, so it is kept.
func (l *log) readBatch(record doc.Value) {
	for entry := range record.Get("tool_calls").Items() {
		c := l.named(record, entry, "tool_input")
		if response := entry.Get("tool_response"); response.Exists() && c.ending == noResult {
			c.end(entry, endingOfResponse(response))
		}
	}
}
