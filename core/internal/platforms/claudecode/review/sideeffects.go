package review

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/policy"
)

// sideEffects gathers the calls of allow rules that a broader rule of the other side covers, and
// that still reach a little further than it does.
type sideEffects struct {
	// unclassified hold in the mode `auto`, which sets the broader rule aside.
	unclassified sideEffect
	// monitored hold for the Monitor tool, which a rule on all of Bash does not allow.
	monitored sideEffect
}

// A sideEffect has the first rule that causes it, and calls that may show it.
type sideEffect struct {
	at      doc.Value
	isFound bool
	calls   []policy.Call
}

const maxSideEffectCalls = 40

func (e *sideEffect) add(r placed, calls func() []policy.Call) {
	if !e.isFound {
		e.isFound = true
		e.at = r.At
	}
	if len(e.calls) < maxSideEffectCalls {
		e.calls = append(e.calls, calls()...)
	}
}

// note reports whether an allow rule reaches further than the rule that covers it.
func (e *sideEffects) note(both pair, r placed, outer *rules.Rule) bool {
	hasClassifier := both.wide.hasAuto() && both.narrow.hasAuto()
	skipsClassifier := hasClassifier && outer.IsSetAsideInAuto() && !r.IsSetAsideInAuto()
	if skipsClassifier {
		e.unclassified.add(r, func() []policy.Call { return both.callsOf(r) })
	}
	isMonitorSettled := both.wide.hasWholeTool(policy.Deny, rules.Monitor) || both.wide.hasWholeTool(policy.Ask, rules.Monitor) ||
		both.narrow.hasWholeTool(policy.Allow, rules.Monitor)
	opensMonitor := outer.IsWholeTool() && isCommandRule(r.Rule) && !isMonitorSettled
	if opensMonitor {
		e.monitored.add(r, func() []policy.Call { return callsOn(rules.Monitor, both.commandsOf(r)...) })
	}
	return skipsClassifier || opensMonitor
}

func (p *Policy) hasAuto() bool { return !p.takesAway(config.Auto) }

func (p *Policy) hasWholeTool(list policy.Verdict, tool string) bool {
	return slices.ContainsFunc(slices.Collect(p.Rules(list).For(tool)), (*rules.Rule).IsWholeTool)
}

func (e *sideEffects) gaps() []gap {
	return slices.Concat(
		e.unclassified.gaps("The mode `auto` leaves a broad allow rule's calls to its classifier, and follows a narrow one.", ""),
		e.monitored.gaps("A command pattern allows the Monitor tool too, which a rule on all of Bash does not.", "in the background"),
	)
}

func (e *sideEffect) gaps(message, when string) []gap {
	if !e.isFound {
		return nil
	}
	return []gap{gapOf(codes.WhyRuleSideEffect, e.at, message, model.Probe{Calls: e.calls, When: when, IsMinor: true})}
}
