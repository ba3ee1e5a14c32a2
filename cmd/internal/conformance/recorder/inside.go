package recorder

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path"
	"strings"
)

// The sandbox has a loopback of its own, so the port is always free, and a scenario's files can name it.
const (
	mockAddress = "127.0.0.1:8700"
	mockURL     = "http://" + mockAddress
)

var environment = []string{
	"HOME=" + Home, "PATH=/usr/bin:/bin", "SHELL=/bin/bash", "USER=dev",
	"ANTHROPIC_BASE_URL=" + mockURL, "ANTHROPIC_API_KEY=placeholder", "HTTPS_PROXY=" + mockURL, "NO_PROXY=127.0.0.1",
	"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "ENABLE_TOOL_SEARCH=false",
	"CLAUDE_CODE_SHELL_PREFIX=" + standInPath, // No command or hook is ever really run.
}

// IsInside reports whether this process is the sandbox's. That half writes to /etc and /home,
// so no subcommand leads to it: it is told by where the program is mounted.
func IsInside() bool {
	self, _ := os.Executable()
	return self == selfPath
}

// RunInside plays the scenario on standard input, and prints its [Recording].
func RunInside() error {
	var s Scenario
	if err := json.NewDecoder(os.Stdin).Decode(&s); err != nil {
		return err
	}
	if err := furnish("/", s); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", mockAddress)
	if err != nil {
		return err
	}
	go func() { _ = http.Serve(listener, mock{s}) }()
	recording, err := play(s)
	if err != nil {
		return err
	}
	for name := range s.MCP {
		if status, isSeen := recording.Session.Servers[name]; isSeen && status != "connected" {
			return fmt.Errorf("the MCP server %s is %s, so its tools would look removed", name, status)
		}
	}
	return json.NewEncoder(os.Stdout).Encode(recording)
}

// Resolve returns the absolute form of a path in a session.
func Resolve(file string) string {
	if rest, isInHome := strings.CutPrefix(file, "~/"); isInHome {
		return path.Join(Home, rest)
	}
	if path.IsAbs(file) {
		return path.Clean(file)
	}
	return path.Join(Project, file)
}

// furnish writes the files of a scenario below root. Of two for one path, the more deliberate comes later.
func furnish(root string, s Scenario) error {
	put := func(file string, content json.RawMessage) error {
		file = path.Join(root, Resolve(file))
		var text string
		if json.Unmarshal(content, &text) != nil {
			text = string(content)
		}
		if err := os.MkdirAll(path.Dir(file), 0o755); err != nil {
			return err
		}
		return os.WriteFile(file, []byte(text), 0o644)
	}
	failures := []error{scriptHooks(root, s)}
	for _, folder := range Folders {
		failures = append(failures, os.MkdirAll(path.Join(root, folder), 0o755))
	}
	for _, call := range s.Calls {
		// These fail on a missing file before any permission check. Where none can be made, the answer says so.
		if call.Tool == "Read" || call.Tool == "Edit" {
			_ = put(call.FilePath(), filler)
		}
	}
	trusting := `{"hasCompletedOnboarding": true, "projects": {"` + Project + `": {"hasTrustDialogAccepted": true}}}`
	failures = append(failures, put("~/.claude.json", json.RawMessage(trusting)))
	for file, content := range s.Files {
		failures = append(failures, put(file, content))
	}
	for scope, content := range s.Settings {
		failures = append(failures, put(settingsFiles[scope], content))
	}
	return errors.Join(failures...)
}

func claudeArguments(s Scenario) []string {
	arguments := strings.Fields("-p --verbose --input-format stream-json --output-format stream-json --permission-prompt-tool stdio --no-session-persistence")
	add := func(flag, value string) {
		if value != "" {
			arguments = append(arguments, flag, value)
		}
	}
	add("--permission-mode", s.Mode)
	add("--allowedTools", s.AllowedTools)
	add("--disallowedTools", s.DisallowedTools)
	if s.Settings["flag"] != nil {
		add("--settings", settingsFiles["flag"])
	}
	if len(s.MCP) > 0 {
		servers := object{}
		for name := range s.MCP {
			servers[name] = object{"type": "http", "url": mockURL + "/mcp/" + name}
		}
		add("--mcp-config", object{"mcpServers": servers}.String())
	}
	return append(arguments, s.Arguments...)
}

func play(s Scenario) (Recording, error) {
	stderr, err := os.Create("/tmp/stderr")
	if err != nil {
		return Recording{}, err
	}
	claude := exec.Command(claudePath, claudeArguments(s)...)
	claude.Dir = Project
	claude.Env = environment
	claude.Stderr = stderr
	replies, inErr := claude.StdinPipe()
	events, outErr := claude.StdoutPipe()
	if err := errors.Join(inErr, outErr, claude.Start()); err != nil {
		return Recording{}, err
	}
	recording, hostErr := host(events, replies, s)
	_ = claude.Process.Kill() // It may have ended by itself.
	complaints, err := os.ReadFile(stderr.Name())
	recording.Stderr = string(complaints)
	return recording, errors.Join(hostErr, err)
}
