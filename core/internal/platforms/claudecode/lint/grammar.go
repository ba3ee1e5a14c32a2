package lint

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/reach"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

func (l *linter) discarded(r *rules.Rule) *problem {
	if !l.ManagedOnly.Exists() || r.Scope == doc.ScopeManaged || (!r.At.Exists() && r.List == policy.Deny) {
		return nil
	}
	return newProblem(codes.RuleManagedRulesOnly, "%s %s: the managed settings let no rules count but their own.", l.code(r.Text), nothing(r)).
		because(l.ManagedOnly, "This discards the rules of the other scopes.")
}

func (l *linter) dropped(r *rules.Rule) *problem {
	text := l.code(r.Text)
	switch r.Fault {
	case rules.Sound:
		return nil
	case rules.Empty:
		if strings.TrimSpace(r.Tool) == "" {
			return newProblem(codes.RuleEmpty, "This rule names no tool, so Claude Code drops it.")
		}
		return newProblem(codes.RuleEmpty, "%s has nothing in its parentheses, so Claude Code drops it. For every call, write %s alone.", text, l.code(r.Tool))
	case rules.Unclosed:
		p := newProblem(codes.RuleUnclosed, "%s does not end with its `)`, so Claude Code drops it and it %s.", text, nothing(r))
		meant := strings.TrimSpace(r.Text)
		if strings.Count(meant, "(") > strings.Count(meant, ")") {
			meant += ")"
		}
		return l.revive(r, meant, p)
	case rules.MCPSpecifier:
		p := newProblem(codes.RuleMCPSpecifier, "An MCP rule takes no parentheses, so Claude Code drops %s and it %s.", text, nothing(r))
		if r.IsWholeTool() {
			return l.revive(r, r.Tool, p)
		}
		return p
	case rules.GlobInAllow:
		return newProblem(codes.RuleGlobInAllow, "Claude Code drops %s: an allow takes a `*` in a tool's name only after one server's, as in `mcp__github__*`. Name each tool or server.", text)
	case rules.PrefixInPath:
		return newProblem(codes.RuleColonStarInPath, "Claude Code drops %s, so it %s: `:*` belongs to Bash rules. All in a folder is `folder/**`.", text, nothing(r))
	case rules.WildcardInSearch:
		return newProblem(codes.RuleNoSpecifier, "Claude Code drops %s, so it %s: `WebSearch` takes no pattern. For every search, write `WebSearch` alone.", text, nothing(r))
	}
	// The one fault left is [rules.NoDomain].
	address := r.Specifier
	if name, value, _ := r.Parameter(); name == "url" || strings.EqualFold(name, "domain") {
		address = value
	}
	return l.toDomain(r, address, newProblem(codes.RuleNoDomain, "Claude Code drops %s, so it %s: a WebFetch rule takes `domain:` and a host.", text, nothing(r)))
}

var knownTools = slices.Concat(release.AskingTools, release.FreeTools, []string{"Task"})

