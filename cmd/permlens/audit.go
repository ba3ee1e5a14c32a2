package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/audit"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/policy"
)

func auditCommand(flags *flag.FlagSet) func([]string) error {
	asJSON := flags.Bool("json", false, "print the report as JSON")
	asMarkdown := flags.Bool("markdown", false, "print it as masked Markdown")
	asSARIF := flags.Bool("sarif", false, "print what the files open, and the findings, as SARIF 2.1.0")
	caseFlags := declareCaseFlags(flags)
	return func(paths []string) error {
		if countTrue(*asJSON, *asMarkdown, *asSARIF) > 1 {
			return errors.New("give only one of --json, --markdown and --sarif")
		}
		if len(paths) == 0 {
			paths = []string{"."}
		}
		subject, workspace, err := caseFlags.open(readCase, paths...)
		if err != nil {
			return err
		}
		if *asMarkdown {
			return printAuditMarkdown(subject, workspace)
		}
		report, err := workspace.Audit()
		switch {
		case err != nil:
			return err
		case *asJSON:
			err = printJSON(report)
		case *asSARIF:
			err = printSARIF(subject, append(openingsAsFindings(report), report.Findings...))
		default:
			newPrinter(os.Stdout, subject).audit(report)
		}
		return errors.Join(err, outcome(report.Findings))
	}
}

func countTrue(switches ...bool) int {
	n := 0
	for _, isOn := range switches {
		if isOn {
			n++
		}
	}
	return n
}

func printAuditMarkdown(subject doc.Case, workspace *core.Workspace) error {
	shortened, err := core.Open(withoutFolders(subject, workspace))
	if err != nil {
		return err
	}
	text, err := shortened.AuditMarkdown(core.ShareOptions{})
	if err == nil {
		_, err = os.Stdout.WriteString(text)
	}
	return errors.Join(err, outcome(workspace.Check().Findings))
}

// audit ends with the answer, where a terminal leaves it in view.
func (p printer) audit(report audit.Report) {
	first := report.Setups[0]
	alike := 0
	for i, setup := range report.Setups {
		switch {
		case setup.IsLikeMain:
			alike++
		case i == 0 || setup.Remark == "":
			p.setupAudit(setup, nil)
			first = setup
		default:
			p.setupAudit(setup, &first)
		}
	}
	if alike > 0 {
		p.line(p.styled(faint, fmt.Sprintf("Setups that can do just what the main session can: %d", alike)))
	}
	p.notes(report.Notes)
	if faults := countFaults(report.Findings); faults > 0 {
		p.line(p.styled(yellow, "note: "), fmt.Sprintf("Errors and warnings that `permlens check` shows: %d.", faults))
	}
	p.line(p.styled(bold, report.Headline))
}

func countFaults(findings []finding.Finding) int {
	return len(slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return f.Severity == finding.Hint }))
}

// setupAudit tells what is open, and names the rest in a line. Beside a main session, it tells only what differs.
func (p printer) setupAudit(setup audit.Setup, main *audit.Setup) {
	p.line(p.styled(bold, setup.Name), p.styled(faint, strings.TrimRight("  "+setup.Kind+"  "+setup.Remark, " ")))
	var words, shared []string
	closed := map[string][]string{}
	told := map[string]bool{}
	for _, reach := range setup.Capabilities {
		isShared := main != nil && slices.ContainsFunc(main.Capabilities, func(other audit.Reach) bool { return other.ID == reach.ID && other.Verdict == reach.Verdict })
		switch {
		case isShared && reach.Verdict == policy.Allow && !reach.ByDefault:
			shared = append(shared, reach.ID.Phrase())
		case isShared:
		case reach.IsOpen():
			p.reach(reach, told)
		default:
			if closed[reach.Word()] == nil {
				words = append(words, reach.Word())
			}
			closed[reach.Word()] = append(closed[reach.Word()], reach.ID.Phrase())
		}
	}
	for _, word := range words {
		p.line("  ", p.styled(green, fmt.Sprintf("%-11s", word)), strings.Join(closed[word], ", "))
	}
	if len(shared) > 0 {
		p.line("  ", p.styled(red, fmt.Sprintf("%-11s", "unasked")), "as the main session: ", strings.Join(shared, ", "))
	}
	for _, chain := range setup.Chains {
		p.line("  ", p.styled(red, fmt.Sprintf("%-11s", "chain")), p.styled("", chain.Summary))
	}
	p.line()
}

// reach gives a way to close it only the first time, as one change often closes several.
func (p printer) reach(reach audit.Reach, told map[string]bool) {
	label := reach.ID.Phrase()
	style := red
	if reach.ByDefault {
		label += ", by default"
		style = yellow
	}
	where := ""
	if len(reach.Reasons) > 0 && reach.Reasons[0].Place != nil {
		where = "  " + location(*reach.Reasons[0].Place)
	}
	p.line("  ", p.styled(style, fmt.Sprintf("%-11s", reach.Word())), p.styled(bold, label+": "), p.styled("", reach.Summary), p.styled(faint, where))
	if closing := reach.Closing; closing != nil && !told[closing.Message] {
		told[closing.Message] = true
		p.line(strings.Repeat(" ", 13), p.styled(faint, "to close: "), p.styled("", closing.Message))
	}
}

// openingsAsFindings has an entry for each capability that a line of the files opens, but for those that a caller shares with its session.
func openingsAsFindings(report audit.Report) []finding.Finding {
	var found []finding.Finding
	isTold := map[string]bool{}
	for _, setup := range report.Setups {
		for _, reach := range setup.Capabilities {
			at := slices.IndexFunc(reach.Reasons, func(reason policy.Reason) bool { return reason.Place != nil })
			if !reach.IsOpen() || reach.ByDefault || at < 0 {
				continue
			}
			place := *reach.Reasons[at].Place
			if key := fmt.Sprint(reach.ID, place); !isTold[key] {
				isTold[key] = true
				found = append(found, finding.Finding{
					Code: "audit/" + string(reach.ID), Severity: finding.Warning, Place: place,
					Message:     "Unasked, " + setup.Label + " can " + reach.ID.Phrase() + ". " + reach.Summary,
					Fingerprint: fmt.Sprintf("%.16x", sha256.Sum256([]byte(setup.Name+"\x00"+string(reach.ID)))),
				})
			}
		}
	}
	return found
}
