package simulate

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// doubtOmissions leaves a verdict open that would be another without a file which the session may not read.
func (s *Simulator) doubtOmissions(call policy.Call, r Ruling) Ruling {
	if s.withoutDoubtful == nil {
		return r
	}
	without := s.withoutDoubtful.Rule(call)
	if without.Verdict == r.Verdict && r.Dependence == nil {
		return r
	}
	possible := []policy.Verdict{without.Verdict}
	if without.Dependence != nil {
		possible = without.Dependence.Outcomes
	}
	doubtful := s.Sources[slices.IndexFunc(s.Sources, config.Source.MayBeUnread)]
	for _, verdict := range possible {
		if !r.mayEndIn(verdict) {
			outcomes := inOrder(slices.Concat(possible, []policy.Verdict{r.Verdict})...)
			return r.dependsOn(codes.WhyFileNotRead, doubtful.Omission.DependsOn, doc.Value{}, outcomes...)
		}
	}
	return r
}

// tellOfUnreadFiles names the files that the session does not read. Where they would change the verdict, that comes first.
func (s *Simulator) tellOfUnreadFiles(decision *policy.Decision, call policy.Call) {
	if s.withUnread == nil {
		return
	}
	var reasons []policy.Reason
	for _, source := range s.Sources {
		if source.IsUnread() {
			place := source.Place(source.Opening())
			message := words.Code(source.Name) + " is not read: " + source.Omission.Why + "."
			reasons = append(reasons, because.At(policy.Supports, codes.WhyFileNotRead, &place, message))
		}
	}
	if len(reasons) > 0 && s.withUnread.Rule(call).Verdict != decision.Verdict {
		decision.Summary += " " + reasons[0].Message
		decision.SummaryHasReason = false
	}
	decision.Reasons = append(decision.Reasons, reasons...)
}