func (l *linter) toolName(r *rules.Rule) *problem {
	name, text := r.Tool, l.code(r.Text)
	_, specifier, hasSpecifier := strings.Cut(r.Text, "(")
	if hasSpecifier {
		specifier = "(" + specifier
	}
	switch {
	case rules.IsMCP(name):
		return l.mcpName(r)
	case rules.IsKnown(name), name == "Cd", slices.Contains(release.RenamedTools, name), name == "MultiEdit" && !r.IsWholeTool():
		return nil
	case slices.Contains(release.RetiredTools, name):
		return newProblem(codes.RuleRetiredTool, "Claude Code %s no longer has the tool %s, so %s %s.", release.Version, l.code(name), text, nothing(r))
	case strings.Contains(name, "*") && !strings.Contains(name, " "):
		return nil
	}
	l.work += workPerCall
	trimmed := strings.TrimSpace(name)
	if i := slices.IndexFunc(knownTools, func(tool string) bool { return strings.EqualFold(tool, trimmed) }); i >= 0 {
		return l.ifMissed(r, knownTools[i]+specifier, newProblem(codes.RuleToolName, "Case and spaces count in a tool's name, so %s %s.", text, nothing(r)))
	}
	if tool := cmp.Or(release.ToolsByLabel[name], words.Closest(name, knownTools)); tool != "" {
		return l.ifMissed(r, tool+specifier, newProblem(codes.RuleToolName, "No tool is named %s, so %s %s.", l.code(name), text, nothing(r)))
	}
	isName := !strings.ContainsFunc(name, isNoNameLetter)
	switch {
	case strings.HasPrefix(strings.ToLower(trimmed), "mcp"), isName && strings.Contains(name, "_"), isName && strings.Contains(name, "-") && !hasSpecifier:
		return newProblem(codes.RuleShortMCPName, "%s %s: a rule names an MCP tool in full, as `mcp__SERVER__TOOL`.", text, nothing(r))
	case !isName || !unicode.IsUpper(rune(name[0])):
		return newProblem(codes.RuleUnknownTool, "%s names no tool, so it %s. A rule is `Tool` or `Tool(specifier)`, as in `Bash(git status)` or `mcp__SERVER__TOOL`.", text, nothing(r))
	}
	p := newProblem(codes.RuleUnknownTool, "Claude Code %s is not known to have a tool %s. Without one, this rule %s.", release.Version, l.code(name), nothing(r))
	if r.List == policy.Allow {
		return p.as(finding.Hint) // New tools come all the time, and an idle allow does no harm.
	}
	return p
}

func isNoNameLetter(c rune) bool {
	return c != '_' && c != '-' && !words.IsAlphanumeric(c)
}

func (l *linter) mcpName(r *rules.Rule) *problem {
	meant := strings.Map(func(c rune) rune {
		if c != '*' && isNoNameLetter(c) {
			return '_'
		}
		return c
	}, strings.TrimSpace(r.Tool))
	if server, tool, _ := rules.SplitMCP(meant); server != "" && tool == "" && strings.HasSuffix(r.Tool, "__") {
		return l.ifMissed(r, meant+"*", newProblem(codes.RuleMCPName, "%s %s: no tool's name follows its last `__`.", l.code(r.Text), nothing(r)))
	}
	if meant == r.Tool || !r.IsWholeTool() {
		return nil
	}
	p := newProblem(codes.RuleMCPName, "%s %s: in the name of an MCP tool, each character but letters, digits and `-` becomes `_`.", l.code(r.Text), nothing(r))
	if strings.Contains(r.Tool, ":*") || strings.Contains(r.Tool, ".*") {
		return newProblem(codes.RuleMCPName, "%s %s: no MCP tool has `:` or `.` in its name. All the tools of a server are `mcp__SERVER__*`.", l.code(r.Text), nothing(r))
	}
	return l.ifMissed(r, meant, p)
}

func (l *linter) parameter(r *rules.Rule) *problem {
	name, value, isRestrictive := r.Parameter()
	switch {
	case value == "", name == "command" && value == "*": // The latter is about the shell's `command`.
	case name == rules.MainInput(r.Tool):
		p := newProblem(codes.RuleMainParameter, "%s %s: a rule cannot name the input %s, as the parentheses are about it already.", l.code(r.Text), nothing(r), l.code(name))
		_, written, _ := strings.Cut(writtenSpecifier(r), ":")
		return l.ifMissed(r, workingRule(r.Tool, strings.TrimSpace(written)), p)
	case !isRestrictive && slices.Contains(release.Parameters[r.Tool], name):
		return newProblem(codes.RuleParameterInAllow, "%s allows nothing: only deny and ask rules can name an input such as %s.", l.code(r.Text), l.code(name))
	}
	return nil
}

// pathRuleFor names the rule that governs each file tool whose own path rules are never consulted.
var pathRuleFor = map[string]string{rules.Write: rules.Edit, "NotebookEdit": rules.Edit, "MultiEdit": rules.Edit, "Glob": rules.Read, "Grep": rules.Read}

// workingRule returns the text of a rule on a tool and a specifier, as written, in the form that Claude Code consults.
func workingRule(tool, specifier string) string {
	if rules.FileRules(tool) != "" && hasRootFolder(specifier) {
		specifier = "/" + specifier
	}
	return cmp.Or(pathRuleFor[tool], tool) + "(" + specifier + ")"
}

