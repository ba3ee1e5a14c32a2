// Command permlens is the core's door for terminals, pipes and CI.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/finding"
)

// A command declares its flags, and returns what to run once they are parsed.
type command struct {
	name, operands, summary string
	// The number of operands it takes; many means no upper bound.
	least, most int
	setUp       func(flags *flag.FlagSet) func(operands []string) error
}

const many = -1

var commands = []command{
	{"check", "PATH...", "Validate files or a project's folder as one case", 1, many, checkCommand},
	{"explain", "PATH...", "Say why calls end as they do, and what a session waits for", 0, many, explainCommand},
	{"audit", "[PATH...]", "Say what each setup can do unasked, and how to close it", 0, many, auditCommand},
	{"propose", "PATH...", "Find the few rules that save the most prompts of some logs", 1, many, proposeCommand},
	{"tidy", "FILE", "Print a settings file without the allow rules that do nothing", 1, many, tidyCommand},
	{"test", "FILE...", "Check the expected verdicts of case files, docs pages or recorded scenarios", 1, many, testCommand},
	{"fmt", "FILE", "Print a file formatted", 1, 1, fmtCommand},
	{"diff", "OLD NEW", "Compare two documents, records or folders, or with --git a branch", 0, 2, diffCommand},
	{"mask", "FILE...", "Print a file with its secrets replaced, or write masked copies", 1, many, maskCommand},
	{"share", "PATH...", "Print a link to the masked case, or with --as-case-file a case file", 1, many, shareCommand},
	{"open", "LINK", "Print the case file that a link holds", 1, 1, openCommand},
	{"resume", "FILE", "Print the shell command that resumes a workflow record", 1, 1, resumeCommand},
}

// errFound says that a command ran, found an error and has reported it.
var errFound = errors.New("found an error")

func main() {
	// A run is short, and would otherwise spend a good part of it collecting a small heap again and again.
	debug.SetGCPercent(300)
	switch err := run(os.Args[1:]); {
	case err == nil:
	case errors.Is(err, errFound):
		os.Exit(1)
	default:
		for line := range strings.SplitSeq(err.Error(), "\n") {
			fmt.Fprintln(os.Stderr, "permlens:", finding.Visible(line))
		}
		os.Exit(2)
	}
}

func run(args []string) error {
	if len(args) == 0 {
		printUsage(os.Stderr)
		return errors.New("no command was given")
	}
	switch {
	case isHelp(args[0]):
		if len(args) > 1 && !isHelp(args[1]) {
			return run([]string{args[1], "--help"})
		}
		printUsage(os.Stdout)
		return nil
	case slices.Contains([]string{"version", "-version", "--version"}, args[0]):
		fmt.Println("permlens", core.Version)
		return nil
	}
	for _, c := range commands {
		if c.name == args[0] {
			return c.run(args[1:])
		}
	}
	return fmt.Errorf("%q is not a command; see `permlens help`", args[0])
}

func isHelp(arg string) bool { return slices.Contains([]string{"help", "-h", "-help", "--help"}, arg) }

// flagWording makes the flag package's messages spell a flag as the help does.
var flagWording = strings.NewReplacer("flag provided but not defined: -", "there is no flag --", "flag needs an argument: -", "a value must follow --", " for flag -", " for --")

func (c command) run(args []string) error {
	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	action := c.setUp(flags)
	err := flags.Parse(args)
	if errors.Is(err, flag.ErrHelp) {
		c.printUsage(flags)
		return nil
	}
	if err == nil {
		err = c.checkOperands(flags)
	} else {
		err = errors.New(flagWording.Replace(err.Error()))
	}
	if err != nil {
		return fmt.Errorf("%w; see `permlens help %s`", err, c.name)
	}
	return action(flags.Args())
}

func (c command) checkOperands(flags *flag.FlagSet) error {
	for _, operand := range flags.Args() {
		name, _, _ := strings.Cut(strings.TrimLeft(operand, "-"), "=")
		if strings.HasPrefix(operand, "-") && flags.Lookup(name) != nil {
			return fmt.Errorf("flags come first, so put %s before the files", operand)
		}
	}
	if flags.NArg() < c.least || (c.most != many && flags.NArg() > c.most) {
		return fmt.Errorf("%s takes %s", c.name, c.operands)
	}
	return nil
}

func printUsage(out io.Writer) {
	var text strings.Builder
	text.WriteString("Permlens shows what an AI agent may do, and why.\n\nUsage: permlens COMMAND [FLAGS] OPERANDS\n\n")
	for _, c := range commands {
		fmt.Fprintf(&text, "  %-17s %s\n", c.name+" "+c.operands, c.summary)
	}
	text.WriteString(`
"-" is standard input. "permlens help COMMAND" lists a command's flags.
Exit code 0: fine. 1: it ran and found an error. 2: it could not run.
`)
	_, _ = io.WriteString(out, text.String())
}

func (c command) printUsage(flags *flag.FlagSet) {
	fmt.Printf("%s.\n\nUsage: permlens %s [FLAGS] %s\n\n", c.summary, c.name, c.operands)
	flags.VisitAll(func(f *flag.Flag) {
		value, usage := flag.UnquoteUsage(f)
		fmt.Printf("  %-22s %s\n", "--"+f.Name+" "+value, usage)
	})
}
