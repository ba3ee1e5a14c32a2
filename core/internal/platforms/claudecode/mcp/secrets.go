package mcp

import (
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/mask"
)

// standIn matches what a template has where the secret goes, and the name of a file that holds it.
var standIn = lazy.Regexp(`(?i)^.{0,7}$|^[<\[{$%]|^(op|vault)://|your|xxxx|\.\.\.|\*\*\*|[-_ ]here$|example|change.?me|replace|placeholder|^(password|postgres)$|\.(json|pem|key|txt)$`)

// isGuess tells what may as well be a name or an id: a word that only looks like a credential, or plain words under a key such as PROJECT_KEY.
func isGuess(secret mask.Replacement) bool {
	isPlainValue := strings.HasPrefix(secret.Placeholder, "MASKED_SECRET_") && !strings.ContainsAny(secret.Secret, "0123456789")
	return secret.Category == mask.PossibleCredential || isPlainValue
}

// IsCredential tells a real credential in a document from the other things that masking hides.
func IsCredential(secret mask.Replacement) bool {
	return len(secret.Places) > 0 && secret.Category != mask.Private && !standIn().MatchString(secret.Secret)
}

// checkSecrets offers no fix, as the file may hold the only copy of the secret.
func (s *Server) checkSecrets() (found []finding.Finding) {
	f, entry := s.Entry.File(), s.Entry.Span()
	masked := mask.Case(doc.Case{Documents: []doc.Document{{Name: "server", Text: f.Text[entry.Start:entry.End]}}}, mask.Options{})
	for _, secret := range masked.Replacements {
		if !IsCredential(secret) {
			continue
		}
		at := doc.Span{Start: entry.Start + secret.Places[0].Start, End: entry.Start + secret.Places[0].End}
		severity, reach := finding.Warning, "everyone who gets this file or its history has it"
		if s.Scope == doc.ScopeUser || s.Scope == doc.ScopeLocal {
			severity, reach = finding.Hint, "any copy of this file has it"
		}
		cause := "A credential is written out here (" + secret.Label + "), so"
		if isGuess(secret) {
			severity, cause = finding.Hint, "This may be a credential. If it is,"
		}
		found = append(found, codes.MCPLiteralSecret.As(severity).At(f.Place(at), "%s %s. Write `${NAME}` in its place, and set that variable.", cause, reach))
	}
	return found
}
