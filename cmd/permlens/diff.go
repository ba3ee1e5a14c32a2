package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/diff"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/review"
)

func diffCommand(flags *flag.FlagSet) func([]string) error {
	asJSON := flags.Bool("json", false, "print the report as JSON")
	patchOnly := flags.Bool("patch", false, "print the RFC 6902 patch alone")
	failOn := flags.String("fail-on", "", "given `wider`, exit 1 unless the new policy is shown to let no more through")
	asComment := flags.Bool("markdown", false, "print a masked review comment for a pull request, with a link to the review")
	var sharing core.ShareOptions
	flags.StringVar(&sharing.Base, "base", "", "with --markdown, the `URL` of the Permlens page that the link opens")
	declareMaskFlags(flags, &sharing.Options)
	declareContentFlags(flags, &sharing)
	gitRef := flags.String("git", "", "review a folder's work tree against its merge base with this `REF`, over all setups")
	var with, logs repeated
	flags.Var(&logs, "replay", "a `LOG` of calls to run against both policies; may be repeated")
	flags.Var(&with, "with", "a `FILE` that holds for both policies, such as another scope's settings; may be repeated")
	caseFlags := declareCaseFlags(flags)
	return func(operands []string) error {
		switch {
		case *failOn != "" && *failOn != string(review.Wider):
			return errors.New("--fail-on takes only `wider`")
		case *asComment && (*asJSON || *patchOnly):
			return errors.New("--markdown goes with neither --json nor --patch")
		case logs != nil && (*asComment || *patchOnly):
			return errors.New("--replay goes with neither --markdown nor --patch")
		case !*asComment && !reflect.ValueOf(sharing).IsZero():
			return errors.New("only --markdown masks and makes a link, so add it or leave out the flags for those")
		}
		whole := folderDiff{asJSON: *asJSON, asComment: *asComment, failsOnWider: *failOn != "", sharing: sharing, with: with, flags: caseFlags}
		areFolders := len(operands) == 2 && isFolder(operands[0]) && isFolder(operands[1])
		switch {
		case (*gitRef != "" || areFolders) && (*patchOnly || logs != nil):
			return errors.New("--patch and --replay are for two files, and not for a folder")
		case *gitRef != "" && len(operands) < 2:
			return whole.run(func() (doc.Case, error) { return readAgainstGit(append(operands, ".")[0], *gitRef) })
		case *gitRef != "" || len(operands) < 2:
			return errors.New("diff takes OLD NEW, or --git REF and at most one folder; see `permlens help diff`")
		case areFolders:
			return whole.run(func() (doc.Case, error) { return readTwoFolders(operands[0], operands[1]) })
		}
		leftPath, leftRecord := splitRecord(operands[0])
		rightPath, rightRecord := splitRecord(operands[1])
		if (leftPath != operands[0] && leftRecord == 0) || (rightPath != operands[1] && rightRecord == 0) {
			return errors.New("records count from 1, so the first is #1")
		}
		// A version that also held for both sides would hide the rules that only it has.
		with = slices.DeleteFunc(with, func(path string) bool { return isSameFile(path, leftPath) || isSameFile(path, rightPath) })
		subject, workspace, err := caseFlags.open(readFiles, slices.Concat([]string{leftPath, rightPath}, with, logs)...)
		if err != nil {
			return err
		}
		left, right := subject.Documents[0], subject.Documents[0]
		if rightPath != leftPath {
			right = subject.Documents[1]
		}
		before, after := doc.Selection{Document: left.Name, Record: leftRecord}, doc.Selection{Document: right.Name, Record: rightRecord}
		report, err := workspace.Diff(before, after)
		if err != nil {
			return err
		}
		result := outcome(report.Findings)
		switch {
		case report.Access == nil && *asComment:
			return errors.New("--markdown needs two versions of one policy; --kind says what the files are")
		case *failOn == "":
		case report.Access == nil && result == nil:
			return errors.New("--fail-on needs two versions of one policy; --kind says what the files are")
		case report.Access != nil && report.Access.Summary.MayWiden():
			result = errFound
		}
		if *asComment {
			return cmp.Or(printComment(subject, workspace, left.Name, right.Name, sharing), result)
		}
		replay, err := replayOf(workspace, logs, before, after)
		if err != nil {
			return err
		}
		if *asJSON {
			return errors.Join(printJSON(replayedDiff{report, replay}), result)
		}
		newPrinter(os.Stderr, subject).findings(report.Findings)
		if !*patchOnly {
			newPrinter(os.Stdout, subject).diff(report)
			newPrinter(os.Stdout, subject).replay(replay)
		} else if report.Patch != nil {
			_, err = fmt.Println(finding.VisibleJSON(strings.TrimSpace(string(report.Patch))))
		}
		return errors.Join(err, result)
	}
}

var recordSuffix = regexp.MustCompile(`^(.+)#(\d{1,9})$`)

// splitRecord reads "log.jsonl#3" as the third record of a file, unless a file has that very name.
func splitRecord(operand string) (path string, record int) {
	match := recordSuffix.FindStringSubmatch(operand)
	if _, err := os.Stat(operand); match == nil || err == nil {
		return operand, 0
	}
	record, _ = strconv.Atoi(match[2]) // The pattern admits only what fits.
	return match[1], record
}

func (p printer) diff(report core.DiffReport) {
	if report.Access != nil {
		p.access(report.Access, report.Basis)
	}
	p.line(p.styled(bold, report.Headline))
	if report.Counts.Total() == 0 {
		return
	}
	if calls := report.Calls; calls != nil {
		p.line()
		for i, call := range []diff.Call{calls.Left, calls.Right} {
			p.line(p.styled([]string{red, green}[i], []string{"- ", "+ "}[i]), p.styled(bold, strings.TrimSpace(call.Tool+" "+call.Verdict)+": "), p.styled("", call.Reason))
		}
	}
	p.line()
	for _, line := range report.Lines() {
		switch {
		case line.IsNote:
			p.segments("  ", faint, line.Segments)
		case line.Kind == diff.Removed:
			p.segments("- ", red, line.Segments)
		case line.Kind == diff.Added:
			p.segments("+ ", green, line.Segments)
		default:
			p.segments("  ", "", line.Segments)
		}
	}
}

func (p printer) segments(prefix, style string, segments []diff.Segment) {
	parts := []string{p.styled(style, prefix)}
	for _, segment := range segments {
		switch {
		case segment.Omitted > 0:
			parts = append(parts, p.styled(faint, fmt.Sprintf("[…%d characters…]", segment.Omitted)))
		case segment.Marked:
			parts = append(parts, p.styled(style+";"+reversed, segment.Text))
		default:
			parts = append(parts, p.styled(style, segment.Text))
		}
	}
	p.line(parts...)
}
