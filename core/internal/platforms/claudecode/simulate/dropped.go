package simulate

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// doubtFiles gives `depends` where Permlens cannot read a file that Claude Code may load, or a managed file is broken.
func (s *Simulator) doubtFiles(call policy.Call, r Ruling) Ruling {
	for _, source := range s.Sources {
		switch {
		case source.IsUnread():
		case source.IsInDoubt():
			return r.dependsOn(codes.WhyFileNotLoaded, "what "+words.Code(source.Name)+" holds, which Permlens cannot read and Claude Code may", doc.Value{}, anyOutcome...)
		case source.Fault != nil && source.Scope == doc.ScopeManaged:
			return r.dependsOn(codes.WhyFileNotLoaded, "how "+words.Code(source.Name)+" is mended, as Claude Code does not start until it is", doc.Value{}, anyOutcome...)
		}
	}
	return s.doubtOmissions(call, r)
}

// tellOfDroppedFiles puts the files that do not load first, with what would hold if they did.
func (s *Simulator) tellOfDroppedFiles(decision *policy.Decision, call policy.Call) {
	var faults []policy.Reason
	isReadable, isLeftOut := true, true
	for _, source := range s.Sources {
		if source.Fault != nil {
			faults = append(faults, because.At(policy.Supports, codes.WhyFileNotLoaded, &source.Fault.Place, source.Fault.Message))
			isReadable = isReadable && source.IsWhole() && source.Root().Type() == doc.Object
			isLeftOut = isLeftOut && !source.IsInDoubt() && source.Scope != doc.ScopeManaged
		}
	}
	once := because.Supports(codes.WhyOnceFileLoads, doc.Value{}, "The file is too broken to tell what would hold once it loads.")
	if isReadable {
		fixed := s.repaired.Rule(call)
		if fixed.Verdict == decision.Verdict {
			decision.Reasons = slices.Concat(decision.Reasons, faults)
			return
		}
		once = because.At(policy.NearMiss, codes.WhyOnceFileLoads, fixed.Reasons[0].Place, fixed.summary("Once the file loads, it"))
	}
	if isLeftOut {
		faults[0].Role = policy.Decides
		decision.Summary = words.Code(faults[0].File) + " does not load, so none of its rules count. " + decision.Summary
	}
	decision.Reasons = slices.Concat(faults, []policy.Reason{once}, decision.Reasons)
}
