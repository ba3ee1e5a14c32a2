package claudecode

import (
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/claudecode/mcp"
	"github.com/permlens/permlens/core/internal/words"
)

// Panels has one for resuming even without a record, as that is where a record is made.
func (a *analysis) Panels() map[string]string {
	panels := map[string]string{"resume": noRecord}
	if records := a.input.Files(doc.KindWorkflow); len(records) == 1 {
		panels["resume"] = a.recordHeadline(records[0])
	} else if len(records) > 1 {
		panels["resume"] = "The case has " + words.Count(len(records), "workflow record") + "."
	}
	if len(a.input.Files(doc.KindMCP)) > 0 || len(a.servers().Servers) > 0 {
		panels["mcp"] = a.servers().Headline()
	}
	return panels
}

const noRecord = "The case has no workflow record yet."

func (a *analysis) headlineWithoutPolicy() string {
	panels := a.Panels()
	if panels["resume"] == noRecord {
		return panels["mcp"]
	}
	return strings.TrimSpace(panels["mcp"] + " " + panels["resume"])
}

func (a *analysis) loadServers() *mcp.Setup {
	return mcp.Load(a.input.Files(doc.KindMCP), a.simulator().Config, func(entry doc.Value) bool { return !finding.HasError(checkServer(entry)) })
}

func (a *analysis) serverTable(struct{}) ([]mcp.Row, error) {
	return a.servers().Table(a.simulator()), nil
}
