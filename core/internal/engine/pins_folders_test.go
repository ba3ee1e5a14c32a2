package engine

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/permlens/permlens/core/doc"
)

const folderRules = `{"permissions": {
	"deny": ["Read(./.env)", "Read(~/.ssh/**)", "Read(//srv/shop/keys/**)"],
	"allow": ["Edit(./src/**)", "Bash(git push *)", "Bash(/srv/shop/run.sh *)"]}}`

func hookInputIn(cwd, mode, tool, input string) string {
	return fmt.Sprintf(`{"hook_event_name":"PreToolUse","session_id":%q,"tool_use_id":%q,"cwd":%q,"permission_mode":%q,"tool_name":%q,"tool_input":%s}`,
		cwd, "in "+cwd, cwd, mode, tool, input)
}

type madePin struct {
	Result struct {
		Pin struct{ Tool, Verdict, InputText string }
		Cwd string
	}
	Error string
}

func askForPin(t *testing.T, source, rest string, documents ...string) madePin {
	t.Helper()
	response, _ := askOf(t, "pins.make", `{"platform": "claude-code", `+source+`}`, rest, documents...)
	var made madePin
	if err := json.Unmarshal([]byte(response), &made); err != nil {
		t.Fatal(err)
	}
	return made
}

func TestAPinKeepsItsVerdictAndAsksForNoFolder(t *testing.T) {
	otherLog := hookInputIn("/opt/blog", "default", "Read", `{"file_path":"/opt/blog/.env"}`)
	for _, c := range []struct{ cwd, tool, input, verdict, pinned string }{
		{"/srv/shop", "Read", `{"file_path":"/srv/shop/.env","limit":5}`, "deny", `{"file_path":"./.env","limit":5}`},
		{"/srv/shop", "Edit", `{"file_path":"/srv/shop/src/a.go"}`, "allow", `{"file_path":"./src/a.go"}`},
		{"/srv/shop", "Grep", `{"pattern":"/srv/shop","path":"/srv/shop"}`, "allow", `{"pattern":"/srv/shop","path":"."}`},
		{"/srv/shop", "Read", `{"file_path":"/srv/shop-2/.env"}`, "ask", `{"file_path":"/srv/shop-2/.env"}`},
		{"/srv/shop", "Read", `{"file_path":"/srv/shop/keys/a"}`, "deny", `{"file_path":"/srv/shop/keys/a"}`},
		{"/srv/shop", "Bash", `{"command":"cat \"/srv/shop/.env\""}`, "deny", `{"command":"cat \"./.env\""}`},
		{"/srv/shop", "Bash", `{"command":"cd /srv/shop && git push"}`, "allow", `{"command":"git push"}`},
		{"/srv/shop", "Bash", `{"command":"/srv/shop/run.sh now"}`, "allow", `{"command":"/srv/shop/run.sh now"}`},
		{"/Users/ann/shop", "Read", `{"file_path":"/Users/ann/.ssh/id"}`, "deny", `{"file_path":"~/.ssh/id"}`},
		{"/Users/ann/shop", "Bash", `{"command":"cat /Users/ann/.ssh/id"}`, "deny", `{"command":"cat ~/.ssh/id"}`},
		{`D:\shop`, "Read", `{"file_path":"D:\\shop\\.env"}`, "deny", `{"file_path":"./.env"}`},
	} {
		hook := hookInputIn(c.cwd, "default", c.tool, c.input)
		row := `"row": ` + doc.Quote("in "+c.cwd)
		for source, made := range map[string]madePin{
			"pasted":     askForPin(t, `"call": `+doc.Quote(hook), "", "settings.json", folderRules),
			"only log":   askForPin(t, row, "", "settings.json", folderRules, "own.jsonl", hook),
			"second log": askForPin(t, row, "", "settings.json", folderRules, "other.jsonl", otherLog, "own.jsonl", hook),
		} {
			pin := made.Result.Pin
			if pin.Verdict != c.verdict || pin.InputText != c.pinned || made.Result.Cwd != "" {
				t.Errorf("%s, %s: got %+v", source, c.input, made)
			}
		}
		expect := fmt.Sprintf(`"expect": [{"tool": %q, "input": %s, "verdict": %q}],`, c.tool, c.pinned, c.verdict)
		for _, logs := range [][]string{nil, {"own.jsonl", hook}, {"other.jsonl", otherLog, "own.jsonl", hook}} {
			response, _ := askOf(t, "pins", "{}", expect, append([]string{"settings.json", folderRules}, logs...)...)
			expectAll(t, response, `"state":"holds"`)
		}
	}
}

func TestNoPinIsMadeWithAnotherVerdictThanTheOneShown(t *testing.T) {
	for _, c := range []struct{ hook, needs, context string }{
		{hookInputIn("/srv/shop", "dontAsk", "Bash", `{"command":"make"}`), "the mode to `dontAsk`", `{"mode": "dontAsk"}`},
		{hookInputIn("/srv/shop", "default", "Bash", `{"command":"cat keys/a"}`), "the working directory to `/srv/shop`", `{"cwd": "/srv/shop"}`},
	} {
		source := `"call": ` + doc.Quote(c.hook)
		expectAll(t, askForPin(t, source, "", "settings.json", folderRules).Error, c.needs)
		if made := askForPin(t, source, `"context": `+c.context+",", "settings.json", folderRules); made.Result.Pin.Verdict != "deny" {
			t.Errorf("with %s, got %+v", c.context, made)
		}
	}
}
