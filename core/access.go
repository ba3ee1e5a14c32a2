package core

import (
	"path"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/platform"
	"github.com/permlens/permlens/core/internal/reviewable"
	"github.com/permlens/permlens/core/internal/reviewer"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/review"
)

// A revision is a policy before and after a change, each among the other documents of the case.
// Its policies are nil where the platform cannot compare them; a log can be replayed all the same.
type revision struct {
	before, after reviewable.Comparable
	analyses      [2]platform.Analysis
}

// revisionOf takes two documents for versions of one policy. It is nil if they are not.
func (w *Workspace) revisionOf(left, right doc.Selection) (*revision, error) {
	old, _ := w.document(left.Document)
	changed, _ := w.document(right.Document)
	if old == nil || changed == nil || left.Record > 0 || right.Record > 0 {
		return nil, nil
	}
	kind := policyKind(old, changed)
	for i, p := range platforms {
		if !kind.IsPolicy && !kind.BearsOnAccess || kind.platform != p.Name {
			continue
		}
		var sides [2]reviewable.Comparable
		var analyses [2]platform.Analysis
		context := w.subject.Context
		for n, side := range slices.Backward([]*document{old, changed}) {
			input := w.inputFor(&platforms[i], old, changed)
			input.Context = context
			input.Documents = append([]platform.Document{{File: side.File, Kind: kind.ID, Scope: sharedScope(side, old, changed, kind)}}, input.Documents...)
			a := p.Analyze(input)
			if err := a.CheckContext(); err != nil {
				return nil, err
			}
			analyses[n] = a
			if settler, can := a.(platform.Settler); can {
				context = settler.Settled()
			}
			if compared, can := a.(platform.Reviewer); can {
				if sides[n] = compared.Comparable(); sides[n] == nil {
					return nil, nil
				}
			}
		}
		return &revision{sides[0], sides[1], analyses}, nil
	}
	return nil, nil
}

// policyKind returns the kind of two documents. One that shows no kind, being empty or broken,
// has that of its other version.
func policyKind(old, changed *document) kind {
	follows := func(d, other *document) bool {
		isBare := d.Root().Type() == doc.Object && d.Root().Len() == 0 || !d.IsWhole()
		return d.kind.platform == "" && (isBare || path.Base(d.Name) == path.Base(other.Name))
	}
	switch {
	case old.kind.ID == changed.kind.ID, follows(old, changed):
		return changed.kind
	case follows(changed, old):
		return old.kind
	}
	return kind{}
}

// sharedScope gives a version whose scope was only assumed, such as `old.json`, that of the other version.
func sharedScope(side, old, changed *document, of kind) doc.Scope {
	if of.ScopeOf == nil {
		return ""
	}
	assumed := of.ScopeOf("")
	for _, d := range []*document{side, changed, old} {
		if d.scope != "" && (d.scope != assumed || d.isScopeGiven) {
			return d.scope
		}
	}
	return assumed
}

// A reviewed change is an access diff, and the fault for which the later version does not load, if any.
type reviewed struct {
	access *review.Access
	fault  *finding.Finding
}

func (w *Workspace) review(left, right doc.Selection) (reviewed, error) {
	r, err := w.revisionOf(left, right)
	if r == nil || r.before == nil {
		return reviewed{}, err
	}
	change := reviewed{access: new(reviewer.Compare(r.before, r.after))}
	if loader, can := r.analyses[1].(platform.Loader); can {
		change.fault = loader.LoadFault(right.Document)
	}
	// Any change to a file that does not load is harmless, until someone mends the file.
	if change.fault != nil && !change.access.Summary.MayWiden() {
		change.access.Headline += " But " + words.Code(right.Document) + " does not load, and mending it can change that."
	}
	return change, nil
}

func (w *Workspace) access(left, right doc.Selection) (*review.Access, error) {
	change, err := w.review(left, right)
	return change.access, err
}
