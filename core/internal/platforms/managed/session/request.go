package session

import (
	"cmp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
)

// A rehearsal tries the requests of one file on the session as the log leaves it, and changes nothing.
type rehearsal struct {
	checker
	waiting []*call
	// confirmed and settled hold what the requests have answered so far.
	confirmed, settled map[*call]*event
	isInterrupted      bool
	// isFaulty says that an answer has a finding, which explains why a call is left waiting.
	isFaulty bool
	isAtRest bool
	// unknown counts the ids that name no call.
	unknown int
}

func (k checker) checkRequests() {
	for requests := k.requests; len(requests) > 0; {
		n := 1
		for n < len(requests) && requests[n].stream == requests[0].stream {
			n++
		}
		r := rehearsal{checker: k, waiting: k.ending(timeline.Waiting), confirmed: map[*call]*event{}, settled: map[*call]*event{}, isAtRest: k.isAtRest()}
		r.run(requests[:n])
		requests = requests[n:]
	}
}

func (r *rehearsal) run(requests []*page) {
	if r.checkOpen(&requests[0].events[0]) {
		return
	}
	var lastAnswer *event
	for _, request := range requests {
		for i := range request.events {
			switch e := &request.events[i]; e.kind {
			case confirmation, customResult, workerResult, elicitationResponse:
				lastAnswer = e
				r.checkAnswer(e)
			case interrupt:
				r.isInterrupted = true
			case other:
				r.isFaulty = true
			}
		}
		r.checkOrder(request)
	}
	if left := r.left(); lastAnswer != nil && len(left) > 0 && !r.isFaulty {
		f := codes.SessionLeftWaiting.At(lastAnswer.part().Place(), "After this, the session still waits on %s.", namesOf(left))
		r.report(f.WithNote(left[0].Record.Get("type").Place(), "This waits."))
	}
}

// checkOpen reports a session that takes no more events, and returns whether it did.
func (r *rehearsal) checkOpen(first *event) bool {
	switch archived := r.agents.Session.Get("archived_at"); {
	case readTime(archived.Str()) != 0:
		f := codes.SessionArchived.At(first.part().Place(), "The session is archived, and the API answers any event sent to it with a 400.")
		r.report(f.WithNote(archived.Place(), "It was archived at this time."))
	case r.status != nil && r.status.kind == terminated:
		f := codes.SessionEnded.At(first.part().Place(), "The session has ended, so nothing will act on this.")
		r.report(f.WithNote(r.status.part().Place(), "It ends here."))
	default:
		return false
	}
	return true
}

// left returns the calls that still wait after the answers so far.
func (r *rehearsal) left() []*call {
	if r.isInterrupted {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.waiting), func(c *call) bool {
		answer := r.confirmed[c]
		return r.settled[c] != nil || (answer != nil && !(c.is(customUse) && answer.allows()))
	})
}

// checkOrder checks the events that may only come at certain points.
func (r *rehearsal) checkOrder(request *page) {
	var blocking []*call
	if r.asyncTools() != "enabled" && !r.isFaulty && slices.ContainsFunc(request.events, func(e event) bool { return e.kind == message }) {
		blocking = slices.DeleteFunc(r.left(), func(c *call) bool { return !c.blocksMessages() || c.interrupt != nil })
	}
	for i := range request.events {
		e, before := &request.events[i], other
		if i > 0 {
			before = request.events[i-1].kind
		}
		switch {
		case e.kind == message && len(blocking) > 0 && !r.wasSent(e):
			r.reportBlocked(e, blocking, !r.lacksNewer())
			r.isFaulty, blocking = true, nil
		case e.kind != systemMessage || !request.envelope.Exists(): // Loose events may be several requests.
		case i < len(request.events)-1 || !slices.Contains([]kind{message, customResult, workerResult}, before):
			r.report(codes.SessionMisplacedSystemMessage.At(e.part().Place(),
				"A `system.message` must be the last event of its request, right after a `user.message` or a tool's result. The API answers anything else with a 400."))
		}
	}
}

