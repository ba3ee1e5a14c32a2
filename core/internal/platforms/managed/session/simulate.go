package session

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platforms/managed/agent"
	"github.com/permlens/permlens/core/policy"
)

// Agents are the policies that a session's calls are judged by.
type Agents struct {
	// Chosen is the agent that the user looks at, and All are those of every configuration. There may be none.
	Chosen *agent.Policy
	All    []*agent.Policy
	// Lists are the tools of MCP servers.
	Lists []agent.ToolList
	// Session is the session object, if the case has exactly one.
	Session doc.Value
}

// A team is the agents in force at one time.
type team struct {
	lead *agent.Policy
	// members are by name.
	members map[string]*agent.Policy
	// update is the event that put them in force, if one did.
	update *event
}

func newTeam(lead *agent.Policy, members []*agent.Policy, update *event) *team {
	t := &team{lead, map[string]*agent.Policy{}, update}
	for _, p := range append([]*agent.Policy{lead}, members...) {
		if p != nil && p.Definition.Name != "" && t.members[p.Definition.Name] == nil {
			t.members[p.Definition.Name] = p
		}
	}
	return t
}

// A configuration follows the agents in force through a log.
type configuration struct {
	// next is in force from the next turn, or nil.
	current, next *team
	lists         []agent.ToolList
	settings      map[settingKey]*setting
}

type settingKey struct {
	agent *agent.Policy
	tool  string
}

func (s *Session) configure() configuration {
	lead, all := s.agents.Chosen, s.agents.All
	if lead != nil && s.isMember(lead) {
		all = append([]*agent.Policy{lead}, all...)
		lead = nil
		if i := slices.IndexFunc(all, leadsOthers); i >= 0 {
			lead = all[i]
		}
	}
	return configuration{current: newTeam(lead, all, nil), lists: s.agents.Lists, settings: map[settingKey]*setting{}}
}

func leadsOthers(p *agent.Policy) bool { return !IsBlank(p.Definition.Value.Get("multiagent")) }

// isMember reports whether an agent is one that the session delegates to, and so says nothing of the main agent's calls.
func (s *Session) isMember(p *agent.Policy) bool {
	if p.Definition.Form == agent.FormMember {
		return true
	}
	for _, t := range s.threads {
		if t.agentName != "" && t.agentName == p.Definition.Name {
			return !leadsOthers(p) && slices.ContainsFunc(s.agents.All, leadsOthers)
		}
	}
	return false
}

func (in *configuration) update(e *event, isMidTurn bool) {
	var policies []*agent.Policy
	for _, d := range agent.UpdatedBy(e.Value) {
		policies = append(policies, agent.NewPolicy(d, in.lists))
	}
	if policies == nil {
		return
	}
	in.next = newTeam(policies[0], policies[1:], e)
	if !isMidTurn {
		in.startTurn()
	}
}

func (in *configuration) startTurn() {
	if in.next != nil {
		in.current, in.next = in.next, nil
	}
}

// A setting is what an agent has for one tool, whatever the input.
type setting struct {
	agent   *agent.Policy
	update  *event
	verdict policy.Verdict
	// tool is the zero value if the agent lacks it, or if it is not clear which is meant.
	tool agent.Tool
}

func (r *replay) simulate(c *call) {
	c.setting = r.settingOf(c, r.current)
	// Whether a turn that resumes after an answer counts as the next one is not documented.
	if r.next != nil && c.setting != nil && c.setting.rulesOut(c.decision) {
		if newer := r.settingOf(c, r.next); newer != nil && !newer.rulesOut(c.decision) {
			c.setting = newer
		}
	}
	if c.setting != nil {
		c.Simulated = c.setting.verdict
		c.Disagrees = c.setting.rulesOut(c.decision)
		c.Policy = c.setting.agent
	}
}

// settingOf is nil if the agent that made the call is not known.
func (r *replay) settingOf(c *call, in *team) *setting {
	key := settingKey{in.lead, c.Call.Tool}
	if c.thread != &r.main {
		key.agent = in.members[c.thread.agentName]
	}
	if key.agent == nil || key.tool == "" {
		return nil
	}
	if r.settings[key] == nil {
		r.settings[key] = lookUp(key.agent, key.tool, in.update)
	}
	return r.settings[key]
}

func lookUp(p *agent.Policy, name string, update *event) *setting {
	found := &setting{agent: p, update: update, verdict: policy.Depends}
	tools := p.Lookup(name)
	if len(tools) == 0 {
		if gap, _ := p.Gap(); !gap.Exists() {
			found.verdict = deny
		}
	} else if t := tools[0]; !slices.ContainsFunc(tools, func(u agent.Tool) bool { return u.Enabled != t.Enabled || u.Policy != t.Policy }) {
		found.tool = t
		found.verdict = t.Verdict()
	}
	return found
}

// rulesOut reports whether the setting could not have led to a decision.
func (in *setting) rulesOut(d Decision) bool {
	switch t := in.tool; {
	case d.Verdict == "":
		return false
	case in.verdict == deny:
		return d.Verdict != deny || slices.Contains(agent.PolicyTypes, d.Policy)
	case in.verdict == policy.Depends && t.Policy != agent.Auto:
		return false
	case d == withoutEvaluation[deny]:
		// A server may simply lack a tool that the configuration does not name.
		return t.Family != agent.MCP || t.EnabledBy.Origin == agent.FromEntry || t.PolicyFrom.Origin == agent.FromEntry
	case slices.Contains(agent.PolicyTypes, d.Policy):
		return d.Policy != t.Policy
	}
	return false
}
