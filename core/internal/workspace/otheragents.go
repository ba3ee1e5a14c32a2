package workspace

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/words"
)

// otherAgents are tools whose files look like Claude Code's and mean something else.
var otherAgents = []struct {
	name string
	// folder holds the tool's files.
	folder string
	// recognizes tells one of its files by the content, wherever it is kept.
	recognizes func(*doc.File) bool
}{
	{"Cursor", ".cursor", isCursorFile},
	{"Gemini CLI", ".gemini", isGeminiFile},
	{"Codex", ".codex", isCodexFile},
	{"OpenCode", ".opencode", isOpenCodeFile},
}

// OtherAgentOf names the tool that a file belongs to, if that is one that Permlens does not model.
func OtherAgentOf(f *doc.File) string {
	steps := strings.Split(strings.ToLower(strings.ReplaceAll(f.Name, `\`, "/")), "/")
	folders := steps[:len(steps)-1]
	if slices.Contains(folders, ".claude") {
		return "" // Claude Code reads it, whoever it was written for.
	}
	for _, agent := range otherAgents {
		// Deeper down, such a folder may hold a checkout of any project.
		isInItsFolder := slices.Contains(folders[max(0, len(folders)-2):], agent.folder)
		if isInItsFolder || agent.recognizes(f) {
			return agent.name
		}
	}
	return ""
}

func hasAnyKey(object doc.Value, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return object.Get(key).Exists() })
}

func isCursorFile(f *doc.File) bool {
	if hasAnyKey(f.Partial.Get("hooks"), "beforeShellExecution", "beforeMCPExecution", "beforeReadFile", "afterFileEdit", "beforeSubmitPrompt") {
		return true
	}
	hasShellRule := false
	for _, list := range f.Partial.Get("permissions").Members() {
		for rule := range list.Items() {
			if strings.HasPrefix(rule.Str(), "Bash") {
				return false
			}
			hasShellRule = hasShellRule || strings.HasPrefix(rule.Str(), "Shell(")
		}
	}
	return hasShellRule
}

func isGeminiFile(f *doc.File) bool {
	root := f.Partial
	return strings.Contains(root.Get("$schema").Str(), "gemini-cli") ||
		hasAnyKey(root.Get("hooks"), "BeforeTool", "AfterTool", "BeforeAgent", "AfterAgent", "BeforeModel", "PreCompress") ||
		hasAnyKey(root, "coreTools", "excludeTools", "selectedAuthType", "contextFileName") ||
		hasAnyKey(root.Get("tools"), "core", "exclude", "autoAccept") ||
		root.Get("security", "auth", "selectedType").Exists()
}

var codexSetting = lazy.Regexp(`(?m)^(?:(?:approval_policy|sandbox_mode|default_permissions|model_reasoning_effort) *=|\[mcp_servers\.)`)

// codexHeadSize is how much of a text is searched for one of Codex's settings.
const codexHeadSize = 16 << 10

func isCodexFile(f *doc.File) bool {
	isTOML := len(f.Values) == 0 && f.Syntax != doc.SyntaxMarkdown
	return isTOML && codexSetting().MatchString(f.Text[:min(len(f.Text), codexHeadSize)])
}

func isOpenCodeFile(f *doc.File) bool {
	name := path.Base(f.Name)
	return name == "opencode.json" || name == "opencode.jsonc" || strings.Contains(f.Partial.Get("$schema").Str(), "opencode.ai")
}

// leaveUnjudged puts one remark in place of the findings, as the other tool may accept comments, or read TOML.
func (d *Document) leaveUnjudged() {
	d.Findings = slices.DeleteFunc(d.Findings, func(f finding.Finding) bool { return codes.Syntax.Has(f) })
	d.Findings = append(d.Findings, codes.FileOtherAgent.At(d.Place(doc.Span{}),
		"This is a file of %s, which Permlens does not model. Nothing in it is judged.", d.owner()))
}

func (d *Document) owner() string { return cmp.Or(OtherAgentOf(d.File), "another agent") }

// WhyUnjudged says in a sentence whose file a document of the kind [doc.KindOtherAgent] is.
func (d *Document) WhyUnjudged() string {
	return words.Code(d.Name) + " is a file of " + d.owner() + ", which Permlens does not model, so it is not judged."
}
