package auditor

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/audit"
	"github.com/permlens/permlens/core/internal/markdown"
	"github.com/permlens/permlens/core/internal/words"
)

// Markdown writes an audit as a grid, and then what is open in each setup. It masks nothing, so the report must be of a masked case.
func Markdown(report audit.Report) string {
	var out strings.Builder
	paragraph := func(lines ...string) { out.WriteString(strings.Join(lines, "\n") + "\n\n") }
	paragraph("### " + markdown.Inline(report.Headline))
	shown := slices.DeleteFunc(slices.Clone(report.Setups), func(setup audit.Setup) bool { return setup.IsLikeMain })
	if len(shown) > 0 {
		paragraph(grid(shown)...)
	}
	if alike := len(report.Setups) - len(shown); alike > 0 {
		paragraph("Like the main session: " + words.Count(alike, "more setup") + ".")
	}
	for _, setup := range shown {
		if lines := openings(setup); lines != nil {
			paragraph("**" + markdown.Inline(words.Sentence(setup.Label)) + "** " + markdown.Inline(setup.Remark))
			paragraph(lines...)
		}
	}
	for _, note := range report.Notes {
		paragraph(markdown.Inline(note))
	}
	return strings.TrimSuffix(out.String(), "\n")
}

func grid(setups []audit.Setup) []string {
	head := "| Setup |"
	for _, id := range audit.Capabilities {
		head += " " + id.Phrase() + " |"
	}
	lines := []string{head, strings.Repeat("|---", 1+len(audit.Capabilities)) + "|"}
	for _, setup := range setups {
		// A table ends a cell at a `|` even inside a code span.
		line := "| " + strings.ReplaceAll(markdown.Inline(words.Code(setup.Name)), "|", `\|`) + " |"
		for _, id := range audit.Capabilities {
			word := Of(setup, id).Word()
			if Of(setup, id).IsOpen() {
				word = "**" + word + "**"
			}
			line += " " + word + " |"
		}
		lines = append(lines, line)
	}
	return lines
}

func openings(setup audit.Setup) []string {
	var lines []string
	for _, chain := range setup.Chains {
		lines = append(lines, "- **Chain:** "+markdown.Inline(chain.Summary))
	}
	for _, reach := range setup.Capabilities {
		if !reach.IsOpen() {
			continue
		}
		label := reach.ID.Phrase()
		if reach.ByDefault {
			label += ", by default"
		}
		lines = append(lines, "- **"+label+":** "+markdown.Inline(reach.Summary))
		if reach.Closing != nil {
			lines = append(lines, "  - "+markdown.Inline(reach.Closing.Message))
		}
	}
	return lines
}
