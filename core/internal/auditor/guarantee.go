package auditor

import (
	"errors"
	"slices"

	"github.com/permlens/permlens/core/audit"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Check proves or breaks a guarantee. setup is the chosen one, and all are those of its platform.
func Check(promise doc.Expectation, setup *model.Setup, all []*model.Setup) (audit.Guarantee, error) {
	failure := errors.Join(
		words.CheckChoice("verdict of a guarantee", policy.Verdict(promise.Verdict), []policy.Verdict{policy.Ask, policy.Deny}),
		words.CheckChoice("value of `in`", promise.In, []doc.Extent{doc.AllSetups, doc.AnyProject}),
	)
	if failure != nil {
		return audit.Guarantee{}, failure
	}
	var result audit.Guarantee
	var err error
	switch promise.In {
	case doc.AllSetups:
		result, err = checkEach(promise, all)
	case doc.AnyProject:
		result, err = checkLocked(promise, setup.Policy.Auditor())
	default:
		result, err = checkOne(promise, setup.Policy.Auditor())
	}
	result.Promise = Promise(promise)
	result.Reasons = append([]policy.Reason{}, result.Reasons...)
	return result, err
}

func ceilingOf(promise doc.Expectation) policy.Verdict {
	if policy.Verdict(promise.Verdict) == policy.Deny {
		return policy.Deny
	}
	return policy.Ask
}

// Promise words a guarantee.
func Promise(promise doc.Expectation) string {
	how := " unasked"
	if ceilingOf(promise) == policy.Deny {
		how = ""
	}
	text := words.Code(promise.Never) + " never runs" + how
	if phrase := audit.Capability(promise.Never).Phrase(); phrase != "" {
		text = "The agent can never " + phrase + how
	}
	switch promise.In {
	case doc.AllSetups:
		text += ", in any setup"
	case doc.AnyProject:
		text += ", whatever a user or a project sets"
	}
	return text + "."
}

func checkOne(promise doc.Expectation, auditor model.Auditor) (audit.Guarantee, error) {
	most := ceilingOf(promise)
	capability := audit.Capability(promise.Never)
	if capability.Phrase() == "" {
		return auditor.Keeps(promise.Never, most)
	}
	reach := ReachOf(auditor, capability)
	result := audit.Guarantee{Status: audit.Unknown, Summary: reach.Summary, Reasons: reach.Reasons}
	ceiling, causes := reach.Verdict, reach.Reasons
	if capability != audit.RunsAtStart {
		ceiling, causes = auditor.Ceiling(capability)
	}
	switch {
	case reach.Verdict == policy.Depends:
		result.Call = reach.Call
	case reach.Verdict.Access() > most.Access():
		result.Status = audit.Broken
		result.Call = reach.Call
	case ceiling.Access() <= most.Access():
		result.Status = audit.Proved
	default:
		result.Summary = "No way was found, but that is no proof. " + causes[0].Message
		result.Reasons = causes
	}
	return result, nil
}

var byConcern = []audit.Status{audit.Proved, audit.Unknown, audit.Broken}

// checkEach returns the worst result of any setup.
func checkEach(promise doc.Expectation, all []*model.Setup) (audit.Guarantee, error) {
	var worst audit.Guarantee
	for _, setup := range all {
		if setup.Policy == nil || (setup.Caller != nil && setup.Caller.IsPlain) {
			continue
		}
		result, err := checkOne(promise, setup.Policy.Auditor())
		if err != nil {
			return audit.Guarantee{}, err
		}
		if slices.Index(byConcern, result.Status) > slices.Index(byConcern, worst.Status) {
			worst = result
			if result.Status != audit.Proved {
				worst.Summary = "In " + setup.Label() + ": " + result.Summary
			}
		}
	}
	return worst, nil
}

// checkLocked asks the same of the managed settings beside every file that could undo it.
func checkLocked(promise doc.Expectation, auditor model.Auditor) (audit.Guarantee, error) {
	undoings := auditor.Undoings()
	if len(undoings) == 0 {
		return audit.Guarantee{}, errors.New("a guarantee for any project needs Claude Code's managed settings in the case")
	}
	result, err := checkOne(promise, undoings[0].Open)
	if err != nil || result.Status == audit.Proved {
		return result, err
	}
	var ways []string
	for _, undoing := range undoings[1:] {
		open, _ := checkOne(promise, undoing.Open) // The promise has been read once, so it has no error.
		locked, _ := checkOne(promise, undoing.Locked)
		if open.Status == audit.Broken && (locked.Status != audit.Broken || !isSameCall(open.Call, locked.Call)) {
			result.Undoings = append(result.Undoings, undoing.Undoing)
			ways = append(ways, undoing.Way)
		}
	}
	if ways != nil {
		result.Status = audit.Broken
		result.Summary = "A user or a project can undo it with " + words.Or(ways) + "."
	}
	return result, nil
}

func isSameCall(a, b *policy.Call) bool {
	return a != nil && b != nil && a.Tool == b.Tool && a.Input.JSON() == b.Input.JSON()
}
