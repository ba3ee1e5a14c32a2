package agent

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/schema"
)

// assign tells whose list each is, which a list does not say: by its document's name, else by
// the one toolset whose entries it has, else by there being only one server.
func (p *Policy) assign(lists []ToolList) map[string]ToolList {
	toolsets := slices.Collect(p.toolsets(MCP))
	assigned := map[string]ToolList{}
	clues := []func(ToolList, doc.Value) bool{
		func(l ToolList, toolset doc.Value) bool { return namesServer(l.tools.File().Name, serverOf(toolset)) },
		func(l ToolList, toolset doc.Value) bool {
			return slices.ContainsFunc(entryNames(toolset), func(name string) bool { return l.tool(name).Exists() })
		},
		func(ToolList, doc.Value) bool { return len(lists) == 1 && len(toolsets) == 1 },
	}
	left := slices.Clone(lists)
	for _, fits := range clues {
		left = slices.DeleteFunc(left, func(l ToolList) bool {
			fitting := slices.DeleteFunc(slices.Clone(toolsets), func(toolset doc.Value) bool {
				return assigned[serverOf(toolset)].tools.Exists() || !fits(l, toolset)
			})
			if len(fitting) == 1 {
				assigned[serverOf(fitting[0])] = l
			}
			return len(fitting) == 1
		})
	}
	return assigned
}

var nameSeparators = strings.NewReplacer(".", " ", "-", " ", "_", " ")

func namesServer(fileName, server string) bool {
	spaced := func(name string) string { return " " + nameSeparators.Replace(strings.ToLower(name)) + " " }
	return strings.Contains(spaced(path.Base(fileName)), spaced(server))
}

// isUnlisted reports whether a server's whole list is at hand and lacks the tool.
func (p *Policy) isUnlisted(t Tool) bool {
	list, listed := p.lists[t.Server]
	return listed && t.Family == MCP && t.Name != "" && !list.tool(t.Name).Exists() && !list.isPartial()
}

// Uses reports whether the list was found to belong to one of the agent's servers.
func (p *Policy) Uses(list ToolList) bool {
	for _, assigned := range p.lists {
		if assigned.tools == list.tools {
			return true
		}
	}
	return false
}

// Unassigned is the finding for a list that no agent uses.
func (l ToolList) Unassigned() finding.Finding {
	return l.tools.File().Hintf(l.tools.KeySpan(), "agent/list-unassigned",
		"It is not clear which MCP server these tools belong to, so nothing is checked against them. Put the server's name in the document's name, as in `github-tools.json`.")
}

// schemaOf returns the JSON Schema of a tool's input, if it is at hand.
func (p *Policy) schemaOf(t Tool) doc.Value {
	if t.Family == Custom {
		return t.toolset.Get("input_schema")
	}
	return p.lists[t.Server].tool(t.Name).Get("inputSchema")
}

// An inputSchema is a compiled schema, or the reasons why there is none.
type inputSchema struct {
	*schema.Schema
	faults []finding.Finding
}

func (p *Policy) compile(source doc.Value) *inputSchema {
	if p.schemas[source] == nil {
		compiled, faults := schema.Compile(source)
		p.schemas[source] = &inputSchema{compiled, faults}
	}
	return p.schemas[source]
}

// InputFaults validates a call's input against its tool's schema. The schema is missing
// where none is at hand or it cannot be used.
func (p *Policy) InputFaults(call policy.Call) (source doc.Value, faults []finding.Finding) {
	tools := p.Lookup(call.Tool)
	if len(tools) != 1 || !call.Input.Exists() {
		return doc.Value{}, nil
	}
	if source = p.schemaOf(tools[0]); !source.IsSet() || p.compile(source).Schema == nil {
		return doc.Value{}, nil
	}
	faults = p.compile(source).Validate(call.Input)
	if slices.ContainsFunc(faults, func(f finding.Finding) bool { return strings.HasPrefix(f.Code, "limit/") }) {
		return doc.Value{}, nil
	}
	return source, faults
}

// fit says whether a call's input fits its tool's schema. It is nil where that cannot be told.
func (p *Policy) fit(call policy.Call) *policy.Fit {
	source, faults := p.InputFaults(call)
	if !source.Exists() {
		return nil
	}
	fit := &policy.Fit{Fits: len(faults) == 0}
	for _, fault := range faults {
		reason := policy.Reason{Role: policy.Decides, Message: fault.Message}
		if fault.File != "" { // A typed call is in no document.
			reason.Place = &fault.Place
		}
		fit.Reasons = append(fit.Reasons, reason)
	}
	fit.Reasons = append(fit.Reasons, policy.Because(policy.Supports, source, "This is the schema of "+words.Code(call.Tool)+"."))
	return fit
}

// freeText returns the one property of a schema whose whole input is a string of any content.
func freeText(source doc.Value) doc.Value {
	properties := source.Get("properties")
	for _, property := range properties.Members() {
		constrains := func(keyword string) bool { return property.Get(keyword).Exists() }
		if properties.Len() == 1 && property.Get("type").Str() == "string" &&
			!slices.ContainsFunc([]string{"enum", "const", "pattern", "format", "maxLength", "$ref", "oneOf", "anyOf", "allOf"}, constrains) {
			return property
		}
	}
	return doc.Value{}
}

// Listed returns the entries of a server's `tools/list`, if the case has it.
func (p *Policy) Listed(server string) []doc.Value {
	return slices.Collect(p.lists[server].tools.Items())
}
