// Conformance holds Permlens to the published Claude Code. See docs/conformance.md.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/permlens/permlens/cmd/internal/conformance/recorder"
)

// modelledVersion is the release of Claude Code that Permlens models.
const modelledVersion = "2.1.358"

const usage = `usage: conformance COMMAND [FLAGS]

  record      read scenarios on standard input, and print them with their verdicts
  audit       ask for the verdict of each witness in the audits of real settings files
  check       ask again for the recordings in some files
  draw        draw fresh calls, and compare their verdicts with those of Permlens
  witnesses   edit rules at random, and ask for the witnesses of the access diff

COMMAND -h lists its flags.`

// recordFunc plays a scenario to Claude Code.
type recordFunc func(recorder.Scenario) (recorder.Recording, error)

// A command declares its flags, and returns what to run once they are parsed.
var commands = map[string]func(*flag.FlagSet) func(recordFunc) error{
	"record":    recordCommand,
	"check":     checkCommand,
	"draw":      drawCommand,
	"witnesses": witnessesCommand,
	"audit":     auditCommand,
}

// errDiffers ends a run that has printed its report, and falls short.
var errDiffers = errors.New("the verdicts differ")

func main() {
	switch err := run(os.Args[1:]); {
	case errors.Is(err, errDiffers):
		os.Exit(1)
	case err != nil:
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

func run(arguments []string) error {
	if recorder.IsInside() {
		return recorder.RunInside()
	}
	if len(arguments) == 0 || commands[arguments[0]] == nil {
		return errors.New(usage)
	}
	flags := flag.NewFlagSet(arguments[0], flag.ExitOnError)
	version := flags.String("version", modelledVersion, "the `release` of Claude Code to ask")
	command := commands[arguments[0]](flags)
	if err := flags.Parse(arguments[1:]); err != nil {
		return err
	}
	r, err := recorder.New(*version)
	if err != nil {
		return err
	}
	return command(r.Record)
}
