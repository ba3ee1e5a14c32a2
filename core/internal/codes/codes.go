// Package codes declares every finding code and every reason code, once, with a file for each
// family. The findings page of the manual is generated from it.
package codes

import (
	"fmt"
	"slices"
	"sync"

	"github.com/permlens/permlens/core/finding"
)

// Finding is one kind of finding.
type Finding struct {
	// ID is the code that users see, such as "syntax/trailing-comma". A released one never changes.
	ID     string
	Family *Family
	// Severity is the usual one. Help says when it is another.
	Severity finding.Severity
	// Help gives the cause and the effect, in sentences that may hold Markdown code spans.
	Help    string
	Example *Example
}

// At makes a finding of this kind.
func (c *Finding) At(place finding.Place, format string, args ...any) finding.Finding {
	return finding.Finding{Code: c.ID, Severity: c.Severity, Message: fmt.Sprintf(format, args...), Place: place}
}

// As returns the same kind with another severity.
func (c *Finding) As(severity finding.Severity) *Finding {
	changed := *c
	changed.Severity = severity
	return &changed
}

// Is reports whether f is of this kind.
func (c *Finding) Is(f finding.Finding) bool { return f.Code == c.ID }

// Reason is one kind of reason. Package because makes reasons from it.
type Reason struct {
	// ID is the code in JSON output, such as "deny-rule". A released one never changes.
	ID string
	// Help says what the reason means, in sentences that may hold Markdown code spans.
	Help    string
	Example *Example
}

// Family is a group of codes, and a section of the findings page.
type Family struct {
	Title string
	// Intro is what holds for all its codes, in Markdown.
	Intro    string
	Findings []*Finding
	Reasons  []*Reason
}

// Has reports whether f is of a kind in this family.
func (fam *Family) Has(f finding.Finding) bool {
	kind, isKnown := Lookup(f.Code)
	return isKnown && kind.Family == fam
}

func (fam *Family) finding(id string, severity finding.Severity, help string, example *Example) *Finding {
	kind := &Finding{ID: id, Family: fam, Severity: severity, Help: help, Example: example}
	fam.Findings = append(fam.Findings, kind)
	return kind
}

func (fam *Family) reason(id, help string, example *Example) *Reason {
	kind := &Reason{ID: id, Help: help, Example: example}
	fam.Reasons = append(fam.Reasons, kind)
	return kind
}

var families []*Family

func family(title string) *Family {
	fam := &Family{Title: title}
	families = append(families, fam)
	return fam
}

func (fam *Family) about(intro string) *Family {
	fam.Intro = intro
	return fam
}

// Families returns every family.
func Families() []*Family { return slices.Clone(families) }

// Lookup returns the kind of finding that has a code.
func Lookup(id string) (*Finding, bool) {
	kind, isKnown := findingsByID()[id]
	return kind, isKnown
}

var findingsByID = sync.OnceValue(func() map[string]*Finding {
	byID := map[string]*Finding{}
	for _, fam := range families {
		for _, kind := range fam.Findings {
			byID[kind.ID] = kind
		}
	}
	return byID
})
