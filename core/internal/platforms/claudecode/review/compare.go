// Package review holds one configuration of Claude Code against another.
//
// A call gets no more under one configuration than under the other if every allow rule of the first
// is matched by the second or beaten by its own restrictions, every restriction of the second is
// matched by the first, and its mode and folders give no more. Whatever breaks that argument is a
// gap, and each gap comes with calls that may show it to be real.
//
// Every other changed value is judged by its key. It is reported unless it is known to be harmless or to tighten.
package review

import (
	"sync"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/mcp"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Policy is a configuration that can be compared.
type Policy struct {
	*simulate.Simulator
	servers  *mcp.Registry
	version  Version
	modes    []*simulate.Simulator
	variants []model.Variant
	examples func() map[string][]policy.Call
	// The rest is filled as it is asked for.
	gaps, plainGaps map[*Policy][]gap
	patterns        map[pathList]map[*rules.Rule]pathRule
}

// Version is the document whose keys are under review. Its File is nil where only verdicts are.
type Version struct {
	*doc.File
	Kind doc.Kind
	// Scope is "" for a file of MCP servers.
	Scope doc.Scope
	// Validate checks the document against its schema.
	Validate func() []finding.Finding
}

// modes are all of them, by how likely a session is to be in each.
var modes = []config.Mode{config.Default, config.Auto, config.AcceptEdits, config.Bypass, config.DontAsk, config.Plan}

// New prepares a session's policy for comparison.
func New(s *simulate.Simulator, servers *mcp.Registry, version Version) *Policy {
	p := &Policy{Simulator: s, servers: servers, version: version, gaps: map[*Policy][]gap{}, plainGaps: map[*Policy][]gap{}, patterns: map[pathList]map[*rules.Rule]pathRule{}}
	p.examples = sync.OnceValue(p.listExamples)
	vary := func(when string, isTakenAway bool, decide decider) {
		p.variants = append(p.variants, model.Variant{When: when, IsTakenAway: isTakenAway, Policy: decide})
	}
	// Where a hook or the sandbox leaves both sides open, only this tells them apart.
	vary("by the rules alone", false, s.ByRulesAlone)
	for _, mode := range modes {
		inMode := simulate.New(s.Config, string(mode))
		p.modes = append(p.modes, inMode)
		vary("in the mode "+words.Code(string(mode)), p.takesAway(mode), inMode.Brief)
	}
	for i, mode := range modes {
		vary("in the mode "+words.Code(string(mode))+", by the rules alone", p.takesAway(mode), p.modes[i].ByRulesAlone)
	}
	return p
}

// takesAway reports whether the settings forbid a mode, or the classifier that it comes with.
func (p *Policy) takesAway(mode config.Mode) bool {
	return p.Disables(mode).Exists() || (mode == config.Plan && !p.Classifies(mode))
}

type decider func(policy.Call) policy.Decision

func (decide decider) Evaluate(call policy.Call) policy.Decision { return decide(call) }

// Evaluate decides a call, with the reasons that a witness shows.
func (p *Policy) Evaluate(call policy.Call) policy.Decision { return p.Brief(call) }

// Variants returns the policy in every mode, with and without what cannot be known offline.
func (p *Policy) Variants() []model.Variant { return p.variants }

// Exceeds returns the reason of each gap.
func (p *Policy) Exceeds(other model.Reviewable) (reasons []policy.Reason) {
	for _, g := range p.gapsTo(other.(*Policy)) {
		reasons = append(reasons, g.reason)
	}
	return reasons
}

// Probes returns the calls of each gap.
func (p *Policy) Probes(other model.Reviewable) (probes []model.Probe) {
	for _, g := range p.gapsTo(other.(*Policy)) {
		probes = append(probes, g.probes...)
	}
	return probes
}

// A gap is a way in which one policy may give more than another.
type gap struct {
	reason policy.Reason
	probes []model.Probe
	// rule is nil where the gap comes from anything else.
	rule *rules.Rule
}

func gapOf(code *codes.Reason, at doc.Value, message string, probes ...model.Probe) gap {
	return gap{reason: because.Decides(code, at, message), probes: probes}
}

// A pair is two policies, of which the question is whether wide gives more than narrow.
type pair struct{ wide, narrow *Policy }

func (p *Policy) gapsTo(other *Policy) []gap {
	if _, isKnown := p.gaps[other]; !isKnown {
		gaps := p.plainGapsTo(other)
		// One gap is enough to rule out a proof, and the far-fetched ones would only distract from it.
		if len(gaps) == 0 {
			gaps = pair{p, other}.indirectGaps()
		}
		p.gaps[other] = gaps
	}
	return p.gaps[other]
}

func (p *Policy) plainGapsTo(other *Policy) []gap {
	if _, isKnown := p.plainGaps[other]; !isKnown {
		both := pair{p, other}
		p.plainGaps[other] = append(both.ruleGaps(), both.settingGaps()...)
	}
	return p.plainGaps[other]
}

// settles reports whether a call gets no more on the wide side, in any variant. That is a proof
// for a rule that is about this call alone.
func (both pair) settles(call policy.Call) bool {
	for i, wide := range both.wide.variants {
		narrow := both.narrow.variants[i]
		if wide.CanExceed(narrow) && getsMore(call, wide, narrow) {
			return false
		}
	}
	return !getsMore(call, both.wide, both.narrow)
}

// getsMore asks the narrow side first, as nothing exceeds its `allow`.
func getsMore(call policy.Call, wide, narrow policy.Policy) bool {
	less := narrow.Evaluate(call).Verdict
	return less != policy.Allow && wide.Evaluate(call).Verdict.Access() > less.Access()
}
