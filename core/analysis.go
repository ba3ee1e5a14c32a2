package core

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/model"
)

// An analysis is what one platform made of its documents.
type analysis struct {
	model.Analysis
	platform *model.Platform
	input    model.Input
}

// analyses holds the latest analysis of each platform, by its id. The page asks many questions
// about one case, and a long log must be joined only once.
type analyses map[string]*analysis

func init() {
	for _, p := range platforms {
		for name, view := range p.Views {
			operations[p.ID+"."+name] = func(w *Workspace, params json.RawMessage) (any, []byte, error) {
				a, err := w.analysis(p.ID)
				if err != nil {
					return nil, nil, err
				}
				result, err := view(a.Analysis, params)
				return result, nil, err
			}
		}
	}
}

// analyzeAll returns an analysis for each platform that the case has documents of.
func (w *Workspace) analyzeAll() []*analysis {
	var all []*analysis
	for i := range platforms {
		if input := w.inputFor(&platforms[i]); input.Documents != nil {
			all = append(all, w.analyses.of(&platforms[i], input))
		}
	}
	return all
}

// inputFor returns a platform's documents, but for the baseline and any others to leave out.
func (w *Workspace) inputFor(p *model.Platform, without ...*document) model.Input {
	input := model.Input{Context: w.subject.Context}
	for _, d := range w.documents {
		if d.Name == input.Context.Baseline || slices.Contains(without, d) {
			continue
		}
		if d.kind.ID == doc.KindTools {
			input.ToolLists = append(input.ToolLists, d.File)
		}
		if d.kind.platform == p.Name {
			input.Documents = append(input.Documents, model.Document{File: d.File, Kind: d.kind.ID, Scope: d.scope})
		}
	}
	return input
}

func (kept *analyses) of(p *model.Platform, input model.Input) *analysis {
	a := (*kept)[p.ID]
	if a != nil && a.input.Context == input.Context && slices.Equal(a.input.Documents, input.Documents) && slices.Equal(a.input.ToolLists, input.ToolLists) {
		return a
	}
	if *kept == nil {
		*kept = analyses{}
	}
	(*kept)[p.ID] = &analysis{p.Analyze(input), p, input}
	return (*kept)[p.ID]
}

func (w *Workspace) analysis(platformID string) (*analysis, error) {
	for _, a := range w.analyzeAll() {
		if a.platform.ID == platformID {
			return a, nil
		}
	}
	return nil, fmt.Errorf("the case has no document of the platform %q", platformID)
}

// analysisFindings returns the platforms' findings by document. There are none beside a
// schema of the user's, as that asks a question about shape alone.
func (w *Workspace) analysisFindings() map[string][]finding.Finding {
	byDocument := map[string][]finding.Finding{}
	if _, err := w.document(w.subject.View.Schema); err == nil {
		return byDocument
	}
	for _, a := range w.analyzeAll() {
		for _, f := range a.Findings() {
			byDocument[f.File] = append(byDocument[f.File], f)
		}
	}
	return byDocument
}
