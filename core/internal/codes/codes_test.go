package codes_test

import (
	"regexp"
	"testing"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
)

func TestEachCodeIsDeclaredOnceAndWhole(t *testing.T) {
	seen := map[string]bool{}
	check := func(id string, shape *regexp.Regexp, help string) {
		if seen[id] || !shape.MatchString(id) || help == "" {
			t.Errorf("%s is declared twice, is malformed or has no help", id)
		}
		seen[id] = true
	}
	findingShape := regexp.MustCompile(`^[a-z-]+/[a-z-]+$`)
	reasonShape := regexp.MustCompile(`^[a-z][a-z0-9-]+$`)
	for _, family := range codes.Families() {
		for _, kind := range family.Findings {
			check(kind.ID, findingShape, kind.Help)
		}
		for _, kind := range family.Reasons {
			check(kind.ID, reasonShape, kind.Help)
		}
	}
}

func TestAnotherSeverityLeavesTheDeclaration(t *testing.T) {
	f := codes.RuleShadowed.As(finding.Hint).At(finding.Place{}, "It is %d.", 1)
	if f.Severity != finding.Hint || f.Message != "It is 1." || codes.RuleShadowed.Severity != finding.Warning {
		t.Errorf("got %+v", f)
	}
	if !codes.RuleShadowed.Is(f) || !codes.Rule.Has(f) || codes.Limit.Has(f) {
		t.Errorf("%s is in the wrong family", f.Code)
	}
}
