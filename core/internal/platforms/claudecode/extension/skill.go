package extension

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
)

// Skill is a SKILL.md or a command file, which behave alike.
type Skill struct {
	File
	IsCommand bool
}

func newSkill(file File) *Skill {
	written := "/" + Slashed(file.File.Name)
	skill := &Skill{File: file}
	name := cmp.Or(file.Get("name").Str(), stem(written))
	if at := strings.LastIndex(written, "/commands/"); at >= 0 && !IsSkillFile(written) {
		skill.IsCommand = true
		name = strings.ReplaceAll(strings.TrimSuffix(written[at+len("/commands/"):], path.Ext(written)), "/", ":")
	} else if IsSkillFile(written) && path.Dir(written) != "/" {
		name = path.Base(path.Dir(written))
	}
	skill.Name = file.qualified(name)
	return skill
}

// IsSkillFile reports whether a path ends in SKILL.md.
func IsSkillFile(name string) bool { return strings.EqualFold(path.Base(Slashed(name)), "SKILL.md") }

var skillRanks = []doc.Scope{doc.ScopeManaged, doc.ScopeUser}

func bySkillRank(a, b *Skill) int {
	rank := func(s *Skill) int {
		scope := slices.Index(skillRanks, s.Scope)
		if scope < 0 {
			scope = len(skillRanks)
		}
		if s.IsCommand {
			return scope + len(skillRanks) + 1
		}
		return scope
	}
	return rank(a) - rank(b)
}

// Label names it in a sentence, as in "the command `/ship`".
func (s *Skill) Label() string {
	if s.IsCommand {
		return "the command " + words.Code("/"+s.Name)
	}
	return "the skill " + words.Code(s.Name)
}

// Grants are the rules of `allowed-tools`. They allow calls, and restrict nothing.
func (s *Skill) Grants() []rules.Entry {
	if s.HooksFault() != "" {
		return nil
	}
	return rules.Entries(s.Get("allowed-tools"))
}

// Hooks returns the map of events, or a missing value if Claude Code drops it.
func (s *Skill) Hooks() doc.Value {
	if s.HooksFault() != "" {
		return doc.Value{}
	}
	return s.Get("hooks")
}

// Denials are the rules of `disallowed-tools`, which Claude Code also reads in camel case.
func (s *Skill) Denials() []rules.Entry {
	return rules.Entries(cmp.Or(s.Get("disallowed-tools"), s.Get("disallowedTools")))
}

// IsForUser says that a person can invoke the skill.
func (s *Skill) IsForUser() bool { return !isFalse(s.Get("user-invocable")) }

// IsForModel says that the model can invoke the skill by itself.
func (s *Skill) IsForModel() bool { return !isTrue(s.Get("disable-model-invocation")) }

// Fork returns the setting by which the skill runs apart from the session, where no prompt is shown, or a missing value.
func (s *Skill) Fork() doc.Value {
	if context := s.Get("context"); context.Str() == "fork" {
		return context
	}
	return doc.Value{}
}

// ChangesAccess reports whether the skill brings rules or hooks. The model then needs approval to invoke it.
func (s *Skill) ChangesAccess() bool {
	return len(s.Grants()) > 0 || len(s.Denials()) > 0 || s.Hooks().Len() > 0
}

// InlineCommand is a shell command in a skill's text, which runs when the skill is invoked.
type InlineCommand struct {
	Line string
	// At includes the marks around it.
	At doc.Span
}

var inlineCommand = lazy.Regexp("(?m)(?:^|\\s)(!`([^`]+)`)|(```!\\s*\\n?([\\s\\S]*?)\\n?```)")

// InlineCommands returns those of a skill's file.
func InlineCommands(f *doc.File) []InlineCommand {
	body := f.Text[f.Body.Start:f.Body.End]
	if !strings.Contains(body, "!`") && !strings.Contains(body, "```!") {
		return nil
	}
	var found []InlineCommand
	for _, match := range inlineCommand().FindAllStringSubmatchIndex(body, -1) {
		groups := match[2:6]
		if groups[0] < 0 {
			groups = match[6:10]
		}
		at := doc.Span{Start: f.Body.Start + groups[0], End: f.Body.Start + groups[1]}
		found = append(found, InlineCommand{strings.TrimSpace(body[groups[2]:groups[3]]), at})
	}
	return found
}
