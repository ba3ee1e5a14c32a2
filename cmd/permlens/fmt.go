package main

import (
	"errors"
	"flag"
	"os"
	"strconv"
	"strings"

	"github.com/permlens/permlens/core/format"
)

func fmtCommand(flags *flag.FlagSet) func([]string) error {
	var options format.Options
	flags.Func("indent", "`WIDTH` of one level: 1 to 8 spaces, or \"tab\" (default 2)", func(width string) error {
		spaces, err := strconv.Atoi(width)
		switch {
		case width == "tab":
			options.Indent = "\t"
		case err != nil || spaces < 1 || spaces > 8:
			return errors.New(`use 1 to 8, or "tab"`)
		default:
			options.Indent = strings.Repeat(" ", spaces)
		}
		return nil
	})
	flags.BoolVar(&options.Compact, "compact", false, "put each value on one line")
	flags.BoolVar(&options.SortKeys, "sort-keys", false, "sort the keys of every object")
	caseFlags := declareCaseFlags(flags)
	return func(paths []string) error {
		subject, workspace, err := caseFlags.open(readFiles, paths...)
		if err != nil {
			return err
		}
		report, err := workspace.Format(subject.Documents[0].Name, options)
		if err != nil {
			return err
		}
		p := newPrinter(os.Stderr, subject)
		p.findings(report.Findings)
		if !report.Formatted {
			p.line(p.styled(bold, report.Headline))
		}
		if err := printDocument(string(report.Text)); err != nil {
			return err
		}
		return outcome(report.Findings)
	}
}
