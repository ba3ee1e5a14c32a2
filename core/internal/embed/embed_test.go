package embed_test

import (
	"crypto/rand"
	"fmt"
	"strings"
	"testing"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/embed"
)

const (
	embeddedSettings = `{"permissions": {"deny": ["Read(.env)"]}}`
	embeddedAgent    = "name: Triage\nsystem: |\n  ask before you push\ntools:\n  - type: agent_toolset_20260401\n"
	embeddedCase     = `{"version": 1, "documents": [{"name": "s.json", "text": "{\"permissions\": {}}"}], "context": {"mode": "plan"}}`
)

// element takes attributes as `name=value;name=value`.
func element(attributes string, blocks ...string) embed.Element {
	e := embed.Element{Attributes: map[string]string{}, Blocks: blocks}
	for attribute := range strings.SplitSeq(attributes, ";") {
		name, value, _ := strings.Cut(attribute, "=")
		e.Attributes[name] = value
	}
	return e
}

func withFile(e embed.Element, address, text string) embed.Element {
	e.Files = append(e.Files, doc.Document{Name: address, Text: text})
	return e
}

func linkToEmbed(t *testing.T, passphrase string) string {
	t.Helper()
	report, err := core.MaskReport{Case: doc.Case{Version: doc.Version, Documents: []doc.Document{{Name: "log", Text: embeddedSettings}}}}.Link(core.ShareOptions{Passphrase: passphrase, Random: rand.Reader})
	if err != nil {
		t.Fatal(err)
	}
	return report.Link
}

func outline(c doc.Case) string {
	var parts []string
	for _, d := range c.Documents {
		parts = append(parts, d.Name)
	}
	for _, e := range c.Expect {
		parts = append(parts, fmt.Sprintf("%s:%s%s", e.Verdict, e.Tool, e.Input))
	}
	for _, field := range [][2]string{{"view", c.View.Tool + c.View.Panel}, {"schema", c.View.Schema}, {"baseline", c.Context.Baseline}, {"mode", c.Context.Mode}} {
		if field[1] != "" {
			parts = append(parts, field[0]+"="+field[1])
		}
	}
	return strings.Join(parts, " ")
}

func TestEmbedBecomesACase(t *testing.T) {
	for want, e := range map[string]embed.Element{
		`a.json deny:Bash{"command":"cat .env"}`:       element("names=a.json", "# Why.\ndeny\tcat .env\r\n", embeddedSettings),
		`settings.json allow:Bash{"command":"ls"}`:     element("", embeddedSettings, "\n    allow ls\n  "),
		`settings.json ask:Bash{"command":"make"}`:     element("call=make;expect=ask;class=wide;role=group;lang=en;part=x", embeddedSettings),
		"agent.yaml view=explain/policy":               element("view=policy", embeddedAgent),
		"a b view=diff baseline=a":                     element("view=diff;names=a, b", embeddedSettings, embeddedSettings),
		"settings.json settings-2.json":                element("", embeddedSettings, embeddedSettings),
		"a b schema=b":                                 element("names=a b", "[1]", `{"$schema": "https://json-schema.org/draft/2020-12/schema"}`),
		"log mode=dontAsk":                             element("mode=dontAsk;link=" + linkToEmbed(t, "")),
		"my agent.yaml":                                withFile(element(""), "/docs/examples/my%20agent.yaml", embeddedAgent),
		"old/s.json new/s.json":                        withFile(withFile(element(""), "a/old/s.json", "1"), "a/new/s.json", "2"),
		"~/.claude/settings.json":                      withFile(element(""), "~/.claude/settings.json", embeddedSettings),
		".claude/settings.json":                        withFile(element(""), "../my%20app/.claude/settings.json?v=2#top", embeddedSettings),
		`s.json allow:Bash{"command":"pwd"} mode=plan`: withFile(element("", "allow pwd"), "case.json", embeddedCase),
	} {
		if c, err := e.Case(); err != nil || outline(c) != want {
			t.Errorf("got %s (%v), want %s", outline(c), err, want)
		}
	}
}

func TestEmbedDropsTheLayoutAroundABlock(t *testing.T) {
	for view, want := range map[string]string{"check": "[\n  1\n]", "format": "[\n  1\n]\n"} {
		if c, err := element("view="+view, "\n    [\n      1\n    ]\n  ").Case(); err != nil || c.Documents[0].Text != want {
			t.Errorf("%s: got %+v (%v), want %q", view, c.Documents, err, want)
		}
	}
}

func TestEmbedNamesWhatIsWrong(t *testing.T) {
	for want, e := range map[string]embed.Element{
		"has no document":                element("", "deny ls"),
		"`names` has `b`":                element("names=a b", embeddedSettings, "deny ls"),
		"`expect` needs a `call`":        element("expect=deny", embeddedSettings),
		"`block` is not a verdict":       element("call=ls;expect=block", embeddedSettings),
		"`expects`: write `expect`":      element("call=ls;expects=deny", embeddedSettings),
		"`name`: write `names`":          element("name=a.json", embeddedSettings),
		"write `allowed-tools`":          element("allowedtools=Bash", embeddedSettings),
		"`night` is not a theme":         element("theme=night", embeddedSettings),
		"`plam` is not a mode":           element("mode=plam", embeddedSettings),
		"`Deny ls` must start with":      element("", embeddedSettings, "Deny ls"),
		"`deny: ls` must start with":     element("", embeddedSettings, "deny: ls"),
		"`make` must start with":         element("", embeddedSettings, "make\ndeny ls"),
		"`deny` needs a call":            element("", embeddedSettings, "deny"),
		"needs two documents":            element("view=diff", embeddedSettings),
		"no policy":                      element("", "[1]", "deny ls"),
		"locked link cannot be embedded": element("link=" + linkToEmbed(t, "plum orbit tack")),
		"must come first":                withFile(withFile(element(""), "a.json", "[]"), "case.json", embeddedCase),
		"command line":                   withFile(element(""), "case.json", `{"version": 1, "documents": [{"name": "a", "path": "a.json"}]}`),
	} {
		if _, err := e.Case(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
