package core

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/compare"
)

// maxFixes bounds the work, as the case is checked again after each.
const maxFixes = 200

// Fix applies the fixes of errors and warnings that let no more calls run. It returns the case as it then
// stands, and the findings whose fixes it took.
func (w *Workspace) Fix() (doc.Case, []finding.Finding) {
	current := w.opened()
	var applied []finding.Finding
	isTried := map[string]bool{}
	isDue := func(f finding.Finding) bool {
		hasSafeFix := f.Fix != nil && !f.Fix.Widens
		isOpen := f.Severity != finding.Hint && f.Accepted == ""
		return hasSafeFix && isOpen && !isTried[f.Code+f.Fingerprint]
	}
	for range maxFixes {
		findings := current.Findings().All()
		at := slices.IndexFunc(findings, isDue)
		if at < 0 {
			break
		}
		f := findings[at]
		isTried[f.Code+f.Fingerprint] = true
		fixed, isSafe := compare.TryFix(current, *f.Fix)
		// Such a rule covers only a file that has `$HOME` or `{a,b}` in its very name, so nothing is lost with it.
		coversNothing := fixed != nil && codes.RulePathSyntax.Is(f)
		if isSafe || coversNothing {
			current = fixed
			applied = append(applied, f)
		}
	}
	return current.Case(), applied
}
