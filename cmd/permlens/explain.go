package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/policy"
)

func explainCommand(flags *flag.FlagSet) func([]string) error {
	asJSON := flags.Bool("json", false, "print the report as JSON")
	call := flags.String("call", "", "explain this `CALL` in place of the logged ones: a command, a path, a URL, a tool with its argument, or JSON")
	only := flags.String("only", "", "show the logged calls that fit all these `WORDS`: a verdict, an outcome, a reason code, an id, or part of a tool or its input")
	showsAll := flags.Bool("all", false, "show every call, even of a long log")
	caseFlags := declareCaseFlags(flags)
	return func(paths []string) error {
		if len(paths) == 0 && caseFlags.allowed == nil && caseFlags.disallowed == nil && !caseFlags.addsUserFiles {
			return errors.New("explain takes PATH..., or rules in --allowedTools or --disallowedTools; see `permlens help explain`")
		}
		subject, err := caseFlags.read(readCase, paths...)
		if err != nil {
			return err
		}
		subject.View.Call = cmp.Or(*call, subject.View.Call)
		workspace, err := core.Open(subject)
		if err != nil {
			return err
		}
		report, err := workspace.Explain()
		if err != nil {
			return err
		}
		total := len(report.Calls)
		report.Calls = slices.DeleteFunc(report.Calls, func(call core.ExplainedCall) bool { return !fitsAll(call, *only) })
		if *asJSON {
			return errors.Join(printJSON(report), outcome(report.Findings))
		}
		p := newPrinter(os.Stdout, subject)
		switch {
		case *only != "":
			report.Proposals = nil
			report.Notes = append(report.Notes, fmt.Sprintf("Shown: %d of %d calls.", len(report.Calls), total))
			p.explanation(report)
		case total > mostCallsTold && !*showsAll:
			p.logSummary(report)
		default:
			p.explanation(report)
		}
		return outcome(report.Findings)
	}
}

var verdictStyles = map[policy.Verdict]string{policy.Allow: green, policy.Ask: yellow, policy.Deny: red, policy.Depends: cyan}

// explanation ends with the answer, where a terminal leaves it in view.
func (p printer) explanation(report core.ExplainReport) {
	p.worstFindings(report.Findings)
	for _, call := range report.Calls {
		p.call(call)
	}
	for _, tool := range report.Tools {
		p.line(p.verdict(tool.Verdict), p.styled(bold, fmt.Sprintf("%-10s", tool.Tool)), "  ", p.styled("", tool.Source), p.styled(faint, "  "+location(tool.Place)))
	}
	for _, hook := range report.Hooks {
		p.line(p.styled(faint, "hook: "), p.styled(bold, strings.TrimSpace(hook.Event+" "+hook.Matcher+" "+hook.Condition)), "  ", p.styled("", hook.Command))
		p.line("  ", p.styled("", hook.Effect), p.styled(faint, "  "+location(hook.Place)))
	}
	for _, setup := range report.Setups {
		p.line(p.styled(faint, setup.Kind+": "), p.styled(bold, setup.Name), p.styled("", strings.TrimRight("  "+setup.Remark, " ")))
	}
	if report.Proposals != nil {
		p.line()
		p.proposals(*report.Proposals)
		p.line()
	}
	p.notes(report.Notes)
	p.waiting(report.Waiting)
	p.line(p.styled(bold, report.Headline))
}

func (p printer) waiting(calls []core.WaitingCall) {
	for _, waiting := range calls {
		p.line(p.styled(yellow, "waiting: "), p.styled("", cmp.Or(waiting.ID, "a call")+" needs "+cmp.Or(waiting.Needs, "an answer that this log does not tell")))
	}
}

// worstFindings prints a few, errors first, so that a faulty file does not bury the answer.
func (p printer) worstFindings(all []finding.Finding) {
	const most = 5
	var shown []finding.Finding
	for _, severity := range []finding.Severity{finding.Error, finding.Warning, finding.Hint} {
		for _, f := range all {
			isRepeat := func(other finding.Finding) bool { return other.Code == f.Code && other.File == f.File }
			if f.Severity == severity && len(shown) < most && (len(all) <= most || !slices.ContainsFunc(shown, isRepeat)) {
				shown = append(shown, f)
			}
		}
	}
	p.findings(shown)
	if len(shown) < len(all) {
		p.line(p.styled(faint, fmt.Sprintf("Shown: %d of %d findings. `permlens check` has the rest.", len(shown), len(all))))
		p.line()
	}
}

