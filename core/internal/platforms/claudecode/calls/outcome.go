package calls

import (
	"cmp"

	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/policy"
)

func (c *call) didRun() bool { return c.ending == succeeded || c.ending == failed }

func (c *call) wasStopped() bool { return c.Recorded != "" }

// behavior is the host's answer to its prompt, or "".
func (c *call) behavior() string { return c.answer.Get("response", "response", "behavior").Str() }

func (c *call) isRefused() bool {
	hasRecord := c.denial.Exists() || c.listed.Exists()
	return hasRecord || c.ending == refused || c.ending == blockedByHook || c.ending == unanswered
}

// deniedBy is the kind of thing that a denial event names as its cause, such as "rule", or "".
func (c *call) deniedBy() string { return c.denial.Get("decision_reason_type").Str() }

func (c *call) isBlockedByHook() bool { return c.deniedBy() == "hook" || c.ending == blockedByHook }

// unchecked says why the call was denied without auto mode's safety check. It is "" for any other call.
func (c *call) unchecked() string {
	switch c.listed.Get("auto_mode_unchecked").Str() {
	case "":
		return ""
	case "no_check_in_session":
		return "the safety check does not run in this session"
	case "no_verdict":
		return "the safety check gave no verdict"
	case "nobody_to_ask":
		return "nobody could be asked in place of the safety check"
	}
	return "the safety check was not made"
}

// outcomes has what each ending means where no other record says more.
var outcomes = map[ending]timeline.Outcome{
	noResult:      timeline.Open,
	succeeded:     timeline.Ran,
	failed:        timeline.Failed,
	erred:         timeline.Failed,
	refused:       timeline.Denied,
	blockedByHook: timeline.Denied,
	unanswered:    timeline.Denied,
	hidden:        timeline.Denied,
	rejected:      timeline.Rejected,
	deniedByUser:  timeline.Denied,
	cancelled:     timeline.Cancelled,
	interrupted:   timeline.Interrupted,
}

// settle fills in what the log shows. It never records `allow`, as no record tells a call that
// ran unasked from one that a person let through.
func (c *call) settle() {
	c.Outcome = outcomes[c.ending]
	switch {
	case c.ending == rejected:
		c.Recorded = policy.Ask
		c.Answer = "rejected by the user"
	case c.asked.Exists():
		c.settlePrompt()
	case c.ending == deniedByUser:
		c.Recorded = policy.Ask
		c.Answer = "denied by the user"
	case c.isRefused():
		c.Recorded = policy.Deny
		c.Outcome = timeline.Denied
		c.Why = c.cause()
	case c.ending == hidden:
		c.Why = "no such tool"
	case c.ending == cancelled:
		c.Why = "another call of its batch failed"
	case c.ending == noResult && c.deferral.Exists():
		c.Outcome = timeline.Deferred
		c.Why = "deferred by a hook"
	}
}

func (c *call) settlePrompt() {
	request := c.asked.Get("request")
	by := ""
	if request.Exists() {
		by = " by the host"
	}
	c.Recorded = policy.Ask
	c.Why = request.Get("decision_reason").Str()
	switch {
	case c.isRefused(), c.ending == deniedByUser, c.behavior() == "deny":
		c.Outcome = timeline.Rejected
		c.Answer = "denied" + by
	case c.didRun(), c.behavior() == "allow":
		c.Answer = "allowed" + by
		c.IsApproved = true
	case c.answer.Exists() && c.ending != cancelled:
		c.Outcome = timeline.Interrupted
	case request.Exists() && c.ending == noResult:
		c.Outcome = timeline.Waiting
		c.Needs = "control_response"
	}
}

// cause is the recorded reason for a denial, in a few words.
func (c *call) cause() string {
	switch {
	case c.isBlockedByHook():
		return "blocked by a hook"
	case c.unchecked() != "":
		return "not judged unsafe: " + c.unchecked()
	case c.ending == unanswered:
		return "nobody could be asked"
	case c.hasNamedDenier():
		return "denied by a " + c.deniedBy()
	}
	return cmp.Or(c.denial.Get("decision_reason").Str(), c.denial.Get("reason").Str(), c.deniedBy())
}

// hasNamedDenier reports whether deniedBy is a word that a reader knows.
func (c *call) hasNamedDenier() bool {
	kind := c.deniedBy()
	return kind == "rule" || kind == "mode" || kind == "classifier"
}

// disagrees reports whether the simulated verdict could not have led to what the log shows.
func (c *call) disagrees() bool {
	switch c.Simulated {
	case policy.Deny:
		return c.didRun() || c.asked.Exists()
	case policy.Allow:
		// A user can also reject a call by interrupting it, and a hook may be in a file that is not at hand.
		return c.asked.Exists() || (c.Recorded == policy.Deny && !c.isBlockedByHook())
	case policy.Ask:
		// With nobody to answer, a prompt ends as a denial.
		return c.deniedBy() == "rule" && c.ending == refused
	}
	return false
}
