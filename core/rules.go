package core

import (
	"github.com/permlens/permlens/core/internal/compare"
	"github.com/permlens/permlens/core/review"
)

// Tidy finds the allow rules of a settings file that are covered, repeated or dead.
func (w *Workspace) Tidy(document string) (review.Tidied, error) {
	return compare.Tidy(w.opened(), document)
}

// Propose finds the few rules that would have saved the most prompts of the case's logs, and says what each lets through.
func (w *Workspace) Propose(options review.Learning) (review.Proposals, error) {
	return compare.ProposeForAll(w.opened(), options)
}
