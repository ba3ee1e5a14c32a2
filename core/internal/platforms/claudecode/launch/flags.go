package launch

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
)

// A flag is one of `claude`, under its long name, with its values.
type flag struct {
	rules.Entry
	values []rules.Entry
}

func (f flag) last() rules.Entry {
	if f.values == nil {
		return rules.Entry{At: f.At}
	}
	return f.values[len(f.values)-1]
}

// items splits the values at their commas and at the spaces outside parentheses.
func (f flag) items() []rules.Entry {
	var items []rules.Entry
	for _, value := range f.values {
		for _, text := range rules.SplitFlag(value.Text) {
			items = append(items, rules.Entry{Text: text, At: value.At})
		}
	}
	return items
}

// unmodelledFlags change what a session loads or allows, in ways that were not measured.
var unmodelledFlags = strings.Fields("--bare --safe-mode --restricted --managed-settings --plugin-url")

// apply takes a flag into the launch.
func (l *Launch) apply(f flag) {
	switch f.Text {
	case "--allowedTools":
		l.Allow = append(l.Allow, listed(f.items(), f.Text)...)
	case "--disallowedTools":
		l.Deny = append(l.Deny, listed(f.items(), f.Text)...)
	case "--permission-mode":
		l.Mode = f.last()
	case "--dangerously-skip-permissions":
		l.Mode = rules.Entry{Text: "bypassPermissions", At: f.At}
	case "--tools":
		l.limitTools(f.At, f.items())
	case "--add-dir":
		l.Directories = append(l.Directories, f.values...)
	case "--agent":
		l.Agent = f.last().Text
	case "--setting-sources":
		l.limitScopes(f.At, f.items())
	case "--settings":
		l.addSettings(doc.ScopeFlag, f.last())
	case "--mcp-config":
		l.addServers(f.values)
	case "--plugin-dir":
		l.PluginFolders = append(l.PluginFolders, f.last().Text)
	case "--permission-prompts":
		if f.last().Text == "none" {
			l.NoPrompt = rules.Entry{Text: "`--permission-prompts none` denies what would ask", At: f.At}
		}
	}
	if slices.Contains(unmodelledFlags, f.Text) {
		l.Unknown = append(l.Unknown, rules.Entry{Text: "what " + words.Code(f.Text) + " changes, which Permlens does not model", At: f.At})
	}
}

func listed(entries []rules.Entry, name string) []Rule {
	list := make([]Rule, len(entries))
	for i, entry := range entries {
		list[i] = Rule{entry, words.Code(name)}
	}
	return list
}

func (l *Launch) limitTools(at doc.Value, entries []rules.Entry) {
	l.ToolsAt = at
	for _, entry := range entries {
		l.Tools = append(l.Tools, rules.Canonical(entry.Text))
	}
	if slices.Contains(l.Tools, "default") {
		l.ToolsAt = doc.Value{}
	}
}

func (l *Launch) limitScopes(at doc.Value, entries []rules.Entry) {
	l.ScopesAt = at
	l.Scopes = []doc.Scope{doc.ScopeManaged, doc.ScopeFlag}
	for _, entry := range entries {
		l.Scopes = append(l.Scopes, doc.Scope(entry.Text))
	}
}

// addServers takes those that are written out. The tools of any other get the verdict of the rules, as always.
func (l *Launch) addServers(values []rules.Entry) {
	for _, value := range values {
		if strings.HasPrefix(strings.TrimSpace(value.Text), "{") {
			l.Servers = append(l.Servers, embedded(value).Root().Get("mcpServers"))
		} else {
			l.ServerPaths = append(l.ServerPaths, value.Text)
		}
	}
}

// parseFlags reads words as `claude` does. What belongs to no flag is the prompt.
func parseFlags(all []rules.Entry) (flags []flag, prompt []rules.Entry) {
	for len(all) > 0 {
		word := all[0]
		all = all[1:]
		switch {
		case word.Text == "--":
			return flags, append(prompt, all...)
		case !strings.HasPrefix(word.Text, "-"):
			prompt = append(prompt, word)
			continue
		}
		name, value, hasValue := strings.Cut(word.Text, "=")
		f := flag{Entry: rules.Entry{Text: release.LongFlag(name), At: word.At}}
		if hasValue {
			f.values = []rules.Entry{{Text: value, At: word.At}}
		}
		for !hasValue && len(all) > 0 && release.FlagTakes(f.Text, len(f.values), all[0].Text) {
			f.values = append(f.values, all[0])
			all = all[1:]
		}
		flags = append(flags, f)
	}
	return flags, prompt
}
