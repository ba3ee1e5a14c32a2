package core

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/schema"
	"github.com/permlens/permlens/schemas"
)

// A validation is what a schema found in a document.
type validation struct {
	// against is the user's schema, or nil for the built-in one.
	against *document
	// isSchema says that the document was checked as a schema, and not as data.
	isSchema bool
	name     string
	findings []finding.Finding
}

// validate checks a document against the schema that the view names, or else against its
// kind's own. The answer is kept, as the page asks again whenever any document changes.
func (w *Workspace) validate(d *document) *validation {
	against, _ := w.document(w.subject.View.Schema)
	if d.validation != nil && d.validation.against == against {
		return d.validation
	}
	v := &validation{against: against, isSchema: w.isSchema(d, against)}
	switch {
	case v.isSchema:
		_, v.findings = compile(d)
	case against != nil:
		if compiled, _ := compile(against); compiled != nil {
			v.name, v.findings = against.Name, validateValues(compiled, d.File)
		}
	case d.kind.Validate != nil:
		v.name, v.findings = d.kind.Schema, d.kind.Validate(d.File, d.scope)
	}
	d.validation = v
	return v
}

// isSchema reports whether a document is a schema rather than data. Data can look like a schema, so beside
// a chosen schema the look is not enough: the case has to give the document that kind.
func (w *Workspace) isSchema(d, chosen *document) bool {
	if chosen == nil {
		return d.kind.ID == doc.KindSchema
	}
	source := w.subject.Documents[slices.Index(w.documents, d)]
	return d == chosen || source.Kind == doc.KindSchema
}

func compile(d *document) (*schema.Schema, []finding.Finding) {
	if len(d.Values) == 0 {
		return nil, nil // The reader has said why.
	}
	if len(d.Values) > 1 {
		return nil, []finding.Finding{codes.SyntaxExtraValue.At(d.Place(d.Values[1].KeySpan()), "A second value starts here, but a schema is exactly one.")}
	}
	return schema.Compile(d.Root())
}

// validateValues validates each top-level value, so a log is validated line by line.
func validateValues(compiled *schema.Schema, f *doc.File) []finding.Finding {
	var findings []finding.Finding
	for _, v := range f.Values {
		if len(findings) >= doc.MaxFindings {
			return append(findings, codes.LimitFindings.At(f.Place(v.KeySpan()), "Validation stopped here, after %d findings.", len(findings)))
		}
		v.Reached("Validating")
		found := compiled.Validate(v)
		findings = append(findings, found...)
		if len(found) > 0 && codes.LimitSchemaWork.Is(found[0]) {
			break // Every further line would cost as much, and say the same.
		}
	}
	return findings
}

type builtinSchema struct {
	Name string `json:"name"`
}

func init() {
	register("builtinSchema", func(w *Workspace, params struct{ Document string }) (builtinSchema, []byte, error) {
		d, err := w.document(params.Document)
		if err != nil {
			return builtinSchema{}, nil, err
		}
		if d.kind.Schema == "" {
			return builtinSchema{}, nil, errors.New("this kind of document has no built-in schema")
		}
		text, err := fs.ReadFile(schemas.Files, d.kind.Schema)
		return builtinSchema{d.kind.Schema}, text, err
	})
}
