package agent

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/words"
)

// ToolList is an MCP server's answer to `tools/list`.
type ToolList struct {
	result, tools doc.Value
	byName        map[string]doc.Value
}

// telling is how many items tell a list of tools from a log: every sound tool has a schema.
const telling = 100

// ReadToolList finds a list in a JSON-RPC response, in its result, or in the array alone.
func ReadToolList(f *doc.File) (ToolList, bool) {
	result := f.Partial
	if inner := result.Get("result"); inner.Exists() {
		result = inner
	}
	list := ToolList{result, result.Get("tools"), map[string]doc.Value{}}
	if result.Type() == doc.Array {
		list.tools = result
	}
	isList, seen := false, 0
	for tool := range list.tools.Items() {
		isList = tool.Get("inputSchema").Exists() || f.Partial.Get("jsonrpc").Exists()
		if seen++; isList || seen == telling {
			break
		}
	}
	if !isList {
		return list, false
	}
	for _, tool := range slices.Backward(items(list.tools)) { // The first of a name counts.
		list.byName[tool.Get("name").Str()] = tool
	}
	return list, true
}

func (l ToolList) names() []string {
	var names []string
	for tool := range l.tools.Items() {
		names = append(names, tool.Get("name").Str())
	}
	return names
}

func (l ToolList) tool(name string) doc.Value { return l.byName[name] }

func (l ToolList) has(name string) bool { return l.tool(name).Exists() }

func (l ToolList) isPartial() bool {
	return l.result.Get("nextCursor").IsSet() || !l.tools.File().IsWhole()
}

// CheckToolList reports what keeps a file from serving as a server's list of tools.
func CheckToolList(f *doc.File, report func(finding.Finding)) {
	if !f.IsWhole() || !f.Root().Exists() {
		return
	}
	list, _ := ReadToolList(f)
	if list.tools.Type() != doc.Array {
		report(codes.ToolsNoList.At(f.Place(f.Root().KeySpan()), "There is no `tools` array here, as a server's answer to `tools/list` has, so nothing is checked against this document."))
		return
	}
	for tool := range list.tools.Items() {
		switch name := tool.Get("name"); {
		case name.Str() == "":
			report(codes.ToolsNoName.At(f.Place(tool.Span()), "A tool is an object with a `name`. Nothing can be checked against this one."))
		case tool.Get("inputSchema").Type() != doc.Object:
			fault := codes.ToolsNoSchema.At(f.Place(name.Span()), "%s has no `inputSchema` object, which MCP requires, so its inputs are not checked.", words.Code(name.Str()))
			if tool.Get("input_schema").Exists() {
				fault.Message += " Did you mean `inputSchema` for `input_schema`?"
			}
			report(fault)
		}
	}
	repeats(members(items(list.tools), "name"), doc.Value.Str, func(again, first doc.Value) {
		report(codes.ToolsRepeatedName.At(f.Place(again.Span()), "%s is listed twice. Inputs are checked against the first.", words.Code(again.Str())).WithNote(first.Place(), "This is the first."))
	})
}
