package core

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/embed"
	"github.com/permlens/permlens/core/internal/workspace"
)

// Version names this build of Permlens.
var Version = "0.1.0"

// Workspace is a case with its documents read. It is not safe for concurrent use.
type Workspace workspace.Workspace

// Open reads the documents of a case. What is wrong inside a document is not an error here:
// [Workspace.Check] reports it.
func Open(subject doc.Case) (*Workspace, error) {
	w, err := workspace.Open(subject)
	return (*Workspace)(w), err
}

// opened is the workspace as the internal packages take it.
func (w *Workspace) opened() *workspace.Workspace { return (*workspace.Workspace)(w) }

// Kinds lists the kinds of document that this build knows.
func Kinds() []doc.Kind { return workspace.KindIDs() }

// Scopes lists the scopes of Claude Code's settings, the strongest first.
func Scopes() []doc.Scope { return slices.Clone(workspace.Scopes) }

// ReadEmbed returns the case that a `<perm-lens>` element shows, with the verdicts that it states as
// its expectations. blocks are the texts of its code blocks, and files the documents that its `src` names.
func ReadEmbed(attributes map[string]string, blocks []string, files []doc.Document) (doc.Case, error) {
	return embed.Element{Attributes: attributes, Blocks: blocks, Files: files}.Case()
}
