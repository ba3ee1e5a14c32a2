package claudecode

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/layout"
	"github.com/permlens/permlens/core/internal/sharedtest"
)

// analysisOfFiles takes names and texts in turn.
func analysisOfFiles(context doc.Context, files ...string) *analysis {
	input := model.Files{Context: context}
	for pair := range slices.Chunk(files, 2) {
		f := doc.Read(doc.Document{Name: pair[0], Text: pair[1]})
		input.Documents = append(input.Documents, model.Document{File: f, Kind: cmp.Or(detect(f), detectByName(f.Name)), Scope: scopeOf(f.Name)})
	}
	return analyzeMain(input)
}

// sketchFindings gives each finding's severity and code, and the text that its fix writes.
func sketchFindings(found []finding.Finding) string {
	var lines []string
	for _, f := range found {
		line := string(f.Severity) + " " + f.Code
		if f.Fix != nil {
			line += " " + f.Fix.Edits[0].Text
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func TestServerFindings(t *testing.T) {
	token := "ghp_" + strings.Repeat("a1B2c3D4e", 4)
	remote := func(url string) string { return `{"type":"http","url":"` + url + `"}` }
	header := func(value string) string {
		return `{"type":"http","url":"https://a.example","headers":{"Authorization":"` + value + `"}}`
	}
	run := func(line ...string) string {
		return `{"command":"` + line[0] + `","args":["` + strings.Join(line[1:], `","`) + `"]}`
	}
	const secret, unpinned = "warning mcp/literal-secret", "hint mcp/unpinned-package"
	for _, row := range [][2]string{
		{header("Bearer " + token), secret},
		{header("Bearer ${TOKEN:-" + token + "}"), secret},
		{header("Bearer " + token[4:]), secret},
		{run("a", "--api-key", token[4:]), secret},
		{run("a", "postgres://app:"+token[4:20]+"@db.example/app"), secret},
		{remote("https://a.example/mcp?api_key=" + token[4:]), secret},
		{`{"command":"a","env":{"DB_PASSWORD":"` + token[4:20] + `"}}`, secret},
		{`{"command":"a","env":{"API_KEY":"your-api-key-here","LOG_LEVEL":"information","TOKEN":"MASKED_TOKEN_1","KEY_FILE":"/home/ann/key.pem"}}`},
		{`{"command":"a","env":{"GOOGLE_APPLICATION_CREDENTIALS":"/etc/app/account.json","TOKEN_URL":"https://a.example/token"}}`},
		{`{"command":"a","env":{"CREDENTIALS":"credentials.json","DB":"postgres://postgres:postgres@localhost/a","PRICE":"a!$BC"}}`},
		{`{"command":"a","env":{"PROJECT_KEY":"PLATFORM-CORE"}}`, "hint mcp/literal-secret"},
		{header("Bearer ${TOKEN}")},
		{header("Bearer $TOKEN"), "warning mcp/unexpanded-variable ${TOKEN}"},
		{header("Bearer ${env:TOKEN}"), "warning mcp/unexpanded-variable ${TOKEN}"},
		{header("Bearer ${input:token}"), "warning mcp/unexpanded-variable"},
		{header("Bearer ${NPM_TOKEN:-}"), "warning mcp/blanked-variable"},
		{`{"command":"a","env":{"NPM_TOKEN":"${NPM_TOKEN}"}}`},
		{run("a", "$HOME/notes"), "warning mcp/unexpanded-variable ${HOME}"},
		{run("a", "$HOME_A:$HOME"), "warning mcp/unexpanded-variable ${HOME_A}; warning mcp/unexpanded-variable ${HOME}"},
		{run("/bin/bash", "-c", "exec a $HOME")},
		{remote("http://a.example/mcp"), "warning mcp/plain-http https://"},
		{remote(`http:\/\/a.example`), `warning mcp/plain-http "https://a.example"`},
		{remote("${URL:-http://a.example}/mcp"), "warning mcp/plain-http https://"},
		{remote("http://10.0.0.7:8080/${PATH}"), "warning mcp/plain-http"},
		{remote("http://localhost.a.example:${PORT}"), "warning mcp/plain-http"},
		{remote("http://localhost:${PORT}/mcp")},
		{remote("http://[::1]:80")},
		{remote("http://127.0.0.2")},
		{remote("http://${HOST}/mcp")},
		{run("npx", "@a/b@latest"), unpinned},
		{run("cmd", "/c", "npx", "-y", "@a/b"), unpinned},
		{run("uvx", "a@latest"), unpinned},
		{run("docker", "run", "-i", "a/b:latest"), unpinned},
		{run("npx", "-y", "@a/b@1.2.3")},
		{run("npx", "tsx", "server.ts")},
	} {
		text := `{"mcpServers":{"a":` + row[0] + `}}`
		found := analysisOfFiles(doc.Context{}, ".mcp.json", text).Findings()
		if got := sketchFindings(found); got != row[1] {
			t.Errorf("%s: got %q, want %q", row[0], got, row[1])
		}
		for _, f := range found {
			if strings.Contains(f.Message, token[4:12]) {
				t.Errorf("the message repeats the secret: %s", f.Message)
			}
			if f.Fix != nil && len(analysisOfFiles(doc.Context{}, ".mcp.json", f.Fix.Apply(text)).Findings()) != len(found)-1 {
				t.Errorf("%s: the fix gives %s", row[0], f.Fix.Apply(text))
			}
		}
	}
}

func TestRulesThatMissAServer(t *testing.T) {
	const servers = `{"mcpServers":{"github":{"command":"a"},"my.db":{"command":"a"},"shard1":{"command":"a"},"a__b":{"command":"a"}}}`
	for rule, right := range map[string]string{
		"mcp__githb__push": "mcp__github__push", "mcp__GitHub": "mcp__github", "mcp__my.db__*": "mcp__my_db__*", "mcp__my-db": "mcp__my_db",
		"mcp__github__push": "", "mcp__my_db": "", "mcp__shard2": "", "mcp__slack": "", "mcp__git*": "", "mcp__a__b__c": "",
	} {
		want := ""
		if right != "" {
			want = `warning mcp/misspelt-server "` + right + `"`
		}
		a := analysisOfFiles(doc.Context{}, ".mcp.json", servers, "settings.json", `{"permissions":{"deny":["`+rule+`"]}}`)
		if got := sketchFindings(a.Findings()); got != want {
			t.Errorf("%s: got %q, want %q", rule, got, want)
		}
	}
}

func TestServerStatus(t *testing.T) {
	const (
		project = `{"mcpServers":{"a":{"type":"http","url":"https://mcp.a.example/v1"}}}`
		own     = `"mcpServers":{"a":{"command":"a","args":["-v"]}}`
		user    = `{"numStartups":1,"theme":5,` + own + `}`
	)
	under := func(settings string) []string {
		return []string{".mcp.json", project, ".claude/settings.json", "{" + settings + "}"}
	}
	// Each row has the servers' scopes and statuses, words of the last one's reason, and the findings.
	for _, row := range []struct {
		files                 []string
		want, reason, finding string
	}{
		{[]string{".mcp.json", project}, "project asks", "connect unasked", ""},
		{[]string{".mcp.json", `{"a":{"url":"https://a.example"}}`}, "project off", "faulty", ""},
		{[]string{".mcp.json", `{"a":{"command":"npx"},}`}, "project off", "not valid JSON", ""},
		{[]string{".mcp.json", `{"workspace":{"command":"a"}}`}, "project off", "reserved", "error mcp/reserved-name"},
		{[]string{".mcp.json", project, "other/.mcp.json", project}, "project asks, project asks", "", ""},
		{under(`"enabledMcpjsonServers":["a"]`), "project connects", "once the folder is trusted", ""},
		{under(`"enabledMcpjsonServers":["A"]`), "project asks", "", `warning mcp/misspelt-server "a"`},
		{under(`"enabledMcpjsonServers":["a"],`), "project asks", "", ""},
		{under(`"enableAllProjectMcpServers":true,"disabledMcpjsonServers":["a"]`), "project off", "wins over any approval", ""},
		{under(`"allowedMcpServers":[]`), "project off", "does not admit", ""},
		{under(`"allowedMcpServers":[{"serverName":"a"},{"serverCommand":["b"]}]`), "project asks", "", ""},
		{under(`"allowedMcpServers":[{"serverName":"a"},{"serverUrl":"https://b.example/*"}]`), "project off", "a name does not count", ""},
		{under(`"allowedMcpServers":[{"serverUrl":"https://*.a.example/*"}]`), "project asks", "", ""},
		{under(`"allowedMcpServers":[{"serverName":"a"}],"deniedMcpServers":[{"serverUrl":"https://*.example/*"}]`), "project off", "forbids", ""},
		{append(under(`"deniedMcpServers":[{"serverUrl":"https://b.example/*"}]`), "b.json", `{"b":{"type":"http","url":"${URL}"}}`), "project asks, project depends", "variables", ""},
		{[]string{"pasted.json", user, ".claude/settings.json", `{"deniedMcpServers":[{"serverCommand":["a","-v"]}]}`}, "user off", "forbids", ""},
		{[]string{"pasted.json", user}, "user connects", "needs no approval", ""},
		{[]string{"pasted.json", user, ".mcp.json", project}, "project asks, user depends", "Once the project server", "warning mcp/shadowed"},
		{append(under(`"disabledMcpjsonServers":["a"]`), "pasted.json", user), "project off, user connects", "", ""},
		{[]string{"pasted.json", `{"projects":{"/app":{` + own + `},"/b":{` + own + `}}}`, ".mcp.json", project}, "local connects, local off, project off", "used instead", "warning mcp/shadowed"},
		{[]string{"pasted.json", `{` + own + `,"projects":{"/app":{"disabledMcpServers":["a"]}}}`}, "user off", "switches it off", ""},
		{[]string{"pasted.json", `{"projects":{"/":{` + own + `}}}`}, "local depends", "root of the working directory's repository", ""},
		{[]string{"managed-mcp.json", `{"b":{"command":"b"}}`, ".mcp.json", project}, "managed connects, project off", "exclusive", ""},
	} {
		a := analysisOfFiles(doc.Context{Cwd: "/app"}, row.files...)
		var got []string
		var reason string
		for _, server := range a.servers().Table(a.simulator()) {
			got, reason = append(got, fmt.Sprint(server.Scope, " ", server.Status)), server.Why.Message
		}
		if found := sketchFindings(a.servers().Findings()); strings.Join(got, ", ") != row.want || !strings.Contains(reason, row.reason) || found != row.finding {
			t.Errorf("%v: got %v, %q and %q", row.files, got, reason, found)
		}
	}
}

func TestUserConfigIsCheckedForItsServersAlone(t *testing.T) {
	const text = `{"numStartups":4,"tipsHistory":{"a":1},"env":5,"projects":{"/a":{"allowedTools":[],"mcpServers":{"a":{"url":"https://a.example"}}}}}`
	if got, want := sketchFindings(validate(doc.KindMCP, "pasted.json", text)), `error mcp/missing-type "type": "http", `; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRulesThatTouchAServer(t *testing.T) {
	a := analysisOfFiles(doc.Context{}, ".mcp.json", `{"my.db":{"command":"a"}}`, "settings.json",
		`{"permissions":{"deny":["mcp__*__drop*","mcp__other","Bash"],"allow":["mcp__my_db__*","mcp__my_db__drop_all","mcp__*"]}}`)
	server := a.servers().Table(a.simulator())[0]
	var got []string
	for _, r := range server.Rules {
		got = append(got, fmt.Sprint(r.Text, " ", r.Remark == ""))
	}
	if want := []string{"mcp__*__drop* true", "mcp__my_db__* true", "mcp__my_db__drop_all false", "mcp__* false"}; !slices.Equal(got, want) || server.Others.Verdict != "allow" {
		t.Errorf("got %v, and %v for the other tools", got, server.Others)
	}
}

func TestRealServersGetNoWarning(t *testing.T) {
	for _, path := range sharedtest.Glob(t, "claude-code/real/mcp-*.json") {
		a := analysisOfFiles(doc.Context{}, ".mcp.json", sharedtest.Text(t, path))
		if len(a.servers().Servers) == 0 {
			t.Errorf("%s: no server was found", path)
		}
		for _, f := range a.Findings() {
			if f.Severity != finding.Hint {
				t.Errorf("%s: %s", path, f.Message)
			}
		}
	}
}

func TestAFixThatRevivesAGrantSaysSo(t *testing.T) {
	for settings, grants := range map[string]bool{
		`{"permissions":{"allow":["mcp__traker"]}}`: true,
		`{"permissions":{"deny":["mcp__traker"]}}`:  false,
		`{"enabledMcpjsonServers":["traker"]}`:      true,
		`{"disabledMcpjsonServers":["traker"]}`:     false,
		`{"permissions":{"alow":["Read"]}}`:         true,
		`{"permissions":{"denny":["Read"]}}`:        false,
	} {
		a := analysisOfFiles(doc.Context{}, ".mcp.json", `{"mcpServers":{"tracker":{"command":"a"}}}`, "settings.json", settings)
		found := append(validate(doc.KindSettings, "settings.json", settings), a.Findings()...)
		if title := found[0].Fix.Title; strings.HasSuffix(title, "(allows more than now)") != grants {
			t.Errorf("%s: got %s", settings, title)
		}
	}
}

func TestServersThatAreOffComeLast(t *testing.T) {
	a := analysisOfFiles(doc.Context{Cwd: "/a"}, ".claude.json", `{"mcpServers":{"on":{"command":"a"}},"projects":{"/b":{"mcpServers":{"off":{"command":"a"}}}}}`)
	if table, _ := a.serverTable(struct{}{}); len(table) != 2 || table[0].Name != "on" {
		t.Errorf("got %+v", table)
	}
}

func analyzeMain(files model.Files) *analysis {
	return analyze(newGround(&layout.Project{}, files), files, config.Caller{})
}
