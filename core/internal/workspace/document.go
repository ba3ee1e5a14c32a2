package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/words"
)

// Document is a file as read, with its kind and scope settled.
type Document struct {
	*doc.File
	Kind Kind
	// Detected is what the kind would be if the case did not give one.
	Detected doc.Kind
	Scope    doc.Scope
	// IsKindGiven and IsScopeGiven say that the case sets them.
	IsKindGiven, IsScopeGiven bool

	// validation is the latest one.
	validation *Validation
}

// Read reads one document of a case. watch, which may be nil, hears how far long work on it has come.
func Read(source doc.Document, watch func(doc.Progress)) (*Document, error) {
	if source.Path != "" {
		return nil, fmt.Errorf("%s is given by its path, which only the command line can follow", words.Code(source.Name))
	}
	kindError := words.CheckChoice("kind", source.Kind, KindIDs())
	scopeError := words.CheckChoice("scope", source.Scope, Scopes)
	if err := errors.Join(kindError, scopeError); err != nil {
		return nil, err
	}
	d := &Document{File: doc.ReadWatched(source, watch), IsKindGiven: source.Kind != ""}
	d.Detected = DetectKind(d.File)
	d.Kind = KindByID(cmp.Or(source.Kind, d.Detected))
	if d.Kind.HasOwnReading && !d.IsKindGiven {
		source.Kind = d.Kind.ID
		d.File = doc.ReadWatched(source, watch)
	}
	if d.Kind.ScopeOf != nil {
		d.IsScopeGiven = source.Scope != ""
		d.Scope = cmp.Or(source.Scope, d.Kind.ScopeOf(source.Name))
	}
	if d.Kind.ID == doc.KindOtherAgent {
		d.leaveUnjudged()
	}
	d.requireOneJSONValue()
	d.addConsequence()
	return d, nil
}

// ForPlatform returns what a platform gets to know of the document.
func (d *Document) ForPlatform() model.Document {
	return model.Document{File: d.File, Kind: d.Kind.ID, Scope: d.Scope}
}

// IsList reports whether the document is a list of records, as opposed to being one.
func (d *Document) IsList() bool {
	return len(d.Records) > 1 || (len(d.Records) == 1 && d.Records[0] != d.Root())
}

// requireOneJSONValue reports what the reader accepts but this kind's platform does not.
func (d *Document) requireOneJSONValue() {
	switch {
	case !d.Kind.OneJSONValue || len(d.Values) == 0:
		return
	case d.Syntax != doc.SyntaxJSON && d.Syntax != doc.SyntaxJSONL:
		d.Findings = append(d.Findings, codes.SyntaxNotJSON.At(d.Place(d.Root().KeySpan()),
			"This is written as %s, but a document of this kind is read as JSON only, so the whole file is refused.", SyntaxNames[d.Syntax]))
	case len(d.Values) > 1:
		d.Findings = append(d.Findings, codes.SyntaxExtraValue.At(d.Place(d.Values[1].KeySpan()),
			"A second value starts here, but a document of this kind holds exactly one, so the whole file is refused."))
	}
	finding.Sort(d.Findings)
}

// addConsequence ends the first error of the text with what the platform then does.
func (d *Document) addConsequence() {
	first := slices.IndexFunc(d.Findings, func(f finding.Finding) bool {
		return f.Severity == finding.Error && codes.Syntax.Has(f)
	})
	if first >= 0 && d.Kind.IfMalformed != nil {
		d.Findings[first].Message += " " + d.Kind.IfMalformed(d.Scope)
	}
}
