package calls

import (
	"cmp"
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
	// deferral is the `deferred_tool_use` of a run that a hook ended at this call.
	deferral doc.Value
	ending   ending
	origin   origin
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

	changesFolder bool
	// orphans counts the results of calls that are not in the log.
	orphans int
	// notUnderstood holds the records of a type or a shape that is not known.
	notUnderstood []doc.Value
}

type inputKey struct{ tool, input string }

func join(records []doc.Value) *log {
	l := &log{byID: map[string]*call{}, byRequest: map[string]*call{}, byInput: map[inputKey]*call{}, sessions: map[string]*session{}}
	for _, record := range records {
		record.Reached("Joining the calls of")
		l.enterSession(record)
		if !l.read(record) {
			l.notUnderstood = append(l.notUnderstood, record)
		}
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
	if cwd := record.Get("cwd").Str(); s.Cwd == "" || (cwd != "" && record.Get("subtype").Str() == "init") {
		s.Cwd, s.origin.cwd = cwd, record
	} else if cwd != "" && cwd != s.Cwd {
		l.changesFolder = true
	}
}

// named returns the call that some fields name, by its id or else by its input, and adds it if it is new.
func (l *log) named(record, fields doc.Value, inputMember string) *call {
	id, made := fields.Get("tool_use_id").Str(), policy.Call{Tool: fields.Get("tool_name").Str(), Input: fields.Get(inputMember)}
	c := l.byID[id]
	if c == nil {
		c = l.byInput[keyOf(made)]
		isAskedAgain := c != nil && c.asked.Exists() && record.Get("hook_event_name").Str() == "PermissionRequest"
		isOpen := c != nil && !c.result.Exists() && !c.denial.Exists()
		if !isOpen || isAskedAgain || (id != "" && c.ID != "") {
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
		Call: made, Record: record, Thread: t.name, Folder: l.current.Cwd, Prompt: t.prompt, PromptText: t.promptText, Previous: t.last,
	}}
	if stamp := cmp.Or(messageOf(record).Get("timestamp"), record.Get("timestamp")).Str(); stamp != "" {
		c.Started, _ = time.Parse(time.RFC3339, stamp) // An unreadable time is left out.
	}
	l.identify(c, id)
	l.calls = append(l.calls, c)
	l.byInput[keyOf(made)] = c
	t.last = &c.Row
	return c
}

// thread returns the main agent or the subagent that a record belongs to.
func (l *log) thread(record doc.Value) *thread {
	id := threadOf(record)
	t := l.current.threads[id]
	if t != nil {
		return t
	}
	progress := record.Get("data")
	t = &thread{name: cmp.Or(progress.Get("agentId").Str(), id), prompt: progress.Get("prompt"), promptText: progress.Get("prompt").Str()}
	if parent := l.byID[id]; parent != nil {
		input := parent.Call.Input
		t.name = words.Shorten(cmp.Or(input.Get("description").Str(), input.Get("subagent_type").Str(), id), 60)
		t.prompt = input.Get("prompt")
		t.promptText = input.Get("prompt").Str()
	} else if kind := record.Get("agent_type").Str(); kind != "" && id != "" {
		t.name = kind + " " + id
	}
	l.current.threads[id] = t
	return t
}

// threadOf returns the id of the subagent that a record belongs to, or "" for the main agent.
func threadOf(record doc.Value) string {
	if isProgress(record) {
		return cmp.Or(record.Get("parentToolUseID").Str(), record.Get("data", "agentId").Str(), unnamedSubagent)
	}
	id := cmp.Or(record.Get("parent_tool_use_id").Str(), record.Get("agentId").Str(), record.Get("agent_id").Str())
	if id == "" && record.Get("isSidechain").IsTrue() {
		return unnamedSubagent
	}
	return id
}

const unnamedSubagent = "subagent"
