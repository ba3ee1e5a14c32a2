package rules

import (
	"iter"
	"strings"
)

// List is the rules in force for one verdict, indexed so that a long file is no slower than a short one.
type List struct {
	All []*Rule
	// byTool has the rules that name one tool plainly. Globs and MCP rules are in broad.
	byTool map[string][]*Rule
	broad  []*Rule
	// commands has the Bash patterns by their first word, and those that start with a wildcard under "".
	commands map[string][]CommandRule
}

// CommandRule is a Bash rule with its pattern read.
type CommandRule struct {
	*Rule
	Pattern CommandPattern
}

// HasCommands reports whether any rule names a command.
func (l *List) HasCommands() bool { return len(l.commands) > 0 }

// Add puts a sound rule in force.
func (l *List) Add(r *Rule) {
	l.All = append(l.All, r)
	if l.byTool == nil {
		l.byTool = map[string][]*Rule{}
		l.commands = map[string][]CommandRule{}
	}
	if r.Tool == Bash && !r.IsWholeTool() {
		pattern := ParseCommand(r.Specifier)
		l.commands[pattern.firstWord()] = append(l.commands[pattern.firstWord()], CommandRule{r, pattern})
		if name, _, isParameter := r.Parameter(); !isParameter || strings.Contains(name, " ") {
			return
		}
	}
	if IsMCP(r.Tool) || strings.Contains(r.Tool, "*") {
		l.broad = append(l.broad, r)
	} else {
		l.byTool[r.Tool] = append(l.byTool[r.Tool], r)
	}
}

// For yields the rules that name a tool, but not Bash's command patterns: see [List.Commands].
func (l *List) For(tool string) iter.Seq[*Rule] {
	return func(yield func(*Rule) bool) {
		for _, candidates := range [][]*Rule{l.byTool[tool], l.broad} {
			for _, r := range candidates {
				if r.Names(tool) && !yield(r) {
					return
				}
			}
		}
	}
}

// Commands yields the Bash rules that could match a command, judging by its first word.
func (l *List) Commands(command string) iter.Seq[CommandRule] {
	return func(yield func(CommandRule) bool) {
		for _, word := range []string{firstWord(command), ""} {
			for _, r := range l.commands[word] {
				if !yield(r) {
					return
				}
			}
			if word == "" {
				return
			}
		}
	}
}

// Matching yields the Bash rules that match one spelling of a command.
func (l *List) Matching(command string) iter.Seq[CommandRule] {
	return func(yield func(CommandRule) bool) {
		squeezed := squeeze(command)
		for r := range l.Commands(command) {
			if r.Pattern.matches(command, squeezed) && !yield(r) {
				return
			}
		}
	}
}
