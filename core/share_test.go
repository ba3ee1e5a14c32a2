package core_test

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/link"
	"github.com/permlens/permlens/core/mask"
)

var sharedToken = "ghp" + "_" + strings.Repeat("aB3d", 9)

func toShare(t *testing.T, text string) *core.Workspace {
	t.Helper()
	w, err := core.Open(doc.Case{Version: doc.Version, Documents: []doc.Document{{Name: "log", Text: text}}})
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestLinkHoldsOnlyTheMaskedCase(t *testing.T) {
	report, err := toShare(t, `["`+sharedToken+`", "bluebird"]`).Share(core.ShareOptions{Options: mask.Options{Words: []string{"bluebird"}}})
	if err != nil {
		t.Fatal(err)
	}
	opened, err := link.Decode(report.Link)
	if err != nil || !reflect.DeepEqual(opened, report.Masked.Case) || report.Length != len(report.Link) {
		t.Fatalf("got %+v, %v", opened, err)
	}
	if text := opened.Documents[0].Text; strings.Contains(text, sharedToken) || strings.Contains(text, "bluebird") {
		t.Errorf("the link holds %s", text)
	}
}

func TestMaskHeadline(t *testing.T) {
	w := toShare(t, `["`+sharedToken+`", "`+sharedToken+`", "bluebird"]`)
	token, word := []string{w.Mask(mask.Options{}).Replacements[0].ID}, []string{"bluebird"}
	for want, report := range map[string]core.MaskReport{
		"Found no secret to mask.":              toShare(t, "{}").Mask(mask.Options{}),
		"Masked 2 secrets in 3 places.":         w.Mask(mask.Options{Words: word}),
		"Masked 1 secret, and left 1 in.":       w.Mask(mask.Options{Words: word, Keep: token}),
		"Masked nothing, and left 1 secret in.": w.Mask(mask.Options{Keep: token}),
	} {
		if report.Headline != want {
			t.Errorf("got %q, want %q", report.Headline, want)
		}
	}
}

func TestShareBase(t *testing.T) {
	w := toShare(t, "{}")
	for base, want := range map[string]string{
		"":                                 "#pl",
		" https://example.com/lens/#old% ": "https://example.com/lens/#pl",
		"HTTP://me:" + "pw@example.com:81/?p=a b": "http://example.com:81/?p=a%20b#pl",
		"file:///srv/team docs/index.html":        "file:///srv/team%20docs/index.html#pl",
	} {
		if report, err := w.Share(core.ShareOptions{Base: base}); err != nil || !strings.HasPrefix(report.Link, want) || len(report.Warnings) > 0 {
			t.Errorf("%q: got %q, %v, %v", base, report.Link, report.Warnings, err)
		}
	}
	for _, base := range []string{"example.com", "localhost:8080", "https://", "https://a b/", "javascript:void(0)", "ftp://example.com", "file:"} {
		if _, err := w.Share(core.ShareOptions{Base: base}); err == nil || !strings.Contains(err.Error(), "whole address") {
			t.Errorf("%q: got %v", base, err)
		}
	}
}

func TestShareWarnings(t *testing.T) {
	numbers := func(count int) string {
		text, _ := json.Marshal(rand.New(rand.NewPCG(1, 2)).Perm(count))
		return string(text)
	}
	for _, test := range []struct{ text, base, want string }{
		{numbers(1500), "", "2,000 characters"},
		{numbers(20_000), "", "40,000 characters"},
		{"{}", "http://localhost:8080/", "your own computer"},
	} {
		report, err := toShare(t, test.text).Share(core.ShareOptions{Base: test.base})
		if err != nil || len(report.Warnings) != 1 || !strings.Contains(report.Warnings[0], test.want) {
			t.Errorf("got %v, %v; want %q", report.Warnings, err, test.want)
		}
	}
}

func TestPinsAndBaselineAreMaskedAlikeInLinksAndComments(t *testing.T) {
	agent := func(permission string) string {
		return `{"name": "a", "model": "claude-opus-4-5", "tools": [{"type": "agent_toolset_20260401", "configs": [{"name": "web_fetch",
			"allowed_domains": ["api.corp.example"], "permission_policy": {"type": "` + permission + `"}}]}]}`
	}
	w, err := core.Open(doc.Case{
		Version:   doc.Version,
		Documents: []doc.Document{{Name: "wages/old.json", Text: agent("always_ask")}, {Name: "wages/new.json", Text: agent("always_allow")}},
		Context:   doc.Context{Baseline: "wages/old.json"},
		Expect:    []doc.Expectation{{Tool: "web_fetch", Input: []byte(`{"url":"https://api.corp.example/wages"}`), Verdict: "allow"}},
	})
	if err != nil {
		t.Fatal(err)
	}
	options := core.ShareOptions{Options: mask.Options{Hosts: []string{"corp.example"}, PathParts: []string{"wages"}}}
	shared, err := w.Share(options)
	if err != nil {
		t.Fatal(err)
	}
	comment, err := w.Comment("wages/old.json", "wages/new.json", options)
	if err != nil || strings.Contains(comment.Markdown, "corp") || strings.Contains(comment.Markdown, "wages") {
		t.Fatalf("got %s, %v", comment.Markdown, err)
	}
	for _, text := range []string{shared.Link, comment.Markdown} {
		c, err := link.Decode(text)
		if err != nil {
			t.Fatal(err)
		}
		if c.Context.Baseline != "maskedpath1/old.json" || string(c.Expect[0].Input) != `{"url":"https://api.maskedhost1.example/maskedpath1"}` {
			t.Errorf("got %+v and %s", c.Context, c.Expect[0].Input)
		}
		opened, _ := core.Open(c)
		if tested, err := opened.Test(); err != nil || tested.Calls[0].Verdict != "allow" {
			t.Errorf("got %+v, %v", tested, err)
		}
	}
	options.Passphrase = "plum"
	if _, err := w.Comment("wages/old.json", "wages/new.json", options); err == nil {
		t.Error("a comment took a passphrase")
	}
}
