package core

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/mask"
)

// These operations list what can be ticked in the share dialog.
func init() {
	register("maskOffers", func(w *Workspace, options ShareOptions) (mask.Offers, []byte, error) {
		x, err := w.toShare(options)
		if err != nil {
			return mask.Offers{}, nil, err
		}
		if options.FullText {
			return mask.Offer(x.subject), nil, nil
		}
		trimmed, _ := newTrimmer(x.Workspace, options).trim()
		return mask.Offer(trimmed.subject), nil, nil
	})
	register("callChoices", listCallChoices)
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

const (
	maxCallChoices  = 50
	callChoiceWidth = 120
)

// listCallChoices gives the selected calls, and then the newest of those that hold the search text.
func listCallChoices(w *Workspace, params struct{ Search string }) (callChoices, []byte, error) {
	calls, search := w.loggedCalls(), strings.ToLower(strings.TrimSpace(params.Search))
	choices := callChoices{Total: len(calls), Calls: []callChoice{}}
	var selected, matches []loggedCall
	for _, c := range slices.Backward(calls) {
		if c.isSelected {
			selected = append(selected, c)
		} else if search == "" || strings.Contains(strings.ToLower(c.key+" "+c.Label()+" "+string(c.Outcome)), search) {
			matches = append(matches, c)
		}
	}
	for _, list := range [][]loggedCall{selected, matches} {
		for _, c := range list[:min(len(list), maxCallChoices)] {
			choices.Calls = append(choices.Calls, callChoice{c.key, words.Shorten(c.Label(), callChoiceWidth), c.Outcome, c.isSelected})
		}
	}
	choices.Selected, choices.Unlisted = len(selected), len(selected)+len(matches)-len(choices.Calls)
	return choices, nil, nil
}
