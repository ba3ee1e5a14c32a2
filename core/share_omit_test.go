package core_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/sharedtest"
	"github.com/permlens/permlens/core/link"
	"github.com/permlens/permlens/core/mask"
)

// The word "orchid" has no shape that masking could see, so only leaving it out can hide it.
const plantedTranscript = `{"type":"system","subtype":"init","session_id":"s","cwd":"/srv/app","permissionMode":"default","memory_paths":{"auto":"orchid unread"}}
{"type":"user","session_id":"s","gitBranch":"orchid unread","message":{"role":"user","content":"orchid prompts one"}}
{"type":"assistant","session_id":"s","message":{"content":[{"type":"thinking","thinking":"orchid thinking"},{"type":"text","text":"orchid prose"},{"type":"tool_use","id":"toolu_1","name":"Bash","input":{"command":"printenv DB_PASSWORD","description":"orchid inputs one"}}]}}
{"type":"stream_event","session_id":"s","event":{"delta":{"partial_json":"orchid deltas"}}}
{"type":"user","session_id":"s","toolUseResult":{"orchid results":4111111111111111},"message":{"content":[{"type":"tool_result","tool_use_id":"toolu_1","content":"orchid results one"}]}}
{"type":"user","session_id":"s","message":{"role":"user","content":[{"type":"image","source":{"type":"base64","data":"orchid images"}},{"type":"text","text":"orchid prompts two"}]}}
{"type":"assistant","session_id":"s","message":{"content":[{"type":"tool_use","id":"toolu_2","name":"Write","input":{"file_path":"a.txt","content":"orchid file-contents"}}]}}
{"type":"user","session_id":"s","message":{"content":[{"type":"tool_result","tool_use_id":"toolu_2","content":[{"type":"tool_use","name":"orchid results two"}]}]}}
{"type":"assistant","session_id":"s","message":{"content":[{"type":"tool_use","id":"toolu_3","name":"Bash","input":{"command":"cat > b.txt <<'EOF'\norchid file-contents\nEOF"}}]}}
{"type":"user","session_id":"s","message":{"content":[{"type":"tool_result","tool_use_id":"toolu_3","is_error":true,"content":"Exit code 1\norchid errors"}]}}
{"type":"progress","sessionId":"s","data":{"type":"agent_progress","prompt":"orchid prompts three","message":{"type":"assistant","message":{"content":[{"type":"tool_use","id":"toolu_4","name":"mcp__crm__add","input":{"customer":"orchid inputs two"}}]}}}}
{"type":"assistant","session_id":"s","message":{"content":[{"type":"tool_use","id":"toolu_5","name":"Bash","input":{"command":"git push"}}]}}
{"type":"user","session_id":"s","message":{"content":[{"type":"tool_result","tool_use_id":"toolu_5","is_error":true,"content":"Permission to use Bash has been denied: orchid errors"}]}}
{"type":"user","session_id":"s","message":{"content":[{"type":"tool_result","tool_use_id":"toolu_6","content":"orchid unread, and cut o
`

const plantedSession = `{"type":"system.message","id":"sevt_0","content":[{"type":"text","text":"orchid system-prompts"}]}
{"type":"user.message","id":"sevt_1","content":[{"type":"text","text":"orchid prompts"},{"type":"document","title":"orchid images","source":{"type":"text","data":"orchid images"}}]}
{"type":"event_delta","event_id":"sevt_2","delta":{"content":{"type":"text","text":"orchid deltas"}}}
{"type":"agent.message","id":"sevt_2","content":[{"type":"text","text":"orchid prose"}]}
{"type":"agent.custom_tool_use","id":"sevt_3","name":"refund","input":{"customer":"orchid inputs"},"evaluated_permission":"allow"}
{"type":"user.custom_tool_result","id":"sevt_4","custom_tool_use_id":"sevt_3","content":{"OfBlocks":[{"type":"text","text":"orchid results"}]},"result":"orchid unread"}
{"type":"agent.tool_use","id":"sevt_5","name":"write","input":{"file_path":"a","content":"orchid file-contents"},"evaluated_permission":"ask"}
{"type":"user.tool_confirmation","id":"sevt_6","tool_use_id":"sevt_5","result":"deny","deny_message":"orchid errors"}
{"type":"session.error","id":"sevt_7","error":{"type":"unknown_error","message":"orchid errors"}}
{"type":"session.updated","id":"sevt_8","agent":{"name":"a","system":"orchid system-prompts","tools":[]}}
`

