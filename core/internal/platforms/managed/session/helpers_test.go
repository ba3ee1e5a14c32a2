package session_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/managed"
	"github.com/permlens/permlens/core/internal/timeline"
)

// analyze takes texts as the documents of one case.
func analyze(texts ...string) model.Analysis {
	var input model.Files
	for i, text := range texts {
		f := doc.Read(doc.Document{Name: fmt.Sprint("document ", i), Text: text})
		kind := doc.KindEvents
		if detected := (managed.Platform{}).Recognizes(f); detected == doc.KindAgent || detected == doc.KindTools {
			kind = detected
		}
		input.Documents = append(input.Documents, model.Document{File: f, Kind: kind})
	}
	return managed.Platform{}.Discover(input)[0]
}

func fixture(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name+".jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// rowsOf gives each row as "thread/tool outcome needs".
func rowsOf(log *timeline.Timeline) string {
	var rows []string
	for _, row := range log.Rows {
		rows = append(rows, strings.Trim(fmt.Sprintf("%s/%s %s %s", row.Thread, row.Call.Tool, row.Outcome, row.Needs), "/ "))
	}
	return strings.Join(rows, ", ")
}

// findingsOf gives each finding about the session as "severity name".
func findingsOf(a model.Analysis) string {
	var found []string
	for _, f := range a.Findings() {
		if name, isOurs := strings.CutPrefix(f.Code, "session/"); isOurs {
			found = append(found, fmt.Sprint(f.Severity, " ", name))
		}
	}
	return strings.Join(found, ", ")
}

// logOf gives events, each written as its members, an id unless it has one, and a time.
func logOf(events ...string) string { return logFrom(0, events...) }

func logFrom(second int, events ...string) string {
	var text strings.Builder
	for i, members := range events {
		at := time.Date(2026, 12, 14, 9, 0, second+i, 0, time.UTC).Format(time.RFC3339)
		if !strings.HasPrefix(members, `"id"`) {
			members = fmt.Sprintf(`"id":"sevt_%d",%s`, second+i, members)
		}
		fmt.Fprintf(&text, "{%s,\"processed_at\":%q}\n", members, at)
	}
	return text.String()
}

func request(events ...string) string { return `{"events":[{` + strings.Join(events, "},{") + `}]}` }

func lines(text string) []string { return strings.Split(strings.TrimSpace(text), "\n") }

func page(events []string, cursor string) string {
	return `{"data":[` + strings.Join(events, ",\n") + `],"next_page":` + cursor + "}\n"
}

const (
	allowed = `,"evaluated_permission":"allow","evaluation":{"type":"always_allow"}`
	held    = `,"evaluated_permission":"ask","evaluation":{"type":"always_ask"}`
	refused = `,"evaluated_permission":"deny"`
	inChild = `,"session_thread_id":"sthr_1"`

	message    = `"type":"user.message","content":[{"type":"text","text":"Go on."}]`
	another    = `"type":"user.message","content":[{"type":"text","text":"Hello?"}]`
	system     = `"type":"system.message","content":[{"type":"text","text":"Be brief."}]`
	interrupt  = `"type":"user.interrupt"`
	running    = `"type":"session.status_running"`
	terminated = `"type":"session.status_terminated"`
	endTurn    = `"type":"session.status_idle","stop_reason":{"type":"end_turn"}`
	child      = `"type":"session.thread_created","agent_name":"helper"` + inChild
)

func judged(verdict, code string) string {
	return fmt.Sprintf(`,"evaluated_permission":%q,"evaluation":{"type":"auto","evaluated_permission":{"type":%[1]q,"reason_code":%q}}`, verdict, code)
}

func use(id, tool, rest string) string {
	return fmt.Sprintf(`"id":%q,"type":"agent.tool_use","name":%q,"input":{}%s`, id, tool, rest)
}

func custom(id, rest string) string {
	return fmt.Sprintf(`"id":%q,"type":"agent.custom_tool_use","name":"refund","input":{}%s`, id, rest)
}

func idle(ids ...string) string {
	return `"type":"session.status_idle","stop_reason":{"type":"requires_action","event_ids":["` + strings.Join(ids, `","`) + `"]}`
}

func confirm(id, result string) string {
	return fmt.Sprintf(`"type":"user.tool_confirmation","tool_use_id":%q,"result":%q`, id, result)
}

func result(id string) string { return fmt.Sprintf(`"type":"agent.tool_result","tool_use_id":%q`, id) }

func failure(id string) string { return result(id) + `,"is_error":true` }

func workerResult(id string) string {
	return fmt.Sprintf(`"type":"user.tool_result","tool_use_id":%q`, id)
}

func customResult(id string) string {
	return fmt.Sprintf(`"type":"user.custom_tool_result","custom_tool_use_id":%q`, id)
}
