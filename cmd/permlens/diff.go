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

// diffOptions holds the flags of `permlens diff`.
type diffOptions struct {
	asJSON, patchOnly, asComment bool
	failOn, gitRef               string
	sharing                      core.ShareOptions
	with, logs                   repeated
	caseFlags                    *caseFlags
}

func diffCommand(flags *flag.FlagSet) func([]string) error {
	var o diffOptions
	flags.BoolVar(&o.asJSON, "json", false, "print the report as JSON")
	flags.BoolVar(&o.patchOnly, "patch", false, "print the RFC 6902 patch alone")
	flags.StringVar(&o.failOn, "fail-on", "", "given `wider`, exit 1 unless the new policy is shown to let no more through")
	flags.BoolVar(&o.asComment, "markdown", false, "print a masked review comment for a pull request, with a link to the review")
	flags.StringVar(&o.sharing.Base, "base", "", "with --markdown, the `URL` of the Permlens page that the link opens")
	declareMaskFlags(flags, &o.sharing.Options)
	declareContentFlags(flags, &o.sharing)
	flags.StringVar(&o.gitRef, "git", "", "review a folder's work tree against its merge base with this `REF`, over all setups")
	flags.Var(&o.logs, "replay", "a `LOG` of calls, or a folder of them, to run against both policies; may be repeated")
	flags.Var(&o.with, "with", "a `FILE` that holds for both policies, such as another scope's settings; may be repeated")
	o.caseFlags = declareCaseFlags(flags)
	return o.run
}

// conflict returns an error for flags that cannot go together.
func (o *diffOptions) conflict() error {
	switch {
	case o.failOn != "" && o.failOn != string(review.Wider):
		return errors.New("--fail-on takes only `wider`")
	case o.asComment && (o.asJSON || o.patchOnly):
		return errors.New("--markdown goes with neither --json nor --patch")
	case o.logs != nil && (o.asComment || o.patchOnly):
		return errors.New("--replay goes with neither --markdown nor --patch")
	case !o.asComment && !reflect.ValueOf(o.sharing).IsZero():
		return errors.New("only --markdown masks and makes a link, so add it or leave out the flags for those")
	}
	return nil
}

// run compares a folder with its past in git, two folders, or two files.
func (o *diffOptions) run(operands []string) error {
	if err := o.conflict(); err != nil {
		return err
	}
	whole := folderDiff{asJSON: o.asJSON, asComment: o.asComment, failsOnWider: o.failOn != "", sharing: o.sharing, with: o.with, flags: o.caseFlags}
	areFolders := len(operands) == 2 && isFolder(operands[0]) && isFolder(operands[1])
	switch {
	case (o.gitRef != "" || areFolders) && (o.patchOnly || o.logs != nil):
		return errors.New("--patch and --replay are for two files, and not for a folder")
	case o.gitRef != "" && len(operands) < 2:
		return whole.run(func() (doc.Case, error) { return readAgainstGit(append(operands, ".")[0], o.gitRef) })
	case o.gitRef != "" || len(operands) < 2:
		return errors.New("diff takes OLD NEW, or --git REF and at most one folder; see `permlens help diff`")
	case areFolders:
		return whole.run(func() (doc.Case, error) { return readTwoFolders(operands[0], operands[1]) })
	}
	return o.diffFiles(operands[0], operands[1])
}

func (o *diffOptions) diffFiles(oldOperand, newOperand string) error {
	leftPath, leftRecord := splitRecord(oldOperand)
	rightPath, rightRecord := splitRecord(newOperand)
	if (leftPath != oldOperand && leftRecord == 0) || (rightPath != newOperand && rightRecord == 0) {
		return errors.New("records count from 1, so the first is #1")
	}
	// A version that also held for both sides would hide the rules that only it has.
	with := slices.DeleteFunc(o.with, func(path string) bool { return isSameFile(path, leftPath) || isSameFile(path, rightPath) })
	logs, err := logsIn(o.logs)
	if err != nil {
		return err
	}
	subject, workspace, err := o.caseFlags.open(readFiles, slices.Concat([]string{leftPath, rightPath}, with, logs)...)
	if err != nil {
		return err
	}
	before := doc.Selection{Document: subject.Documents[0].Name, Record: leftRecord}
	after := doc.Selection{Document: before.Document, Record: rightRecord}
	if rightPath != leftPath {
		after.Document = subject.Documents[1].Name
	}
	report, err := workspace.Diff(before, after)
	if err != nil {
		return err
	}
	result := outcome(report.Findings)
	switch {
	case report.Access == nil && o.asComment:
		return errors.New("--markdown needs two versions of one policy; --kind says what the files are")
	case o.failOn == "":
	case report.Access == nil && result == nil:
		return errors.New("--fail-on needs two versions of one policy; --kind says what the files are")
	case report.Access != nil && report.Access.Summary.MayWiden():
		result = errFound
	}
	if o.asComment {
		return cmp.Or(printComment(subject, workspace, before.Document, after.Document, o.sharing), result)
	}
	replay, err := replayOf(workspace, logs, before, after)
	if err != nil {
		return err
	}
	if o.asJSON {
		return errors.Join(printJSON(replayedDiff{report, replay}), result)
	}
	newPrinter(os.Stderr, subject).findings(report.Findings)
	if !o.patchOnly {
		newPrinter(os.Stdout, subject).diff(report)
		newPrinter(os.Stdout, subject).replay(replay)
	} else if report.Patch != nil {
		_, err = fmt.Println(finding.VisibleJSON(strings.TrimSpace(string(report.Patch))))
	}
	return errors.Join(err, result)
}

// logsIn puts in the place of each folder the logs that it holds.
func logsIn(paths []string) ([]string, error) {
	var logs []string
	for _, path := range paths {
		if !isFolder(path) {
			logs = append(logs, path)
			continue
		}
		listed, err := listFolder(path)
		if err != nil {
			return nil, err
		}
		found := slices.DeleteFunc(listed.files, func(name string) bool { return !isLog(doc.Document{Name: name}) })
		if len(found) == 0 {
			return nil, fmt.Errorf("--replay: %s has no .jsonl file", path)
		}
		logs = append(logs, found...)
	}
	return logs, nil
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
		p.capabilityChanges(report.Gains)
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
