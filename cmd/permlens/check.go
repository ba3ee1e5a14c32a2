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
)

func checkCommand(flags *flag.FlagSet) func([]string) error {
	asJSON := flags.Bool("json", false, "print the report as JSON")
	schemaPath := flags.String("schema", "", "validate against the JSON Schema in this `FILE`, not the built-in ones")
	caseFlags := declareCaseFlags(flags)
	return func(paths []string) error {
		subject, err := caseFlags.read(readCase, paths...)
		if err == nil && *schemaPath != "" {
			err = addSchema(&subject, *schemaPath)
		}
		if err != nil {
			return err
		}
		workspace, err := core.Open(subject)
		if err != nil {
			return err
		}
		report := workspace.Check()
		if *asJSON {
			return errors.Join(printJSON(report), outcome(report.Findings))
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
		return outcome(report.Findings)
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
	subject.Documents, subject.View.Schema = append(subject.Documents, schema), schema.Name
	return err
}
