package claudecode

import (
	"sync"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/review"
)

// Reviewable takes the first document for the version under review.
func (a *analysis) Reviewable() model.Reviewable {
	d := a.input.Documents[0]
	validate := func() []finding.Finding { return validateSettings(d.File, d.Scope) }
	if d.Kind == doc.KindMCP {
		validate = func() []finding.Finding { return validateMCP(d.File, d.Scope) }
	}
	return review.New(a.placed(), a.servers(), review.Version{File: d.File, Scope: d.Scope, Validate: sync.OnceValue(validate)})
}

// Settled adds the folders that the files' names tell.
func (a *analysis) Settled() doc.Context {
	context, s := a.input.Context, a.placed()
	// A log's folder is left open, so that each of its sessions keeps its own.
	if !s.IsCwdAssumed && context.Cwd == "" && a.ToldFolder() == "" {
		context.Cwd = s.Cwd
	}
	if !s.IsHomeAssumed && context.Home == "" {
		context.Home = s.Home
	}
	return context
}

func (a *analysis) LoadFault(document string) *finding.Finding {
	for _, source := range a.simulator().Sources {
		if source.Name == document {
			return source.Fault
		}
	}
	return nil
}
