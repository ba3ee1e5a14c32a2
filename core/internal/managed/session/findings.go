package session

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Check reports what is wrong in the history, and what is wrong with sending the requests now.
func (s *Session) Check(report func(finding.Finding)) {
	k := checker{s, report}
	for _, c := range s.calls {
		if c.confirmation != nil {
			k.checkHeld(c.confirmation, c)
		}
		k.checkRun(c)
	}
	for _, e := range s.secondAnswers {
		if c := s.find(e.ref); c.isHeld() {
			k.reportSecondAnswer(e, c, c.confirmation)
		}
	}
	k.checkMessages()
	k.checkPolicy()
	k.checkInputs()
	k.checkRequests()
}

type checker struct {
	*Session
	report func(finding.Finding)
}

func found(severity finding.Severity, at doc.Value, code, format string, args ...any) finding.Finding {
	return finding.Finding{Code: code, Severity: severity, Message: fmt.Sprintf(format, args...), Place: at.Place()}
}

func (e *event) refAt() doc.Value {
	return e.part("tool_use_id", "custom_tool_use_id", "mcp_tool_use_id", "mcp_elicitation_id")
}

// checkHeld reports a confirmation of a call that takes none, and returns whether it did.
func (k checker) checkHeld(e *event, c *call) bool {
	var why string
	switch {
	case c.Recorded == deny:
		why = "was denied by the server, and a denial has no appeal"
	case c.is(customUse) && (c.Recorded == allow || c.Why == whyUndecided):
		why = "was not held: this custom tool needs a `user.custom_tool_result`"
	case c.Recorded == allow:
		why = "was allowed, not held"
	case c.is(elicitation):
		why = "asks for input, which takes a `user.mcp_elicitation_response`"
	default:
		return false
	}
	f := found(finding.Error, e.refAt(), "session/not-held", "%s %s. The API answers a confirmation of any call that is not `ask` with a 400.", c.name(), why)
	k.report(f.WithNote(c.verdictAt().Place(), "This is the call."))
	return true
}

func (k checker) reportSecondAnswer(e *event, c *call, first *event) {
	f := found(finding.Warning, e.refAt(), "session/already-answered", "%s has been answered already. The SDK's runner goes by the first answer; what the API does with a second is not documented.", c.name())
	k.report(f.WithNote(first.part("result").Place(), "This is the first answer."))
}

// checkRun reports a call that ran when it should not have.
func (k checker) checkRun(c *call) {
	if c.use == nil || c.isCleared() || c.isDisputed && c.Recorded != deny || c.Recorded == "" || !c.hasRun() {
		return
	}
	by, at := "was denied by the server", c.verdictAt()
	switch {
	case c.isRejected():
		by, at = "was denied by the client", c.confirmation.part("result")
	case c.Recorded == ask && !k.isUnbroken(c.use, c.result):
		return
	case c.Recorded == ask:
		by = "was held and has no confirmation"
	}
	consequence := "Unless the log was filtered or edited, it ran without permission."
	switch {
	case c.result.kind == customResult && c.Recorded == deny:
		consequence = "The server ignores it, but your application seems to have run the tool."
	case c.result.kind == customResult:
		consequence = "Your application must run a held tool only after an allowing confirmation."
	case c.result.kind == workerResult:
		consequence = "A worker must run only what is allowed, and the API answers an early `user.tool_result` with a 400."
	}
	f := found(finding.Error, c.result.refAt(), "session/ran-unconfirmed", "%s %s, yet this is a result of it. %s", c.name(), by, consequence)
	k.report(f.WithNote(at.Place(), "This should have stopped it."))
}

// takesMessages reports whether the session is known to go on while calls wait.
func (s *Session) takesMessages() bool {
	return s.agents.Session.Get("async_tools", "type").Str() == "enabled"
}

// blocksMessages reports whether a call is known to hold up the whole session, and not one subagent alone.
func (c *call) blocksMessages() bool {
	return c.Thread == "" || c.lastIdle != nil && c.lastIdle.kind == idle
}

