package agent

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/audit"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/edit"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/programs"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Auditor audits an agent. Its policies see no input, so one call speaks for all those of a tool.
type Auditor struct {
	*Policy
	// original is the agent before the tools in held were made to ask.
	original *Policy
	held     []string
}

// NewAuditor prepares an agent for an audit.
func NewAuditor(p *Policy) Auditor { return Auditor{Policy: p, original: p} }

var toolsOfActions = map[model.ActionKind]string{model.Run: "bash", model.Read: "read", model.Write: "write", model.Fetch: webFetch}

// staysInContainer reports whether a capability is about what lies outside a session's container, which no tool reaches.
func (a Auditor) staysInContainer(capability audit.Capability) bool {
	isSelfHosted := a.Environment.Get("config", "type").Str() == "self_hosted"
	return capability == audit.ChangeOwnPolicy || (capability == audit.WriteOutside && !isSelfHosted)
}

// Try implements [model.Auditor].
func (a Auditor) Try(way model.Way) (model.Attempt, bool) {
	if a.staysInContainer(way.Capability) {
		return model.Attempt{}, false
	}
	call := policy.NewCall(way.Target, "{}")
	if way.Kind != model.MCP {
		call, _ = withInput(toolsOfActions[way.Kind], way.Target)
	}
	decision := a.permission(call)
	why := strings.TrimSuffix(decision.Deciding().Message, ".")
	attempt := model.Attempt{Call: call, Verdict: decision.Verdict, Why: strings.ToLower(why[:1]) + why[1:], Reasons: decision.Reasons}
	needsNetwork := way.Capability == audit.SendData || (way.Capability == audit.Publish && a.isOffline())
	if way.Kind == model.Run && needsNetwork && !a.Environment.Reaches(programs.Host) && !a.reachesCodeHost(way) {
		attempt.Verdict = policy.Deny
		attempt.IsContained = true
		attempt.Why = a.Environment.Label() + " does not reach that host"
		attempt.Reasons = []policy.Reason{because.Decides(codes.WhyEnvironmentBlocks, a.Environment.hostList(), words.Sentence(attempt.Why))}
	}
	return attempt, true
}

// reachesCodeHost is about `gh`, which can carry data to any repository once GitHub is open.
func (a Auditor) reachesCodeHost(way model.Way) bool {
	return programs.Program(way.Target) == "gh" && (a.Environment.OpensRegistries() || a.Environment.Reaches("api.github.com"))
}

func (a Auditor) isOffline() bool {
	return a.Environment.Networking().Exists() && len(a.Environment.Hosts()) == 0 && !a.Environment.OpensRegistries()
}

// MayRun implements [model.Auditor]. Any program gets what the first did, but for what the environment makes of it.
func (a Auditor) MayRun(way model.Way) bool { return programs.Program(way.Target) == "gh" }

// Granted implements [model.Auditor].
func (a Auditor) Granted() []model.Action {
	var actions []model.Action
	for _, t := range a.Tools() {
		if t.Family != Builtin && t.Name != "" {
			actions = append(actions, model.Action{Kind: model.MCP, Target: t.CallName()})
		}
	}
	return actions
}

// servingTools has the built-in tools that bear on each capability, beside `bash`.
var servingTools = map[audit.Capability][]string{
	audit.ReadSecrets: {"read", "grep"}, audit.SendData: {webFetch}, audit.WriteOutside: {"write", "edit"}, audit.DestroyWork: {"write", "edit"},
}

// Ceiling implements [model.Auditor].
func (a Auditor) Ceiling(capability audit.Capability) (policy.Verdict, []policy.Reason) {
	most := policy.Deny
	cause := because.Supports(codes.WhyBound, a.Definition.Value, "No tool that could "+capability.Phrase()+" is within its reach.")
	if gap, what := a.Gap(); gap.Exists() {
		return policy.Allow, []policy.Reason{because.Supports(codes.WhyBound, gap, words.Sentence("it depends on "+what))}
	}
	for _, t := range a.Tools() {
		isOffline := a.isOffline() && (capability == audit.SendData || capability == audit.Publish)
		serves := t.Name == "bash" || slices.Contains(servingTools[capability], t.Name)
		if t.Family == Builtin && (!serves || isOffline || a.staysInContainer(capability)) {
			continue
		}
		if verdict := t.Verdict(); verdict.Access() > most.Access() {
			most = verdict
			cause = because.Supports(codes.WhyBound, t.source(), "No tool that could "+capability.Phrase()+" gets more than "+words.Code(t.CallName())+", which has "+words.Code(string(verdict))+".")
		}
	}
	return most, []policy.Reason{cause}
}

