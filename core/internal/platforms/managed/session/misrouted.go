package session

import (
	"fmt"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/managed/agent"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
)

// An MCP tool has been seen to arrive as an `agent.custom_tool_use`. The server then looks for a
// custom tool of that name, and denies the call whatever the MCP toolset says.

// misrouted returns the MCP tool that a call seems to be meant for, if it arrived as a custom tool that the agent lacks.
func (c *call) misrouted() (agent.Tool, bool) {
	isDeniedWithoutPolicy := c.Outcome == timeline.Denied && c.decision.Policy == ""
	if !c.is(customUse) || c.setting == nil || !isDeniedWithoutPolicy {
		return agent.Tool{}, false
	}
	return c.setting.agent.MCPToolMeantBy(c.Call.Tool)
}

// misrouting is the phrase that explains a misrouted call.
func (c *call) misrouting(tool agent.Tool) string {
	server := words.Code(tool.Server)
	if tool.Name == "" {
		return fmt.Sprintf("it arrived as a custom tool call, and the agent has no such custom tool. If it is a tool of the MCP server %s, that toolset's %s did not apply", server, words.Code(tool.Policy))
	}
	return fmt.Sprintf("it is a tool of the MCP server %s, but arrived as a custom tool call, so its %s did not apply", server, words.Code(tool.Policy))
}

// denial completes "was denied" with the cause.
func (c *call) denial() string {
	if tool, found := c.misrouted(); found {
		return ": " + c.misrouting(tool)
	}
	return c.decision.denial()
}

func (k checker) checkMisrouted() {
	var byTool tally[*setting]
	for _, c := range k.calls {
		tool, isMisrouted := c.misrouted()
		if !isMisrouted || tool.Name == "" {
			continue
		}
		byTool.add(c.setting, func() finding.Finding {
			f := codes.SessionMCPAsCustom.At(c.use.Get("type").Place(), "%s was denied: %s.", c.name(), c.misrouting(tool))
			return f.WithNote(tool.PolicyFrom.At.Place(), "This applies only to an `agent.mcp_tool_use`.")
		})
	}
	byTool.report(k.report)
}
