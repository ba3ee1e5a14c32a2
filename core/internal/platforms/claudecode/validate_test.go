package claudecode

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/sharedtest"
)

func validate(kind doc.Kind, name, text string) []finding.Finding {
	at := slices.IndexFunc(about.Kinds, func(k model.Kind) bool { return k.ID == kind })
	return about.Kinds[at].Validate(doc.Read(doc.Document{Name: name, Text: text}), scopeOf(name))
}

const (
	wholeFile = "ignores the whole file"
	stillLoad = "still loads"
)

func TestFindings(t *testing.T) {
	const guard = `[{"matcher":"Edit","hooks":[{"type":"command","command":"true"}]}]`
	record := func(more string) string {
		return `{"name":"a","cwd":"/a","settings":"s.json","mcp_config":".mcp.json"` + more + `}`
	}
	// Each text has no finding, or one: its severity, the text that it marks, and words of its message.
	for kind, rows := range map[doc.Kind][][3]string{
		doc.KindSettings: {
			{`{"$schema":"x","description":"Ours","newThing":1,"permissions":{"_note":"a","defaultMode":"manual","deny":["Bash(rm *)"]}}`},
			{`{"hooks":{"PreToolUse":` + guard + `,"PermissionRequest":null}}`},
			{`[]`, `error [`, wholeFile},
			{`{"model":5}`, `error 5`, wholeFile},
			{`{"permissions":{"ask":null}}`, `error null`, wholeFile},
			{`{"permissions":{"defaultMode":"acceptEdit"}}`, `error "acceptEdit"`, wholeFile},
			{`{"permissions":{"additionalDirectories":[5]}}`, `error 5`, wholeFile},
			{`{"sandbox":{"enabled":"true"}}`, `error "true"`, wholeFile},
			{`{"permissions":{"deny":["Bash",null]}}`, `error null`, "drops this entry"},
			{`{"env":{"PORT":80}}`, `hint 80`, stillLoad},
			{`{"effortLevel":"extreme"}`, `warning "extreme"`, stillLoad},
			{`{"permissions":{"denny":["Bash"]}}`, `warning "denny"`, "`deny`?"},
			{`{"permissions":{"allowedTools":["Bash"]}}`, `warning "allowedTools"`, "`allow`?"},
			{`{"permissions":{"forbid":["Bash"]}}`, `warning "forbid"`, "forbids nothing"},
			{`{"Permissions":{"deny":["Bash"]}}`, `warning "Permissions"`, "`permissions`?"},
			{`{"agents":{"a":1}}`, `warning "agents"`, "`agent`?"},
			{`{"deny":["Bash"]}`, `warning "deny"`, "under `permissions`"},
			{`{"sandbox":{"enable":true}}`, `warning "enable"`, "`enabled`?"},
			{`{"hooks":{"PreToolUse":[{"hooks":[{"type":"command"}]}]}}`, `error {`, wholeFile},
			{`{"hooks":{"PreToolUse":[{"hooks":[{"type":"command","comand":"a"}]}]}}`, `error "comand"`, wholeFile},
			{`{"hooks":{"Stop":[{"hooks":[{"type":"command"}]}]}}`, `error {`, "skips this hook"},
			{`{"hooks":{"Stop":[{"matchers":"a","hooks":[]}]}}`, `warning "matchers"`, "`matcher`?"},
			{`{"hooks":{"preToolUse":` + guard + `}}`, `error "preToolUse"`, "loads the rest"},
			{`{"hooks":[]}`, `warning "hooks"`, stillLoad},
			{`{"hooks":` + guard + `}`, `error "hooks"`, wholeFile},
			{`{"PreToolUse":` + guard + `}`, `error "PreToolUse"`, wholeFile},
			{`{"Stop":` + guard + `}`, `warning "Stop"`, "under `hooks`"},
		},
		doc.KindMCP: {
			{`{"mcpServers":{"a":{"command":"a","description":"A"},"b":{"type":"http","url":"${URL}"}}}`},
			{`{"$schema":"x","a":{"command":"a","args":[]}}`},
			{`{"a":{"url":"https://a.example/mcp"}}`, `error "url"`, "skips the server"},
			{`{"a":{"tpye":"http","url":"https://a.example"}}`, `warning "tpye"`, "`type`?"},
			{`{"a":{"type":"htp","url":"https://a.example"}}`, `error "htp"`, "`http`?"},
			{`{"a":{"type":"stdoi","command":"a"}}`, `error "stdoi"`, "`stdio`?"},
			{`{"a":{"type":"http"}}`, `error "a"`, "`url`"},
			{`{"a":{"type":"http","url":""}}`, `warning ""`, "not configured"},
			{`{"a":{"comand":"a"}}`, `error "comand"`, "`command`?"},
			{`{"a":{"command":"a","args":"-v"}}`, `error "-v"`, "cannot use"},
			{`{"a":{"command":"a","timeout":"5000"}}`, `warning "5000"`, "may ignore"},
			{`{"servers":{"a":{"command":"npx"}}}`, `warning "servers"`, "`mcpServers`"},
			{`{"mcpServers":[]}`, `error "mcpServers"`, "object"},
		},
		doc.KindWorkflow: {
			{record(`,"permission_mode":"plan","resume":["-c"],"last_tool":{"name":"Bash","decision":"ask","input":{}}`)},
			{record(``), `error {`, "permission_mode"},
			{record(`,"permission_mode":"Plan"`), `error "Plan"`, "`plan`?"},
			{record(`,"permission_mode":"plan","model":"opus"`), `error "model"`, "not a known key"},
		},
	} {
		for _, row := range rows {
			text, want, says := row[0], row[1], row[2]
			found, got := validate(kind, "pasted", text), []string(nil)
			for _, f := range found {
				t.Log(f.Severity, f.Message)
				got = append(got, fmt.Sprint(f.Severity, " ", text[f.Start:f.End]))
			}
			if strings.Join(got, "; ") != want || says != "" && !strings.Contains(found[0].Message, says) {
				t.Errorf("%s\n got %q\nwant %s, saying %q", text, got, want, says)
			} else if len(found) > 0 && found[0].Fix != nil {
				if left := validate(kind, "pasted", found[0].Fix.Apply(text)); len(left) > 0 {
					t.Errorf("the fix of %s leaves %v", text, left)
				}
			}
		}
	}
}

