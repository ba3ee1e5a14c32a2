package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/review"
)

func tidyCommand(flags *flag.FlagSet) func([]string) error {
	writes := flags.Bool("write", false, "change the file itself, and print no text")
	asJSON := flags.Bool("json", false, "print the report as JSON in place of the text")
	caseFlags := declareCaseFlags(flags)
	return func(paths []string) error {
		subject, workspace, err := caseFlags.open(readCase, paths...)
		if err != nil {
			return err
		}
		file, err := fileToTidy(subject, paths[0])
		if err != nil {
			return err
		}
		report, err := workspace.Tidy(file.Name)
		if err != nil {
			return err
		}
		text := file.Text
		if report.Fix != nil {
			text = report.Fix.Apply(text)
		}
		p := newPrinter(os.Stderr, subject)
		for _, removal := range report.Removed {
			p.line(p.styled(faint, string(removal.Cause)+": "), p.styled(bold, removal.Rule), "  ", p.styled("", removal.Why))
		}
		for _, offer := range report.Offers {
			p.offer(offer)
		}
		p.notes(report.Notes)
		p.line(p.styled(bold, report.Headline))
		if *writes && text != file.Text {
			err = rewrite(file.Name, file.Text, text)
		}
		if *asJSON {
			return errors.Join(err, printJSON(report))
		}
		if !*writes {
			err = printDocument(text)
		}
		return err
	}
}

// fileToTidy returns the file at a path, or the one settings file of a project.
func fileToTidy(subject doc.Case, operand string) (doc.Document, error) {
	names := []string{nameOf(operand)}
	if isFolder(operand) {
		names = []string{path.Join(folderName(operand), ".claude/settings.json"), path.Join(folderName(operand), ".claude/settings.local.json")}
	}
	found := slices.DeleteFunc(slices.Clone(subject.Documents), func(d doc.Document) bool { return !slices.Contains(names, d.Name) })
	switch len(found) {
	case 0:
		return doc.Document{}, errors.New("tidy takes a settings file or its project, and after it any logs")
	case 1:
		return found[0], nil
	}
	return doc.Document{}, fmt.Errorf("tidy takes one file at a time: name %s or %s", names[0], names[1])
}

func (p printer) offer(offer review.Offer) {
	const mostListed = 10
	p.line(p.styled(yellow, "left as it is: "), p.styled("", offer.Message))
	for i, rule := range offer.Rules[:min(len(offer.Rules), mostListed)] {
		p.line("  ", p.styled("", rule), p.styled(faint, "  "+location(offer.Places[i])))
	}
	if more := len(offer.Rules) - mostListed; more > 0 {
		p.line("  ", p.styled(faint, fmt.Sprintf("and %d more, which --json lists", more)))
	}
}
