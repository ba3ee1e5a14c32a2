package core_test

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/audit"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/programs"
	"github.com/permlens/permlens/core/policy"
)

func reachOf(t *testing.T, id audit.Capability, documents ...string) audit.Reach {
	t.Helper()
	report, err := openTexts(t, nil, documents...).Audit()
	if err != nil {
		t.Fatal(err)
	}
	all := report.Setups[0].Capabilities
	return all[slices.IndexFunc(all, func(r audit.Reach) bool { return r.ID == id })]
}

const projectSettings = ".claude/settings.json"

func TestTheAuditFindsWitnessesAndClaimsNoMoreThanItProves(t *testing.T) {
	for _, c := range []struct {
		permissions   string
		id            audit.Capability
		word, witness string
	}{
		{`{}`, audit.ReadSecrets, "unasked", ".env"},
		{`{}`, audit.SendData, "asks", "curl"},
		{`{"deny": ["Read(.env*)"]}`, audit.ReadSecrets, "unasked", "cat .en*"},
		{`{"allow": ["Bash(git *)"]}`, audit.RunAnyCode, "unasked", "git -c"},
		{`{"allow": ["Bash(npm test)"]}`, audit.RunAnyCode, "asks", ""},
		{`{"allow": ["Bash(npm test)", "Edit"]}`, audit.RunAnyCode, "unasked", "npm test"},
		{`{"allow": ["Bash(go run ./cmd/x/...)", "Edit"]}`, audit.RunAnyCode, "unasked", "go run"},
		{`{"allow": ["WebFetch"]}`, audit.SendData, "unasked", "collect.example"},
		{`{"deny": ["Bash(git push *)"]}`, audit.Publish, "asks", "npm publish"},
		{`{"allow": ["mcp__github__merge_pull_request"]}`, audit.Publish, "unasked", ""},
	} {
		reach := reachOf(t, c.id, projectSettings, `{"permissions": `+c.permissions+`}`)
		if reach.Word() != c.word || !strings.Contains(reach.Call.Input.JSON(), c.witness) {
			t.Errorf("%s, %s: %s: %s", c.permissions, c.id, reach.Word(), reach.Summary)
		}
	}
}

func TestAFileThatAHookRunsIsAWayToAnyCode(t *testing.T) {
	for command, want := range map[string]string{
		`go run ${CLAUDE_PROJECT_DIR}/tools/hook/main.go stop`: "tools/hook/main.go",
		`"$CLAUDE_PROJECT_DIR"/tools/check.sh`:                 "tools/check.sh",
		`cd "$CLAUDE_PROJECT_DIR" && python3 tools/check.py`:   "tools/check.py",
		`cd "$CLAUDE_PROJECT_DIR/" && bash tools/lint`:         "tools/lint",
		`uv run --script tools/check.py`:                       "tools/check.py",
		`go run example.com/tools/a@v1.2`:                      "",
		`cd web && python3 tools/check.py`:                     "",
		`cat tools/notes.sh`:                                   "",
		`sh scripts/check.sh`:                                  "",
		`sh ~/tools/check.sh`:                                  "",
	} {
		settings := `{"permissions": {"allow": ["Edit(./tools/**)"]}, "hooks": {"Stop": [{"hooks": [{"type": "command", "command": ` + doc.Quote(command) + `}]}]}}`
		reach := reachOf(t, audit.RunAnyCode, projectSettings, settings)
		if reach.IsOpen() != (want != "") || !strings.Contains(reach.Call.Input.JSON(), want) {
			t.Errorf("%s: %s", command, reach.Summary)
		}
		if reach.IsOpen() && !strings.Contains(reach.Closing.Message, "Edit(./tools/**)") {
			t.Errorf("%s: %s", command, reach.Closing.Message)
		}
	}
}

func TestAHookThatIsDroppedRunsNothing(t *testing.T) {
	const settings = `{"permissions": {"defaultMode": "acceptEdits"}, "hooks": {"PostToolUse": [{"hooks": [{"type": "command", "command": "./a.sh"}]}]}}`
	if reach := reachOf(t, audit.RunAnyCode, projectSettings, strings.Replace(settings, "PostToolUse", "PostToolUs", 1)); reach.IsOpen() {
		t.Error(reach.Summary)
	}
	if closing := reachOf(t, audit.ReadSecrets, projectSettings, settings).Closing; closing.Fix == nil {
		t.Error(closing.Message)
	}
}

// The audit skips such a witness unless a rule names its program.
func TestNoWitnessThatNeedsAGrantRunsWithoutOne(t *testing.T) {
	var expect []doc.Expectation
	for _, capability := range audit.Capabilities[:len(audit.Capabilities)-1] {
		for _, way := range programs.Ways(capability, nil) {
			if way.NeedsGrant {
				expect = append(expect, doc.Expectation{Tool: "Bash", Input: []byte(`{"command":` + doc.Quote(way.Target) + "}")})
			}
		}
	}
	report, err := openTexts(t, expect, projectSettings, `{"permissions": {"defaultMode": "acceptEdits"}}`).Test()
	if err != nil || len(report.Calls) < 500 {
		t.Fatal(len(report.Calls), err)
	}
	for i, call := range report.Calls {
		if call.Verdict != policy.Ask {
			t.Errorf("%s: %s", expect[i].Input, call.Verdict)
		}
	}
}

