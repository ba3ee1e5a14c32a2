package timeline

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/pretty"

	"github.com/permlens/permlens/core/diff"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/diffview"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Story is one row in full.
type Story struct {
	Detail
	Line Line `json:"line"`
	// Input is the telling value at length, with its line breaks.
	Input string `json:"input"`
	// WholeInput is the input as indented JSON, where Input is not all of it.
	WholeInput string         `json:"wholeInput,omitempty"`
	Place      *finding.Place `json:"place,omitempty"`
	// Started is zero where the log has no time.
	Started time.Time `json:"-"`
	// HasSimilar says that the call was denied or held, and that [Browser.Similar] has an answer.
	HasSimilar bool `json:"hasSimilar,omitempty"`
	// IsHeadlined says that the log's headline gives the summary already.
	IsHeadlined bool `json:"isHeadlined,omitempty"`
}

// maxWhole keeps a page usable. The record itself has the rest of a longer input.
const maxTold, maxWhole = 2000, 100_000

// Story explains the row with the key.
func (b *Browser) Story(key string) (Story, error) {
	e, err := b.find(key)
	if err != nil {
		return Story{}, err
	}
	story := Story{Detail: b.log.Detail(e.Row), Line: b.line(e), Input: words.Shorten(tellingText(e.Call.Input), maxTold), Place: placeOf(e.Record), Started: e.Started}
	if story.Reasons == nil {
		story.Reasons = []policy.Reason{}
	}
	if e.Call.Input.Len() > 1 || len(story.Input) >= maxTold {
		story.WholeInput = words.Shorten(string(pretty.Pretty(e.Call.Input.AppendCompact(nil))), maxWhole)
	}
	story.IsHeadlined = e.Row == b.log.Headlined
	story.HasSimilar = e.wasStopped() && slices.ContainsFunc(b.log.Rows, (*Row).wasAllowed)
	return story, nil
}

func placeOf(v doc.Value) *finding.Place {
	if !v.Exists() {
		return nil
	}
	return new(v.Place())
}

// Comparison is two rows side by side, with what led up to each.
type Comparison struct {
	Calls diff.Calls `json:"calls"`
	Left  LeadUp     `json:"left"`
	Right LeadUp     `json:"right"`
	// SamePrompt says that both calls follow one and the same message.
	SamePrompt bool `json:"samePrompt,omitempty"`
}

// LeadUp is what came before a call. A policy that weighs the session may have decided by it.
type LeadUp struct {
	// Record selects the call's own record, for a structural diff.
	Record doc.Selection `json:"record,omitzero"`
	// Prompt is the user's last message. The log has none if PromptPlace is nil.
	Prompt      string         `json:"prompt"`
	PromptPlace *finding.Place `json:"promptPlace,omitempty"`
	Previous    *Line          `json:"previous,omitempty"`
}

// Compare sets the rows with the two keys side by side. The earlier one is on the left, as the
// headline calls it the first.
func (b *Browser) Compare(key, otherKey string) (Comparison, error) {
	left, leftErr := b.find(key)
	right, rightErr := b.find(otherKey)
	if err := cmp.Or(leftErr, rightErr); err != nil {
		return Comparison{}, err
	}
	if left.position > right.position {
		left, right = right, left
	}
	return Comparison{
		Calls: b.log.CompareRows(left.Row, right.Row),
		Left:  b.leadUp(left), Right: b.leadUp(right),
		SamePrompt: left.Prompt.Exists() && left.Prompt == right.Prompt,
	}, nil
}

// CompareRows sets the calls of two rows side by side.
func (t *Timeline) CompareRows(left, right *Row) diff.Calls {
	return diffview.CompareCalls(t.describe(left, right), t.describe(right, left))
}

// describe gives only a recorded verdict, as a comparison says that the call "was" allowed.
func (t *Timeline) describe(row, other *Row) diff.Call {
	detail := t.Detail(row)
	call := diff.Call{Tool: row.Call.Tool, Verdict: string(row.Recorded), Reason: detail.Summary, Input: row.Call.Input, Evidence: detail.Evidence}
	if row.Thread != "" {
		call.Origin = "thread " + words.Code(row.Thread)
	} else if other.Thread != "" {
		call.Origin = "main agent"
	}
	return call
}

func (b *Browser) leadUp(e *entry) LeadUp {
	lead := LeadUp{Prompt: words.Shorten(strings.TrimSpace(e.PromptText), maxTold), PromptPlace: placeOf(e.Prompt)}
	if e.Record.Exists() {
		if i := slices.Index(e.Record.File().Records, e.Record); i >= 0 {
			lead.Record = doc.Selection{Document: e.Record.File().Name, Record: i + 1}
		}
	}
	if i := slices.Index(b.log.Rows, e.Previous); i >= 0 {
		lead.Previous = new(b.line(&b.entries[i]))
	}
	return lead
}
