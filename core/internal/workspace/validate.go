package workspace

import (
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/schema"
)

// Validation is what a schema found in a document.
type Validation struct {
	// Schema names the schema, or is "" if none was applied.
	Schema string
	// IsSchema says that the document was checked as a schema, and not as data.
	IsSchema bool
	Findings []finding.Finding

	// against is the user's schema, or nil for the built-in one.
	against *Document
}

// Validate checks a document against the schema that the view names, or else against its
// kind's own. The answer is kept, as the page asks again whenever any document changes.
func (w *Workspace) Validate(d *Document) *Validation {
	against := w.Find(w.subject.View.Schema)
	if d.validation != nil && d.validation.against == against {
		return d.validation
	}
	v := &Validation{against: against, IsSchema: d.isSchemaBeside(against)}
	switch {
	case v.IsSchema:
		_, v.Findings = compile(d)
	case against != nil:
		if compiled, _ := compile(against); compiled != nil {
			v.Schema = against.Name
			v.Findings = validateValues(compiled, d.File)
		}
	case d.Kind.Validate != nil:
		v.Schema = d.Kind.Schema
		v.Findings = d.Kind.Validate(d.File, d.Scope)
	}
	d.validation = v
	return v
}

// isSchemaBeside reports whether a document is a schema rather than data. Data can look like a schema, so beside
// a chosen schema the look is not enough: the case has to give the document that kind.
func (d *Document) isSchemaBeside(chosen *Document) bool {
	hasSchemaKind := d.Kind.ID == doc.KindSchema
	if chosen == nil {
		return hasSchemaKind
	}
	return d == chosen || (hasSchemaKind && d.IsKindGiven)
}

func compile(d *Document) (*schema.Schema, []finding.Finding) {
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
