package agent

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/toolinput"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// CallOf returns the call that a tool-use event makes.
func CallOf(event doc.Value) policy.Call {
	call := policy.Call{Tool: event.Get("name").Str(), Input: inputOf(event)}
	if server := event.Get("mcp_server_name").Str(); server != "" {
		call.Tool = MCPName(server, call.Tool)
	}
	return call
}

// InputKeys are the names that a call's input goes by: the API's own, then MCP's, a hook's and those of other SDKs.
var InputKeys = []string{"input", "arguments", "tool_input", "args", "parameters", "params"}

func inputOf(call doc.Value) doc.Value {
	for _, key := range InputKeys {
		if input := call.Get(key); input.IsSet() {
			return input
		}
	}
	return call.Get("input")
}

var typedCall = lazy.Regexp(`(?s)^([\w./:-]+?)(?:\((.*)\)|:?\s+(.*)|(\{.*))?$`)

// ReadCall reads a tool-use event, `{"tool", "input"}`, an MCP `tools/call`, a tool's name with or
// without its input after it, a URL, or else a shell command.
func (p *Policy) ReadCall(text string) (policy.Call, error) {
	switch {
	case strings.HasPrefix(text, "{"):
		return p.readPasted(text)
	case strings.HasPrefix(text, "http://"), strings.HasPrefix(text, "https://"):
		return withInput(webFetch, text)
	}
	parts := typedCall().FindStringSubmatch(text)
	if parts == nil {
		return withInput("bash", text)
	}
	name, input := parts[1], parts[2]+parts[3]+parts[4]
	isBlankAfterName := parts[3] != "" && text[len(name)] != ':'
	if isBlankAfterName && isShellLine(name, text) {
		return withInput("bash", text)
	}
	known := p.knownName(name)
	mayBeToolName := input == "" && strings.Contains(name, "_") && !strings.Contains(name, "/")
	if known == "" && !strings.HasPrefix(input, "{") && !mayBeToolName {
		return withInput("bash", text)
	}
	tool, err := p.completeName(name)
	if err != nil {
		return policy.Call{}, err
	}
	if isBlankAfterName {
		input = unquoted(input)
	}
	return withInput(tool, input)
}

func (p *Policy) readPasted(text string) (policy.Call, error) {
	v, err := readObject(text)
	if err != nil {
		return policy.Call{}, err
	}
	// A JSON-RPC request has the call in its `params`.
	if strings.HasSuffix(v.Get("method").Str(), "/call") {
		v = v.Get("params")
	}
	call := CallOf(v)
	// Some SDKs keep `arguments` as a string of JSON.
	if call.Input.Key() == "arguments" && call.Input.Type() == doc.String {
		call.Input, err = readObject(call.Input.Str())
		if err != nil {
			return policy.Call{}, err
		}
	}
	call.Tool = cmp.Or(call.Tool, v.Get("tool").Str(), v.Get("tool_name").Str())
	if call.Tool == "" {
		return policy.Call{}, errors.New("this names no tool. Paste a tool-use event, or an object with `tool` and `input`")
	}
	if !strings.HasPrefix(v.Get("type").Str(), "agent.") {
		call.Tool, err = p.completeName(call.Tool)
	}
	return call, err
}

func readObject(text string) (doc.Value, error) {
	f := doc.Read(doc.Document{Kind: doc.KindJSON, Text: text})
	if !f.IsWhole() {
		return doc.Value{}, fmt.Errorf("the call's JSON cannot be read. %s", f.Findings[0].Message)
	}
	if len(f.Values) > 1 {
		return doc.Value{}, errors.New("this is more than one call. Add a log as a document")
	}
	return f.Root(), nil
}

func withInput(tool, input string) (policy.Call, error) {
	switch key := toolinput.ManagedKey(tool); {
	case input == "":
		return policy.Call{Tool: tool}, nil
	case strings.HasPrefix(input, "{") && (key == "" || startsObject(input)):
		v, err := readObject(input)
		return policy.Call{Tool: tool, Input: v}, err
	case key == "":
		return policy.Call{}, fmt.Errorf("give the input of %s as a JSON object, or leave it out", words.Code(tool))
	default:
		return policy.NewCall(tool, "{"+doc.Quote(key)+":"+doc.Quote(input)+"}"), nil
	}
}

// knownName returns the name in a call of the one tool that a typed name is known to mean, or "".
func (p *Policy) knownName(name string) string {
	if len(p.Lookup(name)) > 0 || strings.HasPrefix(name, mcpPrefix) {
		return name
	}
	if lower := strings.ToLower(name); toolinput.ManagedKey(lower) != "" {
		return lower
	}
	var meant []string
	for _, t := range p.Tools() {
		bare := withoutPrefix(name, t.Server)
		if t.Family == MCP && (t.Name == name || (t.Name == "" && bare != name)) {
			meant = append(meant, MCPName(t.Server, bare))
		}
	}
	meant = slices.Compact(meant)
	if len(meant) != 1 {
		return ""
	}
	return meant[0]
}

// completeName takes an unknown name for a tool of the agent's MCP server: to say that the
// agent lacks it could be wrong.
func (p *Policy) completeName(name string) (string, error) {
	if known := p.knownName(name); known != "" {
		return known, nil
	}
	var meant []string
	for toolset := range p.toolsets(MCP) {
		meant = append(meant, MCPName(serverOf(toolset), name))
	}
	switch len(meant) {
	case 0:
		return name, nil
	case 1:
		return meant[0], nil
	}
	return "", fmt.Errorf("%s may be a tool of any of the MCP servers. Say which, as in %s", words.Code(name), words.Or(words.Codes(meant[:2])))
}

// MCPToolMeantBy returns the enabled MCP tool that a name stands for, where the agent has no tool of that very name.
// If no server is known to have it and just one may, that is the tool without a name that stands for the server's others.
func (p *Policy) MCPToolMeantBy(name string) (Tool, bool) {
	gap, _ := p.Gap()
	isAnotherTool := slices.ContainsFunc(p.Lookup(name), func(t Tool) bool { return t.Family != MCP })
	if gap.Exists() || isAnotherTool {
		return Tool{}, false
	}
	var certain, possible []Tool
	for toolset := range p.toolsets(MCP) {
		server := serverOf(toolset)
		bare := withoutPrefix(name, server)
		t := toolsIn(toolset, bare)[0]
		switch {
		case !t.Enabled, p.isUnlisted(t):
		case t.entry.Exists(), p.lists[server].tool(bare).Exists(), name == MCPName(server, bare):
			certain = append(certain, t)
		default:
			possible = append(possible, toolsIn(toolset, "")[0])
		}
	}
	switch {
	case len(certain) > 0:
		return certain[0], true
	case len(possible) == 1:
		return possible[0], true
	}
	return Tool{}, false
}
