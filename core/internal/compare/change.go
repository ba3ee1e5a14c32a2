package compare

import (
	"path"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/workspace"
)

// A change is two documents that are taken for one policy, before and after.
type change struct {
	before, after *workspace.Document
	kind          workspace.Kind
	// scopeBefore and scopeAfter are the scopes that the two are judged in.
	scopeBefore, scopeAfter doc.Scope
	// rest is what holds for both.
	rest model.Files
}

// changeOf is nil if two selections are not versions of one policy.
func changeOf(w *workspace.Workspace, left, right doc.Selection) *change {
	before := w.Find(left.Document)
	after := w.Find(right.Document)
	if before == nil || after == nil || left.Record > 0 || right.Record > 0 {
		return nil
	}
	kind := SharedKind(before, after)
	if !kind.IsPolicy && !kind.BearsOnAccess {
		return nil
	}
	c := &change{before: before, after: after, kind: kind, rest: w.FilesFor(kind.Platform, before, after)}
	c.scopeBefore = c.scopeOf(before)
	c.scopeAfter = c.scopeOf(after)
	c.rest.Documents = c.withoutOtherSetups()
	c.rest.AreOneSetup = true
	return c
}

// SharedKind returns the kind of two documents, or the zero Kind. One that shows no kind, being
// empty or broken, has that of its other version.
func SharedKind(before, after *workspace.Document) workspace.Kind {
	follows := func(d, other *workspace.Document) bool {
		isEmptyObject := d.Root().Type() == doc.Object && d.Root().Len() == 0
		hasSameName := path.Base(d.Name) == path.Base(other.Name)
		return d.Kind.Platform == nil && (isEmptyObject || !d.IsWhole() || hasSameName)
	}
	switch {
	case before.Kind.ID == after.Kind.ID, follows(before, after):
		return after.Kind
	case follows(after, before):
		return before.Kind
	}
	return workspace.Kind{}
}

// scopeOf gives a version whose scope was only assumed, such as `old.json`, that of the other version.
func (c *change) scopeOf(version *workspace.Document) doc.Scope {
	if c.kind.ScopeOf == nil {
		return ""
	}
	assumed := c.kind.ScopeOf("")
	for _, d := range []*workspace.Document{version, c.after, c.before} {
		if d.Scope != "" && (d.Scope != assumed || d.IsScopeGiven) {
			return d.Scope
		}
	}
	return assumed
}

// withoutOtherSetups leaves out the files of a project that has a policy of its own in the place of the changed one.
// Any other file holds for both versions, as those are often kept in folders of their own.
func (c *change) withoutOtherSetups() []model.Document {
	if len(c.rest.Documents) == 0 {
		return nil
	}
	setups := c.kind.Platform.Discover(c.filesWith(c.after, c.scopeAfter, c.rest.Context))
	own := workspace.SetupWith(c.after.Name, setups)
	isForeign := func(source model.Source) bool {
		_, isShared := own.Source(source.File)
		return !isShared
	}
	takesItsPlace := func(source model.Source) bool {
		return isForeign(source) && source.Kind == c.kind.ID && source.Scope == c.scopeAfter
	}
	documents := slices.Clone(c.rest.Documents)
	for _, other := range model.Flatten(setups) {
		if !slices.ContainsFunc(other.Sources, takesItsPlace) {
			continue
		}
		documents = slices.DeleteFunc(documents, func(d model.Document) bool {
			source, isOthers := other.Source(d.File)
			return isOthers && isForeign(source)
		})
	}
	return documents
}

// filesWith puts one version before the other documents.
func (c *change) filesWith(version *workspace.Document, scope doc.Scope, context doc.Context) model.Files {
	files := c.rest
	files.Context = context
	files.Documents = append([]model.Document{{File: version.File, Kind: c.kind.ID, Scope: scope}}, c.rest.Documents...)
	return files
}

// A version is one side of a change, among the other documents of the case.
type version struct {
	*model.Setup
	policy model.Reviewable
}

// load makes a setup of each version. It reports false if one of them holds no policy.
func (c *change) load() (before, after version, found bool, err error) {
	after, err = c.loadVersion(c.after, c.scopeAfter, c.rest.Context)
	if after.policy == nil {
		return version{}, version{}, false, err
	}
	// Both are judged in the folders that the later version's name tells, wherever the earlier one is kept.
	before, err = c.loadVersion(c.before, c.scopeBefore, after.Context)
	return before, after, before.policy != nil, err
}

func (c *change) loadVersion(d *workspace.Document, scope doc.Scope, context doc.Context) (version, error) {
	setups := c.kind.Platform.Discover(c.filesWith(d, scope, context))
	setup := workspace.SetupWith(d.Name, setups)
	if setup.ContextError != nil {
		return version{}, setup.ContextError
	}
	return version{setup, setup.DefinedBy(d.File).Reviewable(d.File)}, nil
}
