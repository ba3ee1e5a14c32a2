package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/mask"
)

func declareMaskFlags(flags *flag.FlagSet, options *mask.Options) {
	flags.Var((*repeated)(&options.Words), "word", "also mask this `WORD`; may be repeated")
	flags.Var((*repeated)(&options.Hosts), "host", "also mask this `HOST`, so that subdomains and wildcards still match; may be repeated")
	flags.Var((*repeated)(&options.PathParts), "path-part", "also mask this `NAME` of a folder or file; may be repeated")
}

// listedOfAKind is how many secrets of one kind get a line each.
const listedOfAKind = 5

// reportMasking tells what was replaced, without the secrets: a CI log is kept.
func reportMasking(report core.MaskReport, options mask.Options) {
	p := newPrinter(os.Stderr, doc.Case{})
	p.line(p.styled(bold, report.Headline))
	for _, group := range groupByLabel(report.Replacements) {
		unlisted := 0
		for i, r := range group {
			if i >= listedOfAKind && !r.Kept {
				unlisted++
				continue
			}
			p.line("  ", p.styled(cyan, r.Placeholder), p.styled("", ": "+r.Label), p.styled(faint, whereMasked(r)))
		}
		if unlisted > 0 {
			p.line("  ", p.styled(faint, fmt.Sprintf("and %d more of this kind", unlisted)))
		}
	}
	warnOfIdleFlags(report, options)
}

// groupByLabel keeps the order in which the kinds first occur.
func groupByLabel(replacements []mask.Replacement) [][]mask.Replacement {
	var groups [][]mask.Replacement
	for _, r := range replacements {
		i := slices.IndexFunc(groups, func(group []mask.Replacement) bool { return group[0].Label == r.Label })
		if i < 0 {
			groups = append(groups, []mask.Replacement{r})
		} else {
			groups[i] = append(groups[i], r)
		}
	}
	return groups
}

func whereMasked(r mask.Replacement) string {
	where := ""
	if len(r.Places) > 0 && r.Places[0].Line > 0 {
		where = " at " + location(r.Places[0])
	}
	if r.Kept {
		where += ", left in"
	}
	return where
}

// warnOfIdleFlags points at values that replace nothing, as after a typing mistake. It names them
// by position, since they are close to what should stay hidden.
func warnOfIdleFlags(report core.MaskReport, options mask.Options) {
	p := newPrinter(os.Stderr, doc.Case{})
	warn := func(flag string, values []string, matches func(value, secret string) bool) {
		for i, value := range values {
			value = strings.ToLower(strings.TrimSpace(value))
			if !slices.ContainsFunc(report.Replacements, func(r mask.Replacement) bool { return matches(value, strings.ToLower(r.Secret)) }) {
				p.line(p.styled(yellow, "warning: "), fmt.Sprintf("--%s (%d of %d) replaces nothing. Check its spelling.", flag, i+1, len(values)))
			}
		}
	}
	warn("word", options.Words, strings.EqualFold)
	// A host or a path is masked part by part.
	warn("host", options.Hosts, strings.Contains)
	warn("path-part", options.PathParts, strings.Contains)
}

func maskCommand(flags *flag.FlagSet) func([]string) error {
	var options mask.Options
	declareMaskFlags(flags, &options)
	out := flags.String("out", "", "write masked copies, which share their placeholders, into this `DIR`")
	force := flags.Bool("force", false, "with --out, replace files that are there already")
	caseFlags := declareCaseFlags(flags)
	return func(paths []string) error {
		if *out == "" && len(paths) > 1 {
			return errors.New("several files need --out DIR")
		}
		if *out == "" && *force {
			return errors.New("--force goes with --out DIR")
		}
		var files markedFiles
		subject, err := caseFlags.read(files.read, paths...)
		if err != nil {
			return err
		}
		if err := mask.CheckReadable(subject); err != nil {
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
			if isTerminal(os.Stdout) {
				err = printDocument(text)
			} else {
				_, err = os.Stdout.Write(files.encode(0, text))
			}
			if !strings.HasSuffix(text, "\n") {
				// The text stays as it is, and on a terminal the summary still starts a line.
				fmt.Fprintln(os.Stderr)
			}
		} else {
			err = checkTargets(*out, report.Case.Documents, paths, *force)
			if err == nil {
				err = writeCopies(*out, report.Case.Documents, files)
			}
		}
		if err == nil {
			reportMasking(report, options)
		}
		return err
	}
}

// checkTargets refuses before anything is written. An original is never replaced, and another file only on request.
func checkTargets(folder string, documents []doc.Document, originals []string, force bool) error {
	for _, d := range documents {
		target := filepath.Join(folder, d.Name)
		for _, path := range originals {
			if isSameFile(target, path) {
				return fmt.Errorf("the copy would overwrite %s: choose another folder", path)
			}
		}
		if _, err := os.Lstat(target); err == nil && !force {
			return fmt.Errorf("%s exists already, so nothing was written: choose another folder, or add --force to replace it", target)
		}
	}
	return nil
}

func writeCopies(folder string, documents []doc.Document, files markedFiles) error {
	for i, d := range documents {
		target := filepath.Join(folder, d.Name)
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(target, files.encode(i, d.Text), 0o644); err != nil {
			return err
		}
	}
	return nil
}
