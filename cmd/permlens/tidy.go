package main

import (
	"errors"
	"flag"
	"os"
	"slices"

	"github.com/permlens/permlens/core/doc"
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
		at := slices.IndexFunc(subject.Documents, func(d doc.Document) bool { return d.Name == nameOf(paths[0]) })
		if at < 0 {
			return errors.New("tidy takes a settings file, and after it any logs")
		}
		file := subject.Documents[at]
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
			p.line(p.styled(yellow, "left as it is: "), p.styled("", offer.Message))
			for _, place := range offer.Places[:min(len(offer.Places), mostPlaces)] {
				p.line("  ", p.styled(faint, location(place)))
			}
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

const mostPlaces = 10
