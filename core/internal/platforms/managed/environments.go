package managed

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/managed/agent"
)

const environmentSchema = "environment.schema.json"

func validateEnvironment(f *doc.File, _ doc.Scope) []finding.Finding {
	var found []finding.Finding
	for _, e := range agent.Environments(f) {
		if len(found) >= doc.MaxFindings {
			break
		}
		found = append(found, schemaSet.Schema(environmentSchema).Validate(e.Value)...)
		e.Lint(func(f finding.Finding) { found = append(found, f) })
	}
	return found
}

func (a *analysis) environments() []agent.Environment {
	var all []agent.Environment
	for _, f := range a.files.Of(doc.KindEnvironment) {
		all = append(all, agent.Environments(f)...)
	}
	return all
}

// environmentOf ties an agent to the environment that its session names, else to the only one beside it or in the case.
func (a *analysis) environmentOf(d agent.Definition, all []agent.Environment) agent.Environment {
	file := d.Value.File()
	wanted := file.Root().Get("environment_id").Str()
	if id := a.sessionObject().Get("environment_id").Str(); id != "" {
		wanted = id
	}
	for _, fits := range []func(agent.Environment) bool{
		func(e agent.Environment) bool { return wanted != "" && e.Get("id").Str() == wanted },
		func(e agent.Environment) bool {
			return mayBe(e, wanted) && path.Dir(e.File().Name) == path.Dir(file.Name)
		},
		func(e agent.Environment) bool { return mayBe(e, wanted) },
	} {
		if fitting := slices.DeleteFunc(slices.Clone(all), func(e agent.Environment) bool { return !fits(e) }); len(fitting) == 1 {
			return fitting[0]
		}
	}
	return agent.Environment{}
}

// mayBe reports whether an environment can be the one with an id. A file that creates one has no id yet.
func mayBe(e agent.Environment, id string) bool { return id == "" || !e.Get("id").Exists() }

// untiedEnvironments names those that bear on no answer, though the case has an agent.
func (a *analysis) untiedEnvironments() []finding.Finding {
	if a.chosen == nil || a.chosen.Environment.Exists() {
		return nil
	}
	var found []finding.Finding
	for _, e := range a.environments() {
		found = append(found, codes.EnvironmentUntied.At(e.File().Place(e.KeySpan()),
			"Nothing says that the agent runs in this environment, so its networking is not applied. Keep only the one that it uses, or add the session with its `environment_id`."))
	}
	return found
}

// ownFile matches the names that people give to the files of `ant apply`. The content decides whether one is.
var ownFile = lazy.Regexp(`(?:(?:^|[/.])(?:agent|environment)|(?:^|/)(?:agents|environments)/[^/]+)\.(?:json|ya?ml|md)$`)

// isOfOtherTool matches the folders in which other tools keep their agents.
var isOfOtherTool = lazy.Regexp(`(?:^|/)\.[a-z][\w-]*/agents/`)

func find(names []string) map[string]doc.Kind {
	found := map[string]doc.Kind{}
	for _, name := range names {
		mayFit := strings.Contains(name, "agent") || strings.Contains(name, "environment")
		if mayFit && ownFile().MatchString(name) && !isOfOtherTool().MatchString(name) {
			found[name] = ""
		}
	}
	return found
}
