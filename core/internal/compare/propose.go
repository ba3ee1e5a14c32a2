package compare

import (
	"cmp"
	"errors"
	"slices"

	"github.com/permlens/permlens/core/internal/learn"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/review"
)

// Propose tries rules against a setup's logs, and audits none. It is nil for a setup without a log or a policy.
func Propose(w *workspace.Workspace, setup *model.Setup, options review.Learning) *review.Proposals {
	if setup.Policy == nil || setup.Timeline() == nil {
		return nil
	}
	rows, notes := learn.Select(rowsUnder(w, setup), cmp.Or(setup.Context.Cwd, setup.Root), options)
	report := learn.Propose(rows, setup.Policy.Proposer(), options)
	report.Notes = append(notes, report.Notes...)
	return &report
}

// ProposeAudited is [Propose] with the capabilities that each rule adds.
func ProposeAudited(w *workspace.Workspace, setup *model.Setup, options review.Learning) *review.Proposals {
	report := Propose(w, setup, options)
	if report != nil {
		learn.AddCapabilities(report, setup.Policy.Proposer(), options.Declined)
	}
	return report
}

// rowsUnder returns the calls that a setup's policy is about. Those of an agent come from all its sessions.
func rowsUnder(w *workspace.Workspace, setup *model.Setup) []*timeline.Row {
	if setup.Kind != model.Session {
		return setup.Timeline().Rows
	}
	var rows []*timeline.Row
	for _, session := range w.SetupsOf(workspace.PlatformOf(setup)) {
		if log := session.Timeline(); log != nil {
			rows = append(rows, log.Rows...)
		}
	}
	return rows
}

// ProposeForAll gives the report of the setup with the most prompts. Those of other projects are within it.
func ProposeForAll(w *workspace.Workspace, options review.Learning) (review.Proposals, error) {
	if err := w.CheckContext(); err != nil {
		return review.Proposals{}, err
	}
	var reports []review.Proposals
	hasLog := false
	for _, setup := range w.Setups() {
		if setup.Caller != nil || (setup.Kind == model.Session && !slices.Contains(w.Chosen(), setup)) {
			continue
		}
		hasLog = hasLog || setup.Timeline() != nil
		if report := ProposeAudited(w, setup, options); report != nil {
			report.Setup = setup.Name
			reports = append(reports, *report)
		}
	}
	switch {
	case !hasLog:
		return review.Proposals{}, errors.New("there is no log to learn from: add transcripts, or the folder that holds them")
	case reports == nil:
		return review.Proposals{}, errors.New("there is no policy to add rules to: add the settings, the project's folder or the agent")
	}
	slices.SortStableFunc(reports, func(a, b review.Proposals) int { return b.Prompts - a.Prompts })
	reports[0].Others = reports[1:]
	return reports[0], nil
}
