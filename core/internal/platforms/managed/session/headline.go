package session

import (
	"fmt"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
)

func (s *Session) ending(outcome timeline.Outcome) []*call {
	var calls []*call
	for _, c := range s.calls {
		if c.Outcome == outcome {
			calls = append(calls, c)
		}
	}
	return calls
}

// headline says the most pressing thing first: what the session waits for, why it stopped, why a call was denied.
// Where that is the summary of one call, it returns that row too.
func (s *Session) headline() (headline string, headlined *timeline.Row) {
	if waiting := s.ending(timeline.Waiting); len(waiting) > 0 {
		if s.lacksNewer() {
			return "Where the log ends, the session is waiting: " + needsOf(waiting) + ".", nil
		}
		return "The session is waiting: " + needsOf(waiting) + ".", nil
	}
	if trouble := s.trouble(); trouble != "" {
		return trouble, nil
	}
	switch denied := s.ending(timeline.Denied); {
	case len(denied) == 1:
		return s.summary(denied[0]), &denied[0].Row
	case len(denied) > 1:
		return fmt.Sprintf("%s were denied. The last, %s, was denied%s.", words.Count(len(denied), "call"), denied[len(denied)-1].name(), denied[len(denied)-1].denial()), nil
	case len(s.calls) == 1 && (s.status == nil || s.calls[0].Outcome != timeline.Ran):
		return s.summary(s.calls[0]), &s.calls[0].Row
	}
	switch standing := s.standing(); {
	case standing == "":
		return "", nil
	case len(s.calls) == 0:
		return standing + "; the log has no tool calls.", nil
	default:
		return standing + ": " + s.tally() + ".", nil
	}
}

// needsOf says what each of the calls needs, as in "`bash` and `write` need a `user.tool_confirmation` each".
func needsOf(waiting []*call) string {
	var clauses []string
	for _, needs := range []string{needsConfirmation, needsCustomResult, needsWorkerResult, needsResponse, ""} {
		calls := slices.DeleteFunc(slices.Clone(waiting), func(c *call) bool { return c.Needs != needs })
		switch {
		case len(calls) == 0:
		case needs == "" && len(calls) == 1 && calls[0].use == nil:
			clauses = append(clauses, fmt.Sprintf("%s needs an answer, and which kind depends on that call, which is not in the log", words.Code(calls[0].ID)))
		case needs == "" && len(calls) == 1:
			clauses = append(clauses, calls[0].name()+" needs an answer, and the log does not tell which kind")
		case needs == "":
			clauses = append(clauses, words.Count(len(calls), "call")+" need answers, and the log does not tell which kind")
		case len(calls) == 1:
			clauses = append(clauses, fmt.Sprintf("%s needs a `%s`", calls[0].name(), needs))
		default:
			clauses = append(clauses, fmt.Sprintf("%s each need a `%s`", namesOf(calls), needs))
		}
	}
	return strings.Join(clauses, "; ")
}

// namesOf names a few calls, and counts many.
func namesOf(calls []*call) string {
	const few = 3
	var names []string
	for _, c := range calls {
		if name := c.name(); !slices.Contains(names, name) {
			names = append(names, name)
			if len(names) > few {
				return words.Count(len(calls), "call")
			}
		}
	}
	if len(names) < len(calls) {
		return words.Count(len(calls), "call") + " of " + words.And(names)
	}
	return words.And(names)
}

