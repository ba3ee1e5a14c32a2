package calls

import (
	"cmp"
	"strings"
	"time"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Setting is the working directory and the mode that a log gives for a call. Either may be "".
type Setting struct{ Cwd, Mode string }

// A call is a row with the records that tell its story. Any of them may be missing.
type call struct {
	timeline.Row
	setting                       Setting
	asked, answer, denial, result doc.Value
	// listed is the call's entry in `permission_denials`, which has those that were turned down too.
	listed doc.Value
	ending ending
	origin origin
}

// An origin is the records that a call's session, working directory and mode go back to.
type origin struct{ session, cwd, mode doc.Value }

// A session is what holds from one record to the next.
type session struct {
	Setting
	origin  origin
	threads map[string]*thread
}

type thread struct {
	name       string
	prompt     doc.Value
	promptText string
	last       *timeline.Row
}

// A log is records joined into calls.
type log struct {
	calls           []*call
	byID, byRequest map[string]*call
	// byInput finds the latest call for a record that has no id.
	byInput  map[inputKey]*call
	sessions map[string]*session
	current  *session

	isTranscript, changesFolder bool
	// orphans counts the results of calls that are not in the log.
	orphans int
	// skipped counts the messages with a call or a result whose type is not known.
	skipped int
}

type inputKey struct{ tool, input string }

func join(records []doc.Value) *log {
	l := &log{byID: map[string]*call{}, byRequest: map[string]*call{}, byInput: map[inputKey]*call{}, sessions: map[string]*session{}}
	for _, record := range records {
		record.Reached("Joining the calls of")
		l.enterSession(record)
		l.read(record)
	}
	for _, c := range l.calls {
		c.settle()
	}
	return l
}

// Start is how a logged session began.
type Start struct {
	Setting
	SessionID string
}

// StartOf reads the head of some logs, up to the first record that tells the working directory.
func StartOf(files []*doc.File) (start Start) {
	for _, f := range files {
		for _, record := range f.Records[:min(len(f.Records), headSize)] {
			start = Start{Setting{record.Get("cwd").Str(), cmp.Or(modeOf(record), start.Mode)}, cmp.Or(sessionOf(record), start.SessionID)}
			if start.Cwd != "" {
				return start
			}
		}
	}
	return start
}

func sessionOf(record doc.Value) string {
	return cmp.Or(record.Get("session_id").Str(), record.Get("sessionId").Str())
}

func modeOf(record doc.Value) string {
	return cmp.Or(record.Get("permissionMode").Str(), record.Get("permission_mode").Str(), record.Get("request", "mode").Str())
}

func (l *log) enterSession(record doc.Value) {
	l.isTranscript = l.isTranscript || record.Get("sessionId").Exists()
	if id := sessionOf(record); id != "" || l.current == nil {
		if l.sessions[id] == nil {
			l.sessions[id] = &session{threads: map[string]*thread{}}
		}
		if l.current != l.sessions[id] {
			l.current, l.sessions[id].origin.session = l.sessions[id], record
		}
	}
	s := l.current
	if mode := cmp.Or(modeOf(record), s.Mode); mode != s.Mode {
		s.Mode, s.origin.mode = mode, record
	}
	// A later `cwd` follows the shell's `cd`, while the workspace stays where the session began.
	if cwd := record.Get("cwd").Str(); s.Cwd == "" || cwd != "" && record.Get("subtype").Str() == "init" {
		s.Cwd, s.origin.cwd = cwd, record
	} else if cwd != "" && cwd != s.Cwd {
		l.changesFolder = true
	}
}

func (l *log) read(record doc.Value) {
	switch kind := cmp.Or(record.Get("role").Str(), record.Get("type").Str()); {
	case kind == "assistant", kind == "user":
		l.readMessage(record, kind == "user")
	case kind == "tool_use", kind == "tool_result":
		l.readBlock(record, record)
	case kind == "control_request" && record.Get("request", "subtype").Str() == "can_use_tool":
		c := l.named(record, record.Get("request"), "input")
		c.asked, l.byRequest[record.Get("request_id").Str()] = record, c
	case kind == "control_response", kind == "control_cancel_request":
		if c := l.byRequest[cmp.Or(record.Get("response", "request_id").Str(), record.Get("request_id").Str())]; c != nil {
			c.answer = record
		}
	case kind == "result":
		for entry := range record.Get("permission_denials").Items() {
			l.named(entry, entry, "tool_input").listed = entry
		}
	case record.Get("subtype").Str() == "permission_denied":
		l.named(record, record, "tool_input").denial = record
	case holdsCallOrResult(record):
		l.skipped++
	default:
		l.readHookInput(record)
	}
}

func holdsCallOrResult(record doc.Value) bool {
	for block := range record.Get("message", "content").Items() {
		if kind := block.Get("type").Str(); kind == "tool_use" || kind == "tool_result" {
			return true
		}
	}
	return false
}

func (l *log) readMessage(record doc.Value, isUser bool) {
	content := cmp.Or(record.Get("message", "content"), record.Get("content"))
	for block := range content.Items() {
		l.readBlock(record, block)
	}
	if text := textOf(content); isUser && text != "" && !record.Get("isMeta").IsTrue() && !strings.HasPrefix(text, interruption) {
		t := l.thread(record)
		t.prompt, t.promptText = content, text
	}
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
		// A resumed transcript repeats lines.
		id, made := block.Get("id").Str(), policy.Call{Tool: block.Get("name").Str(), Input: block.Get("input")}
		if c := l.byID[id]; c == nil {
			l.add(record, id, made)
		} else if !c.Call.Input.Exists() {
			c.Call = made
		}
	case "tool_result":
		if c := l.byID[block.Get("tool_use_id").Str()]; c != nil {
			c.result, c.ending = block, endingOf(block)
		} else {
			l.orphans++
		}
	}
}

