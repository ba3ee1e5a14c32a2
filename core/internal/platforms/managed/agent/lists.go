package agent

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
)

// Server is an MCP server, with the tools that a configuration or a log names for it.
type Server struct {
	Name  string
	Tools []string
}

// Catalog holds the case's `tools/list` results, each tied to its server where that can be told.
type Catalog struct {
	// lists are by server, and unassigned are the others.
	lists      map[string]ToolList
	unassigned []ToolList
	schemas    map[doc.Value]*inputSchema
}

// NewCatalog tells whose list each is, which a list does not say: by its document's name, else
// by the one server whose named tools it has, else by there being only one server.
func NewCatalog(lists []ToolList, servers []Server) *Catalog {
	c := &Catalog{lists: map[string]ToolList{}, unassigned: slices.Clone(lists), schemas: map[doc.Value]*inputSchema{}}
	clues := []func(ToolList, Server) bool{
		func(l ToolList, s Server) bool { return namesServer(l.tools.File().Name, s.Name) },
		func(l ToolList, s Server) bool { return slices.ContainsFunc(s.Tools, l.has) },
		func(ToolList, Server) bool { return len(lists) == 1 && len(servers) == 1 },
	}
	for _, fits := range clues {
		c.unassigned = slices.DeleteFunc(c.unassigned, func(l ToolList) bool {
			fitting := slices.DeleteFunc(slices.Clone(servers), func(s Server) bool {
				return c.lists[s.Name].tools.Exists() || !fits(l, s)
			})
			if len(fitting) == 1 {
				c.lists[fitting[0].Name] = l
			}
			return len(fitting) == 1
		})
	}
	return c
}

// mcpServers returns the servers of the agent's MCP toolsets.
func (p *Policy) mcpServers() []Server {
	var servers []Server
	for toolset := range p.toolsets(MCP) {
		servers = append(servers, Server{Name: serverOf(toolset), Tools: entryNames(toolset)})
	}
	return servers
}

var nameSeparators = strings.NewReplacer(".", " ", "-", " ", "_", " ")

func namesServer(fileName, server string) bool {
	spaced := func(name string) string { return " " + nameSeparators.Replace(strings.ToLower(name)) + " " }
	return strings.Contains(spaced(path.Base(fileName)), spaced(server))
}

// isUnlisted reports whether a server's whole list is at hand and lacks the tool.
func (c *Catalog) isUnlisted(t Tool) bool {
	list, isListed := c.lists[t.Server]
	return isListed && t.Family == MCP && t.Name != "" && !list.has(t.Name) && !list.isPartial()
}

// Uses reports whether the list was found to belong to one of the servers.
func (c *Catalog) Uses(list ToolList) bool {
	for _, assigned := range c.lists {
		if assigned.tools == list.tools {
			return true
		}
	}
	return false
}

// Listed returns the entries of a server's `tools/list`, if the case has it.
func (c *Catalog) Listed(server string) []doc.Value {
	return slices.Collect(c.lists[server].tools.Items())
}

const howToAssign = "Put the server's name in the document's name, as in `github-tools.json`."

// Unassigned is the finding for a list that belongs to none of the servers of the case.
func (l ToolList) Unassigned() finding.Finding {
	return codes.AgentListUnassigned.At(l.tools.File().Place(l.tools.KeySpan()),
		"It is not clear which MCP server these tools belong to, so nothing is checked against them. %s", howToAssign)
}

// Unused is the finding for a list in a case that names no server at all.
func (l ToolList) Unused() finding.Finding {
	return codes.AgentListUnassigned.At(l.tools.File().Place(l.tools.KeySpan()),
		"Nothing is checked against these tools yet. Add a Managed Agent's configuration, or a session's log with calls of them.")
}
