package session_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/internal/timeline"
)

const officeList = `{"tools":[{"name":"list_mail","inputSchema":{"type":"object","required":["folder"]}}]}`

func mcpUse(id, server, input string) string {
	return fmt.Sprintf(`"id":%q,"type":"agent.mcp_tool_use","mcp_server_name":%q,"name":"list_mail","input":%s%s`, id, server, input, allowed)
}

func TestInputsWithoutAnAgent(t *testing.T) {
	fitting := mcpUse("a", "office", `{"folder":"in"}`)
	for name, c := range map[string]struct {
		texts          []string
		code, findings string
	}{
		"fits":        {[]string{logOf(message, fitting), officeList}, "input-fits", ""},
		"misfit":      {[]string{logOf(message, mcpUse("a", "office", `{}`)), officeList}, "input-misfit", "warning input-misfit"},
		"two servers": {[]string{logOf(message, fitting, mcpUse("b", "home", `{}`)), officeList}, "list-unassigned", "hint input-unchecked, hint input-unchecked"},
		"no list":     {[]string{logOf(message, fitting)}, "no-list", ""},
		"custom":      {[]string{logOf(message, custom("a", allowed)), officeList}, "no-agent", "hint input-unchecked"},
	} {
		a := analyze(c.texts...)
		log := a.Timeline()
		reasons := log.Detail(log.Rows[0]).Reasons
		if got := reasons[len(reasons)-1].Code; got != c.code || findingsOf(a) != c.findings {
			t.Errorf("%s: got %q with %q", name, got, findingsOf(a))
		}
		if hasNote := strings.Contains(strings.Join(log.Notes, ""), "schema check"); hasNote != strings.HasPrefix(c.findings, "hint") {
			t.Errorf("%s: got the notes %q", name, log.Notes)
		}
	}
}

func TestAnMCPToolThatArrivesAsACustomTool(t *testing.T) {
	office := func(configs string) string {
		return `{"name":"a","model":"claude-x","tools":[{"type":"mcp_toolset","mcp_server_name":"office","default_config":{"permission_policy":{"type":"always_allow"}},"configs":[` + configs + `]}]}`
	}
	ending := func(text string) string {
		return logOf(message, custom("a", ""), failure("a")+`,"content":[{"type":"text","text":"`+text+`"}]`, endTurn)
	}
	denial := ending("Permission to use refund has been denied.")
	for _, c := range []struct {
		agent, log     string
		outcome        timeline.Outcome
		says, findings string
	}{
		{office(`{"name":"refund"}`), denial, timeline.Denied, "so its `always_allow` did not apply", "warning mcp-as-custom"},
		{office(`{"name":"refund"}`), logOf(message, custom("a", refused), endTurn), timeline.Denied, "so its `always_allow` did not apply", "warning mcp-as-custom"},
		{office(""), denial, timeline.Denied, "If it is a tool of the MCP server `office`", ""},
		{office(`{"name":"refund","enabled":false}`), denial, timeline.Denied, "denied by the server", ""},
		{office(`{"name":"refund"}`), ending("The card has been denied."), timeline.Failed, "error", ""},
	} {
		a := analyze(c.agent, c.log)
		log := a.Timeline()
		if log.Rows[0].Outcome != c.outcome || !strings.Contains(log.Headline, c.says) || findingsOf(a) != c.findings {
			t.Errorf("%s: got %s, %q, %q", c.agent, log.Rows[0].Outcome, log.Headline, findingsOf(a))
		}
	}
}
