// Package share makes a case ready for others: it cuts the logs, masks secrets, leaves out what the
// answers do not need, and checks that the answers are still the same.
package share

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/mask"
)

// Masked is a case with its secrets replaced.
type Masked struct {
	Headline string
	Case     doc.Case
	// Replacements hold the secrets themselves. They are for the user's eyes, never for sharing.
	Replacements []mask.Replacement
	LeftOut      []LeftOut
}

// LeftOut is a kind of content that was found in a case, and that its answers do not depend on.
type LeftOut struct {
	Content   string `json:"content"`
	Label     string `json:"label"`
	Count     int    `json:"count"`
	IsPutBack bool   `json:"isPutBack"`
}

// Mask replaces the secrets in every part of a case, and leaves nothing out.
func Mask(c doc.Case, options mask.Options) Masked {
	result := mask.Case(c, options)
	return Masked{Headline: maskHeadline(result.Replacements), Case: result.Case, Replacements: result.Replacements}
}

func maskHeadline(replacements []mask.Replacement) string {
	var masked, places, kept int
	for _, r := range replacements {
		if r.Kept {
			kept++
		} else {
			masked++
			places += r.Count
		}
	}
	headline := "Masked " + words.Count(masked, "secret")
	if places > masked {
		headline += " in " + words.Count(places, "place")
	}
	switch {
	case masked+kept == 0:
		return "Found no secret to mask."
	case masked == 0:
		return "Masked nothing, and left " + words.Count(kept, "secret") + " in."
	case kept > 0:
		return headline + ", and left " + words.Number(kept) + " in."
	}
	return headline + "."
}

// Prepare cuts the logs, masks what remains, and then leaves out what the answers do not need.
func Prepare(w *workspace.Workspace, options Options) (Masked, Recheck, error) {
	x, err := toShare(w, options)
	if err != nil {
		return Masked{}, Recheck{}, err
	}
	shared := conceal(x, options)
	recheck := recheckShared(w, x, shared, options)
	if options.OnlySelected {
		kept := fmt.Sprintf("Kept %s of %s. ", words.Number(len(x.sources)), words.Count(len(LoggedCalls(w)), "call"))
		shared.Headline = kept + shared.Headline
	}
	return shared.Masked, recheck, nil
}

// toShare returns the documents and calls that are to be shared.
func toShare(w *workspace.Workspace, options Options) (excerpt, error) {
	if err := cmp.Or(mask.CheckReadable(w.Case()), checkPutBack(w, options)); err != nil {
		return excerpt{}, err
	}
	shown, err := withoutEmptyTabs(w)
	if err != nil {
		return excerpt{}, err
	}
	if !options.OnlySelected {
		return excerpt{Workspace: shown}, nil
	}
	return cut(shown, options.Calls)
}

// withoutEmptyTabs keeps an empty document only where it is the version that another is compared with.
func withoutEmptyTabs(w *workspace.Workspace) (*workspace.Workspace, error) {
	view := w.Case().View
	compared := []string{w.Case().Context.Baseline, view.Left.Document, view.Right.Document}
	filled := w.KeepOnly(func(d *workspace.Document) bool {
		return strings.TrimSpace(d.Text) != "" || slices.Contains(compared, d.Name)
	})
	if len(filled.Documents()) == 0 && len(w.Documents()) > 0 {
		return nil, errors.New("there is nothing to share: every document is empty")
	}
	return filled, nil
}

// Offers lists the names that the user may want masked too, of the text that would be shared.
func Offers(w *workspace.Workspace, options Options) (mask.Offers, error) {
	x, err := toShare(w, options)
	if err != nil {
		return mask.Offers{}, err
	}
	if options.FullText {
		return mask.Offer(x.Case()), nil
	}
	trimmed, _ := newTrimmer(x.Workspace, options).trim()
	return mask.Offer(trimmed.Case()), nil
}
