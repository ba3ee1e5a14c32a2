package codes

import "github.com/permlens/permlens/core/finding"

// Evaluation is the family of the `evaluation/` codes.
var Evaluation = family("evaluation")

// The findings.
var (
	EvaluationMissingVerdict  = Evaluation.finding("evaluation/missing-verdict", finding.Error, "", Example{})
	EvaluationFlatVerdict     = Evaluation.finding("evaluation/flat-verdict", finding.Error, "", Example{})
	EvaluationMissingReason   = Evaluation.finding("evaluation/missing-reason", finding.Error, "", Example{})
	EvaluationDisagreement    = Evaluation.finding("evaluation/disagreement", finding.Error, "", Example{})
	EvaluationNeedlessVerdict = Evaluation.finding("evaluation/needless-verdict", finding.Warning, "", Example{})
	EvaluationNeedlessReason  = Evaluation.finding("evaluation/needless-reason", finding.Hint, "", Example{})
	EvaluationOrPolicy        = Evaluation.finding("evaluation/or-policy", finding.Hint, "", Example{})
	EvaluationInnerPart       = Evaluation.finding("evaluation/inner-part", finding.Hint, "", Example{})
)
