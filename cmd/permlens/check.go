package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
)

func checkCommand(flags *flag.FlagSet) func([]string) error {
	asJSON := flags.Bool("json", false, "print the report as JSON")
	schemaPath := flags.String("schema", "", "validate against the JSON Schema in this `FILE`, not the built-in ones")
	asSARIF := flags.Bool("sarif", false, "print the findings as SARIF 2.1.0")
	fixes := flags.Bool("fix", false, "first apply the fixes that let no more calls run, to the files themselves")
	failOn := flags.String("fail-on", "error", "the least `SEVERITY` that makes it exit 1: error or warning")
	caseFlags := declareCaseFlags(flags)
	return func(paths []string) error {
		switch {
		case *failOn != string(finding.Error) && *failOn != string(finding.Warning):
			return errors.New("--fail-on takes `error` or `warning`")
		case *asJSON && *asSARIF:
			return errors.New("give only one of --json and --sarif")
		}
		subject, err := caseFlags.read(readCase, paths...)
		if err == nil && *schemaPath != "" {
			err = addSchema(&subject, *schemaPath)
		}
		if err == nil && *fixes {
			subject, err = fixFiles(subject)
		}
		if err != nil {
			return err
		}
		workspace, err := core.Open(subject)
		if err != nil {
			return err
		}
		report := workspace.Check()
		result := outcomeAt(finding.Severity(*failOn), report.Findings)
		if *asJSON {
			return errors.Join(printJSON(report), result)
		}
		if *asSARIF {
			return errors.Join(printSARIF(subject, report.Findings), result)
		}
		isOfFolder := subject.Context.Folder != ""
		if len(report.Findings) == 0 { // Nothing of the files is shown, so a large log need not be searched for secrets.
			subject = doc.Case{}
		}
		p := newPrinter(os.Stdout, subject)
		p.findings(report.Findings)
		if isOfFolder {
			p.loading(report.Documents)
		}
		p.notes(report.Notes)
		p.line(p.styled(bold, report.Headline))
		p.fingerprints(finding.Severity(*failOn), report.Findings, isOfFolder)
		return result
	}
}

// outcomeAt fails for an error, and for a finding of a lesser severity that is given. An accepted finding passes.
func outcomeAt(least finding.Severity, findings []finding.Finding) error {
	if slices.ContainsFunc(findings, func(f finding.Finding) bool { return isUnaccepted(f, finding.Error, least) }) {
		return errFound
	}
	return nil
}

// fingerprints tells which findings of a project are accepted, and how to accept the warnings that fail it.
func (p printer) fingerprints(least finding.Severity, findings []finding.Finding, isOfFolder bool) {
	for _, f := range findings {
		switch {
		case f.Accepted != "":
			p.line(p.styled(green, "accepted: "), p.styled("", f.Code+": "+f.Accepted), p.styled(faint, "  "+location(f.Place)))
		case isOfFolder && least == finding.Warning && f.Severity == finding.Warning:
			p.line(p.styled(faint, "fingerprint: "), f.Fingerprint, p.styled(faint, "  "+f.Code+"  "+location(f.Place)))
		}
	}
}

// loading says what was found in a folder, and what of that does not load.
func (p printer) loading(documents []core.DocumentReport) {
	counts := map[doc.Kind]int{}
	for _, d := range documents {
		counts[d.Kind]++
		if d.Unread != "" {
			p.line(p.styled(yellow, "not loaded: "), p.styled("", d.Name+", as "+d.Unread+"."))
		}
	}
	var found []string
	for _, kind := range core.Kinds() {
		if counts[kind] > 0 {
			found = append(found, fmt.Sprintf("%s (%d)", kind, counts[kind]))
		}
	}
	p.line(p.styled(faint, "found: "), cmp.Or(strings.Join(found, ", "), "nothing that Claude Code or Managed Agents read"))
}

func addSchema(subject *doc.Case, path string) error {
	schema, err := readFile(path)
	schema.Kind = doc.KindSchema
	subject.Documents = slices.DeleteFunc(subject.Documents, func(d doc.Document) bool { return d.Name == schema.Name })
	subject.Documents = append(subject.Documents, schema)
	subject.View.Schema = schema.Name
	return err
}