func TestManagedSettingsSurviveAWrongValue(t *testing.T) {
	found := validate(doc.KindSettings, "managed-settings.json", `{"model":5}`)
	if len(found) != 1 || !strings.Contains(found[0].Message, "other keys still hold") {
		t.Errorf("got %v", found)
	}
}

func TestEveryKeyHasASchema(t *testing.T) {
	for _, key := range settingsKeys() {
		if found := validate(doc.KindSettings, "pasted", `{"`+key+`":null}`); len(found) != 1 {
			t.Errorf("null for %s gives %v", key, found)
		}
	}
	for _, key := range forgivenKeys {
		if !slices.Contains(settingsKeys(), key) && !slices.Contains(permissionKeys(), key) {
			t.Errorf("%s is forgiven, and not in the schema", key)
		}
	}
}

func TestDetection(t *testing.T) {
	for want, texts := range map[doc.Kind][]string{
		doc.KindSettings: {
			`{"permissions":{"denny":[]}}`, `{"Permissions":{"deny":[]}}`, `{"permissions":{"allow":["Bash" "Read"]}}`, `{"permissions":{}}`,
			`{"hooks":{"Stop":[]}}`, `{"env":{"PORT":"80"}}`, `{"model":"opus"}`, `{"enabledPlugins":{}}`, `{"sandbox":{"enabled":true}}`,
			`{"$schema":"https://json.schemastore.org/claude-code-settings.json"}`, `{"permissions":{"deny":[]},"mcpServers":{}}`,
		},
		doc.KindMCP:      {`{"mcpServers":{`, `{"a":{"command":"a","args":[]}}`, `{"a":{"type":"sse","url":"u"}}`, `{"mcp_servers":{"a":{"command":"npx"}}}`},
		doc.KindWorkflow: {`{"name":"a","cwd":"/a","permission_mode":"x"}`},
		"": {
			`{}`, `{"name":"app","version":"1.0.0","env":{"A":"1"}}`, `{"env":{"browser":true}}`, `{"theme":"dark"}`, `{"permissions":["tabs"]}`,
			`{"permissions":{"contents":"read"}}`, `{"hooks":{"pre-commit":"lint"}}`, `{"home":{"url":"https://a.example"}}`,
		},
	} {
		for _, text := range texts {
			if got := detect(doc.Read(doc.Document{Name: "pasted", Text: text})); got != want {
				t.Errorf("%s: got %q, want %q", text, got, want)
			}
		}
	}
}

