package managed

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/permlens/permlens/core/review"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/managed/agent"
	"github.com/permlens/permlens/core/internal/platforms/managed/session"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
)

// An analysis is the agents of a case and the logs of one session, taken together.
type analysis struct {
	files model.Files
	// isOwn tells the files that are of no other session.
	isOwn func(*doc.File) bool
	lists []agent.ToolList
	// agents are those of the configurations, and then those that the logs put in force.
	agents []namedAgent
	// firstOmitted is the configuration that follows the last of maxAgents.
	firstOmitted doc.Value
	// chosen is nil only if there are none.
	chosen *namedAgent
	// joined is nil until it is first asked for.
	joined *session.Session
}

// A namedAgent has a name that no other agent of the case has.
type namedAgent struct {
	*agent.Policy
	name string
	// isLogged says that it comes from a `session.updated` event, and so holds only from there on.
	isLogged bool
}

// maxAgents bounds the menu of agents. A list page of the API has at most 100.
const maxAgents = 1000

func analyze(files model.Files, isOwn func(*doc.File) bool) *analysis {
	a := &analysis{files: files, isOwn: isOwn}
	for _, f := range files.Of(doc.KindTools) {
		if list, found := agent.ReadToolList(f); found {
			a.lists = append(a.lists, list)
		}
	}
	taken := map[string]bool{}
	add := func(definitions []agent.Definition, isLogged bool) {
		for _, d := range definitions {
			if len(a.agents) == maxAgents {
				if !isLogged {
					a.firstOmitted = cmp.Or(a.firstOmitted, d.Value)
				}
				return
			}
			base := cmp.Or(d.Name, d.Value.File().Name)
			name := base
			for n := 2; taken[name]; n++ {
				name = fmt.Sprintf("%s (%d)", base, n)
			}
			a.agents = append(a.agents, namedAgent{agent.NewPolicy(d, a.lists), name, isLogged})
			taken[name] = true
		}
	}
	for _, f := range files.Of(doc.KindAgent) {
		add(agent.Definitions(f), false)
	}
	for _, f := range files.Of(doc.KindEvents) {
		for _, event := range f.Records {
			add(agent.UpdatedBy(event), true)
		}
	}
	if environments := a.environments(); environments != nil {
		for _, each := range a.agents {
			each.Environment = a.environmentOf(each.Definition, environments)
		}
	}
	if len(a.agents) > 0 {
		a.chosen = &a.agents[a.indexOfChosen()]
	}
	return a
}

// indexOfChosen takes the agent that the context names, else the first of the chosen file.
func (a *analysis) indexOfChosen() int {
	context := a.files.Context
	if at := slices.Index(a.agentNames(), context.Agent); at >= 0 {
		return at
	}
	isInChosenFile := func(each namedAgent) bool { return each.Definition.Value.File().Name == context.AgentFile }
	return max(0, slices.IndexFunc(a.agents, isInChosenFile))
}

func (a *analysis) agentNames() []string {
	names := make([]string, len(a.agents))
	for i, each := range a.agents {
		names[i] = each.name
	}
	return names
}

func (a *analysis) checkAgentName() error {
	if wanted := a.files.Context.Agent; wanted != "" && a.chosen != nil && a.chosen.name != wanted {
		return fmt.Errorf("no agent is named %s: use %s", words.Code(wanted), words.Or(words.Codes(a.agentNames())))
	}
	return nil
}

func (a *analysis) Reviewable(version *doc.File) model.Reviewable {
	for _, e := range a.environments() {
		if e.File() == version {
			return e.AsPolicy()
		}
	}
	if a.chosen == nil || a.chosen.Definition.Value.File() != version {
		return nil
	}
	return a.chosen.Policy
}

// HookList is empty: the platform has no hooks.
func (a *analysis) HookList() []model.ListedHook { return nil }

// Scripts is empty too.
func (a *analysis) Scripts() []model.Script { return nil }

func (a *analysis) Tidy(*doc.File) (review.Tidied, error) {
	return review.Tidied{}, model.ErrNothingToTidy
}

// Panels is empty: the page draws the policy and the log by itself.
func (a *analysis) Panels() map[string]string { return nil }

func (a *analysis) Headline() string {
	if log := a.Timeline(); log != nil {
		return log.Headline
	}
	switch environments := a.environments(); {
	case a.chosen == nil && environments != nil:
		return environments[0].Summary()
	case a.chosen == nil:
		return a.session().Unsent()
	case a.chosen.Environment.Exists():
		return a.chosen.Summary() + " " + a.chosen.Environment.Summary()
	}
	return a.chosen.Summary()
}

func (a *analysis) Timeline() *timeline.Timeline { return a.session().Timeline() }

func (a *analysis) session() *session.Session {
	if a.joined != nil {
		return a.joined
	}
	agents := session.Agents{Lists: a.lists, Session: a.sessionObject()}
	for _, each := range a.agents {
		if !each.isLogged {
			agents.All = append(agents.All, each.Policy)
		}
	}
	if a.chosen != nil && !a.chosen.isLogged {
		agents.Chosen = a.chosen.Policy
	}
	a.joined = session.Join(a.files.Of(doc.KindEvents), agents)
	isReplaced := slices.ContainsFunc(a.agents, func(each namedAgent) bool { return each.isLogged })
	if log := a.joined.Timeline(); log != nil && isReplaced {
		log.ReplayNotes = []string{"The log replaces the agent with `session.updated`. From there on, its calls are judged by that agent on both sides."}
	}
	return a.joined
}

// sessionObject returns the object of the logs' session. It is missing if the files leave open which that is.
func (a *analysis) sessionObject() doc.Value {
	var only doc.Value
	for _, f := range a.files.Of(doc.KindAgent) {
		if !a.isOwn(f) {
			continue
		}
		for _, object := range sessionObjects(f) {
			if only.Exists() && object.Get("id").Str() != only.Get("id").Str() {
				return doc.Value{}
			}
			only = object
		}
	}
	return only
}

func (a *analysis) Findings() []finding.Finding {
	checkers := map[string]*checker{}
	for _, d := range a.files.Documents {
		checkers[d.Name] = newChecker(d.File)
	}
	for _, each := range a.agents {
		if !each.isLogged {
			each.Lint(checkers[each.Definition.Value.File().Name].report)
			each.LintInEnvironment(checkers[each.Definition.Value.File().Name].report)
		}
	}
	if at := a.firstOmitted; at.Exists() {
		checkers[at.File().Name].report(codes.LimitAgents.At(at.File().Place(at.KeySpan()), "Only the first %s are resolved and linted: this one and those after it were not.", words.Count(maxAgents, "agent")))
	}
	for _, f := range a.files.Of(doc.KindTools) {
		agent.CheckToolList(f, checkers[f.Name].report)
	}
	a.session().Check(func(f finding.Finding) { checkers[f.File].report(f) })
	findings := a.untiedEnvironments()
	for _, d := range a.files.Documents {
		findings = append(findings, checkers[d.Name].findings()...)
	}
	for _, list := range a.lists {
		isUsed := a.session().Uses(list) || slices.ContainsFunc(a.agents, func(each namedAgent) bool { return each.Uses(list) })
		switch {
		case isUsed:
		case len(a.agents) > 0 || a.session().HasMCPCalls():
			findings = append(findings, list.Unassigned())
		default:
			findings = append(findings, list.Unused())
		}
	}
	return findings
}