func (l *log) readHookInput(record doc.Value) {
	event := record.Get("hook_event_name").Str()
	if event == "UserPromptSubmit" {
		t := l.thread(record)
		t.prompt, t.promptText = record.Get("prompt"), record.Get("prompt").Str()
	}
	if record.Get("tool_name").Str() == "" {
		return
	}
	if event == "PreToolUse" && record.Get("tool_use_id").Str() == "" {
		delete(l.byInput, keyOf(policy.Call{Tool: record.Get("tool_name").Str(), Input: record.Get("tool_input")})) // It starts a call, even one like the last.
	}
	switch c := l.named(record, record, "tool_input"); event {
	case "PermissionRequest":
		c.asked = record
	case "PermissionDenied":
		c.denial = record
	case "PostToolUse":
		c.result, c.ending = record, succeeded
	case "PostToolUseFailure":
		c.result, c.ending = record, failed
	}
}

// named returns the call that some fields name, by its id or else by its input, and adds it if it is new.
func (l *log) named(record, fields doc.Value, inputMember string) *call {
	id, made := fields.Get("tool_use_id").Str(), policy.Call{Tool: fields.Get("tool_name").Str(), Input: fields.Get(inputMember)}
	c := l.byID[id]
	if c == nil {
		c = l.byInput[keyOf(made)]
		isAskedAgain := c != nil && c.asked.Exists() && record.Get("hook_event_name").Str() == "PermissionRequest"
		if c == nil || c.result.Exists() || c.denial.Exists() || isAskedAgain || id != "" && c.ID != "" {
			return l.add(record, id, made)
		}
		l.identify(c, id)
	}
	c.Call.Input = cmp.Or(c.Call.Input, made.Input)
	return c
}

func keyOf(c policy.Call) inputKey { return inputKey{c.Tool, string(c.Input.AppendCompact(nil))} }

func (l *log) identify(c *call, id string) {
	if id != "" {
		c.ID, l.byID[id] = id, c
	}
}

func (l *log) add(record doc.Value, id string, made policy.Call) *call {
	t := l.thread(record)
	c := &call{setting: l.current.Setting, origin: l.current.origin, Row: timeline.Row{
		Call: made, Record: record, Thread: t.name, Prompt: t.prompt, PromptText: t.promptText, Previous: t.last,
	}}
	if stamp := record.Get("timestamp").Str(); stamp != "" {
		c.Started, _ = time.Parse(time.RFC3339, stamp) // An unreadable time is left out.
	}
	l.identify(c, id)
	l.calls, l.byInput[keyOf(made)], t.last = append(l.calls, c), c, &c.Row
	return c
}

// thread returns the main agent or the subagent that a record belongs to.
func (l *log) thread(record doc.Value) *thread {
	id := cmp.Or(record.Get("parent_tool_use_id").Str(), record.Get("agentId").Str(), record.Get("agent_id").Str())
	if id == "" && record.Get("isSidechain").IsTrue() {
		id = "subagent"
	}
	t := l.current.threads[id]
	if t != nil {
		return t
	}
	t = &thread{name: id}
	if parent := l.byID[id]; parent != nil {
		input := parent.Call.Input
		t.name = words.Shorten(cmp.Or(input.Get("description").Str(), input.Get("subagent_type").Str(), id), 60)
		t.prompt, t.promptText = input.Get("prompt"), input.Get("prompt").Str()
	} else if kind := record.Get("agent_type").Str(); kind != "" && id != "" {
		t.name = kind + " " + id
	}
	l.current.threads[id] = t
	return t
}
