package session

import (
	"fmt"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/managed/agent"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Decision is what a tool-use event records of its permission.
type Decision struct {
	// Verdict is "" where the event has none that can be trusted.
	Verdict policy.Verdict
	// Policy is the type of the policy that decided, or "" if none did.
	Policy string
	// Why is the reason in a few words, and Reason the same in full sentences. Why is "" where Policy says it all.
	Why, Reason string
	code        *codes.Reason
}

var withoutEvaluation = map[policy.Verdict]Decision{
	policy.Allow: {
		code: codes.WhyEventWithoutEvaluation, Verdict: policy.Allow, Policy: agent.AlwaysAllow,
		Reason: "There is no `evaluation`, as in events logged before that field existed. Read it as `always_allow`.",
	},
	policy.Ask: {
		code: codes.WhyEventWithoutEvaluation, Verdict: policy.Ask, Policy: agent.AlwaysAsk,
		Reason: "There is no `evaluation`, as in events logged before that field existed. Read it as `always_ask`.",
	},
	policy.Deny: {
		code: codes.WhyRefusedBeforePolicy, Verdict: policy.Deny, Why: "refused before any policy",
		Reason: "There is no `evaluation`: the call was refused before any policy applied, for example because the tool is not enabled in the session.",
	},
}

// DecisionOf reads an event's `evaluated_permission` and `evaluation` together.
func DecisionOf(event doc.Value) Decision {
	outer, evaluation := event.Get("evaluated_permission"), event.Get("evaluation")
	stated := policy.Verdict(outer.Str())
	plain, known := withoutEvaluation[stated]
	switch {
	case !known && !IsBlank(outer):
		return Decision{code: codes.WhyEventUnknownVerdict, Why: "unknown verdict", Reason: fmt.Sprintf("`evaluated_permission` is %s, which is not `allow`, `ask` or `deny`.", words.Code(outer.JSON()))}
	case !IsBlank(evaluation):
		return reconcile(stated, readEvaluation(evaluation))
	case known:
		return plain
	case event.Get("type").Str() == "agent.custom_tool_use":
		return Decision{code: codes.WhyEventUndecided, Why: "no decision shown", Reason: "The event shows no decision, which is not an allow. Your application runs a custom tool, and only once an idle event lists its id."}
	}
	return Decision{code: codes.WhyEventUndecided, Why: "no decision shown", Reason: "The event records no decision. That does not mean that the call was allowed."}
}

func reconcile(stated policy.Verdict, d Decision) Decision {
	switch {
	case d.Verdict == "":
		d.Verdict = stated
	case stated != "" && stated != d.Verdict:
		return Decision{code: codes.WhyEventContradicts, Why: "contradicts itself", Reason: fmt.Sprintf("The event contradicts itself: `evaluated_permission` is %s, but its `evaluation` means %s.", words.Code(string(stated)), words.Code(string(d.Verdict)))}
	}
	return d
}

func readEvaluation(evaluation doc.Value) Decision {
	switch name := evaluation.Get("type").Str(); name {
	case agent.AlwaysAllow:
		return Decision{code: codes.WhyEventPolicy, Verdict: policy.Allow, Policy: name, Reason: "The tool's policy is `always_allow`, whatever the input."}
	case agent.AlwaysAsk:
		return Decision{code: codes.WhyEventPolicy, Verdict: policy.Ask, Policy: name, Reason: "The tool's policy is `always_ask`, whatever the input. The answer is a separate event."}
	case agent.Auto:
		return readJudgement(evaluation.Get("evaluated_permission"))
	case "":
		return Decision{code: codes.WhyEventUnknownPolicy, Why: "policy not named", Reason: "The `evaluation` has no `type`, so it does not say which policy decided."}
	default:
		return Decision{code: codes.WhyEventUnknownPolicy, Policy: name, Why: "unknown policy", Reason: fmt.Sprintf("The policy %s decided, which Permlens does not know.", words.Code(name))}
	}
}

func readJudgement(judgement doc.Value) Decision {
	verdict := policy.Verdict(judgement.Get("type").Str())
	code := judgement.Get("reason_code").Str()
	judged := func(kind *codes.Reason, why, reason string) Decision {
		return Decision{code: kind, Verdict: verdict, Policy: agent.Auto, Why: why, Reason: reason}
	}
	unexplained := func(what string) Decision {
		if code == "" {
			return judged(codes.WhyAutoUnexplained, "no reason given", what+" The event gives no reason code.")
		}
		return judged(codes.WhyAutoUnexplained, words.Shorten(code, 40), fmt.Sprintf("%s Its reason code is %s, which Permlens does not know for this verdict.", what, words.Code(code)))
	}
	switch {
	case verdict == policy.Allow:
		return judged(codes.WhyAutoSafe, "judged safe", "`auto` judged the call safe.")
	case verdict == policy.Ask && code == "indeterminate":
		return judged(codes.WhyAutoIndeterminate, "no judgement reached", "`auto` reached no judgement, so it held the call for a person.")
	case verdict == policy.Ask:
		return unexplained("`auto` held the call for a person.")
	case verdict == policy.Deny && code == "high_risk":
		return judged(codes.WhyAutoHighRisk, "judged high risk", "`auto` judged the call dangerous. That is final, and the event never says why.")
	case verdict == policy.Deny && code == "indeterminate":
		return judged(codes.WhyAutoIndeterminate, "no judgement reached", "`auto` reached no judgement and did not hold the call. One cause is that credits or the spend limit ran out.")
	case verdict == policy.Deny:
		return unexplained("`auto` denied the call.")
	case verdict == "":
		return Decision{code: codes.WhyAutoUnexplained, Policy: agent.Auto, Why: "no verdict given", Reason: "The policy is `auto`, but the `evaluation` does not say what it decided."}
	}
	return Decision{code: codes.WhyEventUnknownVerdict, Policy: agent.Auto, Why: "unknown verdict", Reason: fmt.Sprintf("`auto` answered %s, which Permlens does not know.", words.Code(string(verdict)))}
}

// denial completes "was denied" with the cause.
func (d Decision) denial() string {
	switch {
	case d.code == codes.WhyRefusedBeforePolicy:
		return " before any policy applied, most likely because it is not enabled in the session"
	case d.code == codes.WhyAutoHighRisk:
		return ": `auto` judged the call high risk, and there is no appeal"
	case d.code == codes.WhyAutoIndeterminate:
		return ": `auto` reached no judgement, as happens when credits or the spend limit have run out"
	case d.Policy != "":
		return " by " + words.Code(d.Policy)
	}
	return " by the server"
}

// IsBlank reports whether v says nothing. The SDKs write unset fields as null (Python) or as zero values (Go).
func IsBlank(v doc.Value) bool {
	switch v.Type() {
	case doc.Missing, doc.Null:
		return true
	case doc.String:
		return v.Str() == ""
	case doc.Object:
		for _, member := range v.Members() {
			if !IsBlank(member) {
				return false
			}
		}
		return v.Len() > 0
	}
	return false
}
