package claudecode

import (
	"slices"
	"sync"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/advise"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/review"
)

func (a *analysis) Reviewable(version *doc.File) model.Reviewable {
	if version == nil {
		return review.New(a.placed(), a.servers(), review.Version{})
	}
	at := slices.IndexFunc(a.files.Documents, func(d model.Document) bool { return d.File == version })
	if at < 0 {
		return nil
	}
	d := a.files.Documents[at]
	validate := func() []finding.Finding { return validateSettings(d.File, d.Scope) }
	if d.Kind == doc.KindMCP {
		validate = func() []finding.Finding { return validateMCP(d.File, d.Scope) }
	}
	return review.New(a.placed(), a.servers(), review.Version{File: d.File, Kind: d.Kind, Scope: d.Scope, Validate: sync.OnceValue(validate)})
}

func (a *analysis) Proposer() model.Proposer {
	return advise.Proposer{Settings: a.simulator().WithoutHooks()}
}
