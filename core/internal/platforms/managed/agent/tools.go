// Package agent works out what an agent's configuration lets each tool do.
package agent

import (
	"iter"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
)

// The permission policies. There is none that denies: a tool is switched off with `enabled`.
const (
	AlwaysAllow = "always_allow"
	AlwaysAsk   = "always_ask"
	Auto        = "auto"
)

// PolicyTypes lists the permission policies.
var PolicyTypes = []string{AlwaysAllow, AlwaysAsk, Auto}

// Family says where a tool comes from. It is the `type` of its entry in `tools`.
type Family string

// The families.
const (
	Builtin Family = "agent_toolset_20260401"
	MCP     Family = "mcp_toolset"
	Custom  Family = "custom"
	Memory  Family = "memory_toolset_20261030"
)

// ToolTypes lists the families.
var ToolTypes = []string{string(Builtin), string(MCP), string(Custom), string(Memory)}

// BuiltinTools are the tools of the agent toolset.
var BuiltinTools = []string{"bash", "read", "write", "edit", "glob", "grep", webFetch, webSearch}

// The toolsets whose tools are known without asking a server.
var fixedTools = map[Family][]string{
	Builtin: BuiltinTools,
	Memory:  {"memory_list", "memory_read", "memory_search", "memory_write", "memory_str_replace", "memory_append", "memory_delete"},
}

const mcpPrefix = "mcp__"

// MCPName is the name that a call gives to a server's tool.
func MCPName(server, tool string) string { return mcpPrefix + server + "__" + tool }

// Origin is where a setting comes from.
type Origin string

// The origins, strongest first.
const (
	FromEntry    Origin = "entry"
	FromDefault  Origin = "default_config"
	FromPlatform Origin = "platform"
)

// Setting is a tool's `enabled` or its policy, resolved.
type Setting struct {
	Origin Origin
	// At is the value that sets it. For the platform's default, it is the toolset's `type`.
	At doc.Value
}

// Tool is one tool with its settings resolved.
type Tool struct {
	Family Family
	Server string
	// Name has no prefix. It is "" for all the tools of a server that have no entry.
	Name    string
	Enabled bool
	// Policy is the type of the permission policy, which may be one that we do not know.
	Policy                string
	EnabledBy, PolicyFrom Setting

	toolset, entry doc.Value
}

// CallName is the tool's name in a call.
func (t Tool) CallName() string {
	if t.Family == MCP {
		return MCPName(t.Server, t.Name)
	}
	return t.Name
}

// IsUnguarded reports whether a custom tool has no policy, which leaves it to the application.
func (t Tool) IsUnguarded() bool { return t.Family == Custom && t.PolicyFrom.Origin == FromPlatform }

func familyOf(toolset doc.Value) Family { return Family(toolset.Get("type").Str()) }

func serverOf(toolset doc.Value) string { return toolset.Get("mcp_server_name").Str() }

// resolve settles `enabled` and the policy, each on its own: by the entry, else by
// `default_config`, else by the platform. Null counts as left out.
func resolve(toolset, entry doc.Value, name string) Tool {
	t := Tool{Family: familyOf(toolset), Server: serverOf(toolset), Name: name, toolset: toolset, entry: entry}
	find := func(key string) Setting {
		if v := entry.Get(key); v.IsSet() {
			return Setting{FromEntry, v}
		}
		if v := toolset.Get("default_config", key); v.IsSet() {
			return Setting{FromDefault, v}
		}
		return Setting{FromPlatform, toolset.Get("type")}
	}
	t.EnabledBy = find("enabled")
	t.PolicyFrom = find("permission_policy")
	if t.Family == Custom {
		t.EnabledBy = Setting{FromPlatform, toolset.Get("type")} // A custom tool has no such switch.
	}
	t.Enabled = !t.EnabledBy.At.IsFalse()
	switch {
	case t.PolicyFrom.Origin != FromPlatform:
		t.Policy = t.PolicyFrom.At.Get("type").Str()
	case t.Family == MCP:
		t.Policy = AlwaysAsk
	default:
		t.Policy = AlwaysAllow
	}
	return t
}

// toolsIn resolves a tool once for each entry that names it, which in a sound toolset is at most one.
func toolsIn(toolset doc.Value, name string) []Tool {
	if familyOf(toolset) == Custom {
		return []Tool{resolve(toolset, toolset, name)}
	}
	var tools []Tool
	for entry := range toolset.Get("configs").Items() {
		if name != "" && entry.Get("name").Str() == name {
			tools = append(tools, resolve(toolset, entry, name))
		}
	}
	if tools == nil {
		return []Tool{resolve(toolset, doc.Value{}, name)}
	}
	return tools
}

