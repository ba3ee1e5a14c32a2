// Package model is the contract between the core and an agent platform.
//
// The data flows one way: a [Platform] finds the [Setup]s in a case's files, a setup's [Policy]
// decides calls with coded reasons, and sentences are made of those last.
package model

import (
	"encoding/json"
	"reflect"

	"github.com/permlens/permlens/core/diff"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/omit"
)

// Platform is all that the core knows of one.
type Platform interface {
	// About says what does not depend on any case.
	About() *About
	// Claims returns the kind of file that the platform reads at a path, or "".
	Claims(path string) doc.Kind
	// Finds returns the files of a folder that the platform may read, given the names of all, which start with that of the folder.
	// A file's kind is "" where only its content can tell.
	Finds(folder string, names []string) map[string]doc.Kind
	// Recognizes returns the kind that a file's content says it is, or "". The file may be broken.
	Recognizes(*doc.File) doc.Kind
	// Discover returns the setups that the files make, the default one first.
	// There is at least one, and each file is in at least one.
	Discover(Files) []*Setup
	// DescribeCall reads a record of one call for a comparison. It reports false for any other value.
	DescribeCall(record doc.Value) (diff.Call, bool)
}

// About holds the fixed facts of a platform.
type About struct {
	ID    string
	Name  string
	Kinds []Kind
	// IncidentalKeys differ between any two records of calls, so a comparison folds them away.
	IncidentalKeys []string
	// StandsAlone reports whether a context makes a setup without any document. It may be nil.
	StandsAlone func(doc.Context) bool
	// Views answer the page's requests that only this platform has, as the operations "ID.NAME".
	Views map[string]View
}

// Kind describes one kind of document.
type Kind struct {
	ID doc.Kind
	// Label reads well in a menu and in a sentence, as in "Agent configuration".
	Label string
	// FileName is a good name for a pasted document.
	FileName string
	// NameOf returns a better one for some contents, or "". It may be nil.
	NameOf func(*doc.File) string
	// OneJSONValue says that the platform accepts nothing but exactly one JSON value.
	OneJSONValue bool
	// HasOwnReading says that the reader treats the text in another way once it knows the kind.
	HasOwnReading bool
	// IsPolicy says that two documents of this kind can be compared for what they let through.
	IsPolicy bool
	// ComesInNumbers says that a project has many such documents, so that two of them are not taken for versions of one.
	ComesInNumbers bool
	// Blank returns a text of this kind that gives no more than the absence of a file does. It may be nil.
	Blank func(*doc.File) string
	// BearsOnAccess says that it is no policy, and that a change to it still belongs in an access diff.
	BearsOnAccess bool
	// ScopeOf tells a document's scope from its name. It is nil for a kind without scopes.
	ScopeOf func(name string) doc.Scope
	// Schema is the name of the kind's file in schemas/.
	Schema string
	// Validate checks a file against that schema.
	Validate func(*doc.File, doc.Scope) []finding.Finding
	// Omit marks what a shared document does not need. It is nil where all of it is needed.
	Omit func(*omit.Plan)
	// IsLog says that the records of such a document are calls and the events around them.
	IsLog bool
	// RecordsVerdicts says that a record of a call holds its verdict too.
	RecordsVerdicts bool
	// IfMalformed says in a sentence what the platform does about a syntax error. It may be nil.
	IfMalformed func(doc.Scope) string
}

// Files are the part of a case that belongs to one platform.
type Files struct {
	Documents []Document
	Context   doc.Context
	// ToolLists are the answers of MCP servers to `tools/list`, which bear on every platform.
	ToolLists []*doc.File
	// AreOneSetup says that the caller has picked the files of one setup, wherever each is kept.
	AreOneSetup bool
}

// Document is a file with its kind and scope settled.
type Document struct {
	*doc.File
	Kind  doc.Kind
	Scope doc.Scope
}

// Of returns the files of one kind, in order.
func (files Files) Of(kind doc.Kind) []*doc.File {
	var found []*doc.File
	for _, d := range files.Documents {
		if d.Kind == kind {
			found = append(found, d.File)
		}
	}
	return found
}

// View answers one kind of the page's requests about a setup.
type View struct {
	// Params and Result are the types that travel as JSON.
	Params, Result reflect.Type
	Answer         func(setup *Setup, params json.RawMessage) (any, error)
}

// NewView makes a view of a method of the platform's own analysis.
func NewView[Own Analysis, Params, Result any](answer func(Own, Params) (Result, error)) View {
	return View{
		Params: reflect.TypeFor[Params](),
		Result: reflect.TypeFor[Result](),
		Answer: func(setup *Setup, raw json.RawMessage) (any, error) {
			var params Params
			if err := json.Unmarshal(raw, &params); err != nil {
				return nil, err
			}
			return answer(setup.Analysis.(Own), params)
		},
	}
}
