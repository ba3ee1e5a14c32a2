package extension

import (
	"cmp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
)

// Subagent is a file under `agents/`.
type Subagent struct{ File }

func newSubagent(file File) *Subagent {
	file.Name = file.qualified(cmp.Or(file.Get("name").Str(), stem(file.File.Name)))
	return &Subagent{file}
}

// bySubagentRank puts a project's before the user's, and of two projects the inner one's first.
func bySubagentRank(a, b *Subagent) int {
	ranks := []doc.Scope{doc.ScopeManaged, doc.ScopeFlag, doc.ScopeLocal, doc.ScopeProject, doc.ScopeUser}
	depth := func(s *Subagent) int { return strings.LastIndex(Slashed(s.File.File.Name), ".claude/") }
	return cmp.Or(slices.Index(ranks, a.Scope)-slices.Index(ranks, b.Scope), depth(b)-depth(a))
}

// Label names it in a sentence.
func (s *Subagent) Label() string { return "the subagent " + words.Code(s.Name) }

// Fault says in a clause why Claude Code skips the file, or is "". A plugin's agent needs no front matter.
func (s *Subagent) Fault() string {
	switch {
	case s.Plugin != nil:
		return ""
	case !s.IsWhole():
		return "its front matter cannot be read"
	case s.Get("name").Str() == "":
		return "it has no `name`"
	case s.Get("description").Str() == "":
		return "it has no `description`"
	}
	return s.HooksFault()
}

// Own returns a value that Claude Code ignores in a plugin's agent: `hooks`, `mcpServers` or `permissionMode`.
func (s *Subagent) Own(key string) doc.Value {
	if s.Plugin != nil {
		return doc.Value{}
	}
	return s.Get(key)
}

// memoryTools come with `memory`, whatever `tools` lists.
var memoryTools = []string{"Read", "Write", "Edit"}

// Withholds returns the value by which the subagent lacks a tool, or a missing value.
func (s *Subagent) Withholds(tool string) doc.Value {
	for _, entry := range rules.Entries(s.Get("disallowedTools")) {
		isEveryServer := entry.Text == "mcp__*" && rules.IsMCP(tool)
		if isEveryServer || namesTool(entry, tool) {
			return s.Get("disallowedTools")
		}
	}
	isForMemory := s.Get("memory").Str() != "" && slices.Contains(memoryTools, tool)
	if isForMemory || s.Lists(tool) {
		return doc.Value{}
	}
	return s.Get("tools")
}

// Lists reports whether `tools` has an entry for a tool.
func (s *Subagent) Lists(tool string) bool {
	return slices.ContainsFunc(rules.Entries(s.Get("tools")), func(entry rules.Entry) bool {
		return entry.Text == "*" || namesTool(entry, tool)
	})
}

// namesTool goes by the name alone: what stands in parentheses has no effect, and only an MCP server takes a `*`.
func namesTool(entry rules.Entry, tool string) bool {
	name, _, _ := strings.Cut(entry.Text, "(")
	if server, only, isMCP := rules.SplitMCP(name); isMCP && (only == "" || only == "*") {
		return strings.HasPrefix(tool, "mcp__"+server+"__")
	}
	return rules.Canonical(name) == tool
}
