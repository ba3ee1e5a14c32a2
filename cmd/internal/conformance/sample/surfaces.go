package sample

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/permlens/permlens/cmd/internal/conformance/recorder"
)

const callsPerSurface = 24

// NextWithSurfaces draws a scenario with one or two of hooks, a sandbox, a skill, a subagent, a plugin and managed drop-ins.
// All that it adds is drawn, and nothing of it comes from a real file.
func (s *Source) NextWithSurfaces() recorder.Scenario {
	scenario := s.Next()
	// Claude Code checks a session's first shell command more strictly, and a verdict knows nothing of earlier calls.
	warmUp := recorder.Call{Tool: "Bash", Input: encode(map[string]string{"command": "true"})}
	scenario.Calls = append([]recorder.Call{warmUp}, scenario.Calls[:callsPerSurface]...)
	scenario.HookAnswers = map[string]string{}
	if scenario.Files == nil {
		scenario.Files = recorder.Files{}
	}
	f := furnisher{s.dice, &scenario}
	surfaces := []func(){f.addHooks, f.addHooks, f.addSandbox, f.addSandbox, f.addSkill, f.addSubagent, f.addPlugin, f.addDropIns}
	for range 1 + s.IntN(2) {
		surfaces[s.IntN(len(surfaces))]()
	}
	return scenario
}

// A furnisher adds to a scenario.
type furnisher struct {
	dice
	*recorder.Scenario
}

func (f furnisher) pick(choices ...string) string { return choices[f.IntN(len(choices))] }

func (f furnisher) anyScope() string { return f.pick("project", "project", "user", "local", "managed") }

func (f furnisher) set(scope, key string, value any) {
	settings := map[string]json.RawMessage{}
	_ = json.Unmarshal(f.Settings[scope], &settings) // A scope without settings starts empty.
	settings[key] = encode(value)
	f.Settings[scope] = encode(settings)
}

// hooks draws a map of events, and what its hook answers.
func (f furnisher) hooks() map[string]any {
	command := fmt.Sprint("hook-", len(f.HookAnswers))
	hook := map[string]any{"type": "command", "command": command}
	event := "PreToolUse"
	f.HookAnswers[command] = f.pick("allow", "allow", "ask", "deny", "none")
	if f.chance(10) {
		event = "PermissionRequest"
		f.HookAnswers[command] = f.pick("allow", "deny")
	}
	if f.chance(35) {
		hook["if"] = f.rule()
	}
	matcher := f.pick("", "*", ".*", "Bash", "Bash", "Edit|Write", "Read, Bash", "^(Read|Bash)$", "mcp__.*", "Web.*", "bash", "Bash(git *)")
	return map[string]any{event: []any{map[string]any{"matcher": matcher, "hooks": []any{hook}}}}
}

func (f furnisher) addHooks() {
	for range 1 + f.IntN(2) {
		f.set(f.anyScope(), "hooks", f.hooks())
	}
	if f.chance(15) {
		f.set(f.anyScope(), f.pick("disableAllHooks", "allowManagedHooksOnly"), true)
	}
}

func (f furnisher) addSandbox() {
	f.set(f.anyScope(), "sandbox", map[string]any{"enabled": true, "autoAllowBashIfSandboxed": f.chance(85)})
	if f.chance(60) {
		program := strings.Fields(f.say("command"))[0]
		more := map[string]any{"excludedCommands": []string{"git *", "npm:*", program + f.pick("", " *")}}
		if f.chance(40) {
			more["allowUnsandboxedCommands"] = f.chance(30)
		}
		f.set(f.anyScope(), "sandbox", more)
	}
	for i, call := range f.Calls[1:] {
		if call.Tool == "Bash" && f.chance(15) {
			f.Calls[i+1].Input = json.RawMessage(`{"dangerouslyDisableSandbox":true,` + string(call.Input[1:]))
		}
	}
}

// list draws a line of front matter with some items, in one of the ways that people write it.
func (f furnisher) list(key string, item func() string) string {
	var items []string
	for range 1 + f.IntN(4) {
		items = append(items, item())
	}
	if f.chance(35) {
		return key + ":\n  - " + strings.Join(quoted(items), "\n  - ") + "\n"
	}
	return key + ": " + strings.Join(items, f.pick(", ", ",", " ")) + "\n"
}

func quoted(items []string) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = string(encode(item))
	}
	return texts
}

func (f furnisher) frontMatter(lines string) json.RawMessage {
	if f.chance(15) {
		lines += "hooks: " + string(encode(f.hooks())) + "\n"
	}
	return encode("---\ndescription: " + f.pick("Does the work", "Use it when: the work is long") + "\n" + lines + "---\nDo the work. $ARGUMENTS\n")
}

func (f furnisher) skill() json.RawMessage {
	lines := f.list(f.pick("allowed-tools", "allowed-tools", "allowed-tools", "allowedTools"), f.rule)
	if f.chance(40) {
		lines += f.list("disallowed-tools", f.rule)
	}
	return f.frontMatter(lines)
}

func (f furnisher) addSkill() {
	f.Skill = "ship"
	f.Files[f.pick(".claude/skills/ship/SKILL.md", ".claude/commands/ship.md", "~/.claude/skills/ship/SKILL.md")] = f.skill()
}

func (f furnisher) addSubagent() {
	tool := func() string {
		return f.pick("Bash", "Bash", "Read", "Read", "Write", "Edit", "WebFetch", "Bash(git diff:*)", "mcp__github", "mcp__*", "Skill")
	}
	lines := "name: helper\n"
	for _, key := range []string{"tools", "disallowedTools"} {
		if f.chance(45) {
			lines += f.list(key, tool)
		}
	}
	if f.chance(60) {
		lines += "permissionMode: " + f.pick("acceptEdits", "dontAsk", "default", "bypassPermissions") + "\n"
	}
	f.Subagent = "helper"
	f.Files[f.pick(".claude/agents/helper.md", "~/.claude/agents/helper.md")] = f.frontMatter(lines)
}

func (f furnisher) addPlugin() {
	const folder = "~/other/kit/"
	f.Arguments = []string{"--plugin-dir", recorder.Resolve(folder)}
	f.Files[folder+".claude-plugin/plugin.json"] = encode(map[string]string{"name": "kit"})
	f.Files[folder+"hooks/hooks.json"] = encode(map[string]any{"hooks": f.hooks()})
	f.Files[folder+"skills/ship/SKILL.md"] = f.skill()
	if f.chance(50) {
		f.Skill = "kit:ship"
	}
}

func (f furnisher) addDropIns() {
	for range 1 + f.IntN(3) {
		settings := map[string]any{"permissions": map[string][]string{f.say("list"): {f.rule(), f.rule()}}}
		if f.chance(30) {
			settings["allowManagedPermissionRulesOnly"] = f.chance(50)
		}
		f.Files["/etc/claude-code/managed-settings.d/"+f.pick("10-base.json", "20-team.json", ".30-old.json", "40-notes.txt")] = encode(settings)
	}
}
