package lint

import (
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/extension"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/policy"
)

// maxInlineCommands bounds those of one skill that are judged.
const maxInlineCommands = 50

// InlineCommands finds the shell commands in the calling skill's text that keep it from running.
func InlineCommands(s *simulate.Simulator) []finding.Finding {
	file := s.Skill.File.File
	inline := extension.InlineCommands(file)
	if off := s.AnyTrue(config.Scopes, "disableSkillShellExecution"); off.Exists() && inline != nil {
		stopped := codes.SkillInlineCommand.At(file.Place(inline[0].At), "`disableSkillShellExecution` keeps the inline commands of %s from running.", s.Skill.Label())
		return []finding.Finding{stopped.WithNote(off.Place(), "It is set here.")}
	}
	var found []finding.Finding
	for _, command := range inline[:min(len(inline), maxInlineCommands)] {
		// What the user types takes the place of the arguments, before the line is judged.
		line := arguments().ReplaceAllString(s.FillIn(command.Line), "x")
		r := s.WithoutHooks().Rule(policy.NewCall(rules.Bash, `{"command":`+doc.Quote(line)+"}"))
		if r.Verdict == policy.Ask || r.Verdict == policy.Deny {
			found = append(found, codes.SkillInlineCommand.At(file.Place(command.At),
				"An inline command never prompts, and %s. Unless your own settings allow it, invoking %s fails.", r.Why, s.Skill.Label()))
		}
	}
	return found
}

var arguments = lazy.Regexp(`\$ARGUMENTS(\[\d+\])?|\$\d`)
