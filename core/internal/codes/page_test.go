package codes_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/shellquote"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

var update = flag.Bool("update", false, "rewrite docs/findings.md")

const pagePath = checkout + "/docs/findings.md"

const pageIntro = "# Findings and reasons\n\n" +
	"<!-- Generated from core/internal/codes by `go test ./core/internal/codes -update`. -->\n\n" +
	"A finding is what `permlens check` reports. Each has a code, which no later release takes away, a place, and a fix where one is safe. " +
	"Below, each is shown with an input and the line that Permlens prints for it. The codes of [reasons](#reasons) follow.\n\n" +
	"| Severity | Meaning |\n|---|---|\n" +
	"| error | The platform refuses or drops it. `permlens check` exits 1 |\n" +
	"| warning | It loads, and does not do what it seems to |\n" +
	"| hint | Advice |\n"

const reasonsIntro = "\n## Reasons\n\n" +
	"A reason is one step on the way to a verdict, or to the summary of a review. In JSON output it has a `role`, a `message` and a `code`. " +
	"Messages may be reworded in any release, so a program should go by the code.\n"

// leading are the families that the page starts with, in their order. Any other follows them.
var leading = []*codes.Family{
	codes.Settings, codes.Rule, codes.MCP, codes.Resume, codes.Agent, codes.Events, codes.Session, codes.Syntax, codes.Schema, codes.Diff,
}

// TestPage runs every example, fails for one that does not give its code, and compares the page with what they print.
func TestPage(t *testing.T) {
	t.Parallel()
	families := slices.Clone(leading)
	for _, family := range codes.Families() {
		if !slices.Contains(families, family) {
			families = append(families, family)
		}
	}
	var findings, reasons strings.Builder
	for _, family := range families {
		if len(family.Findings) > 0 {
			findings.WriteString(heading("##", family))
		}
		for _, kind := range family.Findings {
			findings.WriteString(findingEntry(t, kind))
		}
		if len(family.Reasons) > 0 {
			reasons.WriteString(heading("###", family) + "\n| Code | Meaning | For example |\n|---|---|---|\n")
		}
		for _, kind := range family.Reasons {
			fmt.Fprintf(&reasons, "| `%s` | %s | %s |\n", kind.ID, cell(kind.Help), cell(messageOf(t, kind)))
		}
	}

	page := pageIntro + findings.String() + reasonsIntro + reasons.String()
	if *update {
		if err := os.WriteFile(pagePath, []byte(page), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if written, err := os.ReadFile(pagePath); err != nil || string(written) != page {
		t.Error("docs/findings.md is stale: run `go test ./core/internal/codes -update`")
	}
}

func heading(level string, family *codes.Family) string {
	text := "\n" + level + " " + family.Title + "\n"
	if family.Intro != "" {
		text += "\n" + family.Intro + "\n"
	}
	return text
}

func cell(text string) string { return strings.ReplaceAll(text, "|", `\|`) }

// findingEntry shows a finding's example as a session in a terminal.
func findingEntry(t *testing.T, kind *codes.Finding) string {
	e := kind.Example
	var lines []string
	for _, f := range filesOf(e) {
		lines = append(lines, "$ cat "+shellquote.Word(f.Name))
		for line := range strings.SplitSeq(f.Text, "\n") {
			lines = append(lines, finding.Visible(line))
		}
	}
	command := "$ permlens"
	for _, argument := range argumentsOf(e) {
		command += " " + shellquote.Word(argument)
	}
	lines = append(lines, command, lineOf(t, kind))

	help := kind.Help
	if e.Repeated != "" {
		help += " In this example, the part before `…` stands " + words.Number(e.Times) + " times."
	}
	session := strings.Join(lines, "\n")
	fence := "```"
	if strings.Contains(session, fence) {
		fence = "````"
	}
	return fmt.Sprintf("\n### %s\n\n**%s** %s\n\n%stext\n%s\n%[4]s\n", kind.ID, words.Sentence(string(kind.Severity)), help, fence, session)
}

// lineOf returns the line that the command line prints for a finding's example.
func lineOf(t *testing.T, kind *codes.Finding) string {
	stdout, stderr := run(t, kind.Example)
	for line := range strings.SplitSeq(stdout+stderr, "\n") {
		if strings.HasSuffix(line, " ["+kind.ID+"]") && strings.Contains(line, ": "+string(kind.Severity)+": ") {
			return line
		}
	}
	t.Errorf("the example of %s does not give that %s:\n%s", kind.ID, kind.Severity, words.Shorten(stdout+stderr, 500))
	return ""
}

// messageOf returns the message that a reason has in its example.
func messageOf(t *testing.T, kind *codes.Reason) string {
	e := kind.Example
	var output, complaint string
	switch {
	case kind == codes.WhySummaryOnly:
		// No command prints this one.
		deciding := policy.Decision{Summary: "It depends on the call's input."}.Deciding()
		output = fmt.Sprintf(`{"role": %q, "code": %q, "message": %q}`, deciding.Role, deciding.Code, deciding.Message)
	case e.View == "":
		output, complaint = run(t, e, "--json")
	case e.Call == "":
		output = askPage(t, e.View, filesOf(e), nil)
	default:
		output = askPage(t, e.View, filesOf(e), []doc.Expectation{{Tool: e.Call}})
	}
	for _, r := range reasonsIn(t, output) {
		if r.code == kind.ID {
			return r.message
		}
	}
	t.Errorf("the example of %s does not give that reason:\n%s", kind.ID, words.Shorten(fmt.Sprint(reasonsIn(t, output), complaint, output), 500))
	return ""
}
