package lint

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/mcp"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/mask"
)

// checkSecrets also learns what no message may repeat. It offers no fix, as the file may hold the only copy.
func (l *linter) checkSecrets() (found []finding.Finding) {
	var pairs []string
	learn := func(name, text string) []mask.Replacement {
		masked := mask.Case(doc.Case{Documents: []doc.Document{{Name: name, Text: text}}}, mask.Options{})
		secrets := slices.DeleteFunc(masked.Replacements, func(secret mask.Replacement) bool { return !mcp.IsCredential(secret) })
		for _, secret := range secrets {
			pairs = append(pairs, secret.Secret, "…")
		}
		return secrets
	}
	learn("flags", l.Context.AllowedTools+"\n"+l.Context.DisallowedTools)
	for _, source := range l.Sources {
		secrets := slices.DeleteFunc(learn("settings.json", source.Text), isForTests)
		if slices.ContainsFunc(secrets, isCertain) {
			secrets = slices.DeleteFunc(secrets, func(secret mask.Replacement) bool { return !isCertain(secret) })
		}
		if len(secrets) > 0 {
			found = append(found, literalSecrets(source, secrets))
		}
	}
	l.secrets = strings.NewReplacer(pairs...)
	return found
}

func isCertain(secret mask.Replacement) bool { return secret.Category == mask.Credential }

// isForTests tells the made-up credentials of a local test set-up, such as `test-password`.
func isForTests(secret mask.Replacement) bool {
	first, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(secret.Secret), "_", "-"), "-")
	return len(secret.Secret) <= 20 && slices.Contains([]string{"test", "dummy", "fake"}, first)
}

func literalSecrets(source config.Source, secrets []mask.Replacement) finding.Finding {
	span := func(secret mask.Replacement) doc.Span {
		return doc.Span{Start: secret.Places[0].Start, End: secret.Places[0].End}
	}
	severity, reach := finding.Warning, "everyone who gets this file or its history has it"
	if source.Scope == doc.ScopeUser || source.Scope == doc.ScopeLocal {
		severity, reach = finding.Hint, "any copy of this file has it"
	}
	cause := "A credential is written out here (" + secrets[0].Label + "), so"
	if !isCertain(secrets[0]) {
		severity, cause = finding.Hint, "This may be a credential. If it is,"
	}
	f := codes.SettingsLiteralSecret.As(severity).At(source.Place(span(secrets[0])), "%s %s. Keep it in the environment that Claude Code starts in.", cause, reach)
	if others := secrets[1:]; len(others) > 0 {
		f.Message += " The file has " + words.Count(len(others), "more credential") + "."
		for _, secret := range others[:min(len(others), maxRepeats)] {
			f = f.WithNote(source.Place(span(secret)), "Another is here ("+secret.Label+").")
		}
	}
	return f
}

// code quotes a user's text for a message, without its credentials.
func (l *linter) code(text string) string { return words.Code(l.secrets.Replace(text)) }
