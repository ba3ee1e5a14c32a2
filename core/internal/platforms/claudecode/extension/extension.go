// Package extension reads the files that extend a session of Claude Code: skills, commands, subagents and plugins.
package extension

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/words"
)

// Library is the extensions that a project's sessions can see.
type Library struct {
	// Skills and Subagents are strongest first, so that the first of a name is the one in use.
	Skills    []*Skill
	Subagents []*Subagent
	Plugins   []*Plugin
}

// File is what skills and subagents have in common.
type File struct {
	*doc.File
	// Name is the one that it is invoked by, with that of its plugin before it.
	Name  string
	Scope doc.Scope
	// Plugin is nil for most.
	Plugin *Plugin
	// ShadowedBy is a stronger file of the same name, or nil.
	ShadowedBy *doc.File
}

// Get returns a value of the front matter.
func (f *File) Get(key string) doc.Value { return f.Root().Get(key) }

// Kinds are those of the documents that [Read] takes.
var Kinds = []doc.Kind{doc.KindSkill, doc.KindSubagent, doc.KindPlugin, doc.KindPluginHooks}

// Read gathers the extensions among some documents.
func Read(documents []model.Document) *Library {
	library := &Library{Plugins: pluginsIn(documents)}
	for _, d := range documents {
		file := File{File: d.File, Scope: d.Scope, Plugin: library.PluginOf(d.Name)}
		switch d.Kind {
		case doc.KindSkill:
			library.Skills = append(library.Skills, newSkill(file))
		case doc.KindSubagent:
			library.Subagents = append(library.Subagents, newSubagent(file))
		}
	}
	slices.SortStableFunc(library.Skills, bySkillRank)
	slices.SortStableFunc(library.Subagents, bySubagentRank)
	skills := shadows{}
	for _, skill := range library.Skills {
		skills.add(&skill.File)
	}
	subagents := shadows{}
	for _, subagent := range library.Subagents {
		if subagent.Fault() == "" {
			subagents.add(&subagent.File)
		}
	}
	return library
}

// shadows has the strongest file of each name so far.
type shadows map[string]*doc.File

func (strongest shadows) add(f *File) {
	f.ShadowedBy = strongest[f.Name]
	strongest[f.Name] = cmp.Or(strongest[f.Name], f.File)
}

// Skill returns the skill or command that a name invokes, or nil. A plugin's needs no prefix if no other has the name.
func (l *Library) Skill(name string) *Skill {
	name = strings.TrimPrefix(name, "/")
	for _, isMeant := range []func(*Skill) bool{
		func(s *Skill) bool { return s.Name == name },
		func(s *Skill) bool { return !s.IsCommand && s.Get("name").Str() == name },
		func(s *Skill) bool { return s.Plugin != nil && s.Name == s.Plugin.Name+":"+name },
	} {
		if at := slices.IndexFunc(l.Skills, isMeant); at >= 0 && name != "" {
			return l.Skills[at]
		}
	}
	return nil
}

// Subagent returns the subagent of a name, or nil. One that loads comes before one that does not.
func (l *Library) Subagent(name string) *Subagent {
	var faulty *Subagent
	for _, subagent := range l.Subagents {
		if subagent.Name == name && subagent.Fault() == "" {
			return subagent
		}
		if subagent.Name == name {
			faulty = cmp.Or(faulty, subagent)
		}
	}
	return faulty
}

// WhyShadowed says in a clause which file is used instead, or is "".
func (f *File) WhyShadowed() string {
	if f.ShadowedBy == nil {
		return ""
	}
	return words.Code(f.ShadowedBy.Name) + " has the same name, and is used instead"
}

func (f *File) qualified(name string) string {
	if f.Plugin == nil {
		return name
	}
	return f.Plugin.Name + ":" + name
}

// Slashed cleans a document's name, whichever slashes it has.
func Slashed(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

func stem(name string) string { return strings.TrimSuffix(path.Base(Slashed(name)), path.Ext(name)) }

// isTrue reads a switch of the front matter, which may be written as a text.
func isTrue(v doc.Value) bool  { return v.IsTrue() || v.Str() == "true" }
func isFalse(v doc.Value) bool { return v.IsFalse() || v.Str() == "false" }
