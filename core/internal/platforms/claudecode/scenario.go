package claudecode

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// scenarioFiles names the settings file of each scope in a scenario.
var scenarioFiles = map[doc.Scope]string{
	doc.ScopeManaged: "managed-settings.json", doc.ScopeFlag: "~/ci/flag-settings.json", doc.ScopeLocal: ".claude/settings.local.json",
	doc.ScopeProject: ".claude/settings.json", doc.ScopeUser: "~/.claude/settings.json",
}

// recordedVerdicts translates what the recorder says beside the verdicts. Two of its words expect nothing.
var recordedVerdicts = map[string]policy.Verdict{"removed": policy.Deny, "classifier": policy.Depends, "invalid": "", "unseen": ""}

// ImportScenario turns a scenario of the recorder into a case.
func ImportScenario(scenario doc.Value) (doc.Case, error) {
	if scenario.Get("calls").Type() != doc.Array {
		return doc.Case{}, errors.New("a scenario has a list of `calls`")
	}
	c := doc.Case{Version: doc.Version, Context: doc.Context{
		Mode: scenario.Get("mode").Str(), Cwd: "/home/dev/app", Home: "/home/dev",
		AllowedTools: scenario.Get("allowedTools").Str(), DisallowedTools: scenario.Get("disallowedTools").Str(),
	}}
	add := func(scope doc.Scope, text string) {
		c.Documents = append(c.Documents, doc.Document{Name: scenarioFiles[scope], Kind: doc.KindSettings, Scope: scope, Text: text})
	}
	for scope, settings := range scenario.Get("settings").Members() {
		switch scope := doc.Scope(scope); {
		case scenarioFiles[scope] == "":
			return doc.Case{}, fmt.Errorf("%s is not a scope", words.Code(string(scope)))
		case settings.Type() == doc.String:
			add(scope, cmp.Or(settings.Str(), "{}"))
		default:
			add(scope, settings.JSON())
		}
	}
	if c.Documents == nil {
		add(doc.ScopeProject, "{}")
	}
	for call := range scenario.Get("calls").Items() {
		verdict := call.Get("verdict").Str()
		if meant, isOther := recordedVerdicts[verdict]; isOther {
			verdict = string(meant)
		}
		c.Expect = append(c.Expect, doc.Expectation{Tool: call.Get("tool").Str(), Input: []byte(call.Get("input").JSON()), Verdict: verdict})
	}
	return c, nil
}
