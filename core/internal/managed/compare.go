package managed

import (
	"fmt"

	"github.com/permlens/permlens/core/diff"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/words"
)

// IncidentalKeys differ between any two events, so a comparison folds them away.
var IncidentalKeys = []string{"id", "processed_at"}

// DescribeCall reads a tool-use event for a comparison. It reports false for any other value.
func DescribeCall(event doc.Value) (diff.Call, bool) {
	call := diff.Call{Tool: event.Get("name").Str(), Input: event.Get("input"), Evidence: event.Get("evaluation")}
	undecided := "The event records no decision. That does not mean that the call was allowed."
	switch event.Get("type").Str() {
	case "agent.tool_use":
		call.Origin = "built in"
	case "agent.mcp_tool_use":
		call.Origin = "MCP server " + words.Code(event.Get("mcp_server_name").Str())
	case "agent.custom_tool_use":
		call.Origin = "custom tool"
		undecided = "The event shows no decision, which is not an allow. Your application runs a custom tool, and only once an idle event lists its id."
	default:
		return diff.Call{}, false
	}
	if outer := event.Get("evaluated_permission"); outer.IsSet() || call.Evidence.IsSet() {
		call.Verdict, call.Reason = recordedDecision(outer, call.Evidence)
	} else {
		call.Reason = undecided
	}
	return call, true
}

var reasonsWithoutEvaluation = map[string]string{
	"allow": "There is no `evaluation`, as in events logged before that field existed. Read it as `always_allow`.",
	"ask":   "There is no `evaluation`, as in events logged before that field existed. Read it as `always_ask`.",
	"deny":  "There is no `evaluation`: the call was refused before any policy applied, for example because the tool is not enabled in the session.",
}

// recordedDecision reads an event's `evaluated_permission` and `evaluation` together.
func recordedDecision(outer, evaluation doc.Value) (verdict, reason string) {
	verdict = outer.Str()
	reason, known := reasonsWithoutEvaluation[verdict]
	if outer.IsSet() && !known {
		return "", fmt.Sprintf("`evaluated_permission` is %s, which is not `allow`, `ask` or `deny`.", words.Code(outer.JSON()))
	}
	if !evaluation.IsSet() {
		return verdict, reason
	}
	implied, reason := evaluationMeaning(evaluation)
	switch {
	case verdict == "":
		return implied, reason
	case implied != "" && implied != verdict:
		return "", fmt.Sprintf("The event contradicts itself: `evaluated_permission` is %s, but its `evaluation` means %s.", words.Code(verdict), words.Code(implied))
	}
	return verdict, reason
}

// evaluationMeaning returns the verdict that an `evaluation` stands for, or "", and its plain words.
func evaluationMeaning(evaluation doc.Value) (verdict, reason string) {
	switch policy := evaluation.Get("type").Str(); policy {
	case "always_allow":
		return "allow", "The tool's policy is `always_allow`, whatever the input."
	case "always_ask":
		return "ask", "The tool's policy is `always_ask`, whatever the input. The answer is a separate event."
	case "auto":
		return autoMeaning(evaluation.Get("evaluated_permission"))
	case "":
		return "", "The `evaluation` has no `type`, so it does not say which policy decided."
	default:
		return "", fmt.Sprintf("The policy %s decided, which Permlens does not know.", words.Code(policy))
	}
}

func autoMeaning(decision doc.Value) (verdict, reason string) {
	verdict, code := decision.Get("type").Str(), decision.Get("reason_code").Str()
	why := "The event gives no reason code."
	if code != "" {
		why = fmt.Sprintf("Its reason code is %s, which Permlens does not know for this verdict.", words.Code(code))
	}
	switch {
	case verdict == "allow":
		return verdict, "`auto` judged the call safe."
	case verdict == "ask" && code == "indeterminate":
		return verdict, "`auto` reached no judgement, so it held the call for a person."
	case verdict == "ask":
		return verdict, "`auto` held the call for a person. " + why
	case verdict == "deny" && code == "high_risk":
		return verdict, "`auto` judged the call dangerous. That is final, and the event never says why."
	case verdict == "deny" && code == "indeterminate":
		return verdict, "`auto` reached no judgement and did not hold the call. One cause is that credits or the spend limit ran out."
	case verdict == "deny":
		return verdict, "`auto` denied the call. " + why
	case verdict == "":
		return "", "The policy is `auto`, but the `evaluation` does not say what it decided."
	}
	return "", fmt.Sprintf("`auto` answered %s, which Permlens does not know.", words.Code(verdict))
}
