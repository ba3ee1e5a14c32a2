package core_test

import (
	"fmt"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
)

// A policy in each notation, a settings file and a log of each platform, with a call to try.
var samples = map[string]string{
	"stuck-session/agent.json": "bash", "may-do/triage.agent.yaml": "bash", "which-rule/settings.json": "git push --force",
	"stuck-session/session.jsonl": "", "headless-run/run.jsonl": "",
}

func example(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("../web/examples/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func explainSaved(name, saved, call string) (core.ExplainReport, error) {
	w, err := core.Open(doc.Case{Documents: []doc.Document{{Name: path.Base(name), Text: doc.Decode([]byte(saved))}}, View: doc.View{Call: call}})
	if err != nil {
		return core.ExplainReport{}, err
	}
	return w.Explain()
}

// answers is all that a report says, but for its places.
func answers(t *testing.T, name, saved string) string {
	t.Helper()
	report, err := explainSaved(name, saved, samples[name])
	if err != nil {
		return err.Error()
	}
	said := fmt.Sprintln(report.Headline, report.Notes, report.Waiting)
	for _, call := range report.Calls {
		said += fmt.Sprintln(call.Tool, call.Recorded, call.Simulated, call.Outcome)
	}
	for _, f := range report.Findings {
		said += fmt.Sprintln(f.Code, f.Message)
	}
	return said
}

func replacing(old, replacement string) func(string) string {
	return func(text string) string { return strings.ReplaceAll(text, old, replacement) }
}

func TestHowAFileIsSavedChangesNoAnswer(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			saved, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			return saved
		}
	}
	for variant, save := range map[string]func(string) string{
		"CRLF":             replacing("\n", "\r\n"),
		"CR":               replacing("\n", "\r"),
		"trailing spaces":  replacing("\n", "  \n"),
		"blank lines":      func(text string) string { return "\n" + text + "\n  \n\n" },
		"no final newline": strings.TrimSpace,
		"byte order mark":  func(text string) string { return "\ufeff" + text },
		"UTF-16LE":         utf16(unicode.LittleEndian),
		"UTF-16BE":         utf16(unicode.BigEndian),
	} {
		for name := range samples {
			text := example(t, name)
			if got, want := answers(t, name, save(text)), answers(t, name, text); got != want {
				t.Errorf("%s with %s gives\n%s\nand not\n%s", name, variant, got, want)
			}
		}
	}
}

func TestASlipIsNamed(t *testing.T) {
	const agent, yaml, settings, run = "stuck-session/agent.json", "may-do/triage.agent.yaml", "which-rule/settings.json", "headless-run/run.jsonl"
	fenced := func(text string) string { return "```\n" + text + "```\n" }
	for _, c := range []struct {
		name string
		slip func(string) string
		want string
	}{
		{agent, fenced, "code fence"},
		{run, fenced, "code fence"},
		{agent, replacing(`"type": "url"`, `"type": " URL"`), "Did you mean `url`"},
		{yaml, replacing("\n  ", "\n\t"), "indented with a tab"},
		{yaml, replacing("model: ", "model:\u00a0"), "no-break space"},
		{settings, func(text string) string { return "// mine\n" + text }, "no comments.*without its deny rules"},
		{settings, replacing("npm run lint", "npm\u00a0run lint"), `hidden-character.*\\u00a0`},
		{settings, replacing(`lint)"`, `lint) "`), "Write `Bash.npm run lint.`"},
		{settings, func(string) string { return "" }, "`settings.json` cannot be read at line 1.*holds no value"},
		{run, replacing(`"type":"user"`, `"type":"User"`), "lines? (was|were) not understood"},
	} {
		if got := answers(t, c.name, c.slip(example(t, c.name))); !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%s: no %q in\n%s", c.name, c.want, got)
		}
	}
}
