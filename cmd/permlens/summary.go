package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/policy"
)

// mostCallsTold is the longest log whose calls are each printed unasked.
const mostCallsTold = 100

// fitsAll reports whether a call fits every word of a filter.
func fitsAll(call core.ExplainedCall, filter string) bool {
	for word := range strings.FieldsSeq(strings.ToLower(filter)) {
		if !fits(call, word) {
			return false
		}
	}
	return true
}

// fits takes the name of a verdict or an outcome for just that, and looks for any other word in the call's text too.
func fits(call core.ExplainedCall, word string) bool {
	if _, isVerdict := verdictStyles[policy.Verdict(word)]; isVerdict {
		return policy.Verdict(word) == verdictOf(call)
	}
	if slices.Contains(outcomes, word) {
		return word == call.Outcome
	}
	hasCode := slices.ContainsFunc(call.Reasons, func(reason policy.Reason) bool { return reason.Code == word })
	hasText := strings.Contains(strings.ToLower(call.Tool+" "+call.Input.JSON()), word)
	return hasCode || hasText || word == strings.ToLower(call.ID)
}

var outcomes = strings.Fields("waiting ran failed denied rejected cancelled interrupted deferred open")

func verdictOf(call core.ExplainedCall) policy.Verdict { return cmp.Or(call.Recorded, call.Simulated) }

// logSummary leads with the answer, and fits a screen or two however long the log is.
func (p printer) logSummary(report core.ExplainReport) {
	p.line(p.styled(bold, report.Headline))
	p.waiting(report.Waiting)
	p.line()
	p.countsByTool(report.Calls)
	p.sourceOfCounts(report.Calls)
	p.line()
	const mostStopped = 10
	stopped := slices.DeleteFunc(slices.Clone(report.Calls), func(call core.ExplainedCall) bool {
		return !slices.Contains([]string{"waiting", "denied", "rejected"}, call.Outcome)
	})
	for _, call := range stopped[max(0, len(stopped)-mostStopped):] {
		p.callLine(verdictOf(call), call.Call, call.ID+" "+call.Outcome)
	}
	if len(stopped) > 0 {
		p.line(p.styled(faint, fmt.Sprintf("These are the last of the calls that were refused or still wait: %d in all.", len(stopped))))
		p.line()
	}
	p.worstFindings(report.Findings)
	p.notes(report.Notes)
	if report.Proposals != nil {
		p.line(p.styled("", report.Proposals.Headline), p.styled(faint, " `permlens propose` has the rules."))
	}
	p.line(p.styled(faint, "For the calls themselves, add --all, or a filter such as --only 'ask Bash'."))
}

// sourceOfCounts says which of the table's verdicts are simulated.
func (p printer) sourceOfCounts(calls []core.ExplainedCall) {
	var recorded, simulated, open int
	for _, call := range calls {
		switch {
		case call.Recorded != "":
			recorded++
		case call.Simulated != "":
			simulated++
		}
		if verdictOf(call) == policy.Depends {
			open++
		}
	}
	source := fmt.Sprintf("Verdicts from the log: %d. Simulated: %d.", recorded, simulated)
	if open > 0 {
		source += " `depends` is for calls on which a hook, a classifier or the sandbox has the last word."
	}
	p.line(p.styled(faint, source))
}

func (p printer) countsByTool(calls []core.ExplainedCall) {
	const mostTools = 10
	verdicts := []policy.Verdict{policy.Allow, policy.Ask, policy.Deny, policy.Depends}
	totals := map[string]int{}
	counts := map[string]map[policy.Verdict]int{}
	for _, call := range calls {
		if counts[call.Tool] == nil {
			counts[call.Tool] = map[policy.Verdict]int{}
		}
		counts[call.Tool][verdictOf(call)]++
		totals[call.Tool]++
	}
	tools := slices.SortedFunc(maps.Keys(totals), func(a, b string) int { return cmp.Or(totals[b]-totals[a], cmp.Compare(a, b)) })
	head := fmt.Sprintf("%8s", "calls")
	for _, verdict := range verdicts {
		head += fmt.Sprintf("%8s", verdict)
	}
	p.line(p.styled(faint, head))
	for _, tool := range tools[:min(len(tools), mostTools)] {
		row := fmt.Sprintf("%8d", totals[tool])
		for _, verdict := range verdicts {
			row += fmt.Sprintf("%8d", counts[tool][verdict])
		}
		p.line(row, "  ", p.styled(bold, tool))
	}
	if len(tools) > mostTools {
		p.line(p.styled(faint, fmt.Sprintf("Rarer tools: %d.", len(tools)-mostTools)))
	}
}
