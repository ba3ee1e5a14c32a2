package mcp

import (
	"regexp"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/mask"
)

// Masking also hides these, to be safe, but they are no credentials.
var harmlessLabels = []string{"environment value", "header value", "home folder name", "e-mail address"}

// standIn matches what a template has where the secret goes.
var standIn = regexp.MustCompile(`(?i)^.{0,7}$|^[<\[{$%]|^(op|vault)://|your|xxxx|\.\.\.|\*\*\*|[-_ ]here$|example|change.?me|replace|placeholder|^password$`)

// checkSecrets offers no fix, as the file may hold the only copy of the secret.
func (s *Server) checkSecrets() (found []finding.Finding) {
	f, entry := s.Entry.File(), s.Entry.Span()
	masked := mask.Case(doc.Case{Documents: []doc.Document{{Name: "server", Text: f.Text[entry.Start:entry.End]}}}, mask.Options{})
	for _, secret := range masked.Replacements {
		if len(secret.Places) == 0 || slices.Contains(harmlessLabels, secret.Label) || standIn.MatchString(secret.Secret) {
			continue
		}
		at := doc.Span{Start: entry.Start + secret.Places[0].Start, End: entry.Start + secret.Places[0].End}
		report, reach := f.Warnf, "everyone who gets this file or its history has it"
		if s.Scope == doc.ScopeUser || s.Scope == doc.ScopeLocal {
			report, reach = f.Hintf, "any copy of this file has it"
		}
		found = append(found, report(at, "mcp/literal-secret", "A credential is written out here (%s), so %s. Write `${NAME}` in its place, and set that variable.", secret.Label, reach))
	}
	return found
}
