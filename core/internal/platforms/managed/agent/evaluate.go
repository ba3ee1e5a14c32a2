package agent

import (
	"fmt"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/toolinput"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

var anyOutcome = []policy.Verdict{policy.Allow, policy.Ask, policy.Deny}

// Evaluate decides a call, and checks its input against the tool's schema.
func (p *Policy) Evaluate(call policy.Call) policy.Decision {
	decision := p.permission(call)
	check := p.CheckInput(call)
	decision.Fit = check.Fit(call.Tool)
	if check.Unchecked != nil {
		decision.Reasons = append(decision.Reasons, *check.Unchecked)
	}
	return decision
}

// permission decides a call. Only a fetch's address has a part in it: policies see no input.
func (p *Policy) permission(call policy.Call) policy.Decision {
	tools := p.Lookup(call.Tool)
	if len(tools) == 0 {
		return p.decideMissing(call.Tool)
	}
	t, name := tools[0], words.Code(call.Tool)
	if i := slices.IndexFunc(tools, t.differsFrom); i >= 0 {
		return depends(name+" is configured twice, in two ways.", "which of the two the API takes, if it accepts both",
			because.Decides(codes.WhyToolRepeated, t.source(), "This is one."), because.Decides(codes.WhyToolRepeated, tools[i].source(), "This is the other."))
	}
	decision := t.decide(name)
	if t.isWeb() && t.Enabled {
		decision = t.restrictWeb(call, decision)
	}
	decision = p.confine(t, call, decision)
	decision.Reasons = slices.Concat(decision.Reasons, t.overridden(), p.nearMisses(t))
	if warning := words.HiddenWarning(toolinput.Subject(call.Input)); warning != "" {
		decision.Reasons = append(decision.Reasons, because.At(policy.Supports, codes.WhyCallHidesText, nil, warning))
	}
	return decision
}

func (t Tool) differsFrom(other Tool) bool {
	return other.Enabled != t.Enabled || other.Policy != t.Policy
}

func depends(summary, on string, reasons ...policy.Reason) policy.Decision {
	return policy.Decision{Verdict: policy.Depends, Summary: summary, Reasons: reasons, Dependence: &policy.Dependence{On: on, Outcomes: anyOutcome}}
}

// Verdict is what the tool's settings give, whatever the input.
func (t Tool) Verdict() policy.Verdict {
	switch {
	case t.EnabledBy.Origin != FromPlatform && t.EnabledBy.At.Type() != doc.Bool:
		return policy.Depends
	case !t.Enabled:
		return policy.Deny
	case t.Policy == AlwaysAllow:
		return policy.Allow
	case t.Policy == AlwaysAsk:
		return policy.Ask
	}
	return policy.Depends
}

// source is the place that best stands for the tool.
func (t Tool) source() doc.Value {
	if t.entry.Exists() {
		return t.entry.Get("name")
	}
	return t.toolset.Get("type")
}

func (t Tool) decide(name string) policy.Decision {
	verdict := t.Verdict()
	decided := func(summary string, reasons ...policy.Reason) policy.Decision {
		return policy.Decision{Verdict: verdict, Summary: name + " " + summary, Reasons: reasons}
	}
	switch {
	case t.EnabledBy.Origin != FromPlatform && t.EnabledBy.At.Type() != doc.Bool:
		return depends(name+" has an `enabled` that is neither true nor false.", "what `enabled` was meant to be",
			because.Decides(codes.WhyEnabledUnclear, t.EnabledBy.At, "The API takes only a boolean here."))
	case !t.Enabled:
		return decided("is denied: it is not enabled.", because.Decides(codes.WhyToolDisabled, t.EnabledBy.At, t.disabledBy()))
	case t.IsUnguarded():
		return decided("is not held: a custom tool without a policy is your application's own responsibility.",
			because.Decides(codes.WhyToolUnguarded, t.source(), "It has no `permission_policy`. The platform hands each call to your application, which decides whether to run it."))
	case verdict == policy.Allow:
		return decided("runs unasked.", t.policyReason())
	case verdict == policy.Ask:
		return decided("waits for a person to confirm it.", t.policyReason())
	case t.Policy == Auto:
		return depends(name+" is under `auto`: the server allows, holds or denies each call as it judges.",
			"the server's judgement of the tool, its input and the session so far", t.policyReason())
	}
	return depends(name+" has a policy that Permlens does not know.", "what this policy means, if the API accepts it",
		because.Decides(codes.WhyUnknownPolicy, t.PolicyFrom.At, "A policy is an object whose `type` is "+words.Or(words.Codes(PolicyTypes))+"."))
}

func (t Tool) disabledBy() string {
	switch {
	case t.EnabledBy.Origin == FromEntry:
		return "Its own entry switches it off."
	case t.entry.Exists():
		return "`default_config` switches the toolset off, and the tool's entry does not say `\"enabled\": true`."
	}
	return "`default_config` switches the toolset off, and the tool has no entry of its own."
}

func (t Tool) policyReason() policy.Reason {
	name := words.Code(t.Policy)
	switch t.PolicyFrom.Origin {
	case FromEntry:
		return because.Decides(codes.WhyToolPolicy, t.PolicyFrom.At, "Its own entry sets "+name+".")
	case FromDefault:
		return because.Decides(codes.WhyToolsetPolicy, t.PolicyFrom.At, "It has no policy of its own, and `default_config` sets "+name+".")
	}
	return because.Decides(codes.WhyPlatformPolicy, t.PolicyFrom.At, "Nothing sets a policy for it, so the platform's default for this toolset applies: "+name+".")
}

// overridden points at policies that are written for the tool and have no effect on it.
func (t Tool) overridden() []policy.Reason {
	fallback := t.toolset.Get("default_config", "permission_policy")
	switch other := fallback.Get("type").Str(); {
	case !t.Enabled && t.PolicyFrom.Origin == FromEntry:
		return []policy.Reason{because.Overridden(codes.WhyPolicyOnDisabled, t.PolicyFrom.At, "A policy does not switch a tool on.")}
	case t.Enabled && t.PolicyFrom.Origin == FromEntry && other != "" && other != t.Policy:
		return []policy.Reason{because.Overridden(codes.WhyToolsetPolicy, fallback, "`default_config` has "+words.Code(other)+", but a tool's own entry wins.")}
	}
	return nil
}

// nearMisses points at entries that were probably meant for a tool that has none.
func (p *Policy) nearMisses(t Tool) []policy.Reason {
	var reasons []policy.Reason
	configs := t.toolset.Get("configs")
	if t.entry.Exists() {
		configs = doc.Value{}
	}
	for entry := range configs.Items() {
		written := entry.Get("name")
		isOtherTool := slices.Contains(fixedTools[t.Family], written.Str()) || p.lists[t.Server].tool(written.Str()).Exists()
		if bare := withoutPrefix(written.Str(), t.Server); !isOtherTool && (bare == t.Name || words.Closest(bare, []string{t.Name}) != "") {
			reasons = append(reasons, because.NearMiss(codes.WhyToolMisnamed, written,
				fmt.Sprintf("This entry would apply, but it names %s, not %s.", words.Code(written.Str()), words.Code(t.Name))))
		}
	}
	if p.isUnlisted(t) {
		reasons = append(reasons, because.Supports(codes.WhyToolUnlisted, p.lists[t.Server].tools, "The server's list has no such tool. This is what would apply if it added one."))
	}
	return reasons
}

func (p *Policy) decideMissing(callName string) policy.Decision {
	name, d := words.Code(callName), p.Definition
	if gap, what := p.Gap(); gap.Exists() {
		return depends("This configuration does not say what becomes of "+name+".", what, because.Decides(codes.WhyToolsUnknown, gap, words.Sentence("it depends on "+what)))
	}
	at, why := d.Value.Get("tools"), "No entry of `tools` gives the agent this tool."
	switch {
	case p.isMissingOnBedrock(callName):
		at, why = p.bedrock, "This shows that the agent is for Amazon Bedrock, which has no web tools."
	case d.Form == FormTools:
		at = d.Value
	case !at.Exists():
		at, why = d.Value, "An agent without `tools` has no tools at all."
	}
	reasons := []policy.Reason{because.Decides(codes.WhyToolMissing, at, why)}
	for _, t := range p.Tools() {
		if t.Name != "" && (t.Name == callName || words.Closest(callName, []string{t.CallName()}) != "") {
			reasons = append(reasons, because.NearMiss(codes.WhyToolMisnamed, t.source(), "Did you mean "+words.Code(t.CallName())+"?"))
		}
	}
	return policy.Decision{Verdict: policy.Deny, Summary: name + " is denied: the agent does not have it.", Reasons: reasons}
}

// withoutPrefix strips what other products put before the name of a server's tool.
func withoutPrefix(name, server string) string {
	for _, prefix := range []string{MCPName(server, ""), server + "__", server + ".", server + "/", server + ":"} {
		if bare, found := strings.CutPrefix(name, prefix); found && server != "" {
			return bare
		}
	}
	if i := strings.LastIndex(name, "__"); strings.HasPrefix(name, mcpPrefix) {
		return name[i+len("__"):]
	}
	return name
}
