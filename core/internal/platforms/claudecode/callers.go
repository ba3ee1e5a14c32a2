package claudecode

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/extension"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/launch"
	"github.com/permlens/permlens/core/internal/words"
)

// addCallers gives a project a setup for each skill, subagent and job, and marks the one that makes the calls.
func (a *analysis) addCallers(main *model.Setup, isChosen bool) {
	callers := a.callers()
	calling := a.caller
	if isChosen {
		var err error
		calling, err = a.chosenCaller()
		main.ContextError = cmp.Or(main.ContextError, err)
	}
	if calling != a.caller && !slices.Contains(callers, calling) {
		callers = append(callers, calling)
	}
	for _, caller := range callers {
		main.Children = append(main.Children, a.newCaller(main, caller, caller == calling))
	}
}

// callers lists those that a session can have.
func (a *analysis) callers() []config.Caller {
	settings := a.simulator()
	var callers []config.Caller
	for _, skill := range settings.Library.Skills {
		if settings.WhySkillIsOff(skill) == "" {
			callers = append(callers, config.Caller{Launch: a.caller.Launch, Skill: skill})
		}
	}
	for _, subagent := range settings.Library.Subagents {
		if settings.WhySubagentIsOff(subagent) == "" {
			callers = append(callers, config.Caller{Launch: a.caller.Launch, Subagent: subagent})
		}
	}
	for _, l := range a.launches {
		if l != a.caller.Launch {
			callers = append(callers, a.started(l))
		}
	}
	return callers
}

// started is the caller of a launch, whose prompt may invoke a skill.
func (g *ground) started(l *launch.Launch) config.Caller {
	if l == nil {
		return config.Caller{}
	}
	return config.Caller{Launch: l, Skill: g.extras.Library.Skill(l.Skill)}
}

// chosenCaller returns the one that the context names. A workflow that came without a project is meant by itself.
func (a *analysis) chosenCaller() (config.Caller, error) {
	context := a.files.Context
	settings := a.simulator()
	caller := a.caller
	if context.Workflow != "" {
		at := slices.IndexFunc(a.launches, func(l *launch.Launch) bool {
			return l.File.Name == context.Workflow && (context.Job == "" || l.Job == context.Job)
		})
		if at < 0 {
			return a.caller, a.noSuchJob()
		}
		caller = a.started(a.launches[at])
	} else if !a.hasPolicy() && a.launches != nil {
		caller = a.started(a.launches[0])
	}
	if context.Skill != "" {
		caller.Skill = settings.Library.Skill(context.Skill)
		if caller.Skill == nil {
			return a.caller, noSuch("skill or command", context.Skill, namesOf(settings.Library.Skills, func(s *extension.Skill) string { return s.Name }))
		}
	}
	if context.Subagent != "" {
		caller.Subagent = settings.Library.Subagent(context.Subagent)
		if caller.Subagent == nil {
			return a.caller, noSuch("subagent", context.Subagent, namesOf(settings.Library.Subagents, func(s *extension.Subagent) string { return s.Name }))
		}
		if why := settings.WhySubagentIsOff(caller.Subagent); why != "" {
			return a.caller, fmt.Errorf("%s does not load, as %s", caller.Subagent.Label(), why)
		}
	}
	return caller, nil
}

func namesOf[Item any](items []Item, name func(Item) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}

func noSuch(what, name string, known []string) error {
	const mostListed = 8
	hint := ""
	if closest := words.Closest(name, known); closest != "" {
		hint = ": did you mean " + words.Code(closest) + "?"
	} else if len(known) > 0 && len(known) <= mostListed {
		hint = ", only " + words.And(words.Codes(known))
	}
	return fmt.Errorf("the project has no %s named %s%s", what, words.Code(name), hint)
}

func (a *analysis) noSuchJob() error {
	context := a.files.Context
	var jobs []string
	for _, l := range a.launches {
		if l.File.Name == context.Workflow {
			jobs = append(jobs, l.Job)
		}
	}
	if jobs == nil {
		return fmt.Errorf("%s has no job that runs Claude Code in this project", words.Code(context.Workflow))
	}
	return noSuch("job", context.Job, jobs)
}

// newCaller makes the setup of a caller. Its rules are read only when somebody asks. The logs go to the one that makes the calls.
func (a *analysis) newCaller(main *model.Setup, caller config.Caller, isCalling bool) *model.Setup {
	files := a.files
	files.Context.Cwd = cmp.Or(files.Context.Cwd, main.LoggedFolder)
	if isCalling {
		files.Context = a.files.Context
	}
	own := analyze(a.ground, files, caller)
	own.ignoresLogs = !isCalling
	setup := *main
	setup.Document = ""
	setup.Children = nil
	setup.Policy = own
	setup.Analysis = own
	setup.Caller = &model.Caller{Main: main, IsChosen: isCalling}
	switch {
	case caller.Subagent != nil:
		describeSubagent(&setup, caller.Subagent)
	case caller.Launch != a.caller.Launch:
		describeLaunch(&setup, caller.Launch)
	default:
		describeSkill(&setup, cmp.Or(caller.Skill, a.caller.Skill))
	}
	own.own = setup.Caller
	return &setup
}

func describeSkill(setup *model.Setup, skill *extension.Skill) {
	setup.Kind = model.Skill
	setup.Name = skill.Name
	setup.Hooks = slices.Concat(setup.Hooks, config.ReadHooks(skill.Get("hooks")))
	c := setup.Caller
	c.File = skill.File.File
	c.Label = skill.Label()
	c.Choice.Skill = skill.Name
	c.IsPlain = !skill.ChangesAccess() && !skill.Fork().Exists() && skill.Plugin == nil
	switch {
	case skill.IsForUser() && skill.IsForModel():
		c.Remark = "A person or the model can invoke it."
	case skill.IsForUser():
		c.Remark = "Only a person can invoke it."
	case skill.IsForModel():
		c.Remark = "Only the model can invoke it."
	default:
		c.Remark = "Nobody can invoke it."
	}
}

func describeSubagent(setup *model.Setup, subagent *extension.Subagent) {
	setup.Kind = model.Subagent
	setup.Name = subagent.Name
	setup.Hooks = slices.Concat(setup.Hooks, config.ReadHooks(subagent.Own("hooks")))
	c := setup.Caller
	c.File = subagent.File.File
	c.Label = subagent.Label()
	c.Choice.Subagent = subagent.Name
	c.Remark = "The model starts it."
	has := func(key string) bool { return subagent.Get(key).Exists() }
	c.IsPlain = !slices.ContainsFunc([]string{"tools", "disallowedTools", "permissionMode", "hooks", "mcpServers"}, has) && subagent.Plugin == nil
}

func describeLaunch(setup *model.Setup, l *launch.Launch) {
	setup.Kind = model.Job
	setup.Name = path.Base(extension.Slashed(l.File.Name))
	c := setup.Caller
	c.File = l.File
	c.Label = l.Label + " in " + words.Code(setup.Name)
	c.Choice = model.Choice{Workflow: l.File.Name, Job: l.Job}
	if l.Job != "" {
		setup.Name += "#" + l.Job
		setup.NotLookedAt = nil
		c.Remark = words.Sentence("it can be triggered by " + l.Trigger.Who)
		c.IsOpen = l.Trigger.IsOpen
	}
}

// logs are those that the setup's calls are in.
func (a *analysis) logs() []*doc.File {
	if a.ignoresLogs {
		return nil
	}
	return a.files.Of(doc.KindCalls)
}
