package agent

import (
	"cmp"
	"iter"
	"strings"

	"github.com/permlens/permlens/core/doc"
)

// Form says where an agent's definition was found.
type Form string

// The forms that a client writes.
const (
	FormBody          Form = "body"           // A create or update body, a part of one, or a file that stands for one.
	FormOverrides     Form = "overrides"      // The `agent` of a request that creates a session.
	FormSessionUpdate Form = "session update" // The `agent` of a request that updates a session.
	FormTools         Form = "tools"          // A `tools` array alone.
	FormTool          Form = "tool"           // One toolset or custom tool alone.
)

// The forms that the API returns.
const (
	FormAgent   Form = "agent"   // An agent object.
	FormSession Form = "session" // The `agent` of a session, or of a `session.updated` event.
	FormThread  Form = "thread"  // The `agent` of a thread.
	FormMember  Form = "member"  // An agent that a session's agent can delegate to.
)

// IsResolved reports whether the API wrote the definition, with its defaults filled in.
func (f Form) IsResolved() bool {
	return f == FormAgent || f == FormSession || f == FormThread || f == FormMember
}

// Definition is one agent's configuration, or as much of one as a file holds.
type Definition struct {
	// Value is the object with the agent's fields; for FormTools the array, and for FormTool the tool.
	Value doc.Value
	// Name is the agent's name, else its key in a map of agents, else its id. It may be empty.
	Name string
	Form Form
}

// Tools yields the entries of the definition's `tools`, whatever its form.
func (d Definition) Tools() iter.Seq[doc.Value] {
	switch d.Form {
	case FormTool:
		return func(yield func(doc.Value) bool) { yield(d.Value) }
	case FormTools:
		return d.Value.Items()
	}
	return d.Value.Get("tools").Items()
}

// Definitions returns the agents that a file defines, in reading order.
// A value of no known form is taken for a body, so that a wrong file gets findings.
func Definitions(f *doc.File) []Definition {
	var found []Definition
	for _, top := range f.Values {
		list := doc.ListOf(top)
		switch {
		case isToolList(top):
			found = append(found, Definition{Value: top, Form: FormTools})
		case list.Exists():
			for record := range list.Items() {
				found = append(found, definitionsIn(record)...)
			}
		default:
			found = append(found, definitionsIn(top)...)
		}
	}
	return found
}

// UpdatedBy returns the definitions that a `session.updated` event puts in force: the session's agent, then its members.
func UpdatedBy(event doc.Value) []Definition {
	if event.Get("type").Str() != "session.updated" || !event.Get("agent", "tools").IsSet() {
		return nil
	}
	return define(event.Get("agent"), FormSession)
}

func isToolList(v doc.Value) bool {
	for item := range v.Items() {
		if IsTool(item) {
			return true
		}
	}
	return false
}

func definitionsIn(v doc.Value) []Definition {
	switch form := formOf(v); {
	case IsTool(v):
		return []Definition{{Value: v, Form: FormTool}}
	case form == FormBody, form == FormAgent, form == FormOverrides && !v.Get("agent").Exists():
		return define(v, form)
	case form != "" && v.Get("agent").Type() == doc.Object:
		return define(v.Get("agent"), form)
	case form != "", strings.HasPrefix(v.Get("id").Str(), "sevt_"), strings.Contains(v.Get("type").Str(), "."):
		return nil // An event, or a form without its agent.
	}
	var named []Definition
	for _, member := range v.Members() {
		if looksLikeBody(member) {
			named = append(named, definitionsIn(member)...)
		}
	}
	if named == nil {
		return define(v, FormBody)
	}
	return named
}

// formOf returns the form of the definition that v is or has as its `agent`, or "".
func formOf(v doc.Value) Form {
	name, id, agent := v.Get("type").Str(), v.Get("id").Str(), v.Get("agent")
	switch {
	case name == "session_thread" && agent.Exists():
		return FormThread
	case name == "session.updated", agent.Get("id").Exists() && (name == "session" || strings.HasPrefix(id, "sesn_")):
		return FormSession
	case name == "agent_with_overrides", agent.Get("type").Str() == "agent_with_overrides", agent.Exists() && v.Get("environment_id").Exists():
		return FormOverrides
	case agent.Len() <= 2 && !agent.Get("name").Exists() && looksLikeBody(agent):
		return FormSessionUpdate
	case strings.HasPrefix(id, "agent_") && (name == "agent" || looksLikeBody(v)):
		return FormAgent
	case looksLikeBody(v):
		return FormBody
	}
	return ""
}

// define returns the definition at v, and those of the members that a session embeds in it.
func define(v doc.Value, form Form) []Definition {
	key := v.Key()
	if form != FormBody {
		key = ""
	}
	found := []Definition{{Value: v, Name: cmp.Or(v.Get("name").Str(), key, v.Get("id").Str()), Form: form}}
	if !form.IsResolved() {
		return found
	}
	team := v.Get("multiagent")
	for _, roster := range []doc.Value{team.Get("agents"), team.Get("subagents", "predefined_agents"), team.Get("workflows", "predefined_agents")} {
		for member := range roster.Items() {
			if member.Get("tools").Exists() {
				found = append(found, define(member, FormMember)...)
			}
		}
	}
	return found
}
