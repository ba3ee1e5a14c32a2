package managed

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/managed/agent"
	"github.com/permlens/permlens/core/internal/words"
)

const agentToolset = string(agent.Builtin)

// toolShapes names the definition in agent.schema.json of each type of entry in `tools`.
var toolShapes = map[string]string{
	agentToolset: "agentToolset", "mcp_toolset": "mcpToolset", "custom": "customTool", "memory_toolset_20261030": "memoryToolset",
}

// extraKeys are the keys of a built-in tool's entry that only some tools take.
var extraKeys = map[string][]string{
	"allowed_domains":    {"web_fetch", "web_search"},
	"blocked_domains":    {"web_fetch", "web_search"},
	"max_content_tokens": {"web_fetch"},
	"url_sources":        {"web_fetch"},
	"user_location":      {"web_search"},
}

func (a agentChecker) checkTool(tool doc.Value) {
	a.explained = nil
	if a.isFull() {
		return
	}
	name := tool.Get("type")
	switch {
	case agent.IsPath(tool.Str()):
		a.report(codes.AgentNeedsResolving.At(a.file.Place(tool.Span()), "The API takes no paths in `tools`. `ant apply` reads the tools from this file; they were not checked here."))
		return
	case tool.Type() == doc.String:
		a.report(codes.AgentToolByName.At(a.file.Place(tool.Span()), "The API refuses a bare name such as %s in `tools`. Built-in tools come as the toolset `%s`, and are picked in its `configs`.", words.Code(tool.Str()), agentToolset))
		return
	case name.Str() == "":
		a.conform(tool, agentDefinitions+"toolType", a.grade)
		return
	}
	kind := name.Str()
	if toolShapes[kind] == "" {
		kind = intendedToolType(kind)
		a.reportUnknown(name, "type of tool", kind, agent.ToolTypes)
	}
	if kind == "" {
		return
	}
	a.checkPolicy(tool.Get("default_config", "permission_policy"))
	if kind == "custom" {
		a.checkPolicy(tool.Get("permission_policy"))
	}
	for entry := range tool.Get("configs").Items() {
		if a.isFull() {
			return
		}
		a.checkPolicy(entry.Get("permission_policy"))
		if kind == agentToolset {
			a.checkBuiltin(entry)
		}
	}
	a.checkShape(tool, toolShapes[kind])
}

// intendedToolType also sees through a missing or wrong date.
func intendedToolType(name string) string {
	for _, known := range agent.ToolTypes {
		if strings.TrimRight(known, "_0123456789") == strings.TrimRight(name, "_0123456789") {
			return known
		}
	}
	return words.Closest(name, agent.ToolTypes)
}

// reportUnknown reports a string that is none of those that the API takes. intended may be "".
func (a agentChecker) reportUnknown(v doc.Value, noun, intended string, known []string) {
	written := words.Code(v.Str())
	switch {
	case a.isResolved:
		a.explain(v, codes.ManagedUnknownValue.At(a.file.Place(v.Span()), "%s is not a known %s. As this is a response, the API may have added it.", written, noun))
	case agent.HasVariable(v.Str()):
		a.explain(v, a.unexpanded(v.Span()))
	case intended != "":
		f := codes.AgentUnknownValue.At(a.file.Place(v.Span()), "%s is not a %s, so the API refuses the request. Did you mean %s?", written, noun, words.Code(intended))
		a.explain(v, a.respell(f, v.Span(), intended))
	default:
		a.explain(v, codes.AgentUnknownValue.At(a.file.Place(v.Span()), "%s is not a %s, so the API refuses the request. Use %s.", written, noun, words.Or(words.Codes(known))))
	}
}

var denials = []string{"deny", "always_deny", "never_allow", "never", "block", "always_block", "disabled"}

func (a agentChecker) checkPolicy(policy doc.Value) {
	name := policy.Get("type")
	if policy.Type() == doc.String {
		name = policy
	}
	text := name.Str()
	switch {
	case text == "":
		if a.isResolved && isBlank(policy) {
			a.excuse(policy)
		}
	case slices.Contains(denials, strings.ToLower(text)) && !a.isResolved:
		a.explain(name, codes.AgentNoDenyPolicy.At(a.file.Place(name.Span()), "There is no deny policy, so the API refuses %s. To take a tool away, set `enabled` to `false` in place of the policy.", words.Code(text)))
	case !slices.Contains(agent.PolicyTypes, text) && name != policy:
		intended := words.Closest(text, agent.PolicyTypes)
		if fixedVerdicts["always_"+text] != "" {
			intended = "always_" + text
		}
		a.reportUnknown(name, "permission policy", intended, agent.PolicyTypes)
	case name == policy && slices.Contains(agent.PolicyTypes, text) && !a.isResolved:
		object := `{"type": "` + text + `"}`
		f := codes.AgentFlatPolicy.At(a.file.Place(name.Span()), "A `permission_policy` is an object, so the API refuses this string. Write `%s`.", object)
		a.explain(name, f.WithFix("Wrap it in an object", a.file.Edit(name.Span(), object)))
	}
}

func (a agentChecker) checkBuiltin(entry doc.Value) {
	name := entry.Get("name")
	if !slices.Contains(agent.BuiltinTools, name.Str()) {
		if name.Str() != "" {
			a.reportUnknown(name, "built-in tool", words.Closest(name.Str(), agent.BuiltinTools), agent.BuiltinTools)
		}
		return
	}
	if a.isResolved {
		return
	}
	if kind := entry.Get("type"); kind.Str() != "" && kind.Str() != name.Str() {
		f := codes.AgentTypeDiffers.At(a.file.Place(kind.Span()), "An entry's `type` must equal its `name`, which is %s, or be left out.", words.Code(name.Str()))
		a.explain(kind, f.WithNote(name.Place(), "The tool is named here."))
	}
	for key, member := range entry.Members() {
		if takers, isExtra := extraKeys[key]; isExtra && member.IsSet() && !slices.Contains(takers, name.Str()) {
			a.explain(member, codes.AgentMisplacedKey.At(a.file.Place(member.KeySpan()), "%s belongs to %s. It does not limit %s, if the API accepts it at all.", words.Code(key), words.And(words.Codes(takers)), words.Code(name.Str())))
		}
	}
	a.checkWebLimits(entry)
}

func (a agentChecker) checkWebLimits(entry doc.Value) {
	allowed, blocked := entry.Get("allowed_domains"), entry.Get("blocked_domains")
	if allowed.Len() > 0 && blocked.Len() > 0 && !a.isExplained(blocked.Span().Start) {
		f := codes.AgentBothDomainLists.At(a.file.Place(blocked.KeySpan()), "The API refuses an entry with both `allowed_domains` and `blocked_domains`. Keep one of them.")
		a.report(f.WithNote(a.file.Place(allowed.KeySpan()), "The other list is here."))
	}
	sources := entry.Get("url_sources")
	isOn := func(key string) bool { return sources.Get(key).Str()+sources.Get(key, "type").Str() != "none" }
	if !slices.ContainsFunc([]string{"user_input", "client_tool_results", "server_tool_results"}, isOn) {
		a.report(codes.AgentNoURLSource.At(a.file.Place(sources.KeySpan()), "The API refuses `url_sources` with all three set to `none`. To stop all fetching, set `enabled` to `false`."))
	}
}
