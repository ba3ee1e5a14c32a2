package engine

import (
	"errors"

	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/workspace"
)

// timelineParams has what any question about a timeline may need. Row and Against are keys of rows.
type timelineParams struct {
	Platform string         `json:"platform"`
	Row      string         `json:"row,omitempty"`
	Against  string         `json:"against,omitempty"`
	Query    timeline.Query `json:"query,omitzero"`
	Skip     int            `json:"skip,omitempty"`
	Count    int            `json:"count,omitempty"`
}

var errNoLog = errors.New("the case has no log of calls")

// onTimeline puts a question to the log of a platform's chosen setup.
func onTimeline[Result any](answer func(*timeline.Browser, timelineParams) (Result, error)) operation {
	return plain(func(w *workspace.Workspace, params timelineParams) (result Result, err error) {
		setup, err := w.ChosenOf(params.Platform)
		if err != nil {
			return result, err
		}
		if setup.Timeline() == nil {
			return result, errNoLog
		}
		return answer(setup.Timeline().Browse(), params)
	})
}

func timelineOverview(b *timeline.Browser, p timelineParams) (timeline.Overview, error) {
	return b.Overview(p.Query), nil
}

func timelineWindow(b *timeline.Browser, p timelineParams) (timeline.Window, error) {
	return b.Window(p.Query, p.Skip, p.Count, p.Row), nil
}

func timelineMissing(b *timeline.Browser, p timelineParams) ([]string, error) {
	return b.Missing(p.Row, p.Against), nil
}

func timelineFollow(b *timeline.Browser, p timelineParams) (string, error) {
	return b.Follow(p.Query, p.Row), nil
}

func timelineStory(b *timeline.Browser, p timelineParams) (timeline.Story, error) {
	return b.Story(p.Row)
}

func timelineSimilar(b *timeline.Browser, p timelineParams) (string, error) {
	return b.Similar(p.Row)
}

func timelineCompare(b *timeline.Browser, p timelineParams) (timeline.Comparison, error) {
	return b.Compare(p.Row, p.Against)
}
