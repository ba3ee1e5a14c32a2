package managed

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/omit"
	"github.com/permlens/permlens/core/internal/platforms/managed/agent"
	"github.com/permlens/permlens/core/internal/platforms/managed/session"
)

// eventLayout names what package session and the checks read of an event. A test holds them together.
func eventLayout() *omit.Layout {
	return &omit.Layout{
		Read: strings.Fields(`type id processed_at session_thread_id name mcp_server_name evaluated_permission evaluation
		tool_use_id mcp_tool_use_id custom_tool_use_id mcp_elicitation_id event_id event_ids workflow_run_id
		is_error stop_reason category retry_status sent_by agent_name from_agent_name next_page prev_page`),
		Nested:   strings.Fields("error stop_details request response event events"),
		Inputs:   agent.InputKeys,
		Contents: []string{"content", "text"},
		CallIDs:  []string{"tool_use_id", "mcp_tool_use_id", "custom_tool_use_id"},
		Texts: map[string]omit.Content{
			"message": omit.Errors, "deny_message": omit.Errors, "explanation": omit.Errors,
			"description": omit.Prompts, "rubric": omit.Prompts,
			"delta": omit.Deltas,
		},
		ContentOf:   contentOf,
		TellingPart: tellingPart,
		Special:     omitOfOddMember,
	}
}

func tellingPart(text string, of omit.Content) string {
	// A refusal is not always marked as an error.
	if of == omit.Errors || of == omit.Results {
		return session.TellingPart(text)
	}
	return ""
}

func omitOfOddMember(p *omit.Plan, member doc.Value) (isDone bool) {
	if member.Key() == "agent" && member.Type() == doc.Object {
		omitOfAgent(p, member)
		return true
	}
	// An answer may be misspelt or stand under a misspelt key, and the fix for that needs it.
	isAnswer := member.Key() == "result" && (member.Type() == doc.Bool || answerWord().MatchString(member.Str()))
	return isAnswer || isEventID(member.Str()) || slices.Contains(verdicts, member.Str())
}

var answerWord = lazy.Regexp(`^[A-Za-z_]{1,16}$`)

func contentOf(event doc.Value) omit.Content {
	switch name := event.Get("type").Str(); {
	case strings.HasSuffix(name, "tool_result") && event.Get("is_error").IsTrue():
		return omit.Errors
	case strings.HasSuffix(name, "tool_result"):
		return omit.Results
	case name == "system.message":
		return omit.SystemPrompts
	case name == "agent.thinking":
		return omit.Thinking
	case strings.HasPrefix(name, "user."):
		return omit.Prompts
	case strings.HasPrefix(name, "agent."):
		return omit.Prose
	}
	return ""
}

func omitOfEvents(p *omit.Plan) { p.LeaveOfLog(eventLayout()) }

func omitOfToolList(p *omit.Plan) { p.LeaveDescriptions(p.File.Root()) }

// agentTexts are the members of an agent or a session that hold words, and no policy.
var agentTexts = map[string]omit.Content{
	"system": omit.SystemPrompts, "system_prompt": omit.SystemPrompts, "instructions": omit.SystemPrompts,
	"description": omit.Prose, "title": omit.Prose, "outcome_evaluations": omit.Prose,
	"metadata": omit.Unread,
}

func omitOfAgents(p *omit.Plan) {
	for _, record := range p.File.Records {
		omitOfAgent(p, record)
	}
	p.LeaveBroken(func(key string) omit.Content { return agentTexts[key] })
	p.LeaveText(p.File.Body, omit.SystemPrompts)
}

// omitOfAgent looks at any depth, as agents stand in sessions, rosters and maps. A tool is policy, but for its descriptions.
func omitOfAgent(p *omit.Plan, v doc.Value) {
	if agent.IsTool(v) {
		p.LeaveDescriptions(v)
		return
	}
	for member := range v.Written() {
		switch key := member.Key(); {
		case key == "tools":
			p.LeaveDescriptions(member)
		case key == "initial_events":
			p.LeaveOfRecord(member, eventLayout())
		case agentTexts[key] != "" && !agent.IsIn(member):
			p.Leave(member, agentTexts[key])
		default:
			omitOfAgent(p, member)
		}
	}
}
