package codes

import "github.com/permlens/permlens/core/finding"

// Events is the family of findings about an event.
var Events = family("An event")

// The findings about an event.
var (
	EvaluationMissingVerdict = Events.finding("evaluation/missing-verdict", finding.Error, "`auto` lacks its nested `evaluated_permission`.",
		evaluation(`{"type": "auto"}`))
	EvaluationFlatVerdict = Events.finding("evaluation/flat-verdict", finding.Error, "The nested `evaluated_permission` is a string, and not an object.",
		evaluation(`{"type": "auto", "evaluated_permission": "allow"}`))
	EvaluationMissingReason = Events.finding("evaluation/missing-reason", finding.Error, "An `auto` ask or deny has no `reason_code`.",
		evaluation(`{"type": "auto", "evaluated_permission": {"type": "deny"}}`))
	EvaluationDisagreement = Events.finding("evaluation/disagreement", finding.Error, "The event's `evaluated_permission` differs from its `evaluation`.",
		events(`{`+bashUse+`, "evaluated_permission": "allow", "evaluation": {"type": "always_ask"}}`))
	EvaluationNeedlessVerdict = Events.finding("evaluation/needless-verdict", finding.Warning, "There is a nested verdict under a policy other than `auto`.",
		evaluation(`{"type": "always_ask", "evaluated_permission": {"type": "ask"}}`))
	EvaluationNeedlessReason = Events.finding("evaluation/needless-reason", finding.Hint, "An allowed call has a `reason_code`.",
		evaluation(`{"type": "auto", "evaluated_permission": {"type": "allow", "reason_code": "high_risk"}}`))
	EvaluationOrPolicy = Events.finding("evaluation/or-policy", finding.Hint, "A bare `evaluation` could as well be a `permission_policy`.",
		file("evaluation.json", `{"type": "always_ask"}`))
	EvaluationInnerPart = Events.finding("evaluation/inner-part", finding.Hint, "The text was checked as the verdict inside an `evaluation`.",
		file("evaluation.json", `{"type": "deny", "reason_code": "high_risk"}`))
	EventsMissingPrefix = Events.finding("events/missing-prefix", finding.Error, "A client's event type lacks `user.`.",
		events(`{"type": "tool_confirmation", "tool_use_id": "sevt_1", "result": "allow"}`).with("--kind events"))
	EventsDenyMessageWithAllow = Events.finding("events/deny-message-with-allow", finding.Error, "A confirmation that allows has a `deny_message`.",
		events(`{"type": "user.tool_confirmation", "tool_use_id": "sevt_1", "result": "allow", "deny_message": "No."}`))
	EventsEmptyText = Events.finding("events/empty-text", finding.Error, "A text block that is yet to be sent is empty, as after a command that prints nothing.",
		events(`{"type": "user.message", "content": [{"type": "text", "text": ""}]}`))
	EventsWrongID = Events.finding("events/wrong-id", finding.Warning, "An answer names a `toolu_` id, and not the event's.",
		events(`{"type": "user.tool_confirmation", "tool_use_id": "toolu_1", "result": "allow"}`))
	EventsMisspeltType = Events.finding("events/misspelt-type", finding.Warning, "An event type is a typo away from a known one.",
		events(`{"type": "user.interupt"}`))
	EventsUnknownType = Events.finding("events/unknown-type", finding.Hint, "The event type is unknown. The API may have added it.",
		events(`{"type": "agent.daydream", "id": "sevt_1"}`))
	ManagedMisspeltKey = Events.finding("managed/misspelt-key", finding.Warning, "A key is a typo away from a known one. It is an error if a required key is missing for it.",
		events(`{"type": "user.tool_confirmation", "tool_use_id": "sevt_1", "result": "deny", "deny_mesage": "No."}`))
	ManagedMisspeltValue = Events.finding("managed/misspelt-value", finding.Warning, "A value is a typo away from a known one, or is another word for a verdict, such as `denied`.",
		evaluation(`{"type": "auto", "evaluated_permission": {"type": "deny", "reason_code": "high_rsik"}}`))
	ManagedUnknownValue = Events.finding("managed/unknown-value", finding.Hint, "A value is unknown. The API may have added it.",
		evaluation(`{"type": "auto", "evaluated_permission": {"type": "deny", "reason_code": "after_hours"}}`))
)
