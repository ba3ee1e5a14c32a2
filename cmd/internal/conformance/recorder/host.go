package recorder

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/permlens/permlens/core/policy"
)

// Answer is what became of a call.
type Answer struct {
	// Verdict is allow, ask, deny, or one of the constants below.
	Verdict string `json:"verdict,omitempty"`
	// Why is the reason for a prompt, or the start of the call's result.
	Why string `json:"why,omitempty"`
}

// What the recorder can say beside the three verdicts.
const (
	Removed    = "removed"    // The tool is hidden from the model.
	Classifier = "classifier" // A model would decide.
	Invalid    = "invalid"    // The input was refused before any permission check.
	Unseen     = "unseen"     // The session ended first.
)

// Meaning returns the verdict that Permlens should give, or "" where the answer tells nothing.
func (a Answer) Meaning() policy.Verdict {
	switch a.Verdict {
	case Removed:
		return policy.Deny
	case Classifier:
		return policy.Depends
	case Invalid, Unseen:
		return ""
	}
	return policy.Verdict(a.Verdict)
}

type event struct {
	Type, Subtype string
	RequestID     string `json:"request_id"`
	Request       struct {
		reference
		ReasonType string `json:"decision_reason_type"`
		Reason     string `json:"decision_reason"`
	}
	Message json.RawMessage
	Denials []reference `json:"permission_denials"`

	Version string                          `json:"claude_code_version"`
	Mode    string                          `json:"permissionMode"`
	Servers []struct{ Name, Status string } `json:"mcp_servers"`
	Agents  []string
	Skills  []string `json:"slash_commands"`
}

type reference struct {
	Call string `json:"tool_use_id"`
}

// trace is all that the events say of one call.
type trace struct {
	isAsked, isAnswered, isDenied bool
	reason, result                string
}

// host is the program at the other end of a headless session: it opens it, and refuses every prompt.
func host(events io.Reader, replies io.Writer, s Scenario) (Recording, error) {
	var recording Recording
	prompts := map[string]*trace{}
	traces := map[string]*trace{}
	of := func(r reference) *trace {
		if traces[r.Call] == nil {
			traces[r.Call] = &trace{}
		}
		return traces[r.Call]
	}
	fmt.Fprintln(replies, object{"type": "user", "message": object{"role": "user", "content": firstMessage(s)}})
	for decoder, isOver := json.NewDecoder(events), false; !isOver; {
		var e event
		if err := decoder.Decode(&e); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return recording, fmt.Errorf("reading the session's events: %w", err)
		}
		switch {
		case e.Type == "system" && e.Subtype == "init":
			recording.Session = Session{e.Version, e.Mode, map[string]string{}, e.Agents, e.Skills}
			for _, server := range e.Servers {
				recording.Session.Servers[server.Name] = server.Status
			}
		case e.Type == "control_request":
			t := of(e.Request.reference)
			t.isAsked = true
			t.reason = strings.Trim(e.Request.ReasonType+": "+e.Request.Reason, ": ")
			prompts[e.RequestID] = t
			refuse(replies, e.RequestID, s)
		case e.Type == "control_cancel_request" && prompts[e.RequestID] != nil:
			prompts[e.RequestID].isAsked = false // A hook has answered in the person's place.
		case e.Type == "user":
			for _, result := range resultsIn(e.Message) {
				t := of(result.reference)
				t.isAnswered = true
				t.result = fmt.Sprintf("%.300s", result.Content)
			}
		case e.Type == "result":
			for _, denial := range e.Denials {
				of(denial).isDenied = true
			}
			isOver = true
		}
	}
	for i := range s.Calls {
		recording.Answers = append(recording.Answers, of(reference{callID(i)}).answer())
	}
	return recording, nil
}

func firstMessage(s Scenario) string {
	if s.Skill != "" {
		return "/" + s.Skill + " " + opening
	}
	return opening
}

// hookHeadStart is how long a prompt stays open, as a `PermissionRequest` hook races the person for its answer.
const hookHeadStart = 600 * time.Millisecond

func refuse(replies io.Writer, requestID string, s Scenario) {
	refusal := object{"subtype": "success", "request_id": requestID, "response": object{"behavior": "deny", "message": "asked"}}
	send := func() { fmt.Fprintln(replies, object{"type": "control_response", "response": refusal}) }
	if s.hasHook("PermissionRequest") {
		time.AfterFunc(hookHeadStart, send)
	} else {
		send()
	}
}

type toolResult struct {
	reference
	Content json.RawMessage
}

func resultsIn(message json.RawMessage) []toolResult {
	var m struct{ Content []toolResult }
	_ = json.Unmarshal(message, &m) // Plain text holds no result.
	return m.Content
}

func (t *trace) answer() Answer {
	says := func(phrase string) bool { return strings.Contains(t.result, phrase) }
	verdict := string(policy.Allow)
	switch {
	case t.isAsked:
		return Answer{string(policy.Ask), t.reason}
	case !t.isAnswered:
		verdict = Unseen
	case says("Auto mode is unavailable"):
		verdict = Classifier
	case t.isDenied || says(hookMark) || says("denied by your permission settings") || says("covered by a Read deny rule") || says("has been denied by permission rule"):
		verdict = string(policy.Deny)
	case says("No such tool available"):
		verdict = Removed
	case says("<tool_use_error>"):
		verdict = Invalid
	}
	return Answer{verdict, strings.Trim(t.result, `"`)}
}
