package compare

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/claudecode/rules"
	"github.com/permlens/permlens/core/internal/reviewable"
	"github.com/permlens/permlens/core/policy"
)

// asides gathers the allow rules that a broader rule of the other side covers, and that still reach
// a little further than it does. They let nothing run that the other side's rules stop.
type asides struct {
	// unclassified hold in the mode `auto`, which sets the broader rule aside.
	unclassified []policy.Call
	// monitored hold for the Monitor tool, which a rule on all of Bash does not allow.
	monitored []policy.Call
}

const maxAsideCalls = 40

func (a *asides) note(both pair, r placed, outer *rules.Rule) {
	isClassified := outer.IsSetAsideInAuto() && !r.IsSetAsideInAuto()
	isMonitored := outer.IsWholeTool() && isCommandRule(r.Rule)
	if isClassified && len(a.unclassified) < maxAsideCalls {
		a.unclassified = append(a.unclassified, both.callsOf(r)...)
	}
	if isMonitored && len(a.monitored) < maxAsideCalls {
		for _, command := range both.commandsOf(r) {
			a.monitored = append(a.monitored, newCall(rules.Monitor, command))
		}
	}
}

func (a *asides) gaps() []gap {
	gaps := []gap{
		aside("The mode `auto` leaves a broad allow rule's calls to its classifier, and follows a narrow one.", "", a.unclassified),
		aside("A command pattern allows the Monitor tool too, which a rule on all of Bash does not.", "in the background", a.monitored),
	}
	return slices.DeleteFunc(gaps, func(g gap) bool { return len(g.probes[0].Calls) == 0 })
}

func aside(message, when string, calls []policy.Call) gap {
	return gap{reason: policy.Because(policy.Supports, doc.Value{}, message), probes: []reviewable.Probe{{Calls: calls, When: when, IsMinor: true}}}
}