// wasSent reports whether a message is the one that the log's last turn began with.
func (s *Session) wasSent(e *event) bool {
	return len(s.messages) > 0 && s.messages[len(s.messages)-1].text() == e.text()
}

func (r *rehearsal) checkAnswer(e *event) {
	c, wasFaulty := r.find(e.ref()), r.isFaulty
	r.isFaulty = true
	switch {
	case len(r.events) == 0 || e.ref() == "" || (c == nil && strings.HasPrefix(e.ref(), "toolu_")): // The validator has it.
	case c == nil || c.isAnonymous:
		r.reportUnknown(e)
	case e.kind == confirmation && r.checkHeld(e, c), e.kind != confirmation && r.checkResult(e, c):
	case e.kind == confirmation && cmp.Or(c.confirmation, r.confirmed[c]) != nil:
		r.reportSecondAnswer(e, c, cmp.Or(c.confirmation, r.confirmed[c]))
	case cmp.Or(c.result, r.settled[c]) != nil:
		f := codes.SessionAlreadyAnswered.At(e.refAt().Place(), "%s has its result already, so nothing waits for this.", c.name())
		r.report(f.WithNote(cmp.Or(c.result, r.settled[c]).part().Place(), "This is its result."))
	case c.closer != nil && (c.Outcome == timeline.Interrupted || r.lacksAnswer(c)):
		f := codes.SessionAlreadyAnswered.At(e.refAt().Place(), "The session no longer waits for %s, so this answers nothing.", c.name())
		r.report(f.WithNote(c.closer.part().Place(), "The wait ends here."))
	case e.kind == confirmation:
		r.confirmed[c], r.isFaulty = e, wasFaulty
	default:
		r.settled[c], r.isFaulty = e, wasFaulty
	}
}

// maxSuggested bounds the search for the id that was meant.
const maxSuggested = 100

func (r *rehearsal) reportUnknown(e *event) {
	if r.unknown++; r.unknown > doc.MaxFindings+1 {
		return
	}
	var ids []string
	for _, c := range r.waiting[:min(len(r.waiting), maxSuggested)] {
		if r.confirmed[c] == nil && r.settled[c] == nil {
			ids = append(ids, c.ID)
		}
	}
	advice := " It may be in a part of the session that the log lacks."
	if r.isAtRest {
		advice = " An answer takes the `id` of the call's own event."
	}
	meant := words.Closest(e.ref(), ids)
	if meant == "" && len(ids) == 1 {
		advice += " The call that waits is " + words.Code(ids[0]) + "."
	} else if meant != "" {
		advice = " Did you mean " + words.Code(meant) + "?"
	}
	// There is no fix: which call a person allows is not for us to guess.
	r.report(codes.SessionUnknownCall.As(errorIf(r.isAtRest)).At(e.refAt().Place(), "No call in the log has the id %s, so this answers none.%s", words.Code(e.ref()), advice))
}

var resultKinds = map[kind]kind{builtinUse: workerResult, customUse: customResult, elicitation: elicitationResponse}

// checkResult reports a result that its call does not take, and returns whether it did.
func (r *rehearsal) checkResult(e *event, c *call) bool {
	answer := cmp.Or(c.confirmation, r.confirmed[c])
	var f finding.Finding
	switch {
	case c.use == nil:
		return false
	case resultKinds[c.use.kind] != e.kind:
		f = codes.SessionWrongAnswer.At(e.part().Place(), "A %s does not answer %s%s.", words.Code(e.typeName()), c.name(), quoted(", which needs a ", c.Needs))
	case c.Recorded == deny, c.Recorded == ask && answer != nil && !answer.allows():
		f = codes.SessionRanUnconfirmed.At(e.refAt().Place(), "%s was denied, so it must not be run, and the API takes no result for it.", c.name())
	case c.Recorded == ask && answer == nil && c.Outcome == timeline.Waiting:
		f = codes.SessionWrongAnswer.As(errorIf(!r.lacksNewer())).At(e.refAt().Place(), "%s is held: it needs a `user.tool_confirmation` that allows it before it is run and its result is sent.", c.name())
	default:
		return false
	}
	r.report(f.WithNote(c.verdictAt().Place(), "This is the call."))
	return true
}
