package advise

import (
	"cmp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/edit"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/policy"
)

// Every change is made to the text of a file, which is then read and simulated afresh. So what
// is verified is what a fix does.

// fittingScopes are where a new rule belongs, the best first. What one allows is one's own
// business, and what is restricted is the team's.
func fittingScopes(s *simulate.Simulator, list policy.Verdict) []doc.Scope {
	switch {
	case s.ManagedOnly.Exists():
		return []doc.Scope{doc.ScopeManaged}
	case list == policy.Allow:
		return []doc.Scope{doc.ScopeLocal, doc.ScopeProject, doc.ScopeUser, doc.ScopeFlag, doc.ScopeManaged}
	}
	return []doc.Scope{doc.ScopeProject, doc.ScopeLocal, doc.ScopeUser, doc.ScopeFlag, doc.ScopeManaged}
}

// fittingFile returns the source to add a rule to. It is a new one where the case has none that will do.
func fittingFile(s *simulate.Simulator, list policy.Verdict) config.Source {
	for _, scope := range fittingScopes(s, list) {
		for _, source := range s.Sources {
			if source.Scope == scope && source.Counts() && !source.IsInline && source.Root().Type() == doc.Object {
				return source
			}
		}
	}
	name, scope := ".claude/settings.local.json", doc.ScopeLocal
	if indexOf(s, name) >= 0 { // It does not load.
		name, scope = "another settings file", doc.ScopeProject
	}
	return config.Source{File: read(name, "{}"), Scope: scope}
}

func read(name, text string) *doc.File {
	return doc.Read(doc.Document{Name: name, Kind: doc.KindSettings, Text: text})
}

func edited(f *doc.File, change finding.Edit) *doc.File {
	return read(f.Name, finding.Fix{Edits: []finding.Edit{change}}.Apply(f.Text))
}

// replacing returns the simulator with a source in the place of the one of its name, or beside the others.
func replacing(s *simulate.Simulator, changed config.Source) *simulate.Simulator {
	sources := slices.Clone(s.Sources)
	if i := indexOf(s, changed.Name); i >= 0 {
		sources[i] = changed
	} else {
		sources = append(sources, changed)
	}
	return reload(s, sources, s.Context)
}

// reload keeps the simulator's mode, which need not be that of its context.
func reload(s *simulate.Simulator, sources []config.Source, context doc.Context) *simulate.Simulator {
	mode := ""
	if s.Start.IsSet {
		mode = string(cmp.Or(s.Start.Session, s.Start.Mode))
	}
	return simulate.New(s.Reload(sources, context), mode)
}

func indexOf(s *simulate.Simulator, name string) int {
	return slices.IndexFunc(s.Sources, func(source config.Source) bool { return source.Name == name })
}

func adding(s *simulate.Simulator, list policy.Verdict, texts []string) *simulate.Simulator {
	source := fittingFile(s, list)
	var quoted []string
	for _, text := range texts {
		quoted = append(quoted, doc.Quote(text))
	}
	if quoted != nil {
		source.File = edited(source.File, edit.AppendAll(source.Root(), quoted, "permissions", string(list)))
	}
	return replacing(s, source)
}

// removing takes out a deny or ask rule.
func removing(s *simulate.Simulator, r *rules.Rule) *simulate.Simulator {
	if !r.At.Exists() {
		context := s.Context
		kept := slices.DeleteFunc(rules.SplitFlag(context.DisallowedTools), func(text string) bool { return text == r.Text })
		context.DisallowedTools = strings.Join(kept, ",")
		return reload(s, s.Sources, context)
	}
	source := s.Sources[indexOf(s, r.At.File().Name)]
	source.File = edited(source.File, edit.Remove(source.Root().Get("permissions", string(r.List)), r.At))
	return replacing(s, source)
}

// fixBetween returns the edit that leads from one simulator to another, or nil if no one edit does.
func fixBetween(before, after *simulate.Simulator, title string) *finding.Fix {
	if !before.Context.Equal(after.Context) || len(before.Sources) != len(after.Sources) {
		return nil
	}
	var edits []finding.Edit
	for i, source := range before.Sources {
		if text := after.Sources[i].Text; text != source.Text {
			edits = append(edits, edit.Between(source.File, text))
		}
	}
	if len(edits) != 1 {
		return nil
	}
	return &finding.Fix{Title: title, Edits: edits}
}