func sharedText(t *testing.T, c doc.Case, options core.ShareOptions) string {
	t.Helper()
	shared, recheck := prepared(t, c, options)
	if len(recheck.Changes) > 0 {
		t.Errorf("an answer changes: %s", recheck.Changes[0].Message)
	}
	file, err := doc.FormatCase(shared.Case)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestEachKindOfContentIsLeftOutAndCanBePutBack(t *testing.T) {
	for _, log := range []string{plantedTranscript, plantedSession} {
		if text := sharedText(t, logCase(log), core.ShareOptions{}); strings.Contains(text, "orchid") || strings.Contains(text, "4111") {
			t.Errorf("by default: %s", text)
		}
		for _, content := range core.Contents() {
			text := sharedText(t, logCase(log), core.ShareOptions{PutBack: []string{content}})
			if want := strings.Count(log, "orchid "+content); strings.Count(text, "orchid "+content) != want || strings.Count(text, "orchid") != want {
				t.Errorf("with %s put back: %s", content, text)
			}
		}
		if text := sharedText(t, logCase(log), core.ShareOptions{FullText: true}); strings.Count(text, "orchid") != strings.Count(log, "orchid") {
			t.Errorf("with the full text: %s", text)
		}
	}
}

func TestOneCallIsPutBackAlone(t *testing.T) {
	text := sharedText(t, logCase(plantedTranscript), core.ShareOptions{PutBackCalls: []string{"toolu_1"}})
	if strings.Count(text, "orchid") != 3 || strings.Count(text, " one") != 3 {
		t.Errorf("got %s", text)
	}
	w, _ := core.Open(logCase(plantedTranscript))
	for _, options := range []core.ShareOptions{{PutBackCalls: []string{"toolu_0"}}, {PutBack: []string{"result"}}} {
		if _, err := w.Share(options); err == nil {
			t.Errorf("%+v was taken", options)
		}
	}
}

func TestWhatIsLeftOutOfOtherDocuments(t *testing.T) {
	const tools = `"tools":[{"type":"agent_toolset_20260401"}]`
	const yamlAgent = "name: a\nmodel: claude-opus-5\ntools:\n- type: agent_toolset_20260401\n"
	for name, text := range map[string]string{
		"agent.json":        `{"name":"a","model":"m","system":"orchid","description":"orchid","metadata":{"orchid one":"1"},` + tools + `}`,
		"map.json":          `{"system":{"name":"a","model":"m","system":"orchid",` + tools + `}}`,
		"session.json":      `{"environment_id":"e","title":"orchid","initial_events":[{"type":"user.message","content":"orchid"}],"agent":{"type":"agent_with_overrides","id":"agent_1",` + tools + `}}`,
		"broken.json":       `{"name":"a","model":"m",` + tools + `,"system":"orchid" "x":1}`,
		"agent.yaml":        yamlAgent + "system: |\n  orchid\n\n  orchid\nmetadata:\n  a: orchid\n",
		"alias.yaml":        yamlAgent + "x-text: &text orchid\nsystem: *text\n",
		"broken.agent.yaml": yamlAgent + "system: >\n  orchid\n\tskills: [\n",
		"agent.md":          "---\n" + yamlAgent + "---\n\norchid\n",
		"SKILL.md":          "---\nname: speak\n---\norchid\n",
		"events.yaml":       "type: user.message\nid: sevt_1\ncontent:\n- type: text\n  text: orchid\nextra:\n- orchid\n",
		"page.json":         `{"data":[{"type":"agent.thinking","id":"sevt_1"}],"note":"orchid","next_page":null}`,
		"midway.sse":        "rchid orchid\"}]}\n\nevent: message\ndata: {\"type\":\"agent.thinking\",\"id\":\"sevt_1\"}\n\n",
		"twice.jsonl":       `{"type":"user.message","id":"sevt_1","content":"orchid","content":[]}`,
		"hook.json":         `{"hook_event_name":"PostToolUse","tool_name":"Read","tool_input":{"file_path":"a"},"transcript_path":"orchid","tool_response":{"type":"text","name":"orchid"}}`,
		"batch.json":        `{"hook_event_name":"PostToolBatch","tool_calls":[{"tool_name":"Bash","tool_input":{"command":"make"},"tool_response":"<tool_use_error>orchid"}]}`,
		"settings.json":     `{"permissions":{"allow":[]},"claudeMd":"orchid"}`,
		".claude.json":      `{"oauthAccount":{"displayName":"orchid"},"projects":{"/srv/orchid":{},"/srv/shop":{"history":["orchid"],"mcpServers":{"x":{"command":"x"}}}},"userID":"orchid"}`,
		"pasted.json":       `{"oauthAccount":{"displayName":"orchid"},"mcpServers":{"x":{"command":"x"}}}`,
	} {
		c := doc.Case{Documents: []doc.Document{{Name: name, Text: text}}}
		if shared := sharedText(t, c, core.ShareOptions{}); strings.Contains(shared, "orchid") || !strings.Contains(shared, "[left out") {
			t.Errorf("%s: %s", name, shared)
		}
		expectSameAnswers(t, c)
	}
}

func TestWhatTheViewShowsStays(t *testing.T) {
	const agent = `{"name":"a","model":"m","tools":[{"type":"custom","name":"refund","description":"d","input_schema":{"type":"object","properties":{"why":{"enum":["late"]}}}}]}`
	refunds := func(inputs ...string) string {
		var log string
		for i, input := range inputs {
			log += fmt.Sprintf(`{"type":"agent.custom_tool_use","id":"sevt_%d","name":"refund","input":%s}`+"\n", i, input)
			log += fmt.Sprintf(`{"type":"user.custom_tool_result","id":"sevt_r%d","custom_tool_use_id":"sevt_%d"}`+"\n", i, i)
		}
		return log
	}
	withView := func(c doc.Case, view doc.View) doc.Case { c.View = view; return c }
	beside := func(policy, log string) doc.Case {
		return doc.Case{Documents: []doc.Document{{Name: "settings.json", Text: policy}, {Name: "log", Text: log}}}
	}
	pair := logCase(refunds(`{"content":"shown"}`, `{"content":"orchid"}`, `{"content":"shown too"}`))
	for name, test := range map[string]struct {
		doc.Case
		shown int
	}{
		"plain JSON":           {logCase(`{"content": "shown"}`), 1},
		"the selected call":    {withView(logCase(refunds(`{"to":"shown","content":"orchid"}`, `{"to":"orchid"}`)), doc.View{Row: "sevt_0"}), 1},
		"two compared rows":    {withView(pair, doc.View{Row: "sevt_0", Against: "sevt_2"}), 2},
		"the sides of a diff":  {withView(pair, doc.View{Tool: "diff", Left: doc.Selection{Document: "log", Record: 1}, Right: doc.Selection{Document: "log", Record: 5}}), 2},
		"behind a schema":      {beside(agent, refunds(`{"why":"shown"}`, `{"why":"late"}`, `{"to":"orchid"}`, `{}`)), 1},
		"behind a tool list":   {beside(`{"tools":[{"name":"add","inputSchema":{"properties":{"to":{"const":"shown"}}}}]}`, `{"type":"agent.mcp_tool_use","id":"sevt_1","mcp_server_name":"crm","name":"add","input":{"to":"shown"},"evaluated_permission":"allow"}`+"\n"+refunds(`{}`)), 2},
		"behind a rule":        {beside(`{"permissions":{"deny":["Bash(description:*one)"]}}`, strings.ReplaceAll(plantedTranscript, "orchid inputs one", "shown one")), 1},
		"a typed hook's input": {withView(beside(`{"permissions":{}}`, "[]"), doc.View{Call: `{"tool_name":"Bash","tool_input":{"command":"shown"},"tool_response":"orchid"}`}), 1},
	} {
		if text := sharedText(t, test.Case, core.ShareOptions{}); strings.Count(text, "shown") != test.shown || strings.Contains(text, "orchid") {
			t.Errorf("%s: %s", name, text)
		}
	}
}

func TestASecretThatOnlyAResultGivesAwayIsMaskedInCommands(t *testing.T) {
	secret := "tulip" + "garden42"
	log := strings.NewReplacer("orchid results one", "DB_PASSWORD="+secret, "git push", "./connect "+secret).Replace(plantedTranscript)
	shared, _ := prepared(t, logCase(log), core.ShareOptions{})
	if strings.Contains(shared.Case.Documents[0].Text, secret) || len(shared.Replacements) != 1 || shared.Replacements[0].Count != 1 {
		t.Errorf("got %+v", shared)
	}
}

func TestADiffStillShowsThatTwoSystemPromptsDiffer(t *testing.T) {
	for _, prompts := range [][2]string{{"one", "two"}, {"one", "one"}} {
		var c doc.Case
		for i, prompt := range prompts {
			c.Documents = append(c.Documents, doc.Document{Name: fmt.Sprint(i), Text: `{"name":"a","model":"claude-opus-5","system":"` + prompt + `"}`})
		}
		shared, _ := prepared(t, c, core.ShareOptions{})
		if isSame := shared.Case.Documents[0].Text == shared.Case.Documents[1].Text; isSame != (prompts[0] == prompts[1]) {
			t.Errorf("got %+v", shared.Case.Documents)
		}
	}
}

// expectSameAnswers holds the platforms' layouts to what their readers need.
func expectSameAnswers(t *testing.T, c doc.Case) {
	t.Helper()
	name := c.Documents[len(c.Documents)-1].Name
	masked, _ := prepared(t, c, core.ShareOptions{FullText: true})
	shared, recheck := prepared(t, c, core.ShareOptions{})
	if len(recheck.Changes) > 0 {
		t.Errorf("%s: %s", name, recheck.Changes[0].Message)
	}
	outline := func(c doc.Case) (lines []string) {
		report := explained(t, c)
		for _, f := range report.Findings {
			lines = append(lines, f.Code+" "+string(f.Severity))
		}
		for _, call := range report.Calls {
			lines = append(lines, fmt.Sprint(call.ID, call.Tool, call.Recorded, call.Simulated, call.Outcome, len(call.Reasons)))
		}
		return append(lines, fmt.Sprint(len(report.Notes), report.Waiting))
	}
	if want, got := outline(masked.Case), outline(shared.Case); !slices.Equal(got, want) {
		i := 0
		for i < min(len(got), len(want))-1 && got[i] == want[i] {
			i++
		}
		t.Errorf("%s: got %q, want %q", name, got[i], want[i])
	}
	if again, _ := prepared(t, shared.Case, core.ShareOptions{}); len(again.Replacements) == 0 && !reflect.DeepEqual(again.Case, shared.Case) {
		t.Errorf("%s: sharing it again changes it", name)
	}
}

func expectSameAnswersOfFiles(t *testing.T, paths []string, beside ...doc.Document) {
	t.Helper()
	for _, path := range paths {
		expectSameAnswers(t, doc.Case{Documents: append(slices.Clone(beside), doc.Document{Name: path, Text: sharedtest.Text(t, path)})})
	}
}

func TestSamplesKeepTheirAnswers(t *testing.T) {
	sessions, _ := filepath.Glob("internal/platforms/managed/session/testdata/*.json*")
	examples, _ := filepath.Glob("../web/examples/*/*")
	if len(sessions) == 0 || len(examples) == 0 {
		t.Fatal("the samples have moved")
	}
	expectSameAnswersOfFiles(t, append(sessions, examples...))
}

func TestRealFilesKeepTheirAnswers(t *testing.T) {
	settings := doc.Document{Name: "settings.json", Text: `{"permissions": {"allow": ["Bash(cat *)", "Bash(git *)"], "deny": ["Read(.env)"]}}`}
	expectSameAnswersOfFiles(t, sharedtest.Glob(t, "managed-agents/real/[a-z]*"))
	expectSameAnswersOfFiles(t, sharedtest.Glob(t, "claude-code/real/logs/*.jsonl"), settings)
	expectSameAnswersOfFiles(t, sharedtest.Glob(t, "claude-code/real/week/*.jsonl"), settings)
}

func TestNoLinkIsMadeThatShowsAnotherAnswer(t *testing.T) {
	settings := doc.Document{Name: "settings.json", Text: `{"permissions": {"deny": ["Read(.env*)", "Write(content:*orchid*)"]}}`}
	for remedy, test := range map[string]struct {
		call    string
		options core.ShareOptions
	}{
		"undo":     {"Read(.envrc)", core.ShareOptions{Options: mask.Options{PathParts: []string{".envrc"}}}},
		"put back": {`{"tool_name":"Write","tool_input":{"file_path":"a","content":"orchid"}}`, core.ShareOptions{}},
	} {
		w, _ := core.Open(doc.Case{Documents: []doc.Document{settings}, View: doc.View{Call: test.call}})
		refused, err := w.Share(test.options)
		if !errors.Is(err, core.ErrAnswersChange) || refused.Link != "" || refused.Recheck.Changes[0].Before != "deny" {
			t.Fatalf("%s: got %+v, %v", remedy, refused, err)
		}
		remedied, accepted := test.options, test.options
		remedied.Keep, remedied.PutBack = refused.Recheck.Changes[0].Undo, refused.Recheck.Changes[0].PutBack
		accepted.AcceptChanges = true
		for want, options := range map[string]core.ShareOptions{"deny": remedied, refused.Recheck.Changes[0].After: accepted} {
			report, err := w.Share(options)
			if err != nil {
				t.Fatalf("%s: %v", remedy, err)
			}
			opened, _ := link.Decode(report.Link)
			if got := explained(t, opened).Calls[0].Simulated; string(got) != want {
				t.Errorf("%s: the link gives %s, want %s", remedy, got, want)
			}
		}
	}
}

func TestAnEmptyTabIsNotShared(t *testing.T) {
	c := doc.Case{Documents: []doc.Document{{Name: "a", Text: "{}"}, {Name: "new", Text: "\n"}}, View: doc.View{Document: "new"}}
	if shared, _ := prepared(t, c, core.ShareOptions{}); len(shared.Case.Documents) != 1 || shared.Case.View.Document != "" {
		t.Errorf("got %+v", shared.Case)
	}
	c.Context.Baseline = "new"
	if shared, _ := prepared(t, c, core.ShareOptions{}); len(shared.Case.Documents) != 2 {
		t.Errorf("an empty baseline was dropped: %+v", shared.Case)
	}
}

func TestUnreadableTextIsNotShared(t *testing.T) {
	withoutMark := strings.Join(strings.Split(`{"token":"`+sharedToken+`"}`, ""), "\x00")
	for _, options := range []core.ShareOptions{{}, {FullText: true}, {AcceptChanges: true}} {
		if report, err := toShare(t, withoutMark).Share(options); err == nil {
			t.Errorf("got %+v", report)
		}
	}
}

func TestACutLogKeepsThePairThatTheDiffChose(t *testing.T) {
	c := logCase(strings.Join(longSession(20, 10), "\n"))
	c.View.Tool = "diff"
	shared, _ := prepared(t, c, core.ShareOptions{OnlySelected: true})
	records, view := doc.Read(shared.Case.Documents[0]).Records, shared.Case.View
	if view.Left.Record == 0 || records[view.Left.Record-1].Get("id").Str() != "sevt_1" || records[view.Right.Record-1].Get("id").Str() != "sevt_7" {
		t.Errorf("got %+v in %s", view, shared.Case.Documents[0].Text)
	}
}
