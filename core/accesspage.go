package core

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

// A comparison is the latest access diff. The page asks for it again at each fold that is opened.
type comparison struct {
	left, right doc.Selection
	context     doc.Context
	documents   []*document
	reviewed
}

func (w *Workspace) keptReview(left, right doc.Selection) (reviewed, error) {
	kept := w.compared
	if kept.left != left || kept.right != right || kept.context != w.subject.Context || !slices.Equal(kept.documents, w.documents) {
		change, err := w.review(left, right)
		if err != nil {
			return reviewed{}, err
		}
		*kept = comparison{left, right, w.subject.Context, w.documents, change}
	}
	return kept.reviewed, nil
}

// accessBasis says what holds for both sides of an access diff.
func (w *Workspace) accessBasis(left, right doc.Selection) string {
	v := w.versionsOf(left, right)
	input := v.rest
	var others []string
	for _, d := range input.Documents {
		name := words.Code(d.File.Name)
		if d.Scope != "" {
			name += " (" + string(d.Scope) + ")"
		}
		others = append(others, name)
	}
	company := "alone"
	if others != nil {
		company = "together with " + words.And(others)
	}
	if v.kind.ScopeOf == nil {
		return "Each side is judged " + company + "."
	}
	scopes := slices.Compact([]string{string(v.scopes[0]), string(v.scopes[1])})
	mode := "the mode that the settings give, or else `default`"
	if input.Context.Mode != "" {
		mode = "the mode " + words.Code(input.Context.Mode)
	}
	return "Judged as " + strings.Join(scopes, " and then as ") + " settings " + company + ", in " + mode + "."
}

// witnesses holds what the page needs to open a change's call in Explain.
type witnesses struct {
	Platform string `json:"platform"`
	// Typed has each change's call as a person would type it.
	Typed []string `json:"typed"`
}

func (w *Workspace) witnesses(left, right doc.Selection, changes []review.Change) *witnesses {
	p := w.versionsOf(left, right).platform
	found := &witnesses{p.ID, []string{}}
	// Explain will have the later version in force, and the earlier one as the baseline.
	input := w.inputFor(p)
	input.Documents = slices.DeleteFunc(input.Documents, func(d model.Document) bool { return d.File.Name == left.Document })
	reader := w.analyses.of(p, input)
	for _, change := range changes {
		found.Typed = append(found.Typed, typedForm(change.Call, reader))
	}
	return found
}

// typedForm returns the shortest way to type a call that reads back as that very call.
func typedForm(call policy.Call, reader model.Analysis) string {
	forms := []string{call.Tool}
	for _, key := range []string{"command", "url", "file_path"} {
		if subject := call.Input.Get(key).Str(); subject != "" {
			forms = append(forms, subject, call.Tool+" "+subject)
		}
	}
	for _, form := range append(forms, call.Tool+" "+call.Input.JSON()) {
		if reader.Policy() == nil {
			break
		}
		if read, err := reader.ReadCall(strings.TrimSpace(form)); err == nil && read.Tool == call.Tool && inputOf(read) == inputOf(call) {
			return form
		}
	}
	whole, _ := json.Marshal(call) // It was read from JSON.
	return string(whole)
}

func inputOf(call policy.Call) string {
	if call.Input.Len() == 0 {
		return "{}"
	}
	canonical, _ := json.Marshal(call.Input.Any())
	return string(canonical)
}
