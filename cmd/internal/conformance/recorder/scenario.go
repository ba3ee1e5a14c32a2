// Package recorder asks the published Claude Code what it decides. The program runs under bubblewrap, with no
// network, an empty home and only /usr/bin and /usr/lib of the machine. Its model is a mock on the sandbox's
// own loopback, and a command that it allows is never really run.
package recorder

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// The folders of every session.
const (
	Home    = "/home/dev"
	Project = Home + "/app"
)

// Folders exist in every session, so that a scenario can name them as additional directories.
var Folders = []string{Project, "/srv/data", "/tmp/job", Home + "/other", Home + "/.ssh"}

var settingsFiles = map[string]string{
	"managed": "/etc/claude-code/managed-settings.json",
	"flag":    Home + "/ci/flag-settings.json",
	"local":   Project + "/.claude/settings.local.json",
	"project": Project + "/.claude/settings.json",
	"user":    Home + "/.claude/settings.json",
}

// Scenario is one session: its settings, and the calls that the model proposes.
type Scenario struct {
	// Family is a label, which the recorder does not read.
	Family string `json:"family,omitempty"`
	// Settings holds, by scope, an object or a string that is the file's exact text.
	Settings        map[string]json.RawMessage `json:"settings,omitempty"`
	Mode            string                     `json:"mode,omitempty"`
	AllowedTools    string                     `json:"allowedTools,omitempty"`
	DisallowedTools string                     `json:"disallowedTools,omitempty"`
	// MCP lists the tools of each server.
	MCP   map[string][]string `json:"mcp,omitempty"`
	Files Files               `json:"files,omitempty"`
	// HookAnswers gives, by a hook's command, what it answers when it fires: allow, ask, deny or none.
	HookAnswers map[string]string `json:"hookAnswers,omitempty"`
	// Skill is a skill or command that the user invokes before the calls, and Subagent the agent that makes them.
	Skill    string `json:"skill,omitempty"`
	Subagent string `json:"subagent,omitempty"`
	// Arguments are further words of the `claude` command line.
	Arguments []string `json:"arguments,omitempty"`
	Calls     []Call   `json:"calls"`
}

// hasHook reports whether a file of the scenario names a hook event.
func (s Scenario) hasHook(event string) bool {
	for _, texts := range []map[string]json.RawMessage{s.Settings, s.Files} {
		for _, text := range texts {
			if bytes.Contains(text, []byte(event)) {
				return true
			}
		}
	}
	return false
}

// Call is one use of a tool, with its answer once it is recorded.
type Call struct {
	Tool  string          `json:"tool"`
	Input json.RawMessage `json:"input,omitempty"`
	Answer
	// Differs is the reason why Permlens is known to say otherwise.
	Differs string `json:"differs,omitempty"`
}

// FilePath returns the file that a Read, Edit or Write call names.
func (c Call) FilePath() string {
	var input struct {
		Path string `json:"file_path"`
	}
	_ = json.Unmarshal(c.Input, &input) // A malformed input is a fair question, and names no file.
	return input.Path
}

// Files maps paths to contents, which are written as those of [Scenario.Settings] are.
type Files map[string]json.RawMessage

var filler = json.RawMessage(`"x\n"`)

// UnmarshalJSON also takes a list of paths, for files whose content does not matter.
func (f *Files) UnmarshalJSON(data []byte) error {
	var paths []string
	if json.Unmarshal(data, &paths) != nil {
		return json.Unmarshal(data, (*map[string]json.RawMessage)(f))
	}
	*f = Files{}
	for _, path := range paths {
		(*f)[path] = filler
	}
	return nil
}

// Parse reads a scenario.
func Parse(text []byte) (Scenario, error) {
	var s Scenario
	if err := json.Unmarshal(text, &s); err != nil {
		return s, err
	}
	if s.Calls == nil {
		return s, errors.New("a scenario has a list of `calls`")
	}
	for command := range s.HookAnswers {
		if !scriptedHook.MatchString(command) {
			return s, fmt.Errorf("the hook %q cannot be given an answer: name it with small letters, digits and `-`", command)
		}
	}
	for scope := range s.Settings {
		if settingsFiles[scope] == "" {
			return s, fmt.Errorf("%q is not a scope: use managed, flag, local, project or user", scope)
		}
	}
	return s, nil
}

// Recording is what came of a scenario.
type Recording struct {
	// Answers has an entry for each call.
	Answers []Answer `json:"answers"`
	Session Session  `json:"session"`
	Stderr  string   `json:"stderr"`
}

// Session is what Claude Code said of itself when it started.
type Session struct {
	Version string `json:"version"`
	Mode    string `json:"mode"`
	// Servers gives the status of each MCP server.
	Servers map[string]string `json:"servers,omitempty"`
	// Agents and Skills name those that loaded.
	Agents []string `json:"agents,omitempty"`
	Skills []string `json:"skills,omitempty"`
}
