package engine

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/share"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
)

type callChoiceParams struct {
	Search string `json:"search,omitempty"`
}

type callChoices struct {
	// Total counts the logs' calls, and Selected those that are shared in any case.
	Total    int          `json:"total"`
	Selected int          `json:"selected"`
	Calls    []callChoice `json:"calls"`
	// Unlisted counts the older matches.
	Unlisted int `json:"unlisted"`
}

type callChoice struct {
	Key     string           `json:"key"`
	Label   string           `json:"label"`
	Outcome timeline.Outcome `json:"outcome"`
	IsFixed bool             `json:"isFixed"`
}

const maxCallChoices = 50

// listCallChoices gives the selected calls, and then the newest of those that hold the search text.
func listCallChoices(w *workspace.Workspace, params callChoiceParams) (callChoices, error) {
	calls := share.LoggedCalls(w)
	search := strings.ToLower(strings.TrimSpace(params.Search))
	choices := callChoices{Total: len(calls), Calls: []callChoice{}}
	var selected, matches []share.LoggedCall
	for _, c := range slices.Backward(calls) {
		if c.IsSelected {
			selected = append(selected, c)
		} else if search == "" || strings.Contains(strings.ToLower(c.Key+" "+c.Label()+" "+string(c.Outcome)), search) {
			matches = append(matches, c)
		}
	}
	for _, list := range [][]share.LoggedCall{selected, matches} {
		for _, c := range list[:min(len(list), maxCallChoices)] {
			choices.Calls = append(choices.Calls, callChoice{c.Key, words.Shorten(c.Label(), labelLength), c.Outcome, c.IsSelected})
		}
	}
	choices.Selected = len(selected)
	choices.Unlisted = len(selected) + len(matches) - len(choices.Calls)
	return choices, nil
}
