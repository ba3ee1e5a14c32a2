package core

import "github.com/permlens/permlens/core/finding"

// validate returns the name of the schema that applies to a document, and what it finds.
func (w *Workspace) validate(d *document) (string, []finding.Finding) {
	if d.kind.Validate == nil {
		return "", nil
	}
	if _, done := d.validated[nil]; !done {
		d.validated[nil] = d.kind.Validate(d.File)
	}
	return d.kind.Schema, d.validated[nil]
}
