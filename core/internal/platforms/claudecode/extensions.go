package claudecode

import (
	"cmp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/extension"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/launch"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
)

// This file checks a skill, a subagent, a plugin or SDK options alone. What their rules do is for package lint.

func ifSkillMalformed(doc.Scope) string {
	return "Claude Code then loads the skill without any of its front matter."
}

func ifSubagentMalformed(doc.Scope) string { return "Claude Code then skips the subagent in silence." }

// A mixUp is a key of another kind of file. meant is the key that does what it seems to, if one does.
type mixUp struct{ meant, why string }

var skillMixUps = map[string]mixUp{
	"tools":          {"allowed-tools", "`tools` is a subagent's key. In a skill it neither grants nor restricts anything."},
	"allowedTools":   {"allowed-tools", "A skill reads `allowed-tools`, so this grants nothing."},
	"allowed_tools":  {"allowed-tools", "A skill reads `allowed-tools`, so this grants nothing."},
	"permissionMode": {"", "`permissionMode` is a subagent's key. A skill runs in the session's mode."},
	"permissions":    {"", "`permissions` belongs in a settings file. A skill has `allowed-tools` and `disallowed-tools`."},
}

const hasEveryTool = "A subagent reads `tools`, so this limits nothing, and it has every tool."

var subagentMixUps = map[string]mixUp{
	"allowed-tools":    {"tools", hasEveryTool},
	"allowedTools":     {"tools", hasEveryTool},
	"allowed_tools":    {"tools", hasEveryTool},
	"disallowed-tools": {"disallowedTools", "A subagent reads `disallowedTools`, so this takes no tool away."},
	"permission-mode":  {"permissionMode", "A subagent reads `permissionMode`, so this sets no mode."},
	"permissions":      {"", "`permissions` belongs in a settings file. A subagent has `tools` and `disallowedTools`."},
}

// accessKeys are those whose misspelling is worth a warning. Front matter may hold any other.
var accessKeys = strings.Fields("allowed-tools disallowed-tools disable-model-invocation tools allowedTools disallowedTools permissionMode settingSources hooks")

func checkKeysOf(root doc.Value, known []string, mixUps map[string]mixUp) []finding.Finding {
	var found []finding.Finding
	for key, member := range root.Members() {
		wrong, isMixUp := mixUps[key]
		if meant := words.Closest(key, known); !isMixUp && !slices.Contains(known, key) && slices.Contains(accessKeys, meant) {
			wrong = mixUp{meant, words.Code(key) + " has no effect. Did you mean " + words.Code(meant) + "?"}
		}
		if wrong.why == "" {
			continue
		}
		f := codes.ExtensionWrongKey.At(root.File().Place(member.KeySpan()), "%s", wrong.why)
		if wrong.meant != "" {
			f = withRename(f, root, member, wrong.meant)
		}
		found = append(found, f)
	}
	return found
}

// checkShape reports values of the wrong type as warnings, since Claude Code loads such a file all the same.
func checkShape(schemaName string, root doc.Value) []finding.Finding {
	if !root.Exists() {
		return nil
	}
	found := schemaSet.Schema(schemaName).Validate(root)
	for i := range found {
		found[i].Severity = finding.Warning
	}
	return found
}

var lateFrontMatter = lazy.Regexp(`\A\s+---[ \t]*\r?\n[\w-]+:`)

func checkUnreadFrontMatter(f *doc.File) []finding.Finding {
	text := strings.TrimPrefix(f.Text, "\ufeff")
	if strings.HasPrefix(text, "---\r") && !strings.Contains(text, "\n") {
		return []finding.Finding{codes.ExtensionUnread.At(f.Place(doc.Span{}), "The lines end in a carriage return alone, so Claude Code takes the front matter for a part of the text. Save the file with LF or CRLF.")}
	}
	if !lateFrontMatter().MatchString(text) {
		return nil
	}
	blank := doc.Span{Start: len(f.Text) - len(text), End: strings.Index(f.Text, "---")}
	late := codes.ExtensionUnread.At(f.Place(doc.Span{Start: blank.End, End: blank.End + len("---")}), "Front matter has to start on the first line. Claude Code takes this for a part of the text.")
	late = late.WithFix("Remove the space before it", f.Edit(blank, ""))
	late.Fix.Widens = true
	return []finding.Finding{late}
}

func validateSkill(f *doc.File, _ doc.Scope) []finding.Finding {
	root := f.Root()
	found := slices.Concat(checkUnreadFrontMatter(f), checkShape(skillSchema, root), checkKeysOf(root, skillKeys(), skillMixUps))
	if why := (&extension.File{File: f}).HooksFault(); why != "" {
		found = append(found, codes.ExtensionUnread.At(f.Place(root.Get("hooks").KeySpan()), "Claude Code drops this skill's hooks and its `allowed-tools`, as %s.", why))
	}
	return capped(f, found)
}

