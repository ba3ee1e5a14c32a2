// Package model is the contract between the core and an agent platform.
package model

import (
	"github.com/permlens/permlens/core/diff"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/omit"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/policy"
)

// Platform is all that the core knows of one.
type Platform struct {
	ID    string
	Name  string
	Kinds []Kind
	// Detect returns the kind that a file's content says it is, or "". The file may be broken.
	Detect func(*doc.File) doc.Kind
	// DetectByName is asked when no content spoke for any kind.
	DetectByName func(name string) doc.Kind
	// Analyze takes the documents of a case that are of this platform's kinds, together.
	Analyze func(Input) Analysis
	// DescribeCall reads a record of one call for a comparison. It reports false for any other value.
	DescribeCall func(record doc.Value) (diff.Call, bool)
	// IncidentalKeys differ between any two such records, so a comparison folds them away.
	IncidentalKeys []string
	// FitOf checks a logged call's input against its tool's schema. It is nil for a platform without
	// schemas, and returns nil for an input that is not checked.
	FitOf func(Analysis, *timeline.Row) *policy.Fit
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
	// IsPolicy says that two documents of this kind can be compared for what they let through.
	IsPolicy bool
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
	// IfMalformed says in a sentence what the platform does about a syntax error. It may be nil.
	IfMalformed func(doc.Scope) string
}
