// Package accepted reads the file in which a team accepts reviewed changes and findings.
package accepted

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
)

// FileName is its name, at the top of a project.
const FileName = ".permlens-accepted.json"

// Fingerprint ties an acceptance to exact content. Line endings do not count.
func Fingerprint(parts ...string) string {
	const length = 16
	sum := sha256.Sum256([]byte(strings.ReplaceAll(strings.Join(parts, "\x00"), "\r\n", "\n")))
	return hex.EncodeToString(sum[:length])
}

// Reasons returns the reason for each fingerprint. An entry without one accepts nothing.
func Reasons(f *doc.File) map[string]string {
	reasons := map[string]string{}
	for entry := range f.Root().Get("accepted").Items() {
		if reason := strings.TrimSpace(entry.Get("reason").Str()); reason != "" {
			reasons[entry.Get("fingerprint").Str()] = reason
		}
	}
	return reasons
}

// Validate reports the entries that accept nothing.
func Validate(f *doc.File, _ doc.Scope) []finding.Finding {
	list := f.Root().Get("accepted")
	if f.Root().Exists() && list.Type() != doc.Array {
		return []finding.Finding{codes.FileBadAcceptance.At(f.Place(f.Root().KeySpan()), "This file needs a list under `accepted`, and accepts nothing without it.")}
	}
	var found []finding.Finding
	for entry := range list.Items() {
		if entry.Get("fingerprint").Str() == "" || strings.TrimSpace(entry.Get("reason").Str()) == "" {
			found = append(found, codes.FileBadAcceptance.At(entry.Place(), "An entry needs a `fingerprint` and a `reason`, so this one accepts nothing."))
		}
	}
	return found[:min(len(found), doc.MaxFindings)]
}
