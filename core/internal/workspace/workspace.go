// Package workspace reads the documents of a case, and asks the platforms for the setups that they make.
package workspace

import (
	"fmt"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/words"
)

// Workspace is a case with its documents read. It is not safe for concurrent use.
type Workspace struct {
	subject   doc.Case
	documents []*Document
	cache     *Cache
}

// Open reads the documents of a case. What is wrong inside a document is not an error here.
func Open(subject doc.Case) (*Workspace, error) {
	return OpenWith(subject, new(Cache), func(i int) (*Document, error) { return Read(subject.Documents[i], nil) })
}

// OpenWith is [Open] for a caller that keeps documents and results between cases.
func OpenWith(subject doc.Case, cache *Cache, read func(index int) (*Document, error)) (*Workspace, error) {
	w := &Workspace{subject: subject, cache: cache}
	isTaken := map[string]bool{}
	for i, source := range subject.Documents {
		if isTaken[source.Name] {
			return nil, fmt.Errorf("two documents are named %s", words.Code(source.Name))
		}
		isTaken[source.Name] = true
		d, err := read(i)
		if err != nil {
			return nil, err
		}
		w.documents = append(w.documents, d)
	}
	return w, nil
}

// Case returns the case. Its slices are the workspace's own, so copy them before changing them.
func (w *Workspace) Case() doc.Case { return w.subject }

// Documents are in the order of the case's.
func (w *Workspace) Documents() []*Document { return w.documents }

// Find returns the document with a name, or nil.
func (w *Workspace) Find(name string) *Document {
	for _, d := range w.documents {
		if d.Name == name {
			return d
		}
	}
	return nil
}

// Document is [Workspace.Find] for a name that has to be there.
func (w *Workspace) Document(name string) (*Document, error) {
	if d := w.Find(name); d != nil {
		return d, nil
	}
	return nil, fmt.Errorf("the case has no document named %s", words.Code(name))
}

// Reopen opens a changed copy of the case that has as many documents, and reads only those that differ.
func (w *Workspace) Reopen(subject doc.Case) (*Workspace, error) {
	return OpenWith(subject, new(Cache), func(i int) (*Document, error) {
		if subject.Documents[i] == w.subject.Documents[i] {
			return w.documents[i], nil
		}
		return Read(subject.Documents[i], nil)
	})
}

// With returns the same documents under another context and view.
func (w *Workspace) With(context doc.Context, view doc.View) *Workspace {
	changed := *w
	changed.subject.Context = context
	changed.subject.View = view
	return &changed
}

// KeepOnly returns a copy of the workspace with some of its documents.
func (w *Workspace) KeepOnly(isWanted func(*Document) bool) *Workspace {
	smaller := &Workspace{subject: w.subject, cache: w.cache}
	smaller.subject.Documents = nil
	for i, d := range w.documents {
		if isWanted(d) {
			smaller.documents = append(smaller.documents, d)
			smaller.subject.Documents = append(smaller.subject.Documents, w.subject.Documents[i])
			continue
		}
		for _, reference := range smaller.subject.References() {
			if *reference == d.Name {
				*reference = ""
			}
		}
	}
	return smaller
}
