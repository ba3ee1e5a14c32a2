package engine

import (
	"maps"
	"slices"

	"github.com/permlens/permlens/core/internal/compare"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/share"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/review"
)

// A subject is what the page can explain of one platform: its chosen setup.
type subject struct {
	Platform  string `json:"platform"`
	Name      string `json:"name"`
	Headline  string `json:"headline"`
	HasPolicy bool   `json:"hasPolicy"`
	HasLog    bool   `json:"hasLog"`
	// IsWaiting says that a call of the log waits for an answer.
	IsWaiting bool `json:"isWaiting"`
	// Panels has the headline of each of the platform's own panels, by its id.
	Panels map[string]string `json:"panels,omitempty"`
	// Setups are those to choose from, if there are several.
	Setups []setupChoice `json:"setups,omitempty"`
	// Callers are the chosen project's main session, skills, subagents and jobs, if there are several.
	Callers []setupChoice `json:"callers,omitempty"`
	// Problem says what the context names and the case does not have.
	Problem string `json:"problem,omitempty"`
}

func listSubjects(w *workspace.Workspace, _ noParams) ([]subject, error) {
	subjects := []subject{}
	for _, setup := range w.Chosen() {
		headline := setup.Headline()
		if headline == "" {
			continue
		}
		panels := map[string]string{}
		maps.Copy(panels, setup.Panels())
		if len(w.Case().Expect) > 0 && setup.Policy != nil {
			panels["pins"] = headline
		}
		problem := ""
		if setup.ContextError != nil {
			problem = words.Sentence(setup.ContextError.Error())
		}
		subjects = append(subjects, subject{
			Problem:   problem,
			Callers:   callersBeside(setup),
			Platform:  setup.Platform,
			Name:      workspace.PlatformOf(setup).About().Name,
			Headline:  headline,
			HasPolicy: setup.Policy != nil,
			HasLog:    setup.Timeline() != nil,
			IsWaiting: isWaiting(setup),
			Panels:    panels,
			Setups:    choicesBeside(w, setup),
		})
	}
	return subjects, nil
}

func isWaiting(setup *model.Setup) bool {
	log := setup.Timeline()
	return log != nil && slices.ContainsFunc(log.Rows, func(row *timeline.Row) bool { return row.Outcome == timeline.Waiting })
}

type decideParams struct {
	// Platform may be left out if only one has a policy.
	Platform string `json:"platform,omitempty"`
	Call     string `json:"call"`
}

func (p decideParams) setupIn(w *workspace.Workspace) (*model.Setup, error) {
	if p.Platform == "" {
		return w.OnlyPolicy()
	}
	return w.ChosenOf(p.Platform)
}

func decide(w *workspace.Workspace, params decideParams) (model.Advised, error) {
	setup, err := params.setupIn(w)
	if err != nil {
		return model.Advised{}, err
	}
	return workspace.Advise(setup, params.Call)
}

type proposalParams struct {
	Platform string   `json:"platform"`
	Declined []string `json:"declined,omitempty"`
}

type proposed struct {
	Proposals *review.Proposals `json:"proposals,omitempty"`
}

func propose(w *workspace.Workspace, params proposalParams) (proposed, error) {
	setup, err := w.ChosenOf(params.Platform)
	if err != nil {
		return proposed{}, err
	}
	report := compare.ProposeAudited(w, setup, review.Learning{Declined: params.Declined})
	if report != nil && len(report.Rules)+len(report.Withheld)+len(report.Tools) == 0 {
		return proposed{}, nil
	}
	return proposed{report}, nil
}

func proposeForLibrary(w *workspace.Workspace, _ noParams) (review.Proposals, error) {
	return library(w).Propose(review.Learning{})
}

type writeUpParams struct {
	// Options are those that the link was made with.
	share.Options
	Link     string `json:"link"`
	Platform string `json:"platform"`
	Note     string `json:"note"`
}

func writeUp(w *workspace.Workspace, params writeUpParams) (noParams, []byte, error) {
	note, err := share.MaskNote(w, params.Options, params.Note)
	if err != nil {
		return noParams{}, nil, err
	}
	text, err := share.WriteUp(params.Link, params.Platform, note)
	return noParams{}, []byte(text), err
}
