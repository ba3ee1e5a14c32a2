package main

import (
	"cmp"
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/link"
)

func reportRecheck(masked core.MaskReport, recheck core.Recheck) {
	p := newPrinter(os.Stderr, doc.Case{})
	if recheck.Headline != "" {
		p.line(p.styled(bold, recheck.Headline))
	}
	for _, change := range recheck.Changes {
		var remedy string
		for _, r := range masked.Replacements {
			if slices.Contains(change.Undo, r.ID) {
				remedy += " --keep " + r.Placeholder
			}
		}
		for _, content := range change.PutBack {
			remedy += " --put-back " + content
		}
		if remedy != "" {
			change.Message += " To leave that in, add" + remedy + "."
		}
		p.line(p.styled(yellow, "warning: "), p.styled("", change.Message))
	}
}

// declareContentFlags declares what may go into a link beside what its answers need.
func declareContentFlags(flags *flag.FlagSet, options *core.ShareOptions) {
	flags.BoolVar(&options.FullText, "full-text", false, "share whole documents, masked, with their results, prompts and file contents")
	flags.Var((*repeated)(&options.PutBack), "put-back", "also share this `CONTENT`: "+strings.Join(core.Contents(), ", ")+"; may be repeated")
	flags.Var((*repeated)(&options.PutBackCalls), "put-back-call", "also share the input, result and prompt of the call with this `ID`; may be repeated")
	flags.BoolVar(&options.AcceptChanges, "accept-changes", false, "make the link although it would show other answers than the files do")
}

func shareCommand(flags *flag.FlagSet) func([]string) error {
	var options core.ShareOptions
	declareMaskFlags(flags, &options.Options)
	declareContentFlags(flags, &options)
	flags.StringVar(&options.Base, "base", "", "the `URL` of a Permlens page; without it, only # and the fragment are printed")
	asCaseFile := flags.Bool("as-case-file", false, "print the masked case as a case file, which may be far bigger than a link")
	flags.Var((*repeated)(&options.Calls), "only", "cut the logs down to the call with this `ID`, the waiting calls and their events; may be repeated")
	flags.BoolVar(&options.OnlySelected, "only-selected", false, "cut the logs down to the waiting calls and the one that the page would open on")
	var keep repeated
	flags.Var(&keep, "keep", "leave in what this `PLACEHOLDER` would stand for; may be repeated")
	passphrase := declarePassphraseFlags(flags, "lock")
	caseFlags := declareCaseFlags(flags)
	caseFlags.hidesFolder = true
	return func(paths []string) error {
		subject, workspace, err := caseFlags.open(readCase, paths...)
		if err != nil {
			return err
		}
		options.Passphrase, err = passphrase.read()
		if err != nil {
			return err
		}
		if options.Passphrase != "" && *asCaseFile {
			return errors.New("a passphrase locks a link, not a case file: leave out one of the two")
		}
		options.Random = rand.Reader
		if len(options.Calls) > 0 {
			options.OnlySelected = true
			subject.View.Row = cmp.Or(subject.View.Row, options.Calls[0])
		}
		workspace, err = core.Open(withoutFolders(subject, workspace))
		if err != nil {
			return err
		}
		options.Keep, err = replacementIDs(workspace, options, keep)
		if err != nil {
			return err
		}
		masked, recheck, err := workspace.PreviewShare(options)
		if err != nil {
			return err
		}
		reportMasking(masked, options.Options)
		reportRecheck(masked, recheck)
		if recheck.Refusal(options) != nil {
			return errors.New("nothing was shared, as its recipient would see other answers. To share it all the same, add --accept-changes")
		}
		if *asCaseFile {
			return printCase(masked.Case)
		}
		report, err := masked.Link(options)
		if err != nil {
			return errors.New(nameCaseFileFlag(err.Error()))
		}
		p := newPrinter(os.Stderr, doc.Case{})
		for _, warning := range report.Warnings {
			p.line(p.styled(yellow, "warning: "), p.styled("", nameCaseFileFlag(warning)))
		}
		_, err = fmt.Println(report.Link)
		return err
	}
}

// replacementIDs finds replacements by their placeholders. An ID is a hash of the secret, so it is never printed.
func replacementIDs(workspace *core.Workspace, options core.ShareOptions, placeholders []string) (ids []string, err error) {
	if len(placeholders) == 0 {
		return nil, nil
	}
	masked, _, err := workspace.PreviewShare(options)
	if err != nil {
		return nil, err
	}
	for _, placeholder := range placeholders {
		found := len(ids)
		for _, r := range masked.Replacements {
			if r.Placeholder == placeholder {
				ids = append(ids, r.ID)
			}
		}
		if len(ids) == found {
			return nil, errors.New("--keep takes one of the placeholders that share lists, such as MASKED_VALUE_1")
		}
	}
	return ids, nil
}

// nameCaseFileFlag says how to get the case file that a message recommends.
func nameCaseFileFlag(message string) string {
	return strings.Replace(message, "case file", "case file (--as-case-file)", 1)
}

func openCommand(flags *flag.FlagSet) func([]string) error {
	source := declarePassphraseFlags(flags, "open")
	return func(operands []string) error {
		address := operands[0]
		if address == "-" {
			input, err := readFile(address)
			if err != nil {
				return err
			}
			address = input.Text
		}
		passphrase, err := source.read()
		if err != nil {
			return err
		}
		subject, err := link.DecodeLocked(address, passphrase)
		if errors.Is(err, link.ErrLocked) {
			return fmt.Errorf("%w Give it with --passphrase-env NAME or --passphrase-file FILE.", err)
		}
		if err != nil {
			return err
		}
		return printCase(subject)
	}
}

func printCase(subject doc.Case) error {
	text, err := doc.FormatCase(subject)
	if err == nil {
		err = printDocument(text)
	}
	return err
}
