package core

import (
	"path"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/reviewer"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/review"
)

// A revision is a policy before and after a change, each among the other documents of the case.
// Its policies are nil where the platform cannot compare them; a log can be replayed all the same.
type revision struct {
	before, after model.Reviewable
	analyses      [2]model.Analysis
}

// versions are two documents that are taken for one policy before and after a change.
type versions struct {
	old, changed *document
	kind         kind
	platform     *model.Platform
	// scopes are those of old and changed.
	scopes [2]doc.Scope
	// rest is what holds for both.
	rest model.Input
}

// versionsOf takes two documents for versions of one policy. It is nil if they are not.
func (w *Workspace) versionsOf(left, right doc.Selection) *versions {
	old, _ := w.document(left.Document)
	changed, _ := w.document(right.Document)
	if old == nil || changed == nil || left.Record > 0 || right.Record > 0 {
		return nil
	}
	kind := policyKind(old, changed)
	if !kind.IsPolicy && !kind.BearsOnAccess {
		return nil
	}
	p := &platforms[slices.IndexFunc(platforms, func(p model.Platform) bool { return p.Name == kind.platform })]
	return &versions{
		old: old, changed: changed, kind: kind, platform: p,
		scopes: [2]doc.Scope{sharedScope(old, old, changed, kind), sharedScope(changed, old, changed, kind)},
		rest:   w.inputFor(p, old, changed),
	}
}

// revisionOf is nil if two documents are not versions of one policy.
func (w *Workspace) revisionOf(left, right doc.Selection) (*revision, error) {
	if v := w.versionsOf(left, right); v != nil {
		return v.analyze()
	}
	return nil, nil
}

// analyze returns nil if one of the versions holds no policy.
func (v *versions) analyze() (*revision, error) {
	var sides [2]model.Reviewable
	var analyses [2]model.Analysis
	context := v.rest.Context
	// The later version comes first, as its name may tell the folders for both.
	for n, side := range slices.Backward([]*document{v.old, v.changed}) {
		input := v.rest
		input.Context = context
		input.Documents = append([]model.Document{{File: side.File, Kind: v.kind.ID, Scope: v.scopes[n]}}, input.Documents...)
		a := v.platform.Analyze(input)
		if err := a.CheckContext(); err != nil {
			return nil, err
		}
		analyses[n] = a
		if settler, can := a.(model.Settler); can {
			context = settler.Settled()
		}
		if compared, can := a.(model.Reviewer); can {
			sides[n] = compared.Reviewable()
			if sides[n] == nil {
				return nil, nil
			}
		}
	}
	return &revision{sides[0], sides[1], analyses}, nil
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
	v := w.versionsOf(left, right)
	if v == nil {
		return reviewed{}, nil
	}
	r, err := v.analyze()
	if r == nil || r.before == nil {
		return reviewed{}, err
	}
	change := reviewed{access: new(w.withoutAssumptions(reviewer.Compare(r.before, r.after), v, r))}
	if loader, can := r.analyses[1].(model.Loader); can {
		change.fault = loader.LoadFault(right.Document)
	}
	switch name := words.Code(right.Document); {
	case change.fault == nil:
	case change.access.Summary == review.Unknown:
		change.access.Headline = "Unknown: " + name + " does not load, and what it allows once it is mended was not compared."
	case !change.access.Summary.MayWiden():
		change.access.Headline += " But " + name + " does not load, and mending it can change that."
	}
	return change, nil
}

func (w *Workspace) access(left, right doc.Selection) (*review.Access, error) {
	change, err := w.review(left, right)
	return change.access, err
}
