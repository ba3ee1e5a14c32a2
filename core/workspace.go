package core

import (
	"errors"
	"fmt"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/words"
)

// Version names this build of Permlens.
var Version = "0.1.0"

// Workspace is a case with its documents read. It is not safe for concurrent use.
type Workspace struct {
	subject   doc.Case
	documents []*document
	analyses  *analyses
	compared  *comparison
}

// A document is a file as read, with its kind settled.
type document struct {
	*doc.File
	kind         kind
	detected     doc.Kind
	scope        doc.Scope
	isScopeGiven bool
	validation   *validation // The latest.
}

// Open reads the documents of a case. What is wrong inside a document is not an error here:
// [Workspace.Check] reports it.
func Open(subject doc.Case) (*Workspace, error) {
	return open(subject, func(i int) (*document, error) { return readDocument(subject.Documents[i], nil) })
}

func open(subject doc.Case, read func(index int) (*document, error)) (*Workspace, error) {
	w := &Workspace{subject: subject, analyses: new(analyses), compared: new(comparison)}
	for i, source := range subject.Documents {
		if _, err := w.document(source.Name); err == nil {
			return nil, fmt.Errorf("two documents are named %s", words.Code(source.Name))
		}
		d, err := read(i)
		if err != nil {
			return nil, err
		}
		w.documents = append(w.documents, d)
	}
	return w, nil
}

func readDocument(source doc.Document, watch func(doc.Progress)) (*document, error) {
	if source.Path != "" {
		return nil, fmt.Errorf("%s is given by its path, which only the command line can follow", words.Code(source.Name))
	}
	if err := errors.Join(checkChoice("kind", source.Kind, Kinds()), checkChoice("scope", source.Scope, scopes)); err != nil {
		return nil, err
	}
	d := &document{File: doc.ReadWatched(source, watch)}
	d.detected = detectKind(d.File)
	d.kind = kindByID(d.detected)
	if source.Kind != "" {
		d.kind = kindByID(source.Kind)
	}
	if d.kind.ScopeOf != nil {
		d.scope, d.isScopeGiven = source.Scope, source.Scope != ""
		if d.scope == "" {
			d.scope = d.kind.ScopeOf(source.Name)
		}
	}
	d.requireOneJSONValue()
	d.addConsequence()
	return d, nil
}

func checkChoice[Choice ~string](what string, chosen Choice, choices []Choice) error {
	if chosen == "" || slices.Contains(choices, chosen) {
		return nil
	}
	quoted := make([]string, len(choices))
	for i, choice := range choices {
		quoted[i] = words.Code(string(choice))
	}
	return fmt.Errorf("%s is not a %s: use %s", words.Code(string(chosen)), what, words.Or(quoted))
}

// requireOneJSONValue reports what the reader accepts but this kind's platform does not.
func (d *document) requireOneJSONValue() {
	switch {
	case !d.kind.OneJSONValue || len(d.Values) == 0:
		return
	case d.Syntax != doc.SyntaxJSON && d.Syntax != doc.SyntaxJSONL:
		d.Findings = append(d.Findings, codes.SyntaxNotJSON.At(d.Place(d.Root().KeySpan()),
			"This is written as %s, but a document of this kind is read as JSON only, so the whole file is refused.", syntaxNames[d.Syntax]))
	case len(d.Values) > 1:
		d.Findings = append(d.Findings, codes.SyntaxExtraValue.At(d.Place(d.Values[1].KeySpan()),
			"A second value starts here, but a document of this kind holds exactly one, so the whole file is refused."))
	}
	finding.Sort(d.Findings)
}

// addConsequence ends the first error of the text with what the platform then does.
func (d *document) addConsequence() {
	first := slices.IndexFunc(d.Findings, func(f finding.Finding) bool {
		return f.Severity == finding.Error && codes.Syntax.Has(f)
	})
	if first >= 0 && d.kind.IfMalformed != nil {
		d.Findings[first].Message += " " + d.kind.IfMalformed(d.scope)
	}
}

func (w *Workspace) document(name string) (*document, error) {
	for _, d := range w.documents {
		if d.Name == name {
			return d, nil
		}
	}
	return nil, fmt.Errorf("the case has no document named %s", words.Code(name))
}

// isLog reports whether the document is a list of records, as opposed to being one.
func (d *document) isLog() bool {
	return len(d.Records) > 1 || len(d.Records) == 1 && d.Records[0] != d.Root()
}