func TestNames(t *testing.T) {
	for name, want := range map[string]string{
		"app/.claude/settings.json":                       "settings project",
		"/home/dev/app/.claude/settings.json":             "settings project",
		"/home/dev/.claude/settings.json":                 "settings user",
		"~/.claude/settings.json":                         "settings user",
		`C:\Users\Dev\.claude\settings.json`:              "settings user",
		".claude/settings.local.json":                     "settings local",
		"managed-settings.json":                           "settings managed",
		"/etc/claude-code/managed-settings.d/10-net.json": "settings managed",
		".vscode/settings.json":                           " project",
		"app/.mcp.json":                                   "mcp project",
	} {
		if got := string(detectByName(name)) + " " + string(scopeOf(name)); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestPublishedFiles(t *testing.T) {
	faults := map[string]string{
		"mcp-014.json":      "error mcp/missing-type",
		"settings-001.json": "error schema/enum",
		"settings-004.json": "warning schema/type",
		"settings-007.json": "error schema/enum; warning schema/enum",
		"settings-009.json": "error schema/type",
		"settings-015.json": "error schema/enum",
		"settings-016.json": "error schema/enum",
	}
	for _, pattern := range []string{"claude-code/real/*.json", "articles/settings.json", "articles/mcp.json", "articles/workflow.json"} {
		for _, path := range sharedtest.Glob(t, pattern) {
			name, text := filepath.Base(path), sharedtest.Text(t, path)
			kind := cmp.Or(detect(doc.Read(doc.Document{Text: text})), "none")
			if !strings.HasPrefix(name, string(kind)) {
				t.Errorf("%s was taken for %s", name, kind)
				continue
			}
			var got []string
			for _, f := range validate(kind, name, text) {
				if t.Logf("%s:%d %s %s", name, f.Line, f.Severity, f.Message); f.Severity != finding.Hint {
					got = append(got, string(f.Severity)+" "+f.Code)
				}
			}
			if slices.Sort(got); strings.Join(slices.Compact(got), "; ") != faults[name] {
				t.Errorf("%s has %q", name, got)
			}
		}
	}
}

// Each line of loading.jsonl was given to Claude Code as project settings, with a deny rule added.
// `loads` says whether that rule held.
func TestDroppedFilesAreThoseThatClaudeCodeDrops(t *testing.T) {
	text, err := os.ReadFile("testdata/loading.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range doc.Read(doc.Document{Text: string(text)}).Records {
		settings := record.Get("settings").JSON()
		drops := slices.ContainsFunc(validate(doc.KindSettings, "pasted", settings), func(f finding.Finding) bool {
			return f.Severity == finding.Error && strings.Contains(f.Message, wholeFile)
		})
		if drops == record.Get("loads").IsTrue() {
			t.Errorf("%s: reported as dropped: %v", settings, drops)
		}
	}
}

// A user can give any text any kind.
func FuzzValidate(f *testing.F) {
	for _, seed := range []string{"", `5`, `{"hooks":{"Stop":[5]},"permissions":[]}`, `{"a":{"url":5}}`, "permissions:\n  denny:\n", `{"mcpServers":null}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file := doc.Read(doc.Document{Text: text})
		detect(file)
		for _, kind := range about.Kinds {
			if kind.Validate == nil {
				continue
			}
			for _, found := range kind.Validate(file, scopeOf(file.Name)) {
				if found.Code == "" || found.Line == 0 || found.End > len(text) {
					t.Errorf("as %s: %+v", kind.ID, found)
				}
			}
		}
	})
}

func TestFrontMatterWithCarriageReturnsAloneIsReported(t *testing.T) {
	for ending, want := range map[string]int{"\r": 1, "\r\n": 0, "\n": 0} {
		text := strings.Join([]string{"---", "allowed-tools: Write", "---", "Do it."}, ending)
		found := validate(doc.KindSkill, ".claude/skills/ship/SKILL.md", text)
		if len(found) != want || (want == 1 && found[0].Code != "extension/unread") {
			t.Errorf("lines that end in %q: got %v", ending, found)
		}
	}
}
