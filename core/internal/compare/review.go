package compare

import (
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/reviewer"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/review"
)

// Reviewed is what a change to a policy lets through.
type Reviewed struct {
	// Access is nil if the two sides are not versions of one policy.
	Access *review.Access
	// Basis says in a sentence what holds for both versions.
	Basis string
	// Faults has the fault for which the later version does not load, if there is one.
	Faults []finding.Finding
}

// Review compares two versions of a policy. The other documents of the case hold for both.
func Review(w *workspace.Workspace, left, right doc.Selection) (Reviewed, error) {
	// The page asks again at each fold that is opened.
	return workspace.Remember(w, "review", pair{left, right}, func() (Reviewed, error) {
		if c := changeOf(w, left, right); c != nil {
			return c.review(w)
		}
		return Reviewed{}, nil
	})
}

func (c *change) review(w *workspace.Workspace) (Reviewed, error) {
	before, after, found, err := c.load()
	if !found {
		return Reviewed{}, err
	}
	access := reviewer.Compare(before.policy, after.policy)
	access = c.withoutAssumptions(w, access, before, after)
	reviewed := Reviewed{Access: &access, Basis: c.basis()}
	source, _ := after.Source(c.after.File)
	if source.Fault == nil {
		return reviewed, nil
	}
	reviewed.Faults = []finding.Finding{*source.Fault}
	name := words.Code(c.after.Name)
	if access.Summary == review.Unknown {
		access.Headline = "Unknown: " + name + " does not load, and what it allows once it is mended was not compared."
	} else if !access.Summary.MayWiden() {
		access.Headline += " But " + name + " does not load, and mending it can change that."
	}
	return reviewed, nil
}

func (c *change) basis() string {
	var others []string
	for _, d := range c.rest.Documents {
		name := words.Code(d.Name)
		if d.Scope != "" {
			name += " (" + string(d.Scope) + ")"
		}
		others = append(others, name)
	}
	company := "alone"
	if others != nil {
		company = "together with " + words.And(others)
	}
	if c.kind.ScopeOf == nil {
		return "Each side is judged " + company + "."
	}
	scopes := []string{string(c.scopeBefore)}
	if c.scopeAfter != c.scopeBefore {
		scopes = append(scopes, string(c.scopeAfter))
	}
	mode := "the mode that the settings give, or else `default`"
	if given := c.rest.Context.Mode; given != "" {
		mode = "the mode " + words.Code(given)
	}
	return "Judged as " + strings.Join(scopes, " and then as ") + " settings " + company + ", in " + mode + "."
}
