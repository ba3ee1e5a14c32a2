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
	// Document is the value of the context's `setup` that chooses a project or a session, and Choice what chooses a caller in it.
	Document string       `json:"document"`
	Choice   model.Choice `json:"choice"`
	IsChosen bool         `json:"isChosen"`
}

func choiceOf(setup *model.Setup) setupChoice {
	choice := setupChoice{Kind: setup.Kind, Name: setup.Name, Document: setup.Main().Document}
	if setup.Caller != nil {
		choice.Choice = setup.Caller.Choice
	}
	return choice
}

// choicesOf is nil unless there are several to choose from.
func choicesOf(setups []*model.Setup, chosen *model.Setup) []setupChoice {
	if len(setups) < 2 {
		return nil
	}
	choices := make([]setupChoice, len(setups))
	for i, setup := range setups {
		choices[i] = choiceOf(setup)
		choices[i].IsChosen = setup == chosen
	}
	return choices
}

// choicesBeside lists the projects or sessions of a platform.
func choicesBeside(w *workspace.Workspace, chosen *model.Setup) []setupChoice {
	all := model.Flatten(w.SetupsOf(workspace.PlatformOf(chosen)))
	return choicesOf(slices.DeleteFunc(all, func(setup *model.Setup) bool { return setup.Caller != nil }), chosen.Main())
}

// callersBeside lists who can make the calls in the chosen project.
func callersBeside(chosen *model.Setup) []setupChoice {
	all := append([]*model.Setup{chosen.Main()}, chosen.Main().Callers()...)
	return choicesOf(slices.DeleteFunc(all, func(setup *model.Setup) bool { return setup.Policy == nil }), chosen)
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
