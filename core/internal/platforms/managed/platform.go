// Package managed knows Claude Managed Agents: its agent configurations and its session events.
package managed

import (
	"path"
	"strings"

	"github.com/permlens/permlens/core/diff"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
)

const id = "managed"

// Platform plugs Claude Managed Agents into the core.
type Platform struct{}

// About implements [model.Platform].
func (Platform) About() *model.About { return &about }

// Claims implements [model.Platform].
func (Platform) Claims(path string) doc.Kind { return detectByName(path) }

// Finds implements [model.Platform].
func (Platform) Finds(_ string, names []string) map[string]doc.Kind { return find(names) }

// Recognizes implements [model.Platform].
func (Platform) Recognizes(f *doc.File) doc.Kind { return detect(f) }

// Discover implements [model.Platform].
func (Platform) Discover(files model.Files) []*model.Setup { return discover(files) }

// DescribeCall implements [model.Platform].
func (Platform) DescribeCall(record doc.Value) (diff.Call, bool) { return describeCall(record) }

var about = model.About{
	ID:   id,
	Name: "Claude Managed Agents",
	Kinds: []model.Kind{
		{ID: doc.KindAgent, Label: "Agent configuration", FileName: "agent.json", IsPolicy: true, Schema: "agent.schema.json", Validate: validateAgent, Omit: omitOfAgents},
		{ID: doc.KindEnvironment, Label: "Environment", FileName: "environment.json", IsPolicy: true, Schema: environmentSchema, Validate: validateEnvironment},
		{ID: doc.KindEvents, Label: "Session events", FileName: "events.json", Schema: "events.schema.json", Validate: validateEvents, IsLog: true, RecordsVerdicts: true, Omit: omitOfEvents},
		{ID: doc.KindEvaluation, Label: "Evaluation", FileName: "evaluation.json", Schema: evaluationSchema, Validate: validateEvaluation},
		{ID: doc.KindTools, Label: "MCP tool list", FileName: "tools.json", Omit: omitOfToolList},
	},
	IncidentalKeys: incidentalKeys,
	Views: map[string]model.View{
		"tools":  model.NewView((*analysis).toolTable),
		"change": model.NewView((*analysis).change),
		"reply":  model.NewView((*analysis).reply),
	},
}

// detectByName knows only names that no other tool uses: plenty of them have an agent.json.
func detectByName(name string) doc.Kind {
	if strings.HasSuffix(strings.TrimSuffix(name, path.Ext(name)), ".agent") && path.Ext(name) != ".md" {
		return doc.KindAgent
	}
	return ""
}