// blockedMessage returns the first message of the history that was sent while a call waited, or nil.
func (s *Session) blockedMessage(c *call) *event {
	if c.isAnonymous || c.Recorded == deny || !c.blocksMessages() || c.firstIdle == nil && c.Recorded != ask && !(c.is(customUse) && c.Recorded == allow) {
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
	if slices.ContainsFunc(ends, sent.isAfter) || !isAnsweredLater && !s.isUnbroken(from, sent) {
		return nil
	}
	return sent
}

func (k checker) checkMessages() {
	if k.takesMessages() {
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
			k.reportBlocked(finding.Error, sent, calls)
		}
	}
}

func (k checker) reportBlocked(severity finding.Severity, sent *event, calls []*call) {
	f := found(severity, sent.part(), "session/message-while-waiting", "This message is sent while the session waits on %s. The API refuses it with a 400: answer every waiting call first.", namesOf(calls))
	k.report(f.WithNote(calls[0].Record.Get("type").Place(), "This waits."))
}

// disagreement says how a call's record differs from its policy, and the likely cause.
func (s *Session) disagreement(c *call) string {
	recorded := "was decided by " + words.Code(c.decision.Policy)
	switch {
	case c.decision.Policy == "" && c.Recorded == deny:
		recorded = "was refused before any policy applied"
	case c.decision.Policy == "":
		recorded = "was recorded as " + words.Code(string(c.Recorded))
	}
	configured := "gives it " + words.Code(c.setting.tool.Policy)
	switch {
	case c.setting.tool.Family == "":
		configured = "does not have it"
	case !c.setting.tool.Enabled:
		configured = "does not enable it"
	case c.Recorded == deny && c.decision.Policy == "":
		configured = "enables it"
	}
	cause := "A session keeps the configuration that it was created with, so the agent was probably edited since, or the session overrides it."
	if form := c.setting.agent.Definition.Form; c.setting.update != nil || form.IsResolved() && c.setting.agent.Definition.Value.Key() == "agent" {
		cause = "A session keeps its configuration until it is updated, so this one is probably from another time than the call."
	}
	return fmt.Sprintf("%s %s, but the configuration %s. %s", c.name(), recorded, configured, cause)
}

// A tally gathers the calls that one finding speaks for.
type tally[Key comparable] struct {
	index    map[Key]int
	findings []finding.Finding
	counts   []int
}

func (t *tally[Key]) add(key Key, first func() finding.Finding) {
	if i, isKnown := t.index[key]; isKnown {
		t.counts[i]++
		return
	}
	if t.index == nil {
		t.index = map[Key]int{}
	}
	t.index[key], t.findings, t.counts = len(t.findings), append(t.findings, first()), append(t.counts, 0)
}

func (t *tally[Key]) report(report func(finding.Finding)) {
	for i, f := range t.findings {
		if t.counts[i] > 0 {
			f.Message += " The same goes for " + words.Count(t.counts[i], "later call") + "."
		}
		report(f)
	}
}

func (k checker) checkPolicy() {
	var byTool tally[*setting]
	for _, c := range k.calls {
		if c.Disagrees {
			byTool.add(c.setting, func() finding.Finding {
				f := found(finding.Warning, c.verdictAt(), "session/policy-disagrees", "%s", k.disagreement(c))
				if reasons := c.setting.agent.Evaluate(policy.Call{Tool: c.Call.Tool}).Reasons; len(reasons) > 0 && reasons[0].Place != nil {
					f = f.WithNote(*reasons[0].Place, reasons[0].Message)
				}
				return f
			})
		}
	}
	byTool.report(k.report)
}

func (k checker) checkInputs() {
	type misfit struct {
		*setting
		message string
	}
	var byFault tally[misfit]
	for _, c := range k.calls {
		if c.setting == nil || len(byFault.findings) > doc.MaxFindings {
			continue
		}
		if source, faults := c.setting.agent.InputFaults(c.Call); len(faults) > 0 {
			byFault.add(misfit{c.setting, faults[0].Message}, func() finding.Finding {
				f := found(finding.Warning, c.Call.Input, "session/input-misfit", "The input of %s does not fit its schema, which no permission policy checks. %s", c.name(), faults[0].Message)
				f.Place = faults[0].Place
				return f.WithNote(source.File().Place(source.KeySpan()), "This is the schema.")
			})
		}
	}
	byFault.report(k.report)
}