func validateSubagent(f *doc.File, scope doc.Scope) []finding.Finding {
	root := f.Root()
	found := slices.Concat(checkUnreadFrontMatter(f), checkShape(subagentSchema, root), checkKeysOf(root, subagentKeys(), subagentMixUps))
	subagent := extension.Read([]model.Document{{File: f, Kind: doc.KindSubagent, Scope: scope}}).Subagents[0]
	// A plugin's agents need no front matter, and lie in no `.claude`.
	if why := subagent.Fault(); why != "" && f.IsWhole() && detectByName(f.Name) == doc.KindSubagent {
		skipped := codes.SubagentSkipped.At(f.Place(root.KeySpan()), "Claude Code skips this subagent in silence, as %s.", why)
		if !root.Exists() {
			skipped.Severity = finding.Hint
		}
		found = append(found, skipped)
	}
	for _, key := range []string{"tools", "disallowedTools"} {
		for _, entry := range rules.Entries(root.Get(key)) {
			found = append(found, checkToolEntry(key, entry)...)
		}
	}
	if mode := root.Get("permissionMode"); mode.Str() == string(config.Bypass) {
		found = append(found, codes.SubagentMode.At(mode.Place(), "A subagent cannot switch to `bypassPermissions`. It runs in the session's mode."))
	}
	return capped(f, found)
}

func checkToolEntry(key string, entry rules.Entry) []finding.Finding {
	name, _, hasSpecifier := strings.Cut(entry.Text, "(")
	isKnown := rules.IsKnown(rules.Canonical(name)) || rules.IsMCP(name) || name == "*"
	meant := words.Closest(name, slices.Concat(release.AskingTools, release.FreeTools))
	switch {
	case !isKnown && meant != "":
		unknown := codes.SubagentUnknownTool.At(entry.Place(), "No tool is named %s. Did you mean %s?", words.Code(name), words.Code(meant))
		if at, isExact := entry.Span(); isExact {
			unknown = unknown.WithFix("Change to "+words.Code(meant), entry.At.File().Edit(at, meant+strings.TrimPrefix(entry.Text, name)))
			unknown.Fix.Widens = key == "tools"
		}
		return []finding.Finding{unknown}
	case !isKnown || !hasSpecifier || strings.HasSuffix(entry.Text, "(*)"):
		return nil
	case key == "disallowedTools":
		return []finding.Finding{codes.SubagentSpecifier.At(entry.Place(), "This takes all of %s away from the subagent, not only these calls.", words.Code(name))}
	case rules.Canonical(name) == rules.Agent:
		return nil // It limits whom the agent may start, where the session itself runs as that agent.
	}
	return []finding.Finding{codes.SubagentSpecifier.At(entry.Place(), "This gives the subagent all of %s: what stands in parentheses narrows nothing. Use deny rules or a hook for that.", words.Code(name))}
}

func validatePlugin(f *doc.File, _ doc.Scope) []finding.Finding {
	var found []finding.Finding
	for _, key := range []string{"hooks", "mcpServers", "commands", "agents", "skills"} {
		for _, entry := range rules.Entries(f.Root().Get(key)) {
			if inner := extension.Slashed(entry.Text); extension.PluginPart(inner) == "" && !isUsualPluginFolder(inner) {
				elsewhere := codes.ExtensionUnread.As(finding.Hint).At(entry.Place(), "Permlens reads a plugin's parts only from their usual places, so it has not looked at %s.", words.Code(entry.Text))
				found = append(found, elsewhere)
			}
		}
	}
	return capped(f, found)
}

func isUsualPluginFolder(inner string) bool {
	top, _, _ := strings.Cut(inner, "/")
	return top == "skills" || top == "commands" || top == "agents"
}

func validatePluginHooks(f *doc.File, _ doc.Scope) []finding.Finding {
	if !f.Root().Get("hooks").Exists() {
		return nil
	}
	return capped(f, schemaSet.Schema(settingsSchema+"#/$defs/hooks").Validate(f.Root().Get("hooks")))
}

func validateOptions(f *doc.File, _ doc.Scope) []finding.Finding {
	options := launch.OptionsOf(f.Root())
	mixUps := map[string]mixUp{"allowed-tools": {"allowedTools", "The SDK reads `allowedTools`, so this allows nothing."}}
	return capped(f, slices.Concat(checkShape(optionsSchema, options), checkKeysOf(options, optionKeys(), mixUps)))
}

func reportOutsideLink(f *doc.File, _ doc.Scope) []finding.Finding {
	target := cmp.Or(f.Root().Get("target").Str(), "another place")
	return []finding.Finding{codes.FileOutsideLink.At(f.Place(doc.Span{}), "This is a link to %s, outside the folder. Permlens did not follow it, and Claude Code does.", words.Code(target))}
}

// blankExtension is a skill or a subagent of the same name that brings nothing.
func blankExtension(f *doc.File) string {
	return "---\nname: " + doc.Quote(f.Root().Get("name").Str()) + "\ndescription: none\n---\n"
}
