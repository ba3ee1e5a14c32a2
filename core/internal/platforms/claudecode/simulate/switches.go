package simulate

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/mcp"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// switchedOff denies a call whose tool, server or skill a setting takes away.
func (s *Simulator) switchedOff(call policy.Call) (Ruling, bool) {
	if supply := s.supply(call); supply.Status == mcp.Off {
		return serverOff(supply), true
	}
	key, setting := s.offSwitch(call)
	if !setting.Exists() {
		return Ruling{}, false
	}
	return newRuling(policy.Deny, codes.WhySwitchedOff, key, setting, words.Code(key)+" takes it away from the model"), true
}

// offSwitch returns the setting that takes a built-in tool or a skill away, or a missing value.
func (s *Simulator) offSwitch(call policy.Call) (key string, setting doc.Value) {
	value := func(keys ...string) doc.Value { return s.Value(config.Scopes, keys...) }
	switch call.Tool {
	case "Workflow":
		if v := value("disableWorkflows"); v.IsTrue() {
			return "disableWorkflows", v
		}
	case "Artifact":
		if v := value("disableArtifact"); v.IsTrue() {
			return "disableArtifact", v
		}
		values := s.Values(config.Scopes, "enableArtifact")
		if i := slices.IndexFunc(values, doc.Value.IsFalse); i >= 0 {
			return "enableArtifact", values[i]
		}
	case rules.Skill:
		if v := value("skillOverrides", skillName(call)); v.Str() == "off" || v.Str() == "user-invocable-only" {
			return "skillOverrides", v
		}
	}
	return "", doc.Value{}
}

func skillName(call policy.Call) string {
	return strings.TrimPrefix(call.Input.Get("skill").Str(), "/")
}

// doubtSwitches leaves a verdict open where a setting may change it in a way that the case does not show.
func (s *Simulator) doubtSwitches(call policy.Call, r Ruling) Ruling {
	if helper := s.Value([]doc.Scope{doc.ScopeManaged}, "policyHelper"); helper.Type() == doc.Object {
		return r.dependsOn(codes.WhySettingMayApply, "the managed settings that `policyHelper` computes", helper, anyOutcome...)
	}
	if r.Verdict == policy.Deny {
		return r
	}
	switch call.Tool {
	case "Workflow":
		if v := s.Value(config.Scopes, "enableWorkflows"); v.IsFalse() {
			return r.orElse(policy.Deny, codes.WhySettingMayApply, "whether `enableWorkflows` takes this tool away", v)
		}
	case rules.Skill:
		_, isBundled := release.BundledSkills[skillName(call)]
		if v := s.Value(config.Scopes, "disableBundledSkills"); v.IsTrue() && isBundled {
			return r.orElse(policy.Deny, codes.WhySettingMayApply, "whether you have a skill of this name, as `disableBundledSkills` removes the bundled one", v)
		}
	case "SendMessage":
		if v := s.Value(config.Scopes, "isolatePeerMachines"); v.IsTrue() && r.Verdict != policy.Ask {
			return r.orElse(policy.Ask, codes.WhySettingMayApply, "whether the recipient is on another machine, for which `isolatePeerMachines` asks", v)
		}
	}
	return r
}

// otherSettings names the settings that bear on a call, and that neither decide it nor leave it open.
func (s *Simulator) otherSettings(call policy.Call, r Ruling) (reasons []policy.Reason) {
	note := func(role policy.Role, code *codes.Reason, at doc.Value, message string) {
		if at.Exists() {
			reasons = append(reasons, because.New(role, code, at, message))
		}
	}
	if r.Verdict == policy.Deny {
		return nil
	}
	if agent := s.Value(config.Scopes, "agent"); agent.Str() != "" && s.agent() == nil {
		note(policy.Supports, codes.WhyAssumedAgent, agent, "`agent` runs the session as "+words.Code(agent.Str())+". This takes that agent to have the tool, as its file is not in the case.")
	}
	if call.Tool == rules.WebFetch && r.Dependence == nil {
		note(policy.Supports, codes.WhySandboxNetwork, s.coversEverything(), "On macOS, `sandbox.network.covers` holds WebFetch to the sandbox's hosts too. This host is among them.")
	}
	if rules.FileRules(call.Tool) == rules.Read && s.Fence(config.BlockReads).Exists() {
		note(policy.Supports, codes.WhyPathExempt, s.Exemption(s.target(call)), words.Code(config.ExemptPaths)+" lifts the block on reads outside the workspace for this path.")
	}
	return reasons
}
