package claudecode

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/shellquote"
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

// scenarioDocuments returns the files of a scenario that Claude Code reads by itself, and its further arguments as a command line.
func scenarioDocuments(scenario doc.Value) []doc.Document {
	var names []string
	for name := range scenario.Get("files").Members() {
		names = append(names, name)
	}
	found := find(".", names)
	var documents []doc.Document
	for name, content := range scenario.Get("files").Members() {
		kind := found[name]
		if path.Base(path.Dir(name)) == "managed-settings.d" {
			kind = doc.KindSettings
		}
		// The recorder connects a project's servers without asking, so only a plugin's file tells anything.
		isProjectsMCP := kind == doc.KindMCP && path.Dir(name) == "."
		if kind == "" || isProjectsMCP {
			continue
		}
		text := content.Str()
		if content.Type() != doc.String {
			text = content.JSON()
		}
		documents = append(documents, doc.Document{Name: name, Kind: kind, Text: text})
	}
	if scenario.Get("arguments").Len() == 0 {
		return documents
	}
	line := "claude"
	for argument := range scenario.Get("arguments").Items() {
		line += " " + shellquote.Word(argument.Str())
	}
	return append(documents, doc.Document{Name: "arguments", Kind: doc.KindCommandLine, Text: line})
}

// describeSession sets who makes the calls and what the hooks answer. A scenario's sandbox always starts.
func describeSession(c *doc.Case, scenario doc.Value) {
	c.Context.Skill = scenario.Get("skill").Str()
	c.Context.Subagent = scenario.Get("subagent").Str()
	for command, answer := range scenario.Get("hookAnswers").Members() {
		if c.Context.HookAnswers == nil {
			c.Context.HookAnswers = map[string]doc.HookAnswer{}
		}
		c.Context.HookAnswers[command] = doc.HookAnswer(answer.Str())
	}
	if slices.ContainsFunc(c.Documents, func(d doc.Document) bool { return strings.Contains(d.Text, `"sandbox"`) }) {
		c.Context.Sandbox = doc.SandboxAvailable
	}
	c.Version = c.NeededVersion()
}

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
	c.Documents = append(c.Documents, scenarioDocuments(scenario)...)
	describeSession(&c, scenario)
	for call := range scenario.Get("calls").Items() {
		verdict := call.Get("verdict").Str()
		if meant, isOther := recordedVerdicts[verdict]; isOther {
			verdict = string(meant)
		}
		c.Expect = append(c.Expect, doc.Expectation{Tool: call.Get("tool").Str(), Input: []byte(call.Get("input").JSON()), Verdict: verdict})
	}
	return c, nil
}
