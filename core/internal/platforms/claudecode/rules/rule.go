// Package rules reads Claude Code's permission rules, and matches all of them but paths.
package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/policy"
)

// Rule is one entry of `allow`, `ask` or `deny`.
type Rule struct {
	Text string
	List policy.Verdict
	// Tool is the name before the parenthesis, with an alias resolved. It may be a glob.
	Tool string
	// Specifier is what the parentheses hold, unescaped. It is "" for a rule on the whole tool.
	Specifier string
	// Fault says why Claude Code drops the rule.
	Fault Fault

	Scope doc.Scope
	// At is the rule's place. It is missing for a rule given as a flag.
	At doc.Value
	// Origin names where a rule stands that is in no settings file, as in "the `allowed-tools` of `ship`".
	// At is then a value that may hold other rules too.
	Origin string
	// IsGiven says that a program brings the rule, so that it stands in no file and cannot be removed.
	IsGiven bool
}

// Entry is one item of a list that may be written as a single text.
type Entry struct {
	Text string
	// At is the value that holds it.
	At doc.Value
}

// Entries reads rules or tool names that are written as a list, or as a text that [SplitFlag] splits.
func Entries(v doc.Value) []Entry {
	var entries []Entry
	for _, item := range slices.AppendSeq([]doc.Value{v}, v.Items()) {
		for _, text := range SplitFlag(item.Str()) {
			entries = append(entries, Entry{text, item})
		}
	}
	return entries
}

// Span returns where the entry's text stands in its file, or else the whole value that holds it.
func (e Entry) Span() (at doc.Span, isExact bool) {
	whole := e.At.Span()
	written := e.At.File().Text[whole.Start:whole.End]
	if strings.Count(written, e.Text) != 1 {
		return whole, false
	}
	start := whole.Start + strings.Index(written, e.Text)
	return doc.Span{Start: start, End: start + len(e.Text)}, true
}

// Place is [Entry.Span] with lines and columns.
func (e Entry) Place() finding.Place {
	at, _ := e.Span()
	return e.At.File().Place(at)
}

// Fault is a reason for which Claude Code drops a rule as it loads it.
type Fault int

// The faults.
const (
	Sound            Fault = iota
	Empty                  // "", or nothing in the parentheses.
	Unclosed               // No `)`, or text after it.
	MCPSpecifier           // An MCP rule in a settings file has parentheses.
	GlobInAllow            // Only the tools of one named MCP server can be allowed by a glob.
	PrefixInPath           // A Read or Edit rule has the `:*` of command patterns.
	NoDomain               // The specifier of a WebFetch rule does not start with `domain:`.
	WildcardInSearch       // The specifier of a WebSearch rule has a wildcard.
)

