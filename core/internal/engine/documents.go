package engine

import (
	"errors"
	"io/fs"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/format"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/schemas"
)

// documentParams name one document of the case.
type documentParams struct {
	Document string `json:"document"`
}

type nameableDocument struct {
	core.DocumentReport
	// FileName fits the content better than its kind's does.
	FileName string `json:"fileName,omitempty"`
}

// listDocuments is for naming a pasted document, which needs its kind and syntax and no validation.
func listDocuments(w *workspace.Workspace, _ noParams) ([]nameableDocument, error) {
	documents := make([]nameableDocument, len(w.Documents()))
	for i, report := range library(w).Documents() {
		documents[i].DocumentReport = report
		if d := w.Documents()[i]; d.Kind.NameOf != nil {
			documents[i].FileName = d.Kind.NameOf(d.File)
		}
	}
	return documents, nil
}

func check(w *workspace.Workspace, _ noParams) (core.CheckReport, error) {
	return library(w).Check(), nil
}

type builtinSchema struct {
	Name string `json:"name"`
}

func readBuiltinSchema(w *workspace.Workspace, params documentParams) (builtinSchema, []byte, error) {
	d, err := w.Document(params.Document)
	if err != nil {
		return builtinSchema{}, nil, err
	}
	if d.Kind.Schema == "" {
		return builtinSchema{}, nil, errors.New("this kind of document has no built-in schema")
	}
	text, err := fs.ReadFile(schemas.Files, d.Kind.Schema)
	return builtinSchema{d.Kind.Schema}, text, err
}

type formatParams struct {
	format.Options
	Document string `json:"document"`
}

func formatDocument(w *workspace.Workspace, params formatParams) (core.FormatReport, []byte, error) {
	report, err := library(w).Format(params.Document, params.Options)
	return report, report.Text, err
}
