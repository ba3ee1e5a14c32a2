package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
)

func resumeCommand(flags *flag.FlagSet) func([]string) error {
	home := flags.String("home", "", "the home folder, a `PATH`, to tell the files there that are read anyway")
	return func(paths []string) error {
		subject, err := readCase(paths...)
		if err != nil {
			return err
		}
		if len(subject.Documents) == 1 {
			subject.Documents[0].Kind = doc.KindWorkflow // A record may be too faulty to be known for one.
		}
		subject.Context.Home = cmp.Or(*home, subject.Context.Home)
		workspace, err := core.Open(subject)
		if err != nil {
			return err
		}
		report, err := workspace.Resume()
		if err != nil {
			return err
		}
		newPrinter(os.Stderr, subject).findings(report.Findings)
		if report.Command == "" {
			return errFound
		}
		_, err = fmt.Println(report.Command)
		return err
	}
}
