package engine

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/workspace"
)

// A setupChoice is one entry of the page's switch between setups.
type setupChoice struct {
	Kind model.SetupKind `json:"kind"`
	Name string          `json:"name"`
	// Document is the value of the context's `setup` that chooses it.
	Document string `json:"document"`
	IsChosen bool   `json:"isChosen"`
}

func choicesBeside(w *workspace.Workspace, chosen *model.Setup) []setupChoice {
	all := model.Flatten(w.SetupsOf(workspace.PlatformOf(chosen)))
	if len(all) < 2 {
		return nil
	}
	choices := make([]setupChoice, len(all))
	for i, setup := range all {
		choices[i] = setupChoice{Kind: setup.Kind, Name: setup.Name, Document: setup.Document, IsChosen: setup == chosen}
	}
	return choices
}

// contextShowing returns the case's context, changed so that a session or an agent that the user has just added is the one explained.
func contextShowing(w *workspace.Workspace, params documentParams) (doc.Context, error) {
	context := w.Case().Context
	added, err := w.Document(params.Document)
	if err != nil || added.Kind.Platform == nil {
		return context, err
	}
	setups := w.SetupsOf(added.Kind.Platform)
	setup := workspace.SetupWith(added.Name, setups)
	if setup == nil || setup.Kind != model.Session {
		return context, nil
	}
	isAnotherPolicy := func(source model.Source) bool { return source.Kind == added.Kind.ID && source.File != added.File }
	switch {
	case added.Kind.IsLog && len(setups) > 1:
		context.Setup = setup.Document
	case added.Kind.IsPolicy && slices.ContainsFunc(setup.Sources, isAnotherPolicy):
		context.Agent = ""
		context.AgentFile = added.Name
	}
	return context, nil
}
