package managed

import (
	"errors"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/managed/agent"
)

// A toolTable is the effective policy of the chosen agent.
type toolTable struct {
	Agents []agentChoice `json:"agents"`
	Agent  string        `json:"agent"`
	agent.Table
}

type agentChoice struct {
	Name  string        `json:"name"`
	Form  agent.Form    `json:"form"`
	Place finding.Place `json:"place"`
}

var errNoAgent = errors.New("the case has no agent")

func (a *analysis) toolTable(struct{}) (toolTable, error) {
	if a.chosen == nil {
		return toolTable{}, errNoAgent
	}
	table := toolTable{Agent: a.chosen.name, Table: a.chosen.Table(!a.chosen.isLogged)}
	for _, each := range a.agents {
		v := each.Definition.Value
		table.Agents = append(table.Agents, agentChoice{each.name, each.Definition.Form, v.File().Place(v.KeySpan())})
	}
	return table, nil
}

// Tools gives the chosen agent's table as plain lines.
func (a *analysis) Tools() []model.ListedTool {
	if a.chosen == nil {
		return nil
	}
	var tools []model.ListedTool
	for _, group := range a.chosen.Table(false).Groups {
		for _, row := range group.Rows {
			setting, from := row.Policy, row.PolicyFrom
			if !row.Enabled {
				setting, from = "not enabled", row.EnabledFrom
			}
			tool := model.ListedTool{Tool: row.Call, Verdict: row.Verdict, Source: from.Label, Place: from.Place}
			if setting != "" {
				tool.Source = setting + " (" + from.Label + ")"
			}
			switch {
			case row.Name == "":
				tool.Tool += "*"
			case row.Verdict == "": // The entry names no tool.
				tool.Tool = row.Name
			}
			if row.Remark != "" {
				tool.Source += ". " + row.Remark
			}
			tools = append(tools, tool)
		}
	}
	return tools
}

type changeParams struct {
	Call   string `json:"call"`
	Choice string `json:"choice"`
}

// change returns the edit that sets a row of the table to a choice.
func (a *analysis) change(params changeParams) (finding.Fix, error) {
	if a.chosen == nil || a.chosen.isLogged {
		return finding.Fix{}, errNoAgent
	}
	return a.chosen.Change(params.Call, params.Choice)
}
