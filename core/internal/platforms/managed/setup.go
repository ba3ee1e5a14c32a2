package managed

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/managed/agent"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/policy"
)

// newSetup makes the chosen agent, with the logs of one session. isOwn tells the files that are of no other session.
func newSetup(files model.Files, isOwn func(*doc.File) bool) *model.Setup {
	a := analyze(files, isOwn)
	setup := &model.Setup{
		Platform:     id,
		Kind:         model.Session,
		Context:      files.Context,
		ContextError: a.checkAgentName(),
		Analysis:     a,
	}
	if logs := files.Of(doc.KindEvents); logs != nil {
		setup.Name = logs[0].Name
		setup.Document = logs[0].Name
	}
	for _, d := range files.Documents {
		setup.Sources = append(setup.Sources, model.Source{Document: d})
	}
	if a.chosen == nil {
		return setup
	}
	setup.Policy = agentPolicy{a.chosen.Policy}
	setup.Agents = func() []*model.Setup { return a.agentSetups(setup) }
	for server := range a.chosen.Definition.Value.Get("mcp_servers").Items() {
		setup.Servers = append(setup.Servers, model.Server{Name: server.Get("name").Str(), At: server})
	}
	return setup
}

// agentSetups returns a copy of a session's setup for each agent, the chosen one first.
func (a *analysis) agentSetups(session *model.Setup) []*model.Setup {
	var setups []*model.Setup
	for i := range a.agents {
		each := &a.agents[i]
		setup := *session
		setup.Kind = model.Agent
		setup.Name = each.name
		setup.Policy = agentPolicy{each.Policy}
		if each == a.chosen {
			setups = slices.Insert(setups, 0, &setup)
		} else if !each.isLogged {
			setups = append(setups, &setup)
		}
	}
	return setups
}

func (a *analysis) AuditNotes() []string {
	if a.chosen == nil || a.chosen.Environment.Exists() {
		return nil
	}
	return []string{"The case has no environment for the agent, so this takes its network to be open, as it is by default."}
}

func (p agentPolicy) Auditor() model.Auditor { return agent.NewAuditor(p.Policy) }

// An agentPolicy is the policy of one agent. Its verdicts depend on no mode and no folder.
type agentPolicy struct{ *agent.Policy }

func (p agentPolicy) Advise(text string) (model.Advised, error) {
	call, err := p.ReadCall(text)
	if err != nil {
		return model.Advised{}, err
	}
	return model.Advised{Call: call, Decision: p.Evaluate(call)}, nil
}

func (p agentPolicy) PinTyped(text string) (policy.Call, error) { return p.ReadCall(text) }

func (p agentPolicy) PinLogged(row *timeline.Row) (policy.Call, error) { return row.Call, nil }

func (p agentPolicy) Proposer() model.Proposer { return p.Policy }
