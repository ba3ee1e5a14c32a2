package claudecode

import (
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/claudecode/mcp"
)

// Panels names the parts of Explain that the case has beside its policy and its log.
func (a *analysis) Panels() []string {
	if len(a.input.Files(doc.KindMCP)) > 0 || len(a.servers().Servers) > 0 {
		return []string{"mcp", "resume"}
	}
	return []string{"resume"}
}

// headlineWithoutPolicy speaks of the servers, or else of the first record.
func (a *analysis) headlineWithoutPolicy() string {
	if len(a.input.Files(doc.KindMCP)) > 0 {
		return a.servers().Headline()
	}
	if records := a.input.Files(doc.KindWorkflow); len(records) > 0 {
		return a.recordHeadline(records[0])
	}
	return ""
}

func (a *analysis) loadServers() *mcp.Setup {
	return mcp.Load(a.input.Files(doc.KindMCP), a.simulator().Config, func(entry doc.Value) bool { return !finding.HasError(checkServer(entry)) })
}

func (a *analysis) serverTable(struct{}) (mcp.Table, error) {
	return a.servers().Table(a.simulator()), nil
}
