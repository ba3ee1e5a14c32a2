package engine

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/mask"
)

type exportParams struct {
	// Paths are those that the user has chosen, by the names of the documents.
	Paths map[string]string `json:"paths,omitempty"`
}

// A pinExport describes a case file that holds the pins, and names the policies by their paths.
type pinExport struct {
	Files    []exportedFile `json:"files"`
	Warnings []string       `json:"warnings"`
	// Refusal says why there is no case file.
	Refusal string `json:"refusal,omitempty"`
}

// An exportedFile with no path is left out.
type exportedFile struct {
	Name string `json:"name"`
	Path string `json:"path"`
}

func exportPins(w *workspace.Workspace, params exportParams) (pinExport, []byte, error) {
	export := pinExport{Files: []exportedFile{}, Warnings: []string{}}
	byPath := doc.Case{Context: pinContext(w), Expect: w.Case().Expect}
	byText := byPath
	for _, d := range policiesInForce(w) {
		at, isChosen := params.Paths[d.Name]
		at = strings.TrimSpace(at)
		if !isChosen {
			at = usualPath(d, export.Files)
		}
		export.Files = append(export.Files, exportedFile{d.Name, at})
		if at != "" {
			// It is named by its path, so that a failure points at the file in the repository.
			byPath.Documents = append(byPath.Documents, doc.Document{Name: at, Kind: d.Kind.ID, Scope: d.Scope, Path: at})
			byText.Documents = append(byText.Documents, doc.Document{Name: at, Kind: d.Kind.ID, Scope: d.Scope, Text: d.Text})
		}
	}
	text, err := doc.FormatCase(byPath)
	if err == nil {
		err = export.warnOfChanges(w, byText)
	}
	if err != nil {
		export.Refusal = words.Sentence(err.Error())
		return export, nil, nil
	}
	var secrets []string
	for _, r := range mask.Case(byPath, mask.Options{}).Replacements {
		if !slices.Contains(secrets, r.Label) {
			secrets = append(secrets, r.Label)
		}
	}
	if secrets != nil {
		export.Warnings = append(export.Warnings,
			"The file is not masked, and a pinned call or its context holds what may be a secret ("+strings.Join(secrets, ", ")+"). Take it out before you commit the file.")
	}
	return export, []byte(text), nil
}

// pinContext adds the folders that the documents tell. The export holds no log and renames the
// files, and in another folder a pin's paths would meet other rules.
func pinContext(w *workspace.Workspace) doc.Context {
	context := w.Case().Context
	if setup, err := w.OnlyPolicy(); err == nil {
		context = setup.PlacedContext()
	}
	// The export holds only what is in force, so there is nothing to choose among.
	context.Baseline = ""
	context.Setup = ""
	return context
}

// policiesInForce are those of the chosen setups.
func policiesInForce(w *workspace.Workspace) []*workspace.Document {
	var policies []*workspace.Document
	for _, setup := range w.Chosen() {
		for _, source := range setup.Sources {
			if d := w.Find(source.Name); d.Kind.IsPolicy {
				policies = append(policies, d)
			}
		}
	}
	return policies
}

// usualPath is where a policy stands in a repository, seen from its root. It is "" for one that stands outside.
func usualPath(d *workspace.Document, earlier []exportedFile) string {
	usual := d.Name
	switch {
	case d.Scope == doc.ScopeUser, d.Scope == doc.ScopeManaged:
		return ""
	case strings.Contains(d.Name, "/") && !path.IsAbs(d.Name):
	case d.Scope == doc.ScopeProject:
		usual = ".claude/settings.json"
	case d.Scope == doc.ScopeLocal:
		usual = ".claude/settings.local.json"
	}
	if slices.ContainsFunc(earlier, func(f exportedFile) bool { return f.Path == usual }) {
		return d.Name
	}
	return usual
}

// warnOfChanges runs the pins as the command will, with only the exported documents.
func (e *pinExport) warnOfChanges(w *workspace.Workspace, exported doc.Case) error {
	if exported.Documents == nil {
		return errors.New("give the path of at least one policy")
	}
	alone, err := core.Open(exported)
	if err != nil {
		return err
	}
	report, err := alone.Test()
	if err != nil {
		return err
	}
	moved := 0
	for i, pin := range checkPins(w).Pins {
		if pin.Verdict != "" && pin.Verdict != report.Calls[i].Verdict {
			moved++
		}
	}
	if moved > 0 {
		e.Warnings = append(e.Warnings, "Leaving documents out changes the verdict of "+words.Count(moved, "pin")+".")
	}
	if report.Failed > 0 {
		e.Warnings = append(e.Warnings, "`permlens test` will fail on "+words.Count(report.Failed, "pin")+" with the policy as it stands.")
	}
	return nil
}
