// Package launch reads the ways to start Claude Code with options of its own: a command line,
// the options of the Agent SDK, and a job of claude-code-action.
package launch

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
)

// Launch is what a session is started with.
type Launch struct {
	File *doc.File
	// Job tells it from the other jobs of a workflow. It is "" for any other launch.
	Job string
	// Step is the step of a workflow that runs Claude Code, and Token the `permissions` that hold for it.
	Step, Token doc.Value
	// Label names it in a sentence, as in "the job `review`".
	Label string

	Mode             rules.Entry
	Allow, Ask, Deny []Rule
	// Granted are allow rules that the file does not show.
	Granted []Rule
	// ToolsAt is the option that limits the built-in tools to Tools, or a missing value.
	ToolsAt     doc.Value
	Tools       []string
	Directories []rules.Entry
	// Agent is the subagent that the session itself runs as, and Skill the one that its prompt invokes.
	Agent, Skill string
	// ScopesAt is the option that limits the settings files to those of Scopes, or a missing value.
	ScopesAt doc.Value
	Scopes   []doc.Scope
	Settings []Settings
	// Servers are maps of MCP servers.
	Servers []doc.Value
	// ServerPaths are files of further servers.
	ServerPaths   []string
	PluginFolders []string

	// NoPrompt says in a clause why nobody can answer a prompt, at the value that shows it. Its text is "" if somebody can.
	NoPrompt rules.Entry
	// Unknown names each thing that bears on verdicts and that the file does not tell, as in "what `${{ vars.TOOLS }}` holds".
	Unknown []rules.Entry
	// UnknownGrants is such a thing that can only add allow rules. Its text is "" if there is none.
	UnknownGrants rules.Entry
	Trigger       Trigger

	// Prose are the words of a command line that are written for the model.
	Prose []doc.Value

	Findings []finding.Finding
}

// Rule is an entry of a list of rules, and the name of that list in a sentence.
type Rule struct {
	rules.Entry
	Origin string
}

// Settings are given with a launch, as a file of their own or by its path.
type Settings struct {
	Scope doc.Scope
	// File is nil where there is a Path.
	File *doc.File
	Path string
	At   doc.Value
}

// Read returns the launches of a document.
func Read(f *doc.File, kind doc.Kind) []*Launch {
	switch {
	case !f.Root().Exists():
		return nil
	case kind == doc.KindCommandLine:
		return []*Launch{readCommandLine(f)}
	case kind == doc.KindSDKOptions:
		return []*Launch{readOptions(f)}
	case kind == doc.KindCI:
		return readJobs(f)
	}
	return nil
}

// Unmodelled lists what bears on access and shows in no verdict, so that a review can tell when it changes.
func (l *Launch) Unmodelled() []string {
	facts := slices.Concat(l.PluginFolders, []string{l.Token.JSON(), l.Step.Get("env").JSON()})
	for _, key := range []string{"plugins", "plugin_marketplaces", "additional_permissions", "github_token", "path_to_claude_code_executable"} {
		facts = append(facts, l.Step.Get("with", key).JSON())
	}
	for _, servers := range l.Servers {
		facts = append(facts, servers.JSON())
	}
	for i, settings := range l.Settings {
		facts = append(facts, settings.Path)
		if i > 0 {
			facts = append(facts, settings.At.JSON())
		}
	}
	for _, unknown := range append(slices.Clip(l.Unknown), l.UnknownGrants) {
		facts = append(facts, unknown.At.JSON())
	}
	return slices.DeleteFunc(append(facts, l.ServerPaths...), func(fact string) bool { return fact == "" || fact == "null" })
}

func (l *Launch) report(f finding.Finding) { l.Findings = append(l.Findings, f) }

// addSettings takes JSON text or a path.
func (l *Launch) addSettings(scope doc.Scope, value rules.Entry) {
	settings := Settings{Scope: scope, At: value.At}
	if text := strings.TrimSpace(value.Text); strings.HasPrefix(text, "{") {
		settings.File = embedded(value)
	} else {
		settings.Path = text
	}
	l.Settings = append(l.Settings, settings)
}

// embedded reads JSON that stands inside another file. Where it stands there without escapes, all
// around it is blanked out, so that its values keep their lines and columns.
func embedded(value rules.Entry) *doc.File {
	host := value.At.File()
	span := value.At.Span()
	written := host.Text[span.Start:span.End]
	own := doc.Read(doc.Document{Name: host.Name + " (inline JSON)", Kind: doc.KindJSON, Text: value.Text})
	start := span.Start + strings.Index(written, "{")
	end := span.Start + strings.LastIndex(written, "}") + 1
	isVerbatim := start >= span.Start && start < end && strings.Join(strings.Fields(host.Text[start:end]), "") == strings.Join(strings.Fields(value.Text), "")
	if !isVerbatim {
		return own
	}
	text := []byte(host.Text[:end])
	for i := range start {
		if text[i] != '\n' && text[i] != '\r' {
			text[i] = ' '
		}
	}
	return doc.Read(doc.Document{Name: host.Name, Kind: doc.KindJSON, Text: string(text)})
}

// InvokedSkill returns the name of the skill that a prompt starts with, or "".
func InvokedSkill(prompt string) string {
	first := append(strings.Fields(prompt), "")[0]
	name, isInvoked := strings.CutPrefix(first, "/")
	if !isInvoked {
		return ""
	}
	return name
}
