// Package managed knows Claude Managed Agents: its agent configurations and its session events.
package managed

import (
	"path"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/policy"
)

// Platform plugs Claude Managed Agents into the core.
var Platform = model.Platform{
	ID:   "managed",
	Name: "Claude Managed Agents",
	Kinds: []model.Kind{
		{ID: doc.KindAgent, Label: "Agent configuration", FileName: "agent.json", IsPolicy: true, Schema: "agent.schema.json", Validate: validateAgent, Omit: omitOfAgents},
		{ID: doc.KindEvents, Label: "Session events", FileName: "events.json", Schema: "events.schema.json", Validate: validateEvents, IsLog: true, Omit: omitOfEvents},
		{ID: doc.KindEvaluation, Label: "Evaluation", FileName: "evaluation.json", Schema: evaluationSchema, Validate: validateEvaluation},
		{ID: doc.KindTools, Label: "MCP tool list", FileName: "tools.json"},
	},
	Detect:         detect,
	DetectByName:   detectByName,
	Analyze:        analyze,
	DescribeCall:   DescribeCall,
	IncidentalKeys: IncidentalKeys,
	FitOf:          func(a model.Analysis, row *timeline.Row) *policy.Fit { return a.(*analysis).session().FitOf(row) },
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
