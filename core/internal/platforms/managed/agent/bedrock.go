package agent

import (
	"cmp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/words"
)

// bedrockTools are the tools of the agent toolset on Amazon Bedrock, which has none for the web.
var bedrockTools = []string{"bash", "read", "write", "edit", "glob", "grep"}

// bedrockTypes are the types of toolset, server and skill that only Amazon Bedrock has.
var bedrockTypes = []string{string(Memory), "aws_agentcore_gateway", "sandbox_path", "s3_mount"}

// bedrockSign returns a value which shows that the agent is for Amazon Bedrock, or a missing one.
// An AWS role is no such sign, as agents elsewhere can have one too.
func (d Definition) bedrockSign() doc.Value {
	entries := slices.Concat(slices.Collect(d.Tools()), items(d.Value.Get("mcp_servers")), items(d.Value.Get("skills")))
	for _, entry := range entries {
		if kind := entry.Get("type"); slices.Contains(bedrockTypes, kind.Str()) {
			return kind
		}
	}
	if model := d.modelID(); isBedrockModel(model.Str()) {
		return model
	}
	return doc.Value{}
}

func (d Definition) modelID() doc.Value {
	return cmp.Or(d.Value.Get("model", "id"), d.Value.Get("model"))
}

// isBedrockModel allows for a region or an ARN before the model's name.
func isBedrockModel(id string) bool { return strings.Contains(id, "anthropic.claude-") }

// toolsOf returns the names of a toolset's tools, where they are known without asking a server.
func (p *Policy) toolsOf(family Family) []string {
	if family == Builtin && p.bedrock.Exists() {
		return bedrockTools
	}
	return fixedTools[family]
}

// isMissingOnBedrock reports whether a tool is one that the agent would have on another platform.
func (p *Policy) isMissingOnBedrock(name string) bool {
	return p.bedrock.Exists() && (name == webFetch || name == webSearch)
}

func (l linter) checkBedrockEntries() {
	for toolset := range l.toolsets(Builtin) {
		for _, name := range members(items(toolset.Get("configs")), "name") {
			if l.isMissingOnBedrock(name.Str()) {
				f := codes.AgentBedrock.At(l.file.Place(name.Span()), "Amazon Bedrock has no web tools, and refuses an entry for %s even if it is switched off. Remove the entry.", words.Code(name.Str()))
				l.report(f.WithNote(l.bedrock.Place(), "Only Amazon Bedrock has this."))
			}
		}
	}
}
