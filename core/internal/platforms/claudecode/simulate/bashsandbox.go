package simulate

import (
	"slices"

	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/policy"
)

// applySandbox leaves a prompt's answer open where the sandbox would run the command unasked. Whether
// there is one depends on the machine: without its helper programs, Claude Code goes on without it.
func (s *Simulator) applySandbox(call policy.Call, prompt, answered Ruling) Ruling {
	if call.Tool != rules.Bash || prompt.Verdict != policy.Ask || s.Start.Mode == config.Plan || s.Start.Mode == config.Auto {
		return answered
	}
	enabled := s.Value(config.Scopes, "sandbox", "enabled")
	if !enabled.Exists() {
		enabled = s.coversEverything()
	}
	autoAllows := s.Value(config.Scopes, "sandbox", "autoAllowBashIfSandboxed").IsTrue()
	isHeld := prompt.hold == always && (prompt.Rule == nil || !prompt.Rule.IsWholeTool())
	if !enabled.Exists() || enabled.IsFalse() || !autoAllows || isHeld || s.leavesSandbox(call) {
		return answered
	}
	outcomes := []policy.Verdict{policy.Allow}
	if answered.Verdict != policy.Depends {
		outcomes = append(outcomes, answered.Verdict)
	}
	return answered.dependsOn(codes.WhySandbox, "the sandbox, which runs commands unasked where it is available", enabled, outcomes...)
}

// leavesSandbox reports whether a call surely runs outside the sandbox: it asks to, or each of its commands is excluded.
func (s *Simulator) leavesSandbox(call policy.Call) bool {
	if call.Input.Get("dangerouslyDisableSandbox").IsTrue() && !s.TurnsOff(config.Scopes, "sandbox", "allowUnsandboxedCommands") {
		return true
	}
	var excluded []rules.CommandPattern
	for _, list := range s.Values(config.Scopes, "sandbox", "excludedCommands") {
		for entry := range list.Items() {
			excluded = append(excluded, rules.ParseCommand(entry.Str()))
		}
	}
	script := s.parse(call.Input.Get("command").Str())
	return len(excluded) > 0 && script.Obstacle == "" && !slices.ContainsFunc(script.Commands, func(c shell.Command) bool {
		return !slices.ContainsFunc(excluded, func(p rules.CommandPattern) bool { return slices.ContainsFunc(c.Spellings(), p.Matches) })
	})
}
