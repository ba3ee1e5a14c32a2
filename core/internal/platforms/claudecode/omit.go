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

// settingsTexts are the settings that hold words for a person or the model, and no policy.
var settingsTexts = map[string]omit.Content{
	"claudeMd": omit.SystemPrompts, "companyAnnouncements": omit.Prose,
}

func omitOfSettings(p *omit.Plan) {
	root := p.File.Root()
	for member := range root.Written() {
		if content, isText := settingsTexts[member.Key()]; isText {
			p.Leave(member, content)
		}
	}
	p.Leave(root.Get("spinnerTipsOverride", "tips"), omit.Prose)
	omitOfHooks(p, root.Get("hooks"))
}

func omitOfHooks(p *omit.Plan, events doc.Value) {
	for hook := range events.Walk() {
		p.Leave(hook.Get("prompt"), omit.Prompts)
		p.Leave(hook.Get("statusMessage"), omit.Prose)
	}
}

func omitOfWorkflow(p *omit.Plan) {
	p.LeaveOfInput(p.File.Root().Get("last_tool", "input"), omit.Arguments)
}

// omitOfMCP keeps the servers of ~/.claude.json and their switches. The rest is the user's
// account, past prompts and a list of every folder that they have worked in.
func omitOfMCP(p *omit.Plan) {
	if !mcp.IsUserConfig(p.File) {
		return
	}
	for _, root := range p.File.Values {
		sign := mcp.UserConfigSign(p.File)
		p.Leave(sign, omit.Unread)
		p.KeepOnly(root, func(member doc.Value) bool {
			isRead := member.Key() == "mcpServers" || member.Key() == "projects"
			return member == sign || (isRead && !member.IsOverridden())
		})
		isNeeded := func(project doc.Value) bool { return bearsOnServers(project) || isSessionsProject(project, p) }
		p.KeepOnly(root.Get("projects"), isNeeded)
		for project := range root.Get("projects").Written() {
			if isNeeded(project) {
				omitOfProject(p, project)
			}
		}
	}
	p.LeaveBroken(func(string) omit.Content { return omit.Unread })
}

func omitOfProject(p *omit.Plan, project doc.Value) {
	p.KeepOnly(project, func(member doc.Value) bool { return slices.Contains(mcp.ProjectKeys, member.Key()) })
	_, holdsSession := paths.Within(path.Clean(paths.Posix(project.Key())), p.Cwd())
	if p.Cwd() == "" || holdsSession || isSessionsProject(project, p) {
		return
	}
	// Of another project's server, the answer says only that it does not load here.
	for server := range project.Get("mcpServers").Written() {
		for _, key := range []string{"args", "env", "headers"} {
			p.Leave(server.Get(key), omit.Unread)
		}
	}
}

// bearsOnServers reports whether a project has a server, or switches one on or off.
func bearsOnServers(project doc.Value) bool {
	return slices.ContainsFunc(mcp.ProjectKeys, func(key string) bool { return project.Get(key).Len() > 0 })
}

// isSessionsProject takes a lone project for the session's, as package mcp does.
func isSessionsProject(project doc.Value, p *omit.Plan) bool {
	return p.File.Root().Get("projects").Len() == 1 || path.Clean(paths.Posix(project.Key())) == p.Cwd()
}