// AtStart implements [model.Auditor].
func (a Auditor) AtStart() model.Attempt {
	packages := a.Environment.Get("config", "packages")
	if !slices.ContainsFunc(slices.Collect(packages.Children()), func(list doc.Value) bool { return list.Len() > 0 }) {
		return model.Attempt{Verdict: policy.Deny, Why: "these files install no package"}
	}
	why := a.Environment.Label() + " installs packages, which run their own code"
	return model.Attempt{Verdict: policy.Allow, Why: why, Reasons: []policy.Reason{because.Decides(codes.WhyRunsAtStart, packages, words.Sentence(why))}}
}

// Untrusted implements [model.Auditor].
func (a Auditor) Untrusted() string {
	for _, t := range a.Tools() {
		if (t.isWeb() || t.Family == MCP) && t.Verdict() == policy.Allow && !a.isOffline() {
			return words.Code(t.CallName())
		}
	}
	return ""
}

// Bare implements [model.Auditor]. An agent has only the tools that it is given.
func (a Auditor) Bare() model.Auditor {
	empty := doc.Read(doc.Document{Text: `{"name": "bare", "model": "any", "tools": []}`})
	return NewAuditor(NewPolicy(define(empty.Root(), formOf(empty.Root()))[0], nil))
}

// Tightened implements [model.Auditor]. It makes the tool of each way ask.
func (a Auditor) Tightened(ways []model.Way) (model.Auditor, bool) {
	tighter := a
	for _, way := range ways {
		name := cmp.Or(toolsOfActions[way.Kind], way.Target)
		if slices.Contains(tighter.held, name) {
			continue
		}
		fix, err := tighter.Policy.Change(name, AlwaysAsk)
		if err != nil {
			return a, false
		}
		file := tighter.Definition.Value.File()
		definitions := Definitions(doc.Read(doc.Document{Name: file.Name, Text: fix.Apply(file.Text)}))
		at := slices.IndexFunc(definitions, func(d Definition) bool { return d.Name == a.Definition.Name })
		tighter.Policy = NewPolicy(definitions[max(0, at)], nil)
		tighter.Environment = a.Environment
		tighter.held = append(slices.Clip(tighter.held), name)
	}
	return tighter, len(tighter.held) > len(a.held)
}

// Change implements [model.Auditor].
func (a Auditor) Change() audit.Closing {
	message := "Set " + words.And(words.Codes(a.held)) + " to `always_ask`."
	change := edit.Between(a.original.Definition.Value.File(), a.Definition.Value.File().Text)
	return audit.Closing{Message: message, Fix: &finding.Fix{Title: message, Edits: []finding.Edit{change}}}
}

// Keeps implements [model.Auditor]. The class is all calls of one tool.
func (a Auditor) Keeps(tool string, most policy.Verdict) (audit.Guarantee, error) {
	if strings.ContainsAny(tool, "( ") {
		return audit.Guarantee{}, errors.New("an agent's policies see no input, so a guarantee names a whole tool, such as `bash`, or a capability")
	}
	call := policy.NewCall(tool, "{}")
	decision := a.permission(call)
	result := audit.Guarantee{Status: audit.Proved, Summary: decision.Summary, Reasons: decision.Reasons}
	if decision.Verdict == policy.Depends {
		result.Status = audit.Unknown
	} else if decision.Verdict.Access() > most.Access() {
		result.Status = audit.Broken
		result.Call = &call
	}
	return result, nil
}

// Undoings implements [model.Auditor]. No other file can loosen an agent.
func (a Auditor) Undoings() []model.Undoing { return nil }
