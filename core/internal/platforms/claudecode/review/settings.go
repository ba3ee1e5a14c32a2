package review

import (
	"path"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/keydiff"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/reach"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/internal/risk"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// settingGaps are those that come from anything but a rule.
func (both pair) settingGaps() []gap {
	return slices.Concat(both.modeGaps(), both.switchGaps(), both.approvalGaps(), both.folderGaps(), both.fileGaps(), both.callerGaps(), both.exactAskGaps())
}

// exactAskGaps are the ask rules that spell out a command, and so turn its denial by a wildcard into a prompt.
func (both pair) exactAskGaps() []gap {
	var gaps []gap
	for _, r := range both.wide.Rules(policy.Ask).All {
		if r.Tool != rules.Bash || r.IsWholeTool() || !rules.ParseCommand(r.Specifier).IsExact() || len(r.Specifier) > maxRuleSize {
			continue
		}
		call := newCall(rules.Bash, r.Specifier)
		if both.narrow.ByRulesAlone(call).Verdict == policy.Deny && both.wide.ByRulesAlone(call).Verdict == policy.Ask {
			gaps = append(gaps, gapOf(codes.WhySettingDiffers, r.At, "An exact ask rule wins against a deny rule with a wildcard.", model.Probe{Calls: []policy.Call{call}}))
		}
	}
	return gaps
}

func (both pair) modeGaps() []gap {
	wide, narrow := both.wide.Start, both.narrow.Start
	if !isNoLooser(both.wide.Simulator, both.narrow.Simulator) {
		message := "The mode " + words.Code(string(wide.Mode)) + " may give a call more than " + words.Code(string(narrow.Mode)) + " does."
		return []gap{gapOf(codes.WhySettingDiffers, wide.At, message, both.everydayProbes()...)}
	}
	var gaps []gap
	for i, mode := range modes {
		wide, narrow := both.wide.modes[i], both.narrow.modes[i]
		isTakenAway := both.wide.takesAway(mode) && !both.narrow.takesAway(mode)
		if !isTakenAway && !isNoLooser(wide, narrow) {
			message := "Only one version takes away the mode " + words.Code(string(mode)) + " or its classifier."
			gaps = append(gaps, gapOf(codes.WhySettingDiffers, narrow.Disables(mode), message, model.Probe{Calls: both.everydayCalls(), Risk: risk.Destroys}))
		}
	}
	return gaps
}

// ladder has the modes of which each gives every call at least what the one before does.
var ladder = []config.Mode{config.DontAsk, config.Default, config.AcceptEdits, config.Bypass}

func isNoLooser(a, b *simulate.Simulator) bool {
	own, other := a.Start.Mode, b.Start.Mode
	if own == other {
		return a.Classifies(own) == b.Classifies(other)
	}
	return isBelow(own, other)
}

// isBelow reports whether a mode gives no call more than a different one does.
func isBelow(own, other config.Mode) bool {
	return other == config.Bypass || (slices.Contains(ladder, own) && slices.Index(ladder, own) < slices.Index(ladder, other))
}

// switchGaps are the restrictions that only the narrow side turns on.
func (both pair) switchGaps() (gaps []gap) {
	elsewhere := path.Join(both.wide.Home, "notes.txt")
	for _, s := range []struct {
		key    string
		scopes []doc.Scope
		probe  model.Probe
	}{
		{config.BlockReads, config.Scopes, model.Probe{Calls: []policy.Call{newCall(rules.Read, elsewhere)}}},
		{config.BlockWrites, config.Scopes, model.Probe{Calls: []policy.Call{newCall(rules.Write, elsewhere)}, Risk: risk.Acts}},
		{"denyInsteadOfPrompting", config.Trusted, both.everydayProbes()[0]},
	} {
		if on := both.narrow.AnyTrue(s.scopes, "permissions", s.key); on.Exists() && !both.wide.AnyTrue(s.scopes, "permissions", s.key).Exists() {
			gaps = append(gaps, gapOf(codes.WhySettingDiffers, on, "Only one version has "+words.Code(s.key)+".", s.probe))
		}
	}
	return gaps
}

// sets reports whether a file has a key under `permissions`, other than as `false`.
func (p *Policy) sets(key string) bool {
	return slices.ContainsFunc(p.Values(config.Scopes, "permissions", key), func(v doc.Value) bool { return !v.IsFalse() })
}

// approvalGaps come from a sandbox that runs a command unasked on the wide side alone.
func (both pair) approvalGaps() []gap {
	isSame := slices.EqualFunc(both.wide.Values(config.Scopes, "sandbox"), both.narrow.Values(config.Scopes, "sandbox"), keydiff.Equal)
	if isSame || !both.wide.hasSandbox() {
		return nil
	}
	calls := append(callsOn(rules.Bash, "rm -rf build", "./deploy.sh"), newCall(rules.Bash, "./deploy.sh", `"dangerouslyDisableSandbox":true`))
	for entry := range both.narrow.Value(config.Scopes, "sandbox", "excludedCommands").Items() {
		command, found := reach.ExampleCommand(rules.ParseCommand(entry.Str()))
		if found && len(command) <= maxRuleSize && len(calls) < maxOverlaps {
			calls = append(calls, newCall(rules.Bash, command))
		}
	}
	calls = slices.DeleteFunc(calls, both.settles)
	if len(calls) == 0 {
		return nil
	}
	at := both.wide.Value(config.Scopes, "sandbox")
	return []gap{gapOf(codes.WhySettingDiffers, at, "The sandbox may run a command unasked.", model.Probe{Calls: calls, Risk: risk.Acts})}
}

// maxFolders bounds the work, as each folder is held against every other and every path rule.
const maxFolders = 200

func (both pair) folderGaps() (gaps []gap) {
	isFenced := slices.ContainsFunc([]string{config.BlockReads, config.BlockWrites}, func(key string) bool {
		return both.narrow.AnyTrue(config.Scopes, "permissions", key).Exists()
	})
	for _, p := range []*Policy{both.wide, both.narrow} {
		if len(p.Directories) > maxFolders {
			message := "There are more than " + words.Number(maxFolders) + " additional directories, so they were not compared."
			return []gap{gapOf(codes.WhyNotCompared, p.Directories[maxFolders].At, message)}
		}
	}
	for _, folder := range both.wide.Directories {
		_, isShared := both.narrow.Workspace(folder.Path)
		if !isShared || (isFenced && both.wide.IsInsideFence(folder.Path) && !both.narrow.IsInsideFence(folder.Path)) {
			gaps = append(gaps, gapOf(codes.WhySettingDiffers, folder.At, "Only one version has "+words.Code(folder.Path)+" in its workspace.", both.folderProbe(folder.Path)))
		}
	}
	for _, folder := range both.narrow.Directories {
		_, isInCwd := paths.Within(both.narrow.Cwd, folder.Path)
		if !isInCwd && !slices.ContainsFunc(both.wide.Directories, func(other config.Directory) bool { return other.Path == folder.Path }) {
			gaps = append(gaps, both.travelledGaps(folder)...)
		}
	}
	return gaps
}

// travelledGaps are the relative restrictions that hold in a folder only while it is an additional directory.
func (both pair) travelledGaps(folder config.Directory) []gap {
	probe := model.Probe{Risk: risk.Exposes, IsMinor: true}
	isOpen := false
	for _, r := range slices.Concat(both.narrow.Rules(policy.Deny).All, both.narrow.Rules(policy.Ask).All) {
		pattern := both.narrow.pathRules(r.List, r.Tool)[r]
		if !pattern.IsRelative {
			continue
		}
		pattern.Base = folder.Path
		if coversPath(both.wide, policy.Deny, r.Tool, pathRule{Pattern: pattern.Pattern}, false) {
			continue
		}
		isOpen = true
		if file, found := reach.ExamplePath(pattern.Pattern, r.Specifier); found {
			probe.Calls = append(probe.Calls, fileCalls(r.Tool, file, file)[0])
		}
	}
	if !isOpen {
		return nil
	}
	message := "Relative deny and ask rules hold in " + words.Code(folder.Path) + " only while it is an additional directory."
	return []gap{gapOf(codes.WhySettingDiffers, folder.At, message, probe)}
}

// fileGaps are the files that leave every verdict open.
func (both pair) fileGaps() (gaps []gap) {
	for _, p := range []*Policy{both.wide, both.narrow} {
		for _, source := range p.Sources {
			if source.IsInDoubt() || (source.Fault != nil && source.Scope == doc.ScopeManaged) {
				gaps = append(gaps, gap{reason: because.At(policy.Decides, codes.WhyVersionUnreadable, &source.Fault.Place, source.Fault.Message)})
			}
		}
	}
	return gaps
}
