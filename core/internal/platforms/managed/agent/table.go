package agent

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Table is a policy laid out for a person: every tool, by the toolset that it comes from.
type Table struct {
	Summary string `json:"summary"`
	// Notes say what the table leaves out.
	Notes  []policy.Reason `json:"notes"`
	Groups []Group         `json:"groups"`
}

// Group is the tools of one toolset, or the custom tools.
type Group struct {
	Title string `json:"title"`
	Rows  []Row  `json:"rows"`
}

// Row is one tool.
type Row struct {
	// Name is "" for the row that stands for a server's other tools.
	Name string `json:"name"`
	// Call names the tool in a call, and in [Policy.Change].
	Call string `json:"call"`
	// Verdict is left out for an entry that matches no tool. Its settings have no effect, and Remark says why.
	Verdict policy.Verdict `json:"verdict,omitempty"`
	Enabled bool           `json:"enabled"`
	// Policy is "" for a custom tool that has none.
	Policy      string `json:"policy"`
	EnabledFrom Source `json:"enabledFrom"`
	PolicyFrom  Source `json:"policyFrom"`
	Remark      string `json:"remark,omitempty"`
	// Choice is one of Choices, or "". There are no choices where the text cannot be changed.
	Choice  string   `json:"choice"`
	Choices []string `json:"choices"`
}

// Source says in a few words where a setting comes from.
type Source struct {
	Label string `json:"label"`
	finding.Place
}

var originLabels = map[Origin]string{FromEntry: "own entry", FromDefault: "default_config", FromPlatform: "platform default"}

func (s Setting) source() Source { return Source{originLabels[s.Origin], s.At.Place()} }

// Table lays the policy out.
func (p *Policy) Table(isEditable bool) Table {
	table := Table{Summary: p.Summary(), Notes: p.notes(), Groups: []Group{}}
	for _, t := range p.Tools() {
		i := slices.IndexFunc(table.Groups, func(g Group) bool { return g.Title == t.groupTitle() })
		if i < 0 {
			i = len(table.Groups)
			table.Groups = append(table.Groups, Group{Title: t.groupTitle()})
		}
		row := Row{
			Name: t.Name, Call: t.CallName(), Verdict: t.Verdict(), Enabled: t.Enabled, Policy: t.Policy, Remark: p.remark(t),
			EnabledFrom: t.EnabledBy.source(), PolicyFrom: t.PolicyFrom.source(), Choice: t.choice(), Choices: []string{},
		}
		if t.IsUnguarded() {
			row.Policy = ""
			row.Choice = ""
			row.PolicyFrom.Label = "no policy"
		}
		if slices.ContainsFunc(p.Lookup(t.CallName()), t.differsFrom) {
			row.Verdict = policy.Depends
		}
		if why := p.whyUnmatched(t); why != "" {
			row.Verdict, row.Remark = "", why
		} else if isEditable && len(p.Lookup(t.CallName())) == 1 {
			row.Choices = t.choices()
		}
		table.Groups[i].Rows = append(table.Groups[i].Rows, row)
	}
	return table
}

func (t Tool) groupTitle() string {
	if t.Family == MCP {
		return "MCP server " + words.Code(t.Server)
	}
	return map[Family]string{Builtin: "Built-in tools", Custom: "Custom tools", Memory: "Memory tools"}[t.Family]
}

func (p *Policy) remark(t Tool) string {
	switch allowed, blocked := t.entry.Get("allowed_domains"), t.entry.Get("blocked_domains"); {
	case len(p.Lookup(t.CallName())) > 1:
		return "Configured more than once."
	case t.IsUnguarded():
		return "Your application's own responsibility: it gets each call, and decides."
	case t.Enabled && t.isWeb() && allowed.Len() > 0:
		return "Only " + words.Count(allowed.Len(), "domain") + "."
	case t.Enabled && t.isWeb() && blocked.Len() > 0:
		return "All but " + words.Count(blocked.Len(), "domain") + "."
	}
	return ""
}

