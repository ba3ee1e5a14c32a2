package agent

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// InputCheck is the answer to whether a call's input fits its tool's schema. It is empty for a
// built-in tool, which has no schema in any document.
type InputCheck struct {
	// Schema is what the input was checked against, and Faults are where it does not fit.
	Schema doc.Value
	Faults []finding.Finding
	// Unchecked says why there is no answer. With it, Schema is missing.
	Unchecked *policy.Reason
}

// NotChecked is the answer for an input that cannot be checked, with the cause in full sentences.
func NotChecked(code *codes.Reason, at doc.Value, cause string) InputCheck {
	reason := because.New(policy.Unchecked, code, at, "The input was not checked against a schema. "+cause)
	return InputCheck{Unchecked: &reason}
}

// CheckInput validates the input of a custom or MCP tool's call, or says why it cannot.
func (p *Policy) CheckInput(call policy.Call) InputCheck {
	tools := p.Lookup(call.Tool)
	isFixed := slices.Contains(fixedTools[Builtin], call.Tool) || slices.Contains(fixedTools[Memory], call.Tool)
	hasOtherSchema := func(t Tool) bool { return p.schemaOf(t) != p.schemaOf(tools[0]) }
	switch {
	case len(tools) == 0 && (isFixed || !call.Input.IsSet()):
		return InputCheck{}
	case len(tools) == 0:
		return NotChecked(codes.WhyUnknownTool, doc.Value{}, "The configuration has no tool of this name.")
	case slices.ContainsFunc(tools, hasOtherSchema):
		return NotChecked(codes.WhyUnknownTool, tools[1].source(), "The configuration has several tools of this name.")
	case tools[0].Family == MCP:
		return p.CheckMCPInput(tools[0].Server, tools[0].Name, call.Input)
	case tools[0].Family != Custom:
		return InputCheck{}
	case !p.schemaOf(tools[0]).IsSet():
		return NotChecked(codes.WhyNoSchema, tools[0].source(), "The tool has no `input_schema`.")
	}
	return p.validate(p.schemaOf(tools[0]), call.Input)
}

// schemaOf returns the JSON Schema of a tool's input, if it is at hand.
func (p *Policy) schemaOf(t Tool) doc.Value {
	if t.Family == Custom {
		return t.toolset.Get("input_schema")
	}
	return p.lists[t.Server].tool(t.Name).Get("inputSchema")
}

// CheckMCPInput validates an input against the schema in a server's list, or says why it cannot.
func (c *Catalog) CheckMCPInput(server, tool string, input doc.Value) InputCheck {
	list, hasList := c.lists[server]
	if source := list.tool(tool).Get("inputSchema"); source.IsSet() {
		return c.validate(source, input)
	}
	if list.has(tool) {
		return NotChecked(codes.WhyNoSchema, list.tool(tool).Get("name"), "The server's list gives no `inputSchema` for this tool.")
	}
	for _, other := range c.unassigned {
		if other.has(tool) && !hasList {
			return NotChecked(codes.WhyListUnassigned, other.tool(tool).Get("name"), "This list has a tool of that name, but it is not clear whether it is the list of "+words.Code(server)+". "+howToAssign)
		}
	}
	switch {
	case !input.IsSet():
		return InputCheck{} // There is neither an input nor a schema to speak of.
	case !hasList:
		return NotChecked(codes.WhyNoList, doc.Value{}, "Add the answer of "+words.Code(server)+" to `tools/list` as a document.")
	case list.isPartial():
		return NotChecked(codes.WhyNoSchema, list.tools, "The tool is not in this part of the server's list. Put all its pages into one `tools` array.")
	}
	return NotChecked(codes.WhyNoSchema, list.tools, "The server's list has no such tool.")
}

func (c *Catalog) compile(source doc.Value) *inputSchema {
	if c.schemas[source] == nil {
		c.schemas[source] = compileInputSchema(source)
	}
	return c.schemas[source]
}

func (c *Catalog) validate(source, input doc.Value) InputCheck {
	if !input.IsSet() {
		return NotChecked(codes.WhyNoInput, source, "The call has no `input`.")
	}
	compiled := c.compile(source)
	if compiled.lenient == nil {
		return stoppedBy(codes.WhyFaultySchema, compiled.faults[0])
	}
	faults := compiled.lenient.Validate(input)
	// Where only the list of faults was cut short, those in it still hold.
	misfits := slices.DeleteFunc(slices.Clone(faults), isNoVerdict)
	switch {
	case len(misfits) > 0:
		return InputCheck{Schema: source, Faults: misfits}
	case len(faults) > 0:
		return stoppedBy(codes.WhyOverLimit, faults[0])
	case compiled.strict != nil && len(compiled.strict.Validate(input)) > 0:
		check := stoppedBy(codes.WhyUnsupportedPattern, compiled.faults[0])
		check.Unchecked.Message = "The input fits the rest of its schema, but was not checked against a pattern. " + compiled.faults[0].Message
		return check
	}
	return InputCheck{Schema: source}
}

// isNoVerdict tells a validation that stopped from a fault of the input.
func isNoVerdict(f finding.Finding) bool {
	return codes.Limit.Has(f) || codes.SchemaRefLoop.Is(f) || codes.SchemaInvalid.Is(f)
}

func stoppedBy(code *codes.Reason, obstacle finding.Finding) InputCheck {
	check := NotChecked(code, doc.Value{}, obstacle.Message)
	check.Unchecked.Place = placeOf(obstacle)
	return check
}

// placeOf is nil for a fault in a typed call, which is in no document.
func placeOf(fault finding.Finding) *finding.Place {
	if fault.File == "" {
		return nil
	}
	return &fault.Place
}

// Fit gives the answer for a decision about the named tool. It is nil where the input was not checked.
func (check InputCheck) Fit(tool string) *policy.Fit {
	if !check.Schema.Exists() {
		return nil
	}
	fit := &policy.Fit{Fits: len(check.Faults) == 0}
	for _, fault := range check.Faults {
		fit.Reasons = append(fit.Reasons, because.At(policy.Decides, codes.WhyInputMisfit, placeOf(fault), fault.Message))
	}
	fit.Reasons = append(fit.Reasons, because.Supports(codes.WhyInputSchema, check.Schema, "This is the schema of "+words.Code(tool)+"."))
	return fit
}
