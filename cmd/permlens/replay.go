package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/review"
)

type replayedDiff struct {
	core.DiffReport
	Replay *review.Replay `json:"replay,omitempty"`
}

// replayOf is nil unless logs were asked for.
func replayOf(workspace *core.Workspace, logs []string, left, right doc.Selection) (*review.Replay, error) {
	if logs == nil {
		return nil, nil
	}
	replay, err := workspace.Replay(left, right)
	if replay == nil && err == nil {
		err = errors.New("--replay needs two versions of one policy, and a log of calls on the same platform; --kind says what the files are")
	}
	return replay, err
}

func (p printer) replay(replay *review.Replay) {
	if replay == nil {
		return
	}
	p.line()
	p.line(p.styled(bold, replay.Headline))
	for _, group := range replay.Groups {
		p.line()
		p.line(p.styled(verdictStyles[group.After], fmt.Sprintf("%d× %s → %s  ", group.Count, group.Before, group.After)), p.styled(bold, group.Tool), "  ", p.styled("", examples(group.Examples, group.Count)))
		if group.Refused > 0 {
			p.line(p.styled(red, fmt.Sprintf("  refused in the log: %d", group.Refused)))
		}
		p.placed("  before  ", group.BeforeReason)
		p.placed("  after   ", group.AfterReason)
	}
	if replay.Omitted > 0 {
		p.line(p.styled(faint, fmt.Sprintf("… further groups: %d", replay.Omitted)))
	}
	p.notes(replay.Notes)
}

func examples(examples []review.Example, total int) string {
	var texts []string
	for _, example := range examples {
		texts = append(texts, strings.TrimSpace(fmt.Sprintf("%s (%d)", strings.Join(strings.Fields(example.Input), " "), example.Count)))
		total -= example.Count
	}
	if total > 0 {
		texts = append(texts, fmt.Sprintf("%d more", total))
	}
	return strings.Join(texts, ", ")
}

func (p printer) notes(notes []string) {
	for _, note := range notes {
		p.line(p.styled(faint, "note: "), p.styled("", note))
	}
}
