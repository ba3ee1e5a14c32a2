package compare

import (
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/reviewer"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/review"
)

// Replay runs the case's logs against two versions of a policy. It returns nil if the documents
// are not that, or if the case has no log of their platform.
func Replay(w *workspace.Workspace, left, right doc.Selection) (*review.Replay, error) {
	c := changeOf(w, left, right)
	if c == nil {
		return nil, nil
	}
	before, after, found, err := c.load()
	if !found {
		return nil, err
	}
	logBefore := before.Timeline()
	logAfter := after.Timeline()
	if logBefore == nil || logAfter == nil || len(logBefore.Rows) != len(logAfter.Rows) {
		return nil, nil
	}
	replay := reviewer.Rerun(reviewer.CallsOf(logBefore), reviewer.CallsOf(logAfter))
	replay.Notes = append(replay.Notes, logAfter.ReplayNotes...)
	for _, d := range w.Documents() {
		if d.IsList() && !d.IsWhole() {
			replay.Notes = append(replay.Notes, words.Code(d.Name)+" cannot be read whole, so calls may be missing.")
		}
	}
	return &replay, nil
}
