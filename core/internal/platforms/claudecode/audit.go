package claudecode

import (
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/exposure"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/hooks"
	"github.com/permlens/permlens/core/internal/words"
)

func (a *analysis) Auditor() model.Auditor { return exposure.New(a.placed()) }

func (a *analysis) AuditNotes() []string {
	s := a.placed()
	var notes []string
	if name := a.droppedFile(); name != "" {
		notes = append(notes, name+" does not load, so none of its rules count.")
	}
	if open := s.OpenHooks(); open != nil {
		notes = append(notes, "This goes by the rules. "+words.Sentence(hooks.Name(open...)+" can still allow or block a call"))
	}
	if !s.Start.IsSet && s.Launch == nil {
		notes = append(notes, "Nothing sets a mode, so this is for `default`. A terminal session starts in `auto`, where a classifier answers most prompts.")
	}
	return notes
}