func (p printer) verdict(v policy.Verdict) string {
	const width = len(policy.Depends) + 1
	word := cmp.Or(string(v), "-")
	return p.styled(verdictStyles[v], word) + strings.Repeat(" ", width-len(word))
}

func (p printer) callLine(v policy.Verdict, call policy.Call, remark string) {
	const longestInput = 100
	input, rest := cutAfter(string(call.Input.AppendCompact(nil)), longestInput)
	if !call.Input.Exists() {
		input = ""
	} else if rest != "" {
		input += "…"
	}
	p.line(p.verdict(v), p.styled(bold, call.Tool), p.styled("", strings.TrimRight(" "+input, " ")), p.styled(faint, strings.TrimRight("  "+remark, " ")))
}

func (p printer) call(call core.ExplainedCall) {
	isLogged := call.Outcome != ""
	remark := strings.TrimSpace(call.ID + " " + call.Outcome)
	if isLogged && call.Recorded == "" && call.Simulated != "" {
		remark += " (verdict simulated)"
	}
	p.callLine(cmp.Or(call.Recorded, call.Simulated), call.Call, remark)
	isAllowed := cmp.Or(call.Recorded, call.Simulated) == policy.Allow && cmp.Or(call.Simulated, policy.Allow) == policy.Allow
	fitsSchema := call.Fit == nil || call.Fit.Fits
	if isLogged && call.Outcome == "ran" && isAllowed && fitsSchema {
		return // Most calls of a log are such, and need no story.
	}
	if isLogged {
		p.line("  ", p.styled("", call.Summary))
	}
	p.reasons(call.Reasons, !isLogged)
	for _, part := range call.Parts {
		p.line("  ", p.styled(faint, "part: "), p.verdict(part.Verdict), p.styled("", part.Text))
		for _, reason := range part.Reasons {
			if !slices.ContainsFunc(call.Reasons, func(shown policy.Reason) bool { return shown.Message == reason.Message }) {
				p.reason("    ", reason)
			}
		}
	}
	if d := call.Dependence; d != nil {
		p.line("  ", p.styled(cyan, "depends on: "), p.styled("", dependence(d)))
	}
	if call.Fit != nil {
		p.line("  ", p.styled(bold, map[bool]string{true: "The input fits the tool's schema.", false: "The input does not fit the tool's schema."}[call.Fit.Fits]))
		p.reasons(call.Fit.Reasons, false)
	}
	p.advice(call.Advice)
	for _, other := range call.Elsewhere {
		p.line("  ", p.styled(faint, "elsewhere: "), p.verdict(other.Verdict), p.styled("", "in "+other.Setup))
	}
	p.line()
}

func (p printer) advice(advice policy.Advice) {
	for _, mode := range advice.Modes {
		remark := mode.Remark
		if mode.Verdict == "" {
			remark = mode.Summary
		} else if mode.Current {
			remark = cmp.Or(remark, "current")
		}
		p.line("  ", p.styled(faint, "mode: "), p.verdict(mode.Verdict), p.styled("", mode.Mode), p.styled(faint, strings.TrimRight("  "+remark, " ")))
	}
	for _, change := range advice.Changes {
		p.line("  ", p.styled(faint, "for "+string(change.Goal)+": "), p.styled("", change.Message))
	}
}

func dependence(d *policy.Dependence) string {
	outcomes := make([]string, len(d.Outcomes))
	for i, v := range d.Outcomes {
		outcomes[i] = string(v)
	}
	text := d.On + " (" + strings.Join(outcomes, " or ") + ")"
	if d.RulesAlone != "" {
		text += "; the rules alone give " + string(d.RulesAlone)
	}
	return text
}

func (p printer) reasons(reasons []policy.Reason, withExcerpts bool) {
	for _, reason := range reasons {
		p.reason("  ", reason)
		if withExcerpts && reason.Place != nil && reason.Role == policy.Decides {
			p.excerpt(*reason.Place, cyan)
		}
	}
}

func (p printer) reason(indent string, reason policy.Reason) {
	where := ""
	if reason.Place != nil {
		where = "  " + location(*reason.Place)
	}
	p.line(indent, p.styled(faint, string(reason.Role)+": "), p.styled("", reason.Message), p.styled(faint, where))
}
