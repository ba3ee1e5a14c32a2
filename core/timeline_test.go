package core

import (
	"testing"

	"github.com/permlens/permlens/core/doc"
)

func TestALoggedVerdictIsNotPutDownToRulesThatDisagree(t *testing.T) {
	const log = `{"type":"assistant","session_id":"s","message":{"content":[{"type":"tool_use","id":"t","name":"Bash","input":{"command":"cat .env"}}]}}
{"type":"user","session_id":"s","message":{"content":[{"type":"tool_result","tool_use_id":"t","is_error":true,"content":"Permission to use Bash with command cat .env has been denied."}]}}`
	w, err := Open(doc.Case{Documents: []doc.Document{{Name: "settings.json", Text: `{"permissions": {"allow": []}}`}, {Name: "log.jsonl", Text: log}}})
	if err != nil {
		t.Fatal(err)
	}
	if row := w.opened().Setups()[0].Timeline().Rows[0]; row.Recorded != "deny" || row.Simulated != "allow" || row.DecidedBy != "unknown" {
		t.Errorf("got %+v", row)
	}
}
