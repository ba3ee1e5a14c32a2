package claudecode

import (
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/mcp"
	"github.com/permlens/permlens/core/internal/words"
)

// Panels has one for resuming even without a record, as that is where a record is made.
func (a *analysis) Panels() map[string]string {
	panels := map[string]string{"resume": "The case has no workflow record yet."}
	if records := a.files.Of(doc.KindWorkflow); len(records) == 1 {
		panels["resume"] = a.recordHeadline(records[0])
	} else if len(records) > 1 {
		panels["resume"] = "The case has " + words.Count(len(records), "workflow record") + "."
	}
	if len(a.files.Of(doc.KindMCP)) > 0 || len(a.servers().Servers) > 0 {
		panels["mcp"] = a.servers().Headline()
	}
	if len(a.simulator().Hooks()) > 0 {
		panels["hooks"] = a.hooksHeadline()
	}
	if a.simulator().Sandbox() != nil {
		panels["sandbox"] = a.sandboxHeadline()
	}
	return panels
}

func (a *analysis) headlineWithoutPolicy() string {
	panels := a.Panels()
	if len(a.files.Of(doc.KindWorkflow)) == 0 {
		return panels["mcp"]
	}
	return strings.TrimSpace(panels["mcp"] + " " + panels["resume"])
}

func (a *analysis) loadServers() *mcp.Registry { return a.placed().Servers() }

// serverTable puts those that are off last, as ~/.claude.json holds the servers of every other project too.
func (a *analysis) serverTable(struct{}) ([]mcp.Row, error) {
	table, off := []mcp.Row{}, []mcp.Row(nil)
	for _, row := range a.servers().Table(a.placed()) {
		if row.Status == mcp.Off {
			off = append(off, row)
		} else {
			table = append(table, row)
		}
	}
	return append(table, off...), nil
}

// Tools has the MCP servers, as the verdict of any other tool turns on its input.
func (a *analysis) Tools() (tools []model.ListedTool) {
	for _, row := range a.servers().Table(a.placed()) {
		tool := model.ListedTool{Tool: row.Prefix + "*", Source: words.Sentence(string(row.Scope)+" server") + " " + row.Why.Message, Place: row.Place}
		if row.Others != nil {
			tool.Verdict = row.Others.Verdict
		}
		for _, r := range row.Rules {
			if r.Place != nil && r.Remark == "" && r.List != tool.Verdict {
				tools = append(tools, model.ListedTool{Tool: r.Text, Verdict: r.List, Source: words.Sentence(string(r.List) + " rule"), Place: *r.Place})
			}
		}
		tools = append(tools, tool)
	}
	return tools
}
