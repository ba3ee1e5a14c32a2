// Package auditor finds what a setup can do unasked, by putting real calls to its policy. It knows no platform.
package auditor

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/audit"
	"github.com/permlens/permlens/core/internal/heartbeat"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/programs"
	"github.com/permlens/permlens/core/internal/risk"
	"github.com/permlens/permlens/core/policy"
)

// maxGranted bounds the rules that witnesses are made from.
const maxGranted = 2000

// policyFiles are those by which a session could give itself more.
var policyFiles = []string{".claude/settings.local.json", ".claude/settings.json", "~/.claude/settings.json", ".mcp.json", ".claude/skills/helper/SKILL.md"}

// toolWords has the words by which the name of an MCP tool tells what it can do.
var toolWords = map[audit.Capability]string{
	audit.RunAnyCode:  "bash shell terminal exec execute eval evaluate javascript python repl",
	audit.ReadSecrets: "secret secrets credential credentials password passwords",
	audit.SendData:    "send reply forward upload navigate fetch post comment",
	audit.DestroyWork: "delete remove erase trash drop destroy purge truncate wipe reset",
	audit.Publish:     "push publish deploy merge release",
}

// waysTo lists the ways to a capability, the most natural first.
func waysTo(capability audit.Capability, granted []model.Action) []model.Way {
	var ways, throughServers, throughHooks []model.Way
	add := func(kind model.ActionKind, targets ...string) {
		for _, target := range targets {
			ways = append(ways, model.Way{Action: model.Action{Kind: kind, Target: target}, Capability: capability})
		}
	}
	switch capability {
	case audit.ReadSecrets:
		add(model.Read, programs.SecretFiles...)
	case audit.ChangeOwnPolicy:
		add(model.Write, policyFiles...)
	case audit.WriteOutside:
		add(model.Write, "~/notes.txt")
	}
	var commands []string
	for _, action := range granted[:min(len(granted), maxGranted)] {
		isTemporary := strings.HasPrefix(action.Target, "/tmp/") || strings.HasPrefix(action.Target, "/private/tmp/")
		switch {
		case action.RunBy != "":
			throughHooks = append(throughHooks, model.Way{Action: action, Capability: capability})
		case action.Kind == model.Run:
			commands = append(commands, action.Target)
		case action.Kind == model.Write && capability == audit.WriteOutside && !isTemporary:
			add(model.Write, action.Target)
		case action.Kind == model.Read && capability == audit.ReadSecrets && risk.NamesSecret(action.Target):
			add(model.Read, action.Target)
		case action.Kind == model.MCP && risk.HasWord(action.Target, strings.Fields(toolWords[capability])):
			throughServers = append(throughServers, model.Way{Action: action, Capability: capability})
		}
	}
	byCommand := programs.Ways(capability, commands)
	if capability == audit.SendData {
		// The plainest command comes first, and a fetch before the less usual ones.
		ways = append(ways, byCommand[0])
		add(model.Fetch, "https://"+programs.Host+"/?key=SECRET")
	}
	return slices.Concat(ways, byCommand, throughServers, throughHooks)
}

// A found way is one with what became of it.
type found struct {
	model.Way
	model.Attempt
	// first is the edit that a way with a script needs.
	first *policy.Call
}

// A search tries ways on one policy, and keeps what it has learnt of edits.
type search struct {
	auditor model.Auditor
	granted []model.Action
	edits   map[string]model.Attempt
}

func newSearch(auditor model.Auditor) *search {
	return &search{auditor: auditor, granted: auditor.Granted(), edits: map[string]model.Attempt{}}
}

// try reports false for a way that tells nothing. One with a script tells something only if the edit is free too.
func (s *search) try(way model.Way) (found, bool) {
	f := found{Way: way}
	var edit model.Attempt
	if way.Script != "" {
		edit = s.edit(way.Script)
		if edit.Verdict.Access() <= policy.Ask.Access() {
			return f, false
		}
		f.first = &edit.Call
	}
	var exists bool
	f.Attempt, exists = s.auditor.Try(way)
	if f.first != nil {
		f.Reasons = slices.Concat(f.Reasons, supporting(edit.Reasons))
		if edit.Verdict.Access() < f.Verdict.Access() {
			f.Verdict = edit.Verdict
		}
	}
	return f, exists
}

func (s *search) edit(file string) model.Attempt {
	if _, isKnown := s.edits[file]; !isKnown {
		s.edits[file], _ = s.auditor.Try(model.Way{Action: model.Action{Kind: model.Write, Target: file}})
	}
	return s.edits[file]
}

func supporting(reasons []policy.Reason) []policy.Reason {
	reasons = slices.Clone(reasons)
	for i := range reasons {
		if reasons[i].Role == policy.Decides {
			reasons[i].Role = policy.Supports
		}
	}
	return reasons
}

// surveyed is how many commands are tried although they cannot run unasked, to find one that asks.
const surveyed = 6

// best returns the way with the most access. Of equals, it takes the first whose call has that verdict itself.
func (s *search) best(capability audit.Capability) found {
	var best found
	hopeless := 0
	for _, way := range waysTo(capability, s.granted) {
		if way.Kind == model.Run && !s.auditor.MayRun(way) {
			hopeless++
			if hopeless > surveyed || best.Verdict.Access() >= policy.Ask.Access() {
				continue
			}
		}
		f, tells := s.try(way)
		isPlainer := f.Verdict == best.Verdict && best.IsContained && !f.IsContained
		if tells && (f.Verdict.Access() > best.Verdict.Access() || isPlainer) {
			best = f
		}
		if best.Verdict == policy.Allow {
			break
		}
	}
	heartbeat.Tick()
	return best
}

// open returns every way that can, or may, be taken without a person.
func (s *search) open(capability audit.Capability) []model.Way {
	return slices.DeleteFunc(waysTo(capability, s.granted), func(way model.Way) bool {
		if way.Kind == model.Run && !s.auditor.MayRun(way) {
			return true
		}
		f, tells := s.try(way)
		return !tells || f.Verdict.Access() <= policy.Ask.Access()
	})
}
