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

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/link"
	"github.com/permlens/permlens/core/mask"
)

func declareMaskFlags(flags *flag.FlagSet, options *mask.Options) {
	flags.Var((*repeated)(&options.Words), "word", "also mask this `WORD`; may be repeated")
}

// reportMasking tells what was replaced, without the secrets: a CI log is kept.
func reportMasking(report core.MaskReport) {
	p := newPrinter(os.Stderr, doc.Case{})
	p.line(p.styled(bold, report.Headline))
	for _, r := range report.Replacements {
		where := ""
		if len(r.Places) > 0 && r.Places[0].Line > 0 {
			where = " at " + location(r.Places[0])
		}
		p.line("  ", p.styled(cyan, r.Placeholder), p.styled("", ": "+r.Label), p.styled(faint, where))
	}
}

func maskCommand(flags *flag.FlagSet) func([]string) error {
	var options mask.Options
	declareMaskFlags(flags, &options)
	out := flags.String("out", "", "write masked copies, which share their placeholders, into this `DIR`")
	caseFlags := declareCaseFlags(flags)
	return func(paths []string) error {
		if *out == "" && len(paths) > 1 {
			return errors.New("several files need --out DIR")
		}
		subject, err := caseFlags.read(readFiles, paths...)
		if err != nil {
			return err
		}
		shortenNames(&subject)
		workspace, err := core.Open(subject)
		if err != nil {
			return err
		}
		report := workspace.Mask(options)
		if *out == "" {
			text := report.Case.Documents[0].Text
			_, err = os.Stdout.WriteString(text)
			if !strings.HasSuffix(text, "\n") {
				// The text stays as it is, and on a terminal the summary still starts a line.
				fmt.Fprintln(os.Stderr)
			}
		} else {
			err = writeCopies(*out, report.Case.Documents, paths)
		}
		if err == nil {
			reportMasking(report)
		}
		return err
	}
}

func writeCopies(folder string, documents []doc.Document, originals []string) error {
	for _, d := range documents {
		target, err := os.Stat(filepath.Join(folder, d.Name))
		for _, path := range originals {
			if original, _ := os.Stat(path); err == nil && os.SameFile(target, original) {
				return fmt.Errorf("the copy would overwrite %s: choose another folder", path)
			}
		}
	}
	for _, d := range documents {
		target := filepath.Join(folder, d.Name)
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(target, []byte(d.Text), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// shortenNames leaves each document as little of its path as tells it from the others,
// so that what is passed on does not show the user's folders.
func shortenNames(subject *doc.Case) {
	var paths [][]string
	for _, d := range subject.Documents {
		steps := strings.Split(path.Clean(d.Name), "/")
		paths = append(paths, slices.DeleteFunc(steps, func(step string) bool { return step == "" || step == ".." }))
	}
	tail := func(steps []string, length int) string { return path.Join(steps[max(0, len(steps)-length):]...) }
	for i, steps := range paths {
		length := 1
		for j, other := range paths {
			for j != i && length < len(steps) && tail(other, length) == tail(steps, length) {
				length++
			}
		}
		long, short := subject.Documents[i].Name, tail(steps, length)
		for slices.ContainsFunc(subject.Documents[:i], func(d doc.Document) bool { return d.Name == short }) {
			short = path.Join("other", short)
		}
		subject.Rename(long, short)
	}
}

func shareCommand(flags *flag.FlagSet) func([]string) error {
	var options core.ShareOptions
	declareMaskFlags(flags, &options.Options)
	flags.StringVar(&options.Base, "base", "", "the `URL` of a Permlens page; without it, only # and the fragment are printed")
	asCaseFile := flags.Bool("as-case-file", false, "print the masked case as a case file, which may be far bigger than a link")
	caseFlags := declareCaseFlags(flags)
	return func(paths []string) error {
		subject, workspace, err := caseFlags.open(readCase, paths...)
		if err != nil {
			return err
		}
		// A scope that the path told has to outlive the path.
		for i, d := range workspace.Documents() {
			if d.Scope != doc.ScopeProject {
				subject.Documents[i].Scope = d.Scope
			}
		}
		shortenNames(&subject)
		if workspace, err = core.Open(subject); err != nil {
			return err
		}
		if *asCaseFile {
			masked := workspace.Mask(options.Options)
			reportMasking(masked)
			return printCase(masked.Case)
		}
		report, err := workspace.Share(options)
		if err != nil {
			return errors.New(nameCaseFileFlag(err.Error()))
		}
		reportMasking(report.Masked)
		p := newPrinter(os.Stderr, doc.Case{})
		for _, warning := range report.Warnings {
			p.line(p.styled(yellow, "warning: "), p.styled("", nameCaseFileFlag(warning)))
		}
		_, err = fmt.Println(report.Link)
		return err
	}
}

// nameCaseFileFlag says how to get the case file that a message recommends.
func nameCaseFileFlag(message string) string {
	return strings.Replace(message, "case file", "case file (--as-case-file)", 1)
}

func openCommand(*flag.FlagSet) func([]string) error {
	return func(operands []string) error {
		address := operands[0]
		if address == "-" {
			input, err := readFile(address)
			if err != nil {
				return err
			}
			address = input.Text
		}
		subject, err := link.Decode(address)
		if err != nil {
			return err
		}
		return printCase(subject)
	}
}

func printCase(subject doc.Case) error {
	text, err := doc.FormatCase(subject)
	if err == nil {
		_, err = os.Stdout.WriteString(text)
	}
	return err
}
