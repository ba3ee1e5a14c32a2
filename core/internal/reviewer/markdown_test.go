package reviewer

import (
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

func widening(changes int, message string) Comment {
	reason := policy.Reason{Message: message, Place: &finding.Place{File: "a`\n@b.json", Line: 3}}
	change := review.Change{Before: policy.Deny, After: policy.Allow, Summary: message, BeforeReason: reason, AfterReason: reason}
	return Comment{
		Access:   review.Access{Summary: review.Wider, Headline: "Wider.", Changes: slices.Repeat([]review.Change{change}, changes)},
		Unmasked: review.Wider, Before: "old.json", After: "new.json", Link: "https://example.com/a(b)#pl1",
	}
}

func TestComment(t *testing.T) {
	long, hidden := widening(1, "It runs."), widening(1, "It runs.")
	long.Link += strings.Repeat("x", maxComment)
	hidden.Access.Summary, hidden.Access.Headline = review.Same, "Same."
	for _, c := range []struct {
		name    string
		comment Comment
		want    string
		hasLink bool
	}{
		{"a file's name", widening(1, "It runs."), "  - After: It runs. <sub>`` a`\\n@b.json:3 ``</sub>\n", true},
		{"brackets in the base", widening(1, "It runs."), "](https://example.com/a%28b%29#pl1)\n", true},
		{"many changes", widening(45, "It runs."), "</details>\n\nNot listed: 5 more.\n", true},
		{"long messages", widening(200, strings.Repeat("@", 5000)), "Not listed: 199 more.\n", true},
		{"a long link", long, "too long for a comment", false},
		{"masking hides the widening", hidden, "### Wider, which the masked copy does not show.\n", true},
	} {
		text, hasLink := c.comment.Markdown()
		if !strings.Contains(text, c.want) || hasLink != c.hasLink || strings.Contains(text, "#pl1") != hasLink || len(text) > maxComment {
			t.Errorf("%s: link %v, %d bytes, want %q in:\n%s", c.name, hasLink, len(text), c.want, words.Shorten(text, 2000))
		}
	}
}
