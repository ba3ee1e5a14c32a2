package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
)

// fixFiles applies the fixes that widen nothing to the files of a case, and returns the case as it then stands.
func fixFiles(subject doc.Case) (doc.Case, error) {
	workspace, err := core.Open(subject)
	if err != nil {
		return subject, err
	}
	fixed, applied := workspace.Fix()
	p := newPrinter(os.Stderr, subject)
	for _, f := range applied {
		p.line(p.styled(green, "fixed: "), p.styled("", f.Fix.Title), p.styled(faint, "  "+location(f.Place)))
	}
	for i, d := range fixed.Documents {
		if d.Text != subject.Documents[i].Text {
			if err := rewrite(d.Name, subject.Documents[i].Text, d.Text); err != nil {
				return subject, err
			}
		}
	}
	return fixed, nil
}

// rewrite puts a new text in a file that still holds the old one, in the encoding that it had.
// Half a settings file loads no deny rule, so a write that fails puts the old text back.
func rewrite(name, old, text string) error {
	if _, err := os.Stat(name); err != nil {
		return fmt.Errorf("%s was not changed, as it is no file of its own", name)
	}
	err := lockedfile.Transform(name, func(data []byte) ([]byte, error) {
		if doc.Decode(data) != old {
			return nil, errors.New("it has changed since it was read")
		}
		return encodingOf(data).NewEncoder().Bytes([]byte(text))
	})
	if err != nil {
		return fmt.Errorf("%s was not changed: %w", name, err)
	}
	return nil
}

// isUnaccepted reports whether a finding counts towards the exit code.
func isUnaccepted(f finding.Finding, severities ...finding.Severity) bool {
	return f.Accepted == "" && slices.Contains(severities, f.Severity)
}
