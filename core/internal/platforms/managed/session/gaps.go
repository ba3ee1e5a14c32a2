package session

import (
	"fmt"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
)

// isUnbroken reports whether the log should hold all that happened between two events. It may not
// across pages that do not overlap, across a broken record, in a filtered list, or on a subagent's own stream.
func (s *Session) isUnbroken(from, to *event) bool {
	if from == nil || s.isFiltered || from.run.root() != to.run.root() || to.run.page.stream.isOfSubagent() {
		return false
	}
	f := to.File()
	if from.File() != f {
		return from.File().IsWhole() && f.IsWhole()
	}
	start, end := min(from.Span().End, to.Span().End), max(from.Span().Start, to.Span().Start)
	return f.IsWhole() || !slices.ContainsFunc(f.Findings, func(fault finding.Finding) bool {
		return fault.Severity == finding.Error && start <= fault.Start && fault.Start <= end
	})
}

// lacksNewer reports whether the page with the last event has a cursor to later ones.
func (s *Session) lacksNewer() bool {
	if len(s.events) == 0 || (s.status != nil && s.status.kind == terminated) {
		return false
	}
	newest := s.runs[0]
	for _, r := range s.runs {
		if r.last >= newest.last && (!r.page.stream.isOfSubagent() || newest.page.stream.isOfSubagent()) {
			newest = r
		}
	}
	return newest.page.hasNewer()
}

// isAtRest reports whether the log ends with the session idle or over, so that it tells all that waits.
func (s *Session) isAtRest() bool {
	if s.status == nil || (s.status.kind != idle && s.status.kind != terminated) || s.lacksNewer() {
		return false
	}
	return s.status.kind == terminated || !slices.ContainsFunc(s.events[s.status.position:], func(e *event) bool {
		return e.kind.isByClient() || e.kind == work || e.kind.isCall() || e.kind == serverResult || e.kind == threadRunning
	})
}

func (s *Session) count(test func(*call) bool) int {
	n := 0
	for _, c := range s.calls {
		if test(c) {
			n++
		}
	}
	return n
}

// notes say what limits the answer.
func (s *Session) notes() []string {
	var notes []string
	note := func(applies bool, format string, args ...any) {
		if applies {
			notes = append(notes, oneStop(fmt.Sprintf(format, args...)))
		}
	}
	counted := func(noun, format string, test func(*call) bool) {
		n := s.count(test)
		note(n > 0, format, words.Count(n, noun))
	}
	if len(s.events) == 0 {
		return nil
	}
	unseen := s.count(func(c *call) bool { return c.use == nil })
	switch oldest := s.runs[0].page; {
	case oldest.hasOlder() && oldest.isReversed:
		note(true, "The log is newest first and has a `next_page`: earlier events are missing.")
	case oldest.hasOlder():
		note(true, "The log has a `prev_page`: earlier events are missing.")
	case len(s.events) == 1 && !s.lacksNewer():
		note(true, "This is a single event. Add the session's log to see what came before and after it.")
	case s.isFiltered:
		note(true, "The log has none of the client's events, so it seems filtered, as by `types[]`. A call that looks unanswered may have had its answer.")
	case unseen > 0 || s.strays > 0:
		note(true, "The log starts mid-way or has gaps: it names calls whose own events are not in it.")
	case len(s.calls) > 0 && !s.calls[0].Prompt.Exists() && s.calls[0].Thread == "":
		note(true, "The log starts mid-way: no `user.message` comes before its first call.")
	}
	waiting := s.count(func(c *call) bool { return c.Outcome == timeline.Waiting })
	note(s.isMixed, "The log covers the same time twice with different events, so it seems to hold several sessions. Put each in a file of its own to see what it waits for.")
	note(s.lacksNewer(), "The log's newest page has a cursor, `next_page` or `prev_page`, to later events: the session may have moved on.")
	note(!s.lacksNewer() && !s.isAtRest() && waiting == 0 && len(s.events) > 1, "The log ends mid-way: the session has not come to rest.")
	note(s.errorBody.Exists(), "The capture holds an error from the API%s.", quoted(": ", s.errorBody.Get("message").Str()))
	counted("waiting call", "No idle event lists %s. That is normal while other threads work, with `async_tools`, or where the capture stops early: an answer is accepted without one.",
		func(c *call) bool { return c.Outcome == timeline.Waiting && c.firstIdle == nil && len(s.events) > 1 })
	counted("waiting call", "An interrupt was sent, and the log does not show it closing %s.",
		func(c *call) bool { return c.Outcome == timeline.Waiting && c.interrupt != nil })
	counted("waiting call", "The session ran again with no answer in the log to %s. With `async_tools` that is normal; without, the answer is missing from the log.",
		func(c *call) bool {
			return c.Outcome == timeline.Waiting && c.resumed.isAfter(c.lastIdle) && len(s.threads) == 0 && s.asyncTools() != "enabled"
		})
	counted("call", "The answer to %s is not in the log, though the session went on. A page may be missing, or the list filtered by `types[]`.", s.lacksAnswer)
	counted("call", "The log has %s without a unique `id`. Such a call cannot be tied to its result, nor answered.", func(c *call) bool { return c.isAnonymous })
	note(s.lacksThreads(), "A subagent's calls reach the primary stream only when they need the client. For its other calls, results and `auto` denials, add its thread's events.")
	return notes
}

// lacksAnswer reports whether a call must have had an answer in a part of the log that is missing.
func (s *Session) lacksAnswer(c *call) bool {
	if c.result != nil {
		return c.isHeld() && c.confirmation == nil && c.interrupt == nil && !s.isUnbroken(c.use, c.result)
	}
	_, waits := s.need(c)
	return waits && c.Outcome == timeline.Open
}

// lacksThreads reports whether there is a subagent whose own stream is not in the case.
func (s *Session) lacksThreads() bool {
	captured := map[string]bool{}
	for _, r := range s.runs {
		if from := r.page.stream; from.isOfSubagent() {
			captured[from.thread] = true
		}
	}
	return len(captured) < len(s.threads)
}

// quoted gives a text of the log after a lead, or nothing if there is no text.
func quoted(lead, text string) string {
	if text == "" {
		return ""
	}
	return lead + words.Code(text)
}

// oneStop drops the full stop after a quoted text that ends in one.
func oneStop(sentence string) string {
	if strings.HasSuffix(sentence, ".`.") {
		return strings.TrimSuffix(sentence, ".")
	}
	return sentence
}
