package core

import (
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/reviewer"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

func init() {
	type replayed struct {
		Replay *review.Replay `json:"replay,omitempty"`
	}
	register("replay", func(w *Workspace, sides struct{ Left, Right doc.Selection }) (replayed, []byte, error) {
		replay, err := w.Replay(sides.Left, sides.Right)
		return replayed{replay}, nil, err
	})
	type proposed struct {
		Proposals *review.Proposals `json:"proposals,omitempty"`
	}
	register("proposals", func(w *Workspace, params proposalParams) (proposed, []byte, error) {
		a, err := w.analysis(params.Platform)
		if err != nil {
			return proposed{}, nil, err
		}
		return proposed{a.propose(params.Declined)}, nil, nil
	})
}

type proposalParams struct {
	Platform string
	Declined []string
}

// Replay runs the case's logs against two versions of a policy. It returns nil if the documents
// are not that, or if the case has no log of their platform.
func (w *Workspace) Replay(left, right doc.Selection) (*review.Replay, error) {
	r, err := w.revisionOf(left, right)
	if r == nil {
		return nil, err
	}
	before, after := r.analyses[0].Timeline(), r.analyses[1].Timeline()
	if before == nil || after == nil || len(before.Rows) != len(after.Rows) {
		return nil, nil
	}
	replay := reviewer.Rerun(logged(before), logged(after))
	if limited, isLimited := r.analyses[1].(model.ReplayLimiter); isLimited {
		replay.Notes = append(replay.Notes, limited.ReplayLimits()...)
	}
	for _, d := range w.documents {
		if d.isLog() && !d.IsWhole() {
			replay.Notes = append(replay.Notes, words.Code(d.Name)+" cannot be read whole, so calls may be missing.")
		}
	}
	return &replay, nil
}

func logged(log *timeline.Timeline) []reviewer.Logged {
	calls := make([]reviewer.Logged, len(log.Rows))
	for i, row := range log.Rows {
		didRun := row.Outcome == timeline.Ran || row.Outcome == timeline.Failed
		calls[i] = reviewer.Logged{
			Call: row.Call, Policy: row.Policy, Recorded: row.Recorded,
			// A log that records no verdicts shows an approval only by the call's running.
			Approved: row.IsApproved || (row.Recorded == "" && row.Simulated == policy.Ask && didRun),
			Refused:  row.Outcome == timeline.Rejected || row.Outcome == timeline.Denied,
		}
	}
	return calls
}

// propose is nil if there is nothing to propose or to hold back.
func (a *analysis) propose(declined []string) *review.Proposals {
	own, canPropose := a.Analysis.(model.Proposing)
	if !canPropose || a.Policy() == nil || a.Timeline() == nil {
		return nil
	}
	return reviewer.Propose(logged(a.Timeline()), own.Proposer(), declined)
}
