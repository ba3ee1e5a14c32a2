package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/audit"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/review"
)

func proposeCommand(flags *flag.FlagSet) func([]string) error {
	var options review.Learning
	asJSON := flags.Bool("json", false, "print the report as JSON")
	writes := flags.Bool("write", false, "add the proposed rules to the policy's file")
	flags.Func("since", "learn only from calls made on this `DATE` (as 2026-02-09, in UTC) or later", setDate(&options.Since, 0))
	flags.Func("until", "learn only from calls made on this `DATE` or earlier", setDate(&options.Until, 1))
	flags.StringVar(&options.Project, "project", "", "learn only from sessions in this `FOLDER` and its worktrees")
	flags.Func("without", "leave this `RULE` out; may be repeated", func(rule string) error {
		options.Declined = append(options.Declined, rule)
		return nil
	})
	caseFlags := declareCaseFlags(flags)
	return func(paths []string) error {
		subject, err := caseFlags.read(readCase, paths...)
		if err != nil {
			return err
		}
		workspace, err := core.Open(subject)
		if err != nil {
			return err
		}
		here, _ := filepath.Abs(".") // Without it, a project is known only by its name.
		options.Directory = filepath.ToSlash(here)
		report, err := workspace.Propose(options)
		if err != nil {
			return err
		}
		all := append([]review.Proposals{report}, report.Others...)
		if err := checkDeclined(all, options.Declined); err != nil {
			return err
		}
		if *asJSON {
			err = printJSON(report)
		} else {
			newPrinter(os.Stdout, subject).allProposals(all)
		}
		for _, each := range all {
			if *writes && len(each.Rules) > 0 {
				err = errors.Join(err, writeRules(subject, each))
			}
		}
		return err
	}
}

// checkDeclined refuses a misspelt rule, as the one that was meant would be written after all.
func checkDeclined(reports []review.Proposals, declined []string) error {
	var known []string
	for _, report := range reports {
		for _, proposal := range slices.Concat(report.Rules, report.Withheld) {
			known = append(known, proposal.Rule)
		}
	}
	for _, rule := range declined {
		if !slices.Contains(known, rule) {
			return fmt.Errorf("--without: %s is not among the proposed rules, so nothing was written: spell it as `permlens propose` lists it", rule)
		}
	}
	return nil
}

// setDate reads a day, and stores the start of the one that is some days after it. An exact time is stored as it is.
func setDate(date *time.Time, daysAfter int) func(string) error {
	return func(text string) error {
		if exact, err := time.Parse(time.RFC3339, text); err == nil {
			*date = exact
			return nil
		}
		day, err := time.Parse(time.DateOnly, text)
		if err != nil {
			return errors.New("write it as 2026-02-09")
		}
		*date = day.AddDate(0, 0, daysAfter)
		return nil
	}
}

func writeRules(subject doc.Case, report review.Proposals) error {
	if report.Fix == nil {
		return fmt.Errorf("nothing was written, as no file takes the rules: create %s with {} in it, and name it too", path.Join(subject.Context.Folder, ".claude/settings.local.json"))
	}
	name := report.Fix.Edits[0].File
	file := subject.Documents[slices.IndexFunc(subject.Documents, func(d doc.Document) bool { return d.Name == name })]
	if err := rewrite(name, file.Text, report.Fix.Apply(file.Text)); err != nil {
		return err
	}
	p := newPrinter(os.Stderr, subject)
	p.line(p.styled(green, "written: "), p.styled("", report.Fix.Title))
	return nil
}

func (p printer) allProposals(reports []review.Proposals) {
	for i, report := range reports {
		if i > 0 {
			p.line()
		}
		if len(reports) > 1 {
			p.line(p.styled(faint, "project: "), p.styled(bold, report.Setup))
		}
		p.proposals(report)
	}
}

func (p printer) proposals(report review.Proposals) {
	p.line(p.styled(bold, report.Headline))
	for _, proposal := range report.Rules {
		p.line(p.styled(green, "  proposed   "), p.styled(bold, proposal.Rule), p.styled(faint, "  "+promptCount(proposal.Prompts)))
		p.gains("             adds: ", proposal.Adds)
		if proposal.TakesAnyOptions && len(proposal.Adds) == 0 {
			p.line(p.styled(faint, "             takes any options, and Permlens does not know what each can do"))
		}
		for _, refused := range proposal.Admits {
			p.line(p.styled(red, "             admits a refused call: "), p.styled("", strings.Join(strings.Fields(refused.Input), " ")))
		}
	}
	for _, proposal := range report.Withheld {
		p.line(p.styled(yellow, "  held back  "), p.styled(bold, proposal.Rule), p.styled(faint, "  "+promptCount(proposal.Prompts)+". "), p.styled("", proposal.Why))
	}
	for _, use := range report.Tools {
		waited := time.Duration(use.WaitedSeconds) * time.Second
		counts := fmt.Sprintf("  %s, %d approved, %d refused, waited %s. ", promptCount(use.Prompts), use.Approved, use.Refused, waited)
		p.line(p.styled(cyan, "  tool       "), p.styled(bold, use.Tool), p.styled(faint, counts), p.styled("", use.Advice))
	}
	if len(report.Rules) > 1 {
		p.gains("together they add: ", report.Adds)
	}
	p.notes(report.Notes)
}

func (p printer) gains(label string, gained []audit.Reach) {
	for _, reach := range gained {
		p.line(p.styled(yellow, label), p.styled("", reach.ID.Phrase()+". "), p.styled(faint, reach.Summary))
	}
}

func promptCount(n int) string {
	if n == 1 {
		return "1 prompt"
	}
	return fmt.Sprintf("%d prompts", n)
}
