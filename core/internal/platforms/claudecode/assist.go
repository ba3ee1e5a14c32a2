package claudecode

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/assist"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/gloss"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Suggest offers the beginnings of rules, and the names of the case's MCP servers.
func (a *analysis) Suggest(s assist.Spot) (names []assist.Name) {
	switch {
	case s.IsValueOf("enabledMcpjsonServers", "*"), s.IsValueOf("disabledMcpjsonServers", "*"):
		for _, server := range a.servers().Servers {
			if server.Scope == doc.ScopeProject {
				names = append(names, assist.Name{Text: server.Name, Description: "A server in " + words.Code(server.Entry.File().Name) + "."})
			}
		}
	// A completion replaces the whole string, which must not cost a rule its specifier.
	case isRule(s) && (!strings.Contains(s.Text, "(") || strings.HasSuffix(s.Text, "(")):
		names = slices.Concat(ruleForms, a.serverRules())
		for _, tool := range slices.Concat(release.AskingTools, release.FreeTools) {
			names = append(names, assist.Name{Text: tool, Description: gloss.Tool(tool)})
		}
	}
	return names
}

func isRule(s assist.Spot) bool {
	return len(s.Path) == 3 && s.IsValueOf("permissions", "*", "*") && slices.Contains(config.Lists, policy.Verdict(s.Path[1]))
}

var ruleForms = []assist.Name{
	{Text: "Bash(", Closer: ")", Description: "Shell commands that fit a pattern, as in `Bash(npm run *)`."},
	{Text: "Read(", Closer: ")", Description: "Reading the files that fit a gitignore pattern, as in `Read(./secrets/**)`."},
	{Text: "Edit(", Closer: ")", Description: "Changing the files that fit a gitignore pattern, with `Write` too, as in `Edit(docs/**)`."},
	{Text: "WebFetch(domain:", Closer: ")", Description: "Fetching from one host, as in `WebFetch(domain:example.com)`."},
	{Text: "Agent(", Closer: ")", Description: "Starting one kind of subagent, as in `Agent(Explore)`. It has an effect only in `deny`."},
	{Text: "Skill(", Closer: ")", Description: "Running one skill, as in `Skill(review)`. It has no effect in `ask`."},
}

func (a *analysis) serverRules() (names []assist.Name) {
	for _, server := range a.servers().Servers {
		names = append(names, assist.Name{Text: rules.MCPName(server.Name), Description: "Every tool of the MCP server " + words.Code(server.Name) + "."})
	}
	return names
}

// DescribeValue says what a rule matches.
func (a *analysis) DescribeValue(s assist.Spot) string {
	if !isRule(s) {
		return ""
	}
	settings, at := a.simulator().Config, s.Up(0)
	if i := slices.IndexFunc(settings.Written, func(r *rules.Rule) bool { return r.At == at }); i >= 0 && at.Exists() {
		return gloss.Rule(settings, settings.Written[i])
	}
	return ""
}
