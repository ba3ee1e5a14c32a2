package core_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/mask"
)

func prepared(t testing.TB, c doc.Case, options core.ShareOptions) (core.MaskReport, core.Recheck) {
	t.Helper()
	w, err := core.Open(c)
	if err != nil {
		t.Fatal(err)
	}
	masked, recheck, err := w.PreviewShare(options)
	if err != nil {
		t.Fatal(err)
	}
	return masked, recheck
}

func pinned(tool, key, value string) doc.Expectation {
	return doc.Expectation{Tool: tool, Input: json.RawMessage(fmt.Sprintf(`{%q:%q}`, key, value))}
}

// A drawer fills templates with names, each time in one of several spellings.
type drawer struct {
	*rand.Rand
	home string
}

func (d drawer) one(of ...string) string { return of[d.IntN(len(of))] }

func (d drawer) fill(templates ...string) string {
	return strings.NewReplacer(
		"HOME", d.one(d.home, d.home, d.home, strings.ToUpper(d.home), strings.ToLower(d.home), "/home/other"),
		"DIR", d.one("payroll", "payroll", "Payroll", "ledger", "payroll-old"),
		"HOST", d.one("corp.example", "CORP.example", "api.corp.example", "API.Corp.Example", "www.corp.example", "my-corp.example", "corp.example.test"),
		"TOKEN", d.one(sharedToken, sharedToken[:39]+"Z"),
	).Replace(d.one(templates...))
}

func (d drawer) claudeCode() doc.Case {
	lists := map[string][]string{}
	for range 8 {
		list := d.one("allow", "allow", "ask", "deny")
		lists[list] = append(lists[list], d.fill(
			"Read(/HOME/DIR/**)", "Edit(/HOME/app/**)", "Read(~/DIR/**)", "Edit(./DIR/*.csv)", "Read(DIR*)", "Edit(**/DIR/**)", "Read(/HOME/**)", "Read(/HOME*/DIR/**)",
			"WebFetch(domain:HOST)", "WebFetch(domain:*.HOST)", "Bash(curl https://HOST/*)", "Bash(rm HOME/DIR/*)", "Bash(make -C DIR:*)",
			"Bash(deploy --token TOKEN)", "Bash(deploy --token *)", "Bash(deploy --token TOKEN:*)", "Bash(GH_AUTH=TOKEN gh *)", `Bash(curl -H "Authorization: Bearer TOKEN" *)`,
		))
	}
	lists["additionalDirectories"] = []string{d.fill("HOME/DIR", "~/DIR", "../DIR")}
	settings, _ := json.Marshal(map[string]any{"permissions": lists})
	c := doc.Case{
		Documents: []doc.Document{{Name: "settings.json", Text: string(settings)}},
		Context:   doc.Context{Home: d.home, Cwd: d.home + d.one("/app", "/payroll", ""), Mode: d.one("default", "acceptEdits", "dontAsk")},
	}
	for range 6 {
		c.Expect = append(c.Expect,
			pinned(d.one("Read", "Edit"), "file_path", d.fill("HOME/DIR/a.csv", "HOME/app/DIR/a.csv", "~/DIR/a.csv", "DIR/a.csv", "../DIR/b")),
			pinned("WebFetch", "url", d.fill("https://HOST/", "https://x.HOST:8443/DIR?token=TOKEN")),
			pinned("Bash", "command", d.fill(
				"cat HOME/DIR/a.csv", "cat ~/DIR/a.csv", "rm HOME/DIR/a", "rm -rf HOME", "make -C DIR all", "curl https://HOST/x", "echo TOKEN > DIR/a.csv",
				"deploy --token TOKEN", "GH_AUTH=TOKEN gh pr list", `curl -H "Authorization: Bearer TOKEN" https://HOST`,
			)))
	}
	log := fmt.Sprintf(`{"type":"system","subtype":"init","session_id":"s","cwd":%q}`+"\n", c.Context.Cwd)
	for i, call := range c.Expect[:6] {
		log += fmt.Sprintf(`{"type":"assistant","session_id":"s","message":{"content":[{"type":"tool_use","id":"toolu_%d","name":%q,"input":%s}]}}`+"\n", i, call.Tool, call.Input)
	}
	c.Documents = append(c.Documents, doc.Document{Name: "run.jsonl", Text: log})
	return c
}