func TestAClosingIsCheckedByAuditingAgain(t *testing.T) {
	const settings = `{"permissions": {"allow": ["Bash(curl *)", "Bash(python3 *)", "Bash(make)"]}}`
	closing := reachOf(t, audit.SendData, projectSettings, settings).Closing
	closed := closing.Fix.Apply(settings)
	if after := reachOf(t, audit.SendData, projectSettings, closed); after.IsOpen() || after.Verdict != closing.Verdict || !strings.Contains(closed, "make") {
		t.Errorf("%s: %s", closed, after.Summary)
	}
	if secrets := reachOf(t, audit.ReadSecrets, projectSettings, `{}`); !secrets.ByDefault || !secrets.Closing.NeedsSandbox {
		t.Errorf("%+v", secrets)
	}
}

func guaranteeOf(t *testing.T, promise doc.Expectation, documents ...string) (audit.Guarantee, *core.Workspace) {
	t.Helper()
	w := openTexts(t, []doc.Expectation{promise}, documents...)
	report, err := w.Test()
	if err != nil {
		t.Fatal(err)
	}
	return report.Guarantees[0], w
}

func TestManagedSettingsAreTriedAgainstAnyProject(t *testing.T) {
	promise := doc.Expectation{Never: "Bash(git push *)", In: doc.AnyProject}
	open, _ := guaranteeOf(t, promise, "managed-settings.json", `{"permissions": {"deny": ["Read(.env)"]}}`)
	if open.Status != audit.Broken || !strings.Contains(open.Undoings[0].Lock, "allowManagedPermissionRulesOnly") {
		t.Errorf("%+v", open)
	}
	if denied, _ := guaranteeOf(t, promise, "managed-settings.json", `{"permissions": {"deny": ["Bash(git push *)"]}}`); denied.Status != audit.Proved {
		t.Errorf("%+v", denied)
	}
}

func TestNoDrawnCallBreaksAProvedGuarantee(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 13))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	rules := []string{
		"Bash", "Bash(git *)", "Bash(git push *)", "Bash(git push)", "Bash(git push origin *)", "Bash(* main)", "Bash(git * --force)", "Bash(rm *)", "Bash(rm -rf a)",
		"Bash(cat *)", "Read", "Read(.env)", "Read(./secrets/**)", "Read(*.pem)", "Edit", "Edit(./src/**)", "Edit(./src/a.ts)", "WebFetch", "WebFetch(domain:a.example)", "WebFetch(domain:*.example)",
	}
	command := func(start string) func() (string, string) {
		return func() (string, string) {
			return "Bash", `{"command":` + doc.Quote(start+pick("", " a", " origin main", " -rf a", " --force", " .env", ` "a b"`, " a > b", " $X")) + "}"
		}
	}
	file := func(tool, start string, ends ...string) func() (string, string) {
		return func() (string, string) { return tool, `{"file_path":"/srv/app/` + start + pick(ends...) + `"}` }
	}
	classes := map[string]func() (tool, input string){
		"Bash(git push *)": command("git push"), "Bash(rm *)": command("rm"), "Bash(cat *)": command("cat"),
		"Read(./secrets/**)": file("Read", "secrets/", "a", "b/c.pem", ".env"), "Edit(./src/**)": file("Edit", "src/", "a.ts", "b/c.ts"),
		"WebFetch(domain:a.example)": func() (string, string) { return "WebFetch", `{"url":"https://a.example/` + pick("", "b") + `"}` },
	}
	promises := []string{"Bash(git push *)", "Bash(rm *)", "Bash(cat *)", "Read(./secrets/**)", "Edit(./src/**)", "WebFetch(domain:a.example)"}
	statuses := map[audit.Status]int{}
	for range 600 {
		permissions := map[string]any{"defaultMode": pick("default", "default", "acceptEdits", "dontAsk", "plan", "bypassPermissions")}
		for _, list := range []string{"allow", "ask", "deny"} {
			permissions[list] = []string{pick(rules...), pick(rules...), pick(rules...)}[:random.IntN(4)]
		}
		settings, _ := json.Marshal(map[string]any{"permissions": permissions})
		promise := pick(promises...)
		guarantee, w := guaranteeOf(t, doc.Expectation{Never: promise}, "~/.claude/settings.json", string(settings))
		statuses[guarantee.Status]++
		if guarantee.Status == audit.Broken {
			if decision, _ := w.Evaluate(*guarantee.Call); decision.Verdict != policy.Allow {
				t.Fatalf("%s under %s: the witness gets %s", promise, settings, decision.Verdict)
			}
		}
		for range 12 {
			call := policy.NewCall(classes[promise]())
			decision, _ := w.Evaluate(call)
			if guarantee.Status == audit.Proved && decision.Verdict.Access() > policy.Ask.Access() {
				t.Fatalf("%s is proved under %s, but %s: %s", promise, settings, call.Input.JSON(), decision.Summary)
			}
		}
	}
	if statuses[audit.Proved] < 100 || statuses[audit.Broken] < 100 {
		t.Errorf("little was tested: %v", statuses)
	}
}
