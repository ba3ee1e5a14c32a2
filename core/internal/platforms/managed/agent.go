package managed

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/misspelt"
	"github.com/permlens/permlens/core/internal/platforms/managed/agent"
	"github.com/permlens/permlens/core/internal/words"
)

const (
	agentDefinitions = "agent.schema.json#/$defs/"
	maxSystemLength  = 100_000
)

func validateAgent(f *doc.File, _ doc.Scope) []finding.Finding {
	c := newChecker(f)
	for _, d := range agent.Definitions(f) {
		if c.isFull() {
			break
		}
		a := agentChecker{c, d.Form.IsResolved()}
		if d.Form != agent.FormTools && d.Form != agent.FormTool {
			a.checkFields(d)
		}
		for tool := range d.Tools() {
			a.checkTool(tool)
		}
	}
	if prose := strings.TrimSpace(f.Text[f.Body.Start:f.Body.End]); utf8.RuneCountInString(prose) > maxSystemLength {
		c.report(codes.AgentLongPrompt.At(f.Place(doc.Span{Start: f.Body.Start, End: f.Body.Start}), "The text below the front matter is the system prompt, and the API refuses one of over %s characters.", words.Number(maxSystemLength)))
	}
	return c.findings()
}

type agentChecker struct {
	*checker
	// isResolved says that the API wrote the definition, so that nothing in it can be refused.
	isResolved bool
}

func (a agentChecker) checkFields(d agent.Definition) {
	a.explained = nil
	if !a.isResolved {
		a.checkManifest(d.Value)
	}
	a.checkShape(d.Value, "fields")
	if d.Form != agent.FormBody || d.Value.Get("version").Exists() {
		return
	}
	for _, pair := range [][2]string{{"name", "model"}, {"model", "name"}} {
		if has, lacks := d.Value.Get(pair[0]), pair[1]; has.Exists() && !d.Value.Get(lacks).Exists() && !hasSlipFor(d.Value, lacks) {
			a.report(codes.AgentIncomplete.At(a.file.Place(has.KeySpan()), "Without a %s this can update an agent, but the API refuses to create one from it.", words.Code(lacks)))
		}
	}
}

// checkManifest notes what a hand-kept file leaves to its deploy script. The API would refuse it, yet may never see it.
func (a agentChecker) checkManifest(body doc.Value) {
	if system := body.Get("system"); system.Type() == doc.Object {
		a.explain(system, codes.AgentNeedsResolving.At(a.file.Place(system.KeySpan()), "The API takes `system` as a string. It refuses this object unless a deploy script turns it into text."))
	}
	for skill := range body.Get("skills").Items() {
		if agent.IsPath(skill.Str()) || (skill.Len() > 0 && !skill.Get("type").Exists() && !skill.Get("skill_id").Exists()) {
			a.explain(skill, codes.AgentNeedsResolving.At(a.file.Place(skill.Span()), "The API takes a skill as a `type` and a `skill_id`. It refuses this one unless `ant apply` or a deploy script resolves it."))
		}
	}
	for server := range body.Get("mcp_servers").Items() {
		if url := server.Get("url"); agent.HasVariable(url.Str()) {
			a.explain(url, a.unexpanded(url.Span()))
		}
	}
}

func (a agentChecker) unexpanded(at doc.Span) finding.Finding {
	return codes.AgentNeedsResolving.At(a.file.Place(at), "The API expands no variables, so this works only if a deploy script fills in the value.")
}

// checkShape checks v against a definition of the schema, and grades what it finds by who wrote v.
func (a agentChecker) checkShape(v doc.Value, definition string) {
	for _, unknown := range a.conform(v, agentDefinitions+definition, a.grade) {
		if !a.isResolved {
			a.reportUnknownKey(unknown, definition != "fields")
		}
	}
}

func (a agentChecker) grade(f finding.Finding) {
	text := a.file.Text[f.Start:f.End]
	switch {
	case a.isResolved && slices.Contains([]string{"null", `""`, "0"}, text):
		return
	case a.isResolved && codes.SchemaEnum.Is(f):
		f.Severity, f.Fix = finding.Hint, nil
		f.Message += " As this is a response, the API may have added the value."
	case a.isResolved:
		f.Severity = finding.Warning
		f.Message += " The API is not known to return this."
	case !codes.SchemaLength.Is(f) && agent.HasVariable(text):
		f = a.unexpanded(doc.Span{Start: f.Start, End: f.End})
	}
	a.report(f)
}

// reportUnknownKey makes no error, as it is not known whether the API refuses unknown keys.
func (a agentChecker) reportUnknownKey(unknown misspelt.Unknown, inTool bool) {
	at, key := unknown.Member.KeySpan(), unknown.Member.Key()
	switch isToolset := strings.Contains(unknown.Parent.Get("type").Str(), "toolset"); {
	case isToolset && (key == "enabled" || key == "permission_policy"):
		a.report(codes.AgentMisplacedKey.At(a.file.Place(at), "A toolset has no %s of its own, so this has no effect, if the API accepts it at all. It belongs in `default_config`, or in an entry of `configs`.", words.Code(key)))
	case key == "permission_policy", key == "default_config", key == "configs":
		a.report(codes.AgentMisplacedKey.At(a.file.Place(at), "%s has no effect here, if the API accepts it at all. Policies are set in a toolset of `tools`: in its `default_config`, or in an entry of its `configs`.", words.Code(key)))
	case inTool && key != "description" && !strings.HasPrefix(key, "_"):
		a.report(codes.AgentUnknownKey.At(a.file.Place(at), "%s is not a known field here, so do not count on it to limit or change the tool. The API may also refuse it.", words.Code(key)))
	case !strings.HasPrefix(key, "$"):
		a.report(codes.AgentUnknownKey.As(finding.Hint).At(a.file.Place(at), "%s is not a known field here. The API may refuse it, unless a deploy script takes it out.", words.Code(key)))
	}
}