// Policy is the effective policy of one agent.
type Policy struct {
	Definition Definition
	// Environment is set by whoever ties the agent to one.
	Environment Environment
	*Catalog
	matches map[string][]Tool
	// overflow is where the definition grows too big to resolve. With it, no tool is known.
	overflow doc.Value
	// bedrock is the value which shows that the agent is for Amazon Bedrock, if one does.
	bedrock doc.Value
}

// NewPolicy resolves a definition. The lists tell which tools its MCP servers have.
func NewPolicy(d Definition, lists []ToolList) *Policy {
	p := &Policy{Definition: d, matches: map[string][]Tool{}, overflow: d.overflow()}
	p.bedrock = d.bedrockSign()
	p.Catalog = NewCatalog(lists, p.mcpServers())
	return p
}

// Tools lists every tool that is known by name, and for each MCP server a tool that stands for the rest.
func (p *Policy) Tools() []Tool {
	if p.overflow.Exists() {
		return nil
	}
	var tools []Tool
	for toolset := range p.Definition.Tools() {
		for _, name := range p.namesIn(toolset) {
			tools = append(tools, toolsIn(toolset, name)...)
		}
	}
	return tools
}

// toolsets yields the entries of `tools` of one family.
func (p *Policy) toolsets(family Family) iter.Seq[doc.Value] {
	return func(yield func(doc.Value) bool) {
		for toolset := range p.Definition.Tools() {
			if familyOf(toolset) == family && !yield(toolset) {
				return
			}
		}
	}
}

func (p *Policy) namesIn(toolset doc.Value) []string {
	switch family := familyOf(toolset); family {
	case Custom:
		return []string{toolset.Get("name").Str()}
	case MCP:
		var names []string
		seen := map[string]bool{"": true}
		for _, name := range slices.Concat(entryNames(toolset), p.lists[serverOf(toolset)].names()) {
			if !seen[name] {
				names = append(names, name)
				seen[name] = true
			}
		}
		return append(names, "")
	default:
		return p.toolsOf(family)
	}
}

func entryNames(toolset doc.Value) []string {
	var names []string
	for entry := range toolset.Get("configs").Items() {
		names = append(names, entry.Get("name").Str())
	}
	return names
}

// Lookup returns the tools that a call's name can mean: none if the agent lacks it, and several
// only where the configuration is ambiguous.
func (p *Policy) Lookup(callName string) []Tool {
	tools, known := p.matches[callName]
	if known || p.overflow.Exists() {
		return tools
	}
	for toolset := range p.Definition.Tools() {
		name := callName
		var offered bool
		switch family := familyOf(toolset); family {
		case MCP:
			name, offered = strings.CutPrefix(callName, MCPName(serverOf(toolset), ""))
		case Custom:
			offered = toolset.Get("name").Str() == callName
		default:
			offered = slices.Contains(p.toolsOf(family), callName)
		}
		if offered {
			tools = append(tools, toolsIn(toolset, name)...)
		}
	}
	p.matches[callName] = tools
	return tools
}

// Gap returns what keeps the definition from telling all of the agent's tools, and why.
// The value is missing if the list is complete.
func (p *Policy) Gap() (doc.Value, string) {
	d := p.Definition
	if p.overflow.Exists() {
		return p.overflow, "a configuration that is over the limit of " + limitsInWords
	}
	for toolset := range d.Tools() {
		if toolset.Type() == doc.String {
			return toolset, "the tools in the file that this entry names"
		}
		if family := familyOf(toolset); family != MCP && family != Custom && fixedTools[family] == nil {
			return toolset, "this entry, whose type Permlens does not know"
		}
	}
	switch tools := d.Value.Get("tools"); {
	case d.Form == FormTool:
		return d.Value, "the rest of the agent, of which this is one entry"
	case tools.IsSet() && tools.Type() != doc.Array:
		return tools, "what `tools` was meant to be, as it is not a list"
	case d.Form != FormTools && !tools.Exists() && !d.isWhole():
		return d.Value, "the tools that the agent already has, which a request without `tools` keeps"
	}
	return doc.Value{}, ""
}

// isWhole reports whether the definition is all of an agent, so that what it leaves out is absent.
func (d Definition) isWhole() bool {
	if d.Form.IsResolved() {
		return d.Value.Get("model").Exists()
	}
	return d.Form == FormBody && d.Value.Get("name").Exists() && d.Value.Get("model").Exists() && !d.Value.Get("version").Exists()
}
