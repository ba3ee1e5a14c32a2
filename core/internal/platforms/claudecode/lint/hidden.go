package lint

import (
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
)

// hidden finds a rule that reads as one thing and matches another.
func (l *linter) hidden(r *rules.Rule) *problem {
	character := words.FirstHidden(r.Text)
	if character == "" {
		return nil
	}
	p := newProblem(codes.RuleHiddenCharacter, "%s holds %s, which does not show as itself, so the rule does not match what it seems to.", l.code(r.Text), words.Code(character))
	return l.revive(r, words.WithoutHidden(r.Text), p)
}
