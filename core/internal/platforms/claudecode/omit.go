package claudecode

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/omit"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/calls"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/mcp"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
)

// logLayout names what package calls reads of a log. A test holds the two together.
var logLayout = omit.Layout{
	Read: strings.Fields(`type subtype role id name timestamp cwd session_id sessionId permissionMode permission_mode mode
		tool_use_id tool_name request_id is_error behavior hook_event_name decision_reason_type blocked_path auto_mode_unchecked
		parent_tool_use_id parentToolUseID agentId agent_id agent_type isSidechain isMeta stop_reason is_interrupt`),
	Nested:   strings.Fields("message data request response permission_denials tool_calls deferred_tool_use"),
	Inputs:   []string{"input", "tool_input"},
	Contents: []string{"content", "tool_response"},
	CallIDs:  []string{"tool_use_id"},
	Texts: map[string]omit.Content{
		"toolUseResult": omit.Results, "tool_use_result": omit.Results,
		"message": omit.Errors, "error": omit.Errors, "errors": omit.Errors, "reason": omit.Errors, "decision_reason": omit.Errors,
		"prompt": omit.Prompts, "planContent": omit.Prompts,
		"result": omit.Prose, "summary": omit.Prose, "last_assistant_message": omit.Prose,
		"event": omit.Deltas,
	},
	ContentOf: contentOf,
	TellingPart: func(text string, of omit.Content) string {
		if of == omit.Errors || of == omit.Prompts {
			return calls.TellingPartOfResponse(text)
		}
		return ""
	},
}

func contentOf(record doc.Value) omit.Content {
	if response := record.Get("tool_response"); response.Exists() {
		return contentOfResponse(response)
	}
	switch cmp.Or(record.Get("role").Str(), record.Get("type").Str()) {
	case "user", "queue-operation":
		return omit.Prompts
	case "assistant", "system":
		return omit.Prose
	case "tool_result":
		if record.Get("is_error").IsTrue() {
			return omit.Errors
		}
		return omit.Results
	}
	return ""
}

// contentOfResponse tells an error by its wording, as a hook's input has no `is_error`.
func contentOfResponse(response doc.Value) omit.Content {
	text := response.Str()
	for block := range response.Items() {
		text = cmp.Or(block.Get("text").Str(), text)
	}
	if calls.TellingPartOfResponse(text) != "" {
		return omit.Errors
	}
	return omit.Results
}

func omitOfLog(p *omit.Plan) { p.LeaveOfLog(&logLayout) }

func omitOfSettings(p *omit.Plan) { p.Leave(p.File.Root().Get("claudeMd"), omit.SystemPrompts) }

func omitOfWorkflow(p *omit.Plan) {
	p.LeaveOfInput(p.File.Root().Get("last_tool", "input"), omit.Arguments)
}

// serverSwitches are the keys of a project in ~/.claude.json that say which servers load.
var serverSwitches = strings.Fields("mcpServers hasTrustDialogAccepted enabledMcpjsonServers disabledMcpjsonServers disabledMcpServers enabledMcpServers enableAllProjectMcpServers")

// omitOfMCP keeps the servers of ~/.claude.json and their switches. The rest is the user's
// account, past prompts and a list of every folder that they have worked in.
func omitOfMCP(p *omit.Plan) {
	if !mcp.IsUserConfig(p.File) {
		return
	}
	for _, root := range p.File.Values {
		sign := userConfigSign(p.File)
		p.Leave(sign, omit.Unread)
		p.KeepOnly(root, func(member doc.Value) bool {
			isRead := member.Key() == "mcpServers" || member.Key() == "projects"
			return member == sign || (isRead && !member.IsOverridden())
		})
		isNeeded := func(project doc.Value) bool { return bearsOnServers(project) || isSessionsProject(project, p) }
		p.KeepOnly(root.Get("projects"), isNeeded)
		for project := range root.Get("projects").Written() {
			if isNeeded(project) {
				p.KeepOnly(project, func(member doc.Value) bool { return slices.Contains(serverSwitches, member.Key()) })
			}
		}
	}
	p.LeaveBroken(func(string) omit.Content { return omit.Unread })
}

// bearsOnServers reports whether a project has a server, or switches one on or off.
func bearsOnServers(project doc.Value) bool {
	return slices.ContainsFunc(serverSwitches, func(key string) bool { return project.Get(key).Len() > 0 })
}

// isSessionsProject takes a lone project for the session's, as package mcp does.
func isSessionsProject(project doc.Value, p *omit.Plan) bool {
	return p.File.Root().Get("projects").Len() == 1 || path.Clean(paths.Posix(project.Key())) == p.Cwd()
}

// userConfigSign returns the member that has to stay for a file of another name to be known as ~/.claude.json.
func userConfigSign(f *doc.File) doc.Value {
	if path.Base(f.Name) == ".claude.json" {
		return doc.Value{}
	}
	root := f.Root()
	return cmp.Or(root.Get("hasCompletedOnboarding"), root.Get("numStartups"), root.Get("firstStartTime"), root.Get("oauthAccount"))
}
