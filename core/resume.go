package core

import (
	"fmt"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/platforms/claudecode"
	"github.com/permlens/permlens/core/internal/workspace"
)

// ResumeReport is the way back into the session of a workflow record.
type ResumeReport struct {
	// Command is for a POSIX shell. It is "" if the record has an error.
	Command string `json:"command"`
	// Findings are those of [Workspace.Check] that are about the record.
	Findings []finding.Finding `json:"findings"`
}

// Resume builds the command of the case's one workflow record.
func (w *Workspace) Resume() (ResumeReport, error) {
	records := slices.DeleteFunc(slices.Clone(w.opened().Documents()), func(d *workspace.Document) bool { return d.Kind.ID != doc.KindWorkflow })
	if len(records) != 1 {
		return ResumeReport{}, fmt.Errorf("resuming takes one workflow record, and the case has %d", len(records))
	}
	findings := slices.DeleteFunc(w.Check().Findings, func(f finding.Finding) bool { return f.File != records[0].Name })
	return ResumeReport{claudecode.ResumeCommand(records[0].File, w.opened().Case().Context), findings}, nil
}