// trouble says why the session stopped short, or is "".
func (s *Session) trouble() string {
	cause := ""
	if s.fault != nil {
		fault := s.fault.Get("error")
		cause = quoted(" ", fault.Get("type").Str()) + quoted(" from the MCP server ", fault.Get("mcp_server_name").Str()) + quoted(": ", fault.Get("message").Str())
		cause = "the error" + cause
	}
	after := func(what string) string {
		if cause == "" {
			return what + "."
		}
		return what + ", after " + cause + "."
	}
	if s.status != nil && s.status.kind == terminated {
		what := "The session was terminated"
		if s.status.typeName() == "session.deleted" {
			what = "The session was deleted"
		}
		if cut := slices.DeleteFunc(s.ending(timeline.Interrupted), func(c *call) bool { return c.closer != s.status || c.result != nil }); len(cut) > 0 {
			return after(what + " while " + namesOf(cut) + " waited")
		} else if cause != "" || len(s.ending(timeline.Denied)) == 0 {
			return after(what)
		}
	}
	if s.status != nil && s.status.kind == idle {
		switch details := s.status.Get("stop_details"); s.status.stopReason() {
		case "retries_exhausted":
			return after("The session stopped when its retries ran out")
		case "budget_reached":
			return "The session stopped because it reached its budget."
		case "refusal":
			return "The session stopped because the model refused" + quoted(", in the category ", details.Get("category").Str()) + quoted(": ", details.Get("explanation").Str()) + "."
		}
	}
	switch {
	case s.fault != nil && s.fault.Get("error", "retry_status", "type").Str() == "retrying":
		return "The session is retrying after " + cause + "."
	case s.fault != nil:
		return "The session ran into " + cause + "."
	case len(s.events) == 0 && s.errorBody.Exists():
		return "The API answered with an error" + quoted(": ", s.errorBody.Get("message").Str()) + "."
	}
	return ""
}

// standing says how a session stands that waits for nothing. It is "" if the files do not tell of one.
func (s *Session) standing() string {
	switch {
	case len(s.events) == 0 && s.hasPreviews:
		return "These are previews of a message as it streams"
	case !slices.ContainsFunc(s.events, func(e *event) bool { return e.kind != other || e.id != "" }):
		return ""
	case s.status == nil && s.end == 0 && !slices.ContainsFunc(s.events, func(e *event) bool { return !e.kind.isByClient() || e.id == "" }):
		return "The API has accepted " + words.Count(len(s.events), "event") + " for the session"
	case s.status == nil:
		return "Nothing is seen to wait"
	case s.status.kind == rescheduled:
		return "The session is being rescheduled"
	case !s.isAtRest():
		return "The log ends while the session is at work"
	case s.status.stopReason() == "end_turn" && s.wasInterrupted():
		return "The session is idle after an interrupt"
	case s.status.stopReason() == "end_turn":
		return "The session has finished its turn"
	}
	return "The session is idle" + quoted(" with the stop reason ", s.status.stopReason())
}

// wasInterrupted reports whether the last turn was ended by the client, which its idle event does not show.
func (s *Session) wasInterrupted() bool {
	for _, e := range slices.Backward(s.events[:s.status.position]) {
		if e.kind == interrupt || e.kind == message || e.kind == idle {
			return e.kind == interrupt && s.threads[e.thread] == nil
		}
	}
	return false
}

// tally counts the calls by how they ended.
func (s *Session) tally() string {
	var parts []string
	for _, each := range []struct {
		outcome   timeline.Outcome
		one, many string
	}{
		{timeline.Ran, "ran", "ran"},
		{timeline.Failed, "failed", "failed"},
		{timeline.Rejected, "was turned down", "were turned down"},
		{timeline.Interrupted, "was interrupted", "were interrupted"},
		{timeline.Open, "has no result in the log", "have no result in the log"},
	} {
		n := s.count(func(c *call) bool { return c.Outcome == each.outcome })
		subject, verb := words.Number(n), each.many
		if n == 1 {
			verb = each.one
		}
		if parts == nil {
			subject = words.Count(n, "call")
		}
		if n > 0 {
			parts = append(parts, subject+" "+verb)
		}
	}
	return words.And(parts)
}

// Unsent says what the files are if they hold only requests, and is "" otherwise.
func (s *Session) Unsent() string {
	n := 0
	for _, request := range s.requests {
		n += len(request.events)
	}
	if n == 0 || len(s.events) > 0 {
		return ""
	}
	return "This is a request with " + words.Count(n, "event") + " to send: add the session's log to check it against that."
}