func (d drawer) managed() doc.Case {
	agent := d.fill(`{"name": "a", "model": "claude-opus-4-5", "system": "Work in HOME/DIR with TOKEN.",
		"mcp_servers": [{"type": "url", "name": "ledger", "url": "https://HOST/mcp?key=TOKEN"}],
		"tools": [{"type": "mcp_toolset", "mcp_server_name": "ledger"}, {"type": "agent_toolset_20260401", "configs": [{"name": "web_fetch", "LIST": ["DOMAIN"]}]}]}`)
	agent = strings.NewReplacer("LIST", d.one("allowed_domains", "blocked_domains"), "DOMAIN", d.fill("HOST")).Replace(agent)
	c := doc.Case{Documents: []doc.Document{{Name: "agent.json", Text: agent}, {Name: "log.jsonl"}}}
	for i := range 6 {
		call := pinned("web_fetch", "url", d.fill("https://HOST/DIR", "https://x.HOST/?token=TOKEN"))
		c.Expect = append(c.Expect, call, pinned("mcp__ledger__read", "path", d.fill("HOME/DIR")))
		c.Documents[1].Text += fmt.Sprintf(`{"type":"agent.tool_use","id":"sevt_%d","name":"web_fetch","input":%s,"evaluated_permission":%q}`+"\n", i, call.Input, d.one("allow", "ask"))
	}
	return c
}

func TestMaskingKeepsVerdicts(t *testing.T) {
	seen := map[string]int{}
	for seed := range uint64(200) {
		d := drawer{Rand: rand.New(rand.NewPCG(seed, 5))}
		d.home = d.one("/home/marisol", "/Users/Marisol", "/Users/ada", "/home/dev", "/data/marisol", "/home/m.ruiz")
		c := d.claudeCode()
		if seed%3 == 0 {
			c = d.managed()
		}
		options := mask.Options{Hosts: []string{d.one("", "corp.example", "api.corp.example")}, PathParts: []string{d.one("", "payroll", "ledger/a.csv", "app")}}
		masked, recheck := prepared(t, c, core.ShareOptions{Options: options})
		if len(recheck.Changes) > 0 {
			t.Errorf("seed %d: %s\n%s %s\n%s", seed, recheck.Changes[0].Message, d.home, c.Documents[0].Text, masked.Case.Documents[0].Text)
		}
		w, _ := core.Open(masked.Case)
		tested, _ := w.Test()
		for _, call := range tested.Calls {
			seen[c.Documents[0].Name+" "+string(call.Verdict)]++
		}
	}
	if len(seen) < 6 {
		t.Errorf("the cases drawn give only %v", seen)
	}
}

func TestAChangeNamesItsReplacement(t *testing.T) {
	settings := func(rules string) doc.Document {
		return doc.Document{Name: "settings.json", Text: `{"env": {"GH_TOKEN": "` + sharedToken + `"}, "permissions": {` + rules + `}}`}
	}
	agent := func(domain string) string {
		return `{"name": "a", "model": "claude-opus-4-5", "tools": [{"type": "agent_toolset_20260401", "configs": [{"name": "web_fetch", "allowed_domains": ["` + domain + `"]}]}]}`
	}
	for want, test := range map[string]struct {
		doc.Case
		mask.Options
	}{
		"The verdict of the pinned call `Edit {\"file_path\":\"/srv/maskedpath1/.maskedpath2/config\"}` goes from `ask` to `allow`. It rests on what stood for `maskedpath2` (path part).": {
			doc.Case{Documents: []doc.Document{settings("")}, Context: doc.Context{Mode: "acceptEdits", Cwd: "/srv/shop"}, Expect: []doc.Expectation{pinned("Edit", "file_path", "/srv/shop/.git/config")}},
			mask.Options{PathParts: []string{"shop", ".git"}},
		},
		"The verdict of the typed call `Read(.maskedpath1)` goes from `deny` to `allow`. It rests on what stood for `maskedpath1` (path part).": {
			doc.Case{Documents: []doc.Document{settings(`"deny": ["Read(.env*)"]`)}, View: doc.View{Call: "Read(.envrc)"}},
			mask.Options{PathParts: []string{".envrc"}},
		},
		"The summary of the review goes from `narrower` to `mixed`. It rests on what stood for `maskedword1` (your word).": {
			doc.Case{
				Documents: []doc.Document{{Name: "old.json", Text: agent("corp.example")}, {Name: "new.json", Text: agent("api.corp.example")}},
				View:      doc.View{Left: doc.Selection{Document: "old.json"}, Right: doc.Selection{Document: "new.json"}},
			},
			mask.Options{Words: []string{"api.corp"}},
		},
		"The outcome of `bash ls` (`sevt_1`) goes from `waiting for user.tool_confirmation` to `open`. It rests on what stood for `maskedword1` (your word).": {
			doc.Case{Documents: []doc.Document{{Name: "log", Text: `{"type":"agent.tool_use","id":"sevt_1","name":"bash","input":{"command":"ls"},"evaluated_permission":"ask"}`}}},
			mask.Options{Words: []string{"evaluated"}},
		},
	} {
		_, recheck := prepared(t, test.Case, core.ShareOptions{Options: test.Options})
		if len(recheck.Changes) == 0 || recheck.Changes[len(recheck.Changes)-1].Message != want {
			t.Errorf("got %+v\nwant %s", recheck, want)
			continue
		}
		test.Keep = recheck.Changes[0].Undo
		if _, again := prepared(t, test.Case, core.ShareOptions{Options: test.Options}); again.Headline != "The masked case gives the same verdicts." {
			t.Errorf("after undoing: %+v", again)
		}
	}
}