func (l *linter) unreadSpecifier(r *rules.Rule) *problem {
	name, value, isParameter := r.Parameter()
	isFieldName := len(name) > 1 && name != "domain" && !strings.ContainsFunc(name, isNoNameLetter)
	if r.IsWholeTool() || (isParameter && isFieldName && value != "*") {
		return nil
	}
	if r.Tool == "WebSearch" && name != "query" {
		return l.ifDead(r, policy.NewCall(r.Tool, `{"query":`+doc.Quote(r.Specifier)+`}`),
			newProblem(codes.RuleNoSpecifier.As(finding.Warning), "%s %s: `WebSearch` takes no pattern. Only the bare name counts, for every search.", l.code(r.Text), nothing(r)))
	}
	tool, found := pathRuleFor[r.Tool]
	if !found {
		return nil
	}
	meant := workingRule(r.Tool, writtenSpecifier(r))
	if twin := l.first[meaningOf(respelt(r, meant))]; twin != nil {
		return newProblem(codes.RulePathOnWrongTool.As(finding.Hint), "%s is never consulted, and %s does its job already.", l.code(r.Text), l.code(twin.Text)).removable()
	}
	p := newProblem(codes.RulePathOnWrongTool, "%s %s: Claude Code looks for paths only in `Read` and `Edit` rules, and %s governs %s too.", l.code(r.Text), nothing(r), words.Code(tool), words.Code(r.Tool))
	return l.ifMissed(r, meant, p)
}

func (l *linter) unheededAsk(r *rules.Rule) *problem {
	if r.List != policy.Ask || r.IsWholeTool() || (r.Tool != rules.Agent && r.Tool != rules.Skill) {
		return nil
	}
	call, found := reach.Example(l.Config, r)
	if !found {
		return nil
	}
	return l.ifDead(r, call, newProblem(codes.RuleAskOnName, "%s holds nothing back: Claude Code heeds no ask rule on the name of an agent or a skill. Deny it, or ask for every call with %s.", l.code(r.Text), words.Code(r.Tool)))
}

// writtenSpecifier is what the parentheses of a sound rule hold, with its escapes.
func writtenSpecifier(r *rules.Rule) string {
	_, rest, _ := strings.Cut(r.Text, "(")
	return strings.TrimSuffix(rest, ")")
}

// ifDead returns p unless r decides a call that it seems to be about.
func (l *linter) ifDead(r *rules.Rule, call policy.Call, p *problem) *problem {
	if l.alone(r, call).Rule != nil {
		return nil
	}
	return p
}

func (l *linter) deadDomain(r *rules.Rule) *problem {
	host, isDomain := strings.CutPrefix(r.Specifier, "domain:")
	switch isName := host != "" && !strings.ContainsAny(host, "/:, "); {
	case r.Tool != rules.WebFetch, !isDomain, strings.HasPrefix(host, "["), isName && host[0] != '.':
		return nil
	case isName:
		return l.toDomain(r, host, newProblem(codes.RuleNotAHost, "%s %s: no host starts with a dot.", l.code(r.Text), nothing(r)))
	}
	return l.toDomain(r, host, newProblem(codes.RuleNotAHost, "%s %s: `domain:` is compared with the host alone, so it takes no scheme, port, path, list or space.", l.code(r.Text), nothing(r)))
}

// toDomain gives p the fix of a rule on the host of an address.
func (l *linter) toDomain(r *rules.Rule, address string, p *problem) *problem {
	if _, rest, hasScheme := strings.Cut(address, "://"); hasScheme {
		address = rest
	}
	host, _, _ := strings.Cut(strings.TrimSpace(address), "/")
	if name, port, _ := strings.Cut(host, ":"); strings.Trim(port, "0123456789*") == "" {
		host = name
	}
	host = strings.ReplaceAll(host, "**", "*")
	if strings.HasPrefix(host, ".") {
		host = "*" + host
	}
	if host == "" || host == "*." || host == "http" || host == "https" || strings.ContainsAny(host, ", @:") {
		return p
	}
	return l.ifMissed(r, "WebFetch(domain:"+host+")", p)
}
