package managed

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/managed/agent"
	"github.com/permlens/permlens/core/internal/words"
)

const evaluationSchema = "evaluation.schema.json"

var verdicts = []string{"allow", "ask", "deny"}

// fixedVerdicts are the verdicts of the policies that leave nothing to judge.
var fixedVerdicts = map[string]string{"always_allow": "allow", "always_ask": "ask"}

func validateEvaluation(f *doc.File, _ doc.Scope) []finding.Finding {
	c := newChecker(f)
	for _, record := range f.Records {
		c.explained = nil
		if c.isFull() {
			break
		}
		switch {
		case record.Get("evaluation").Exists():
			c.checkDecision(record)
			if evaluation := record.Get("evaluation"); evaluation.IsSet() {
				c.conform(evaluation, evaluationSchema, c.report)
			}
		case record.Get("reason_code").Exists() && slices.Contains(verdicts, spelt(record.Get("type").Str(), verdicts)):
			c.report(codes.EvaluationInnerPart.At(f.Place(record.KeySpan()), "This is the `evaluated_permission` inside an `auto` evaluation, and was checked as that."))
			c.conform(record, evaluationSchema+"#/$defs/judgement", c.report)
		case record.Len() == 1 && record.Get("type").Str() != "":
			c.checkPolicyOrEvaluation(record)
		default:
			c.checkEvaluation(record)
			c.conform(record, evaluationSchema, c.report)
		}
	}
	return c.findings()
}

// checkPolicyOrEvaluation handles an object with a `type` alone, which is also how a `permission_policy` looks.
func (c *checker) checkPolicyOrEvaluation(v doc.Value) {
	name := v.Get("type")
	switch {
	case name.Str() == "auto":
		c.report(codes.EvaluationMissingVerdict.At(c.file.Place(name.Span()), "As an `evaluation`, `auto` needs a nested `evaluated_permission`, such as `{\"type\": \"allow\"}`. If this is an agent's `permission_policy` instead, it is complete as it is."))
	case fixedVerdicts[name.Str()] != "":
		c.report(codes.EvaluationOrPolicy.At(c.file.Place(name.Span()), "This could as well be an agent's `permission_policy`. It is valid as either."))
	case words.Closest(name.Str(), agent.PolicyTypes) != "":
		c.reportUnknownValue(name, agent.PolicyTypes)
	default:
		c.report(codes.EvaluationOrPolicy.At(c.file.Place(name.Span()), "%s is not a known `type`. In an `evaluation` it may be a new one. In an agent's `permission_policy`, which this could as well be, the API refuses all but %s.", words.Code(name.Str()), words.And(words.Codes(agent.PolicyTypes))))
	}
}

// checkDecision checks an event's `evaluation`, and that its `evaluated_permission` agrees with it.
func (c *checker) checkDecision(event doc.Value) {
	evaluation, outer := event.Get("evaluation"), event.Get("evaluated_permission")
	if isBlank(evaluation) {
		c.excuse(evaluation)
		return
	}
	c.checkEvaluation(evaluation)
	source, implied := impliedVerdict(evaluation)
	switch stated := spelt(outer.Str(), verdicts); {
	case stated == "" || implied == "":
	case stated == implied && !slices.Contains(verdicts, stated):
		c.excuse(outer) // The nested value gets the hint.
	case stated != implied && slices.Contains(verdicts, implied):
		f := codes.EvaluationDisagreement.At(c.file.Place(outer.Span()), "`evaluated_permission` is %s, but the `evaluation` says %s. The API always gives the same verdict in both, so this event is not as it was sent.", words.Code(outer.Str()), words.Code(source.Str()))
		c.explain(outer, f.WithNote(source.Place(), "This means "+words.Code(implied)+"."))
	}
}

// impliedVerdict returns the verdict that an evaluation stands for, or "", and the value that says so.
func impliedVerdict(evaluation doc.Value) (doc.Value, string) {
	policy := spelt(evaluation.Get("type").Str(), agent.PolicyTypes)
	if verdict, isFixed := fixedVerdicts[policy]; isFixed {
		return evaluation.Get("type"), verdict
	}
	nested := evaluation.Get("evaluated_permission", "type")
	return nested, spelt(nested.Str(), verdicts)
}

// checkEvaluation says in the API's own terms what is wrong within an evaluation.
func (c *checker) checkEvaluation(evaluation doc.Value) {
	policy, nested := evaluation.Get("type").Str(), evaluation.Get("evaluated_permission")
	verdict, reason := nested.Get("type").Str(), nested.Get("reason_code")
	switch {
	case fixedVerdicts[policy] != "" && !isBlank(nested):
		c.explain(nested, codes.EvaluationNeedlessVerdict.At(c.file.Place(nested.KeySpan()), "Only an `auto` evaluation has a nested `evaluated_permission`. Under %s the verdict is always %s, whatever stands here.", words.Code(policy), words.Code(fixedVerdicts[policy])))
	case policy != "auto":
		if policy != "" && fixedVerdicts[policy] == "" && words.Closest(policy, agent.PolicyTypes) == "" {
			c.excuse(nested) // A new kind of evaluation may have any shape.
		}
	case isBlank(nested) && !hasSlipFor(evaluation, "evaluated_permission"):
		c.explain(evaluation, codes.EvaluationMissingVerdict.At(c.file.Place(evaluation.Get("type").Span()), "An `auto` evaluation needs a nested `evaluated_permission`, such as `{\"type\": \"allow\"}`. Without it, it does not say what the server concluded."))
	case nested.Type() == doc.String:
		c.explain(nested, codes.EvaluationFlatVerdict.At(c.file.Place(nested.Span()), "Inside `evaluation`, `evaluated_permission` is an object, as in %s. Only the event's own is a string.", words.Code(`{"type": `+doc.Quote(nested.Str())+`}`)))
	case (verdict == "ask" || verdict == "deny") && isBlank(reason) && !hasSlipFor(nested, "reason_code"):
		f := codes.EvaluationMissingReason.At(c.file.Place(nested.KeySpan()), "An `auto` verdict of %s needs a `reason_code` beside its `type`, such as `indeterminate` or `high_risk`.", words.Code(verdict))
		if outside := evaluation.Get("reason_code"); outside.Exists() {
			f = f.WithNote(c.file.Place(outside.KeySpan()), "This one is a level too high.")
		}
		c.explain(nested, f)
	case verdict == "allow" && !isBlank(reason):
		c.explain(reason, codes.EvaluationNeedlessReason.At(c.file.Place(reason.KeySpan()), "An allowed call is not known to carry a `reason_code`: only `ask` and `deny` do."))
	}
}
