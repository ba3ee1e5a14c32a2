package session

import (
	"cmp"
	"slices"
	"sort"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
)

// asyncTools is "enabled" if the session goes on while calls wait, and "" if the case does not tell.
func (s *Session) asyncTools() string { return s.agents.Session.Get("async_tools", "type").Str() }

// blocksMessages reports whether a call is known to hold up the whole session, and not one subagent
// alone. A session that ran on without the answer has `async_tools`, or the log lacks that answer.
func (c *call) blocksMessages() bool {
	return c.resumed == nil && (c.Thread == "" || (c.lastIdle != nil && c.lastIdle.kind == idle))
}

// blockedMessage returns the first message of the history that was sent while a call waited, or nil.
func (s *Session) blockedMessage(c *call) *event {
	hasWaited := c.firstIdle != nil || c.Recorded == ask || (c.is(customUse) && c.Recorded == allow)
	if !hasWaited || c.isAnonymous || c.Recorded == deny || !c.blocksMessages() {
		return nil
	}
	// One that comes before the idle event was sent while the session still ran.
	from := cmp.Or(c.firstIdle, c.use)
	i := sort.Search(len(s.messages), func(i int) bool { return s.messages[i].isAfter(from) })
	if i == len(s.messages) {
		return nil
	}
	sent := s.messages[i]
	ends := []*event{c.result, c.interrupt, c.closer}
	if !c.is(customUse) || c.isRejected() {
		ends = append(ends, c.confirmation)
	}
	isAnsweredLater := c.confirmation.isAfter(sent) || c.lastIdle.isAfter(sent)
	if slices.ContainsFunc(ends, sent.isAfter) || ((!isAnsweredLater || s.isMixed) && !s.isUnbroken(from, sent)) {
		return nil
	}
	return sent
}

func (k checker) checkMessages() {
	if k.asyncTools() == "enabled" {
		return
	}
	blocked := map[*event][]*call{}
	for _, c := range k.calls {
		if sent := k.blockedMessage(c); sent != nil {
			blocked[sent] = append(blocked[sent], c)
		}
	}
	for _, sent := range k.messages {
		if calls := blocked[sent]; calls != nil {
			k.reportBlocked(sent, calls, true)
		}
	}
}

// reportBlocked reports a message that waiting calls block. Without an idle event, the session may well be one that takes it.
func (k checker) reportBlocked(sent *event, calls []*call, isCertain bool) {
	severity := finding.Hint
	if k.asyncTools() == "disabled" || slices.ContainsFunc(calls, func(c *call) bool { return c.firstIdle != nil }) {
		severity = errorIf(isCertain)
	}
	f := codes.SessionMessageWhileWaiting.As(severity).At(sent.part().Place(), "This message is sent while the session waits on %s. Unless the session has `async_tools`, the API refuses it with a 400: answer every waiting call first.", namesOf(calls))
	k.report(f.WithNote(calls[0].Record.Get("type").Place(), "This waits."))
}
