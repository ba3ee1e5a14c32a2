package share

import (
	"cmp"
	"errors"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/markdown"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/link"
	"github.com/permlens/permlens/core/mask"
)

// WriteUp tells the story of a link's selected call as Markdown. It reads only the link, which is masked already.
func WriteUp(address, platformID, note string) (string, error) {
	shared, err := link.Decode(address)
	if err != nil {
		return "", err
	}
	w, err := workspace.Open(shared)
	if err != nil {
		return "", err
	}
	setup, err := w.ChosenOf(platformID)
	if err != nil {
		return "", err
	}
	if setup.Timeline() == nil || shared.View.Row == "" {
		return "", errors.New("the link has no selected call")
	}
	story, err := setup.Timeline().Browse().Story(shared.View.Row)
	if err != nil {
		return "", err
	}
	paragraphs := []string{"### " + markdown.Inline(story.Summary)}
	maskedNote := mask.Case(doc.Case{Documents: []doc.Document{{Name: "note.txt", Text: note}}}, mask.Options{}).Case.Documents[0].Text
	for line := range strings.Lines(maskedNote) {
		line = strings.TrimSpace(line)
		if line != "" {
			paragraphs = append(paragraphs, "> **Note:** "+markdown.Inline(line))
		}
	}
	paragraphs = append(paragraphs, "**Call:** "+markdown.Inline(words.Code(strings.TrimSpace(cmp.Or(story.Line.Tool, story.Line.Key)+" "+story.Input))))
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
	return strings.Join(paragraphs, "\n\n") + "\n", nil
}
