// Package toolinput knows which field of a tool's input says what a call is about.
package toolinput

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
)

// A field is a key of an input, with the built-in tools of each platform whose main field it is.
type field struct {
	key                 string
	claudeCode, managed []string
}

// fields has the most telling first. A search is told by its pattern, though Claude Code's rules go by its path.
var fields = []field{
	{"command", []string{"Bash", "Monitor", "PowerShell"}, []string{"bash"}},
	{"file_path", []string{"Read", "Edit", "Write", "MultiEdit"}, []string{"read", "write", "edit"}},
	{"notebook_path", []string{"NotebookEdit"}, nil},
	{"filePath", []string{"LSP"}, nil},
	{"url", []string{"WebFetch"}, []string{"web_fetch"}},
	{"pattern", nil, []string{"glob", "grep"}},
	{"query", nil, []string{"web_search"}},
	{"path", []string{"Glob", "Grep"}, nil},
}

// ClaudeCodeKey names the field that the rules of a Claude Code tool are about, or is "".
func ClaudeCodeKey(tool string) string {
	for i := range fields {
		if slices.Contains(fields[i].claudeCode, tool) {
			return fields[i].key
		}
	}
	return ""
}

// ManagedKey names the main field of a Managed Agent's built-in tool, or is "".
func ManagedKey(tool string) string {
	for i := range fields {
		if slices.Contains(fields[i].managed, tool) {
			return fields[i].key
		}
	}
	return ""
}

// IsMainKey reports whether a key names the main field of any tool.
func IsMainKey(key string) bool {
	return slices.ContainsFunc(fields, func(f field) bool { return f.key == key })
}

// Subject returns the most telling text in the input of any tool, or "".
func Subject(input doc.Value) string {
	for i := range fields {
		if text := input.Get(fields[i].key).Str(); text != "" {
			return text
		}
	}
	return ""
}
