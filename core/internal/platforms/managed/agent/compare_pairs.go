package agent

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/keydiff"
	"github.com/permlens/permlens/core/internal/words"
)

// A filedAgent is one of the agents of a file.
type filedAgent struct {
	*Policy
	// id tells it from the others, in this file and in another version of it.
	id string
	// session is the session, or the request for one, whose agent it is. For any other agent it is missing.
	session doc.Value
}

// agentsOfFile returns every agent that the policy's file defines, the policy's own among them.
func (p *Policy) agentsOfFile() []filedAgent {
	file := p.Definition.Value.File()
	sessions := map[doc.Value]doc.Value{}
	for _, record := range file.Records {
		sessions[record.Get("agent")] = record
	}
	lists := slices.Collect(maps.Values(p.lists))
	var agents []filedAgent
	count := map[string]int{}
	for _, d := range Definitions(file) {
		agent := filedAgent{Policy: p, session: sessions[d.Value]}
		if d.Value != p.Definition.Value {
			agent.Policy = NewPolicy(d, lists)
		}
		// In a map of agents, the key says which one is used for what.
		name := d.Name
		if !agent.session.Exists() {
			name = cmp.Or(d.Value.Key(), name)
		}
		count[name]++
		agent.id = fmt.Sprint(count[name], " ", name)
		agents = append(agents, agent)
	}
	return agents
}

func (p *Policy) label() string {
	if p.Definition.Name == "" {
		return "the agent in line " + words.Number(p.Definition.Value.Place().Line)
	}
	return "the agent " + words.Code(p.Definition.Name)
}

// An agentPair is one agent in two files.
type agentPair struct {
	own, other filedAgent
	// isChosen says that the case is about this agent on both sides.
	isChosen bool
}

// A pairing matches the agents of two files.
type pairing struct {
	// changed leaves out the agents that both files have alike.
	changed            []agentPair
	onlyOwn, onlyOther []filedAgent
}

// pairAgents matches the agents in the files of two policies by name, whatever their order.
func pairAgents(own, other *Policy) pairing {
	var all pairing
	pair := func(a, b filedAgent) {
		isAlike := a.Definition.Form == b.Definition.Form &&
			keydiff.Equal(a.Definition.Value, b.Definition.Value) && keydiff.Equal(a.session, b.session)
		if !isAlike {
			all.changed = append(all.changed, agentPair{a, b, a.Policy == own && b.Policy == other})
		}
	}
	others := other.agentsOfFile()
	unpaired := map[string]filedAgent{}
	for _, agent := range others {
		unpaired[agent.id] = agent
	}
	for _, agent := range own.agentsOfFile() {
		if counterpart, found := unpaired[agent.id]; found {
			delete(unpaired, agent.id)
			pair(agent, counterpart)
		} else {
			all.onlyOwn = append(all.onlyOwn, agent)
		}
	}
	all.onlyOther = slices.DeleteFunc(others, func(agent filedAgent) bool { return unpaired[agent.id].Policy == nil })
	// One agent that is left on each side was renamed.
	if len(all.onlyOwn) == 1 && len(all.onlyOther) == 1 {
		pair(all.onlyOwn[0], all.onlyOther[0])
		all.onlyOwn = nil
		all.onlyOther = nil
	}
	return all
}

// outsideAgents returns the values of the policy's file that are part of no agent and of no agent's session.
func (p *Policy) outsideAgents() (values []doc.Value) {
	isCompared := map[doc.Value]bool{}
	for _, agent := range p.agentsOfFile() {
		isCompared[cmp.Or(agent.session, agent.Definition.Value)] = true
	}
	// visit reports whether a value holds an agent. One that holds none is kept whole.
	var visit func(v doc.Value) bool
	visit = func(v doc.Value) bool {
		if isCompared[v] {
			return true
		}
		start := len(values)
		holdsAgent := false
		for child := range v.Children() {
			holdsAgent = visit(child) || holdsAgent
		}
		if !holdsAgent {
			values = append(values[:start], v)
		}
		return holdsAgent
	}
	for _, top := range p.Definition.Value.File().Values {
		visit(top)
	}
	return values
}
