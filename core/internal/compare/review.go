package compare

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/reviewer"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/policy"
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
	// Gains are the gravest capabilities that only the later version has.
	Gains []review.CapabilityChange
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
	// Two audits take longer than the rest, so they wait for a call that no longer asks.
	if slices.ContainsFunc(access.Changes, opensCall) {
		later := after.DefinedBy(c.after.File)
		reviewed.Gains = gravestGains(later.Label(), before.DefinedBy(c.before.File), later)
	}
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

func opensCall(change review.Change) bool {
	return change.Widens && change.After.Access() > policy.Ask.Access()
}

// company names the documents that hold for both versions. Of a project's many skills and logs, it gives only the count.
func (c *change) company() string {
	const mostNamed = 4
	var others []string
	for _, d := range c.rest.Documents {
		kind := workspace.KindByID(d.Kind)
		isMinor := kind.ComesInNumbers || kind.IsLog
		if isMinor && len(c.rest.Documents) > mostNamed {
			continue
		}
		name := words.Code(d.Name)
		if d.Scope != "" {
			name += " (" + string(d.Scope) + ")"
		}
		others = append(others, name)
	}
	if unnamed := len(c.rest.Documents) - len(others); unnamed > 0 {
		others = append(others, words.Count(unnamed, "other file"))
	}
	if others == nil {
		return "alone"
	}
	return "together with " + words.And(others)
}

func (c *change) basis() string {
	company := c.company()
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