// whyUnmatched says why an MCP entry applies to no tool, and is "" if it may apply to one.
func (p *Policy) whyUnmatched(t Tool) string {
	switch bare := withoutPrefix(t.Name, t.Server); {
	case t.Family != MCP || !t.entry.Exists() || p.lists[t.Server].tool(t.Name).Exists():
	case bare != t.Name && bare != "":
		return "This entry matches nothing, as its name has a prefix. It has no effect on " + words.Code(bare) + "."
	case p.isUnlisted(t):
		return "This entry matches nothing: the server's list has no such tool."
	case wildcard().MatchString(t.Name):
		return "This entry matches nothing, as there are no wildcards."
	}
	return ""
}

func (p *Policy) notes() []policy.Reason {
	notes := []policy.Reason{}
	note := func(code *codes.Reason, at doc.Value, message string) {
		notes = append(notes, because.Supports(code, at, message))
	}
	if gap, what := p.Gap(); gap.Exists() {
		note(codes.WhyToolsUnknown, gap, "The table is not complete: it depends on "+what+".")
	}
	if team := p.Definition.Value.Get("multiagent"); team.IsSet() {
		note(codes.WhyAgentDelegates, team.Get("type"), "This agent can delegate. Each member has its own tools and policies, which may be laxer than these.")
	}
	if p.Definition.Form == FormMember {
		note(codes.WhyAgentDelegates, p.Definition.Value.Get("name"), "The domain lists of the agent that delegates to this one apply as well.")
	}
	return notes
}

// Summary says in one sentence what the agent may do.
func (p *Policy) Summary() string {
	byChoice := map[string][]Tool{}
	for _, t := range p.Tools() {
		if p.whyUnmatched(t) != "" {
			continue
		}
		choice := t.choice()
		if t.IsUnguarded() {
			choice = ""
		} else if !slices.Contains(t.choices(), choice) || choice == "" {
			choice = "unknown"
		}
		byChoice[choice] = append(byChoice[choice], t)
	}
	var clauses []string
	for _, clause := range [][3]string{
		{AlwaysAllow, "runs unasked", "run unasked"},
		{Auto, "is judged by `auto`", "are judged by `auto`"},
		{AlwaysAsk, "waits for a person", "wait for a person"},
		{"", "is up to your application", "are up to your application"},
		{"unknown", "has an unknown policy", "have an unknown policy"},
	} {
		if tools := byChoice[clause[0]]; len(tools) == 1 && tools[0].Name != "" {
			clauses = append(clauses, p.listTools(tools)+" "+clause[1])
		} else if len(tools) > 0 {
			clauses = append(clauses, p.listTools(tools)+" "+clause[2])
		}
	}
	gap, _ := p.Gap()
	switch {
	case p.overflow.Exists():
		return "This agent has too many tools to resolve: the limit is " + limitsInWords + "."
	case clauses == nil && gap.Exists():
		return "This does not say which tools the agent has."
	case clauses == nil:
		return "This agent has no tool that it can use."
	}
	sentence := clauses[0]
	for _, clause := range clauses[1:] {
		sentence += "; " + clause
	}
	return words.Sentence(sentence)
}

// listTools names a few tools, and counts many.
func (p *Policy) listTools(tools []Tool) string {
	const mostNamed = 3
	var names, servers []string
	rest := "all tools of "
	for _, t := range tools {
		if t.Name == "" {
			servers = append(servers, words.Code(t.Server))
			if len(p.namesIn(t.toolset)) > 1 {
				rest = "the remaining tools of "
			}
		} else {
			names = append(names, words.Code(t.Name))
		}
	}
	if len(names) > mostNamed {
		names = []string{names[0], words.Count(len(names)-1, "other tool")}
	}
	switch {
	case len(servers) > mostNamed:
		names = append(names, rest+words.Count(len(servers), "MCP server"))
	case len(servers) > 0:
		names = append(names, rest+words.And(servers))
	}
	return words.And(names)
}
