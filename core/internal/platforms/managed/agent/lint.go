package agent

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/edit"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/words"
)

type linter struct {
	*Policy
	file   *doc.File
	report func(finding.Finding)
}

// Lint reports what the API refuses beyond the schema, what misleads, and what is worth knowing.
func (p *Policy) Lint(report func(finding.Finding)) {
	if at := p.overflow; at.Exists() {
		report(codes.LimitEntries.At(at.File().Place(at.KeySpan()), "This agent's tools were not resolved: the limit is %s. The API takes fewer still.", limitsInWords))
		return
	}
	type spot struct {
		code  string
		start int
	}
	reported := map[spot]bool{} // One `default_config` speaks for many tools.
	l := linter{p, p.Definition.Value.File(), func(f finding.Finding) {
		if at := (spot{f.Code, f.Start}); !reported[at] {
			reported[at] = true
			report(f)
		}
	}}
	isRequest := !p.Definition.Form.IsResolved()
	if isRequest {
		l.checkRepeats()
		l.checkServers()
		l.checkTeam()
		l.checkBedrockEntries()
	}
	l.checkSkills()
	for toolset := range p.toolsets(MCP) {
		l.checkRepeatedEntries(toolset)
	}
	for _, t := range p.Tools() {
		if isRequest && t.isWeb() && t.entry.Exists() {
			l.checkWebEntry(t)
		}
		// The API fills in both keys of every entry, so only a request shows what its author meant.
		if isRequest && !t.Enabled && t.EnabledBy.Origin == FromDefault && t.PolicyFrom.Origin == FromEntry {
			f := codes.AgentPolicyOnDisabled.At(l.file.Place(t.PolicyFrom.At.KeySpan()), "%s stays switched off, as `default_config` disables it and a policy does not enable a tool.", words.Code(t.Name))
			l.report(f.WithNote(t.EnabledBy.At.Place(), "It is switched off here.").WithFix("Add `\"enabled\": true`", edit.Set(t.entry, "true", "enabled")))
		}
		l.checkName(t)
		if t.Enabled {
			l.advise(t)
			l.checkSchema(t)
		}
	}
}

func (l linter) checkRepeatedEntries(toolset doc.Value) {
	repeats(members(items(toolset.Get("configs")), "name"), doc.Value.Str, func(again, first doc.Value) {
		f := codes.AgentRepeatedEntry.As(finding.Warning).At(l.file.Place(again.Span()), "%s has a second entry. It is not known which of the two holds, or whether the API accepts both.", words.Code(again.Str()))
		l.report(f.WithNote(first.Place(), "This is the first."))
	})
}

func (l linter) checkName(t Tool) {
	name := t.entry.Get("name")
	bare := withoutPrefix(t.Name, t.Server)
	switch list := l.lists[t.Server]; {
	case t.Family == Custom && len(l.Lookup(t.Name)) > 1 && slices.Contains(BuiltinTools, t.Name):
		l.report(codes.AgentShadowedName.At(l.file.Place(name.Span()), "A built-in tool is named %s too. It is not known which of the two the agent gets, or whether the API accepts this.", words.Code(t.Name)))
	case t.Family != MCP || !name.Exists() || list.tool(t.Name).Exists():
	case words.FirstHidden(t.Name) != "":
		f := codes.AgentHiddenCharacter.At(l.file.Place(name.Span()), "%s holds %s, which does not show as itself, so the tool that it seems to name keeps the toolset's default.", words.Code(t.Name), words.Code(words.FirstHidden(t.Name)))
		l.report(respelt(f, name, words.WithoutHidden(t.Name)))
	case bare != t.Name && bare != "":
		f := codes.AgentPrefixedName.At(l.file.Place(name.Span()), "An entry takes the server's own name for a tool, with no prefix. This one matches nothing, so %s keeps the toolset's default.", words.Code(bare))
		l.report(respelt(f, name, bare))
	case l.isUnlisted(t):
		f := codes.AgentUnlistedTool.At(l.file.Place(name.Span()), "The server's list has no tool named %s, so this entry applies to nothing.", words.Code(t.Name))
		l.report(didYouMean(f.WithNote(list.tools.File().Place(list.tools.KeySpan()), "This is the list."), name, words.Closest(t.Name, list.names())))
	case wildcard().MatchString(t.Name):
		l.report(codes.AgentWildcardName.At(l.file.Place(name.Span()), "An entry names one tool exactly, as there are no wildcards. The tools that %s seems to cover keep the toolset's default.", words.Code(t.Name)))
	}
}

var wildcard = lazy.Regexp(`[*?|]`)

func (l linter) advise(t Tool) {
	at := t.PolicyFrom.At.Span()
	switch {
	case t.Policy == Auto:
		l.report(codes.AgentAuto.At(l.file.Place(at), "`auto` is no human check: what it judges safe runs at once, and end-user text that you relay counts as your intent."))
	case t.Family == Builtin && t.Name == "bash" && t.PolicyFrom.Origin == FromPlatform:
		l.report(codes.AgentBashUnasked.At(l.file.Place(at), "`bash` runs any command unasked, as nothing sets a policy for it."))
	case t.Family != MCP || t.Name != "":
	case t.Policy == AlwaysAllow:
		l.report(codes.AgentMCPAllow.At(l.file.Place(at), "This also lets through any tool that the server adds later."))
	case t.PolicyFrom.Origin == FromPlatform:
		l.report(codes.AgentMCPDefault.At(l.file.Place(at), "MCP tools ask by default, which stalls a run that nobody watches."))
	}
}

// checkSchema hints at an input that no schema narrows. The hint stands at the tool, as the schema may be the server's.
func (l linter) checkSchema(t Tool) {
	source := l.schemaOf(t)
	if free := freeText(source); free.Exists() {
		f := codes.AgentFreeTextInput.At(l.file.Place(t.source().Span()), "The whole input of %s is one unconstrained string, so its schema rules out nothing and only the policy guards it.", words.Code(t.Name))
		l.report(f.WithNote(free.File().Place(free.KeySpan()), "This is the string."))
	}
	if t.Family != Custom || source.Type() != doc.Object {
		return
	}
	compiled := l.compile(source)
	consequence := " Inputs are not checked against this schema."
	if compiled.lenient != nil {
		consequence = " Inputs are checked against the rest of the schema."
	}
	for _, fault := range compiled.faults {
		fault.Severity = finding.Hint
		fault.Message += consequence
		l.report(fault)
	}
}

func respelt(f finding.Finding, v doc.Value, text string) finding.Finding {
	return f.WithFix("Change to "+words.Code(text), edit.Replace(v, doc.Quote(text)))
}

func didYouMean(f finding.Finding, v doc.Value, intended string) finding.Finding {
	if intended == "" {
		return f
	}
	f.Message += " Did you mean " + words.Code(intended) + "?"
	return respelt(f, v, intended)
}

var variable = lazy.Regexp(`\$\{[^}]+\}|\{\{[^}]+\}\}`)

// HasVariable reports whether a text is left for a deploy script to fill in.
func HasVariable(text string) bool { return variable().MatchString(text) }
