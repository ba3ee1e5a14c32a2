package managed

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/assist"
	"github.com/permlens/permlens/core/internal/platforms/managed/agent"
	"github.com/permlens/permlens/core/internal/words"
)

// Suggest offers the names of MCP servers and of their tools. The schemas have all other names.
func (a *analysis) Suggest(s assist.Spot) []assist.Name {
	switch {
	case s.IsValueOf("mcp_server_name"):
		return a.serverNames(s)
	case s.IsValueOf("configs", "*", "name"):
		return slices.DeleteFunc(a.toolNames(s.Up(3)), func(name assist.Name) bool {
			return slices.ContainsFunc(slices.Collect(s.Up(2).Items()), func(entry doc.Value) bool { return entry.Get("name").Str() == name.Text })
		})
	}
	return nil
}

func (a *analysis) DescribeValue(s assist.Spot) string {
	if s.IsValueOf("configs", "*", "name") {
		for _, name := range a.toolNames(s.Up(3)) {
			if name.Text == s.Text {
				return name.Description
			}
		}
	}
	return ""
}

// serverNames are those of a toolset's own agent, or else of every agent of the case.
func (a *analysis) serverNames(s assist.Spot) (names []assist.Name) {
	lists := []doc.Value{s.Up(3).Get("mcp_servers")}
	if !lists[0].Exists() {
		for _, each := range a.agents {
			lists = append(lists, each.Definition.Value.Get("mcp_servers"))
		}
	}
	for _, list := range lists {
		for server := range list.Items() {
			if name := server.Get("name").Str(); name != "" {
				names = append(names, assist.Name{Text: name, Description: "A server in `mcp_servers`."})
			}
		}
	}
	return names
}

// toolNames are the tools of a toolset's server that its list or a log tells of.
func (a *analysis) toolNames(toolset doc.Value) (names []assist.Name) {
	server := toolset.Get("mcp_server_name").Str()
	if toolset.Get("type").Str() != string(agent.MCP) {
		return nil
	}
	seen := map[string]bool{"": true}
	add := func(name, description string) {
		if !seen[name] {
			seen[name] = true
			names = append(names, assist.Name{Text: name, Description: description})
		}
	}
	for _, each := range a.agents {
		for _, tool := range each.Listed(server) {
			add(tool.Get("name").Str(), tool.Get("description").Str())
		}
	}
	called := "A tool of " + words.Code(server) + " that the log has a call of."
	for _, f := range a.files.Of(doc.KindEvents) {
		for _, event := range f.Records {
			if event.Get("type").Str() == "agent.mcp_tool_use" && event.Get("mcp_server_name").Str() == server {
				add(event.Get("name").Str(), called)
			}
		}
	}
	return names
}