var (
	unescaper = strings.NewReplacer(`\(`, "(", `\)`, ")", `\\`, `\`)
	escaper   = strings.NewReplacer("(", `\(`, ")", `\)`, `\`, `\\`)
)

// Parse reads a rule of a settings file.
func Parse(text string, list policy.Verdict) *Rule {
	name, rest, hasParentheses := strings.Cut(text, "(")
	inside, isClosed := strings.CutSuffix(rest, ")")
	r := &Rule{Text: text, List: list, Tool: Canonical(name)}
	if inside != "*" {
		r.Specifier = unescaper.Replace(inside)
	}
	server, tool, _ := SplitMCP(name)
	switch {
	case hasParentheses && !isClosed:
		r.Fault = Unclosed
	case strings.TrimSpace(name) == "", hasParentheses && inside == "":
		r.Fault = Empty
	case hasParentheses && IsMCP(name):
		r.Fault = MCPSpecifier
	case list == policy.Allow && strings.Contains(name, "*") && (tool == "" || strings.Contains(server, "*")):
		r.Fault = GlobInAllow
	case (name == Read || name == Edit) && strings.Contains(r.Specifier, ":*"):
		r.Fault = PrefixInPath
	case name == WebFetch && !r.IsWholeTool() && !strings.HasPrefix(inside, "domain:"):
		r.Fault = NoDomain
	case name == WebSearch && strings.ContainsAny(r.Specifier, "*?"):
		r.Fault = WildcardInSearch
	}
	return r
}

// Spell returns the text of a rule whose specifier is taken as it stands.
func Spell(tool, specifier string) string { return tool + "(" + escaper.Replace(specifier) + ")" }

// SplitFlag splits the value of `--allowedTools` or `--disallowedTools` at the commas and
// spaces outside parentheses.
func SplitFlag(value string) []string {
	depth := 0
	return strings.FieldsFunc(value, func(r rune) bool {
		switch r {
		case '(':
			depth++
		case ')':
			depth = max(0, depth-1)
		}
		return depth == 0 && strings.ContainsRune(", \n\t", r)
	})
}

// IsWholeTool reports whether the rule has no specifier.
func (r *Rule) IsWholeTool() bool { return r.Specifier == "" }

// Names reports whether the part before the parenthesis stands for a tool.
func (r *Rule) Names(tool string) bool {
	// A server's own name may hold `__`, and only deny and ask rules can name such a server.
	if r.List != policy.Allow && IsMCP(r.Tool) && strings.HasPrefix(tool, r.Tool+"__") {
		return true
	}
	server, only, isMCP := SplitMCP(r.Tool)
	namesWholeServer := isMCP && only == "" && !strings.HasSuffix(r.Tool, "__")
	if namesWholeServer && !strings.Contains(server, "*") {
		called, _, _ := SplitMCP(tool)
		return called == server
	}
	return r.Tool == tool || (strings.Contains(r.Tool, "*") && Glob(r.Tool, tool))
}

// Parameter splits a specifier of the form `name:value`, which only deny and ask rules can use.
func (r *Rule) Parameter() (name, value string, found bool) {
	name, value, found = strings.Cut(r.Specifier, ":")
	return strings.TrimSpace(name), strings.TrimSpace(value), found && r.List != policy.Allow
}

// MatchesParameter reports whether the rule is one on a parameter, and the call has that value.
func (r *Rule) MatchesParameter(call policy.Call) bool {
	name, pattern, found := r.Parameter()
	if !found || r.Tool != call.Tool || name == MainInput(call.Tool) {
		return false
	}
	fold := strings.TrimSpace
	if IsMCP(call.Tool) { // Case counts only for the built-in tools.
		fold = func(text string) string { return strings.ToLower(strings.TrimSpace(text)) }
	}
	for key, v := range call.Input.Members() {
		switch {
		case fold(key) != fold(name):
		case v.Type() == doc.String && Glob(fold(pattern), fold(v.Str())):
			return true
		case (v.Type() == doc.Number || v.Type() == doc.Bool) && Glob(fold(pattern), v.JSON()):
			return true
		}
	}
	return false
}

// MatchesSkill reports whether a Skill rule covers a skill. A final `:*` or ` *` stands for any rest of the name.
func (r *Rule) MatchesSkill(name string) bool {
	pattern := strings.TrimPrefix(r.Specifier, "/")
	name = strings.TrimPrefix(name, "/")
	if strings.HasSuffix(pattern, ":*") || strings.HasSuffix(pattern, " *") {
		return strings.HasPrefix(name, pattern[:len(pattern)-2])
	}
	return name == pattern
}

// AgentType returns the agent that a call starts. The call may write it in any case, and a rule may not.
func AgentType(call policy.Call) string {
	written := cmp.Or(call.Input.Get("subagent_type").Str(), release.DefaultAgent)
	if i := slices.IndexFunc(release.BuiltInAgents, func(name string) bool { return strings.EqualFold(name, written) }); i >= 0 {
		return release.BuiltInAgents[i]
	}
	return written
}
