package core

import (
	"errors"

	"github.com/permlens/permlens/core/internal/timeline"
)

// timelineParams has what any question about a timeline may need. Row and Against are keys of rows.
type timelineParams struct {
	Platform, Row, Against string
	Query                  timeline.Query
	Skip, Count            int
}

func registerTimeline(name string, answer func(*timeline.Browser, timelineParams) (any, error)) {
	register("timeline."+name, func(w *Workspace, params timelineParams) (any, []byte, error) {
		a, err := w.analysis(params.Platform)
		if err != nil {
			return nil, nil, err
		}
		log := a.Timeline()
		if log == nil {
			return nil, nil, errors.New("the case has no log of calls")
		}
		result, err := answer(log.Browse(), params)
		return result, nil, err
	})
}

func init() {
	registerTimeline("overview", func(b *timeline.Browser, p timelineParams) (any, error) { return b.Overview(p.Query), nil })
	registerTimeline("window", func(b *timeline.Browser, p timelineParams) (any, error) {
		return b.Window(p.Query, p.Skip, p.Count, p.Row), nil
	})
	registerTimeline("missing", func(b *timeline.Browser, p timelineParams) (any, error) { return b.Missing(p.Row, p.Against), nil })
	registerTimeline("follow", func(b *timeline.Browser, p timelineParams) (any, error) { return b.Follow(p.Query, p.Row), nil })
	registerTimeline("story", func(b *timeline.Browser, p timelineParams) (any, error) { return b.Story(p.Row) })
	registerTimeline("similar", func(b *timeline.Browser, p timelineParams) (any, error) { return b.Similar(p.Row) })
	registerTimeline("compare", func(b *timeline.Browser, p timelineParams) (any, error) { return b.Compare(p.Row, p.Against) })
}
