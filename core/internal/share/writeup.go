package share

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/markdown"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/link"
	"github.com/permlens/permlens/core/mask"
)

// MaskNote masks a user's note together with the case that is shared. So the note gives away none of
// the case's secrets, and calls each by the placeholder that it has in the link.
func MaskNote(w *workspace.Workspace, options Options, note string) (string, error) {
	if strings.TrimSpace(note) == "" {
		return "", nil
	}
	x, err := toShare(w, options)
	if err != nil {
		return "", err
	}
	subject := x.withClues()
	subject.Documents = append(slices.Clone(subject.Documents), doc.Document{Name: "note.txt", Text: note})
	masked := mask.Case(subject, options.Options).Case.Documents
	return masked[len(masked)-1].Text, nil
}

// WriteUp tells the story of a link's selected call as Markdown. It reads only the link and the note, which are masked already.
func WriteUp(address, platformID, maskedNote string) (string, error) {
	story, err := selectedStory(address, platformID)
	if err != nil {
		return "", err
	}
	paragraphs := []string{"### " + markdown.Inline(titleOf(story)), markdown.Inline(story.Summary)}
	for line := range strings.Lines(maskedNote) {
		line = strings.TrimSpace(line)
		if line != "" {
			paragraphs = append(paragraphs, "> **Note:** "+markdown.Line(line))
		}
	}
	if input := cmp.Or(story.WholeInput, story.Input); input != "" {
		paragraphs = append(paragraphs, markdown.Block(input))
	}
	var steps []string
	for _, reason := range story.Reasons {
		steps = append(steps, "1. "+markdown.Inline(reason.Message))
	}
	paragraphs = append(paragraphs, strings.Join(steps, "\n"))
	if story.Simulated != nil {
		paragraphs = append(paragraphs, "**By the policy:** "+markdown.Inline(story.Simulated.Summary))
	}
	if strings.HasPrefix(address, "#") {
		paragraphs = append(paragraphs, "Paste this into Permlens to open it: `"+address+"`")
	} else {
		paragraphs = append(paragraphs, "[Open it in Permlens](<"+address+">)")
	}
	paragraphs = slices.DeleteFunc(paragraphs, func(paragraph string) bool { return paragraph == "" })
	return strings.Join(paragraphs, "\n\n") + "\n", nil
}

// titleOf names a call with its time and its end, as in "`Bash make`, 2026-02-13 08:57 UTC: rejected".
func titleOf(story timeline.Story) string {
	line := story.Line
	title := words.Code(strings.TrimSpace(cmp.Or(line.Tool, line.Key) + " " + line.Input))
	if !story.Started.IsZero() {
		title += story.Started.UTC().Format(", 2006-01-02 15:04 UTC")
	}
	return title + ": " + string(line.Outcome)
}

func selectedStory(address, platformID string) (timeline.Story, error) {
	shared, err := link.Decode(address)
	if err != nil {
		return timeline.Story{}, err
	}
	w, err := workspace.Open(shared)
	if err != nil {
		return timeline.Story{}, err
	}
	setup, err := w.ChosenOf(platformID)
	if err != nil {
		return timeline.Story{}, err
	}
	if setup.Timeline() == nil || shared.View.Row == "" {
		return timeline.Story{}, errors.New("the link has no selected call")
	}
	return setup.Timeline().Browse().Story(shared.View.Row)
}
