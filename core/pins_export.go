package core

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/mask"
)

func init() {
	register("pins.export", func(w *Workspace, params struct{ Paths map[string]string }) (pinExport, []byte, error) {
		export, text := w.exportPins(params.Paths)
		return export, []byte(text), nil
	})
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

// exportPins takes the paths that the user has chosen, by the names of the documents.
func (w *Workspace) exportPins(chosen map[string]string) (pinExport, string) {
	export := pinExport{Files: []exportedFile{}, Warnings: []string{}}
	byPath := doc.Case{Context: w.pinContext(), Expect: w.subject.Expect}
	byPath.Context.Baseline = ""
	byText := byPath
	for _, d := range w.documents {
		if !d.kind.IsPolicy || d.Name == w.subject.Context.Baseline {
			continue
		}
		at, isChosen := chosen[d.Name]
		if at = strings.TrimSpace(at); !isChosen {
			at = usualPath(d, export.Files)
		}
		if export.Files = append(export.Files, exportedFile{d.Name, at}); at != "" {
			// Named by its path, so that a failure points at the file in the repository.
			byPath.Documents = append(byPath.Documents, doc.Document{Name: at, Kind: d.kind.ID, Scope: d.scope, Path: at})
			byText.Documents = append(byText.Documents, doc.Document{Name: at, Kind: d.kind.ID, Scope: d.scope, Text: d.Text})
		}
	}
	text, err := doc.FormatCase(byPath)
	if err == nil {
		err = export.warnOfChanges(w, byText)
	}
	if err != nil {
		export.Refusal = words.Sentence(err.Error())
		return export, ""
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
	return export, text
}

// pinContext adds the folders that the documents tell. The export holds no log and renames the
// files, and in another folder a pin's paths would meet other rules.
func (w *Workspace) pinContext() doc.Context {
	if a, err := w.onlyPolicy(); err == nil {
		if settler, can := a.Analysis.(model.Settler); can {
			context := settler.Settled()
			context.Cwd = cmp.Or(context.Cwd, settler.ToldFolder())
			return context
		}
	}
	return w.subject.Context
}

// usualPath is where a policy stands in a repository, seen from its root. It is "" for one that stands outside.
func usualPath(d *document, earlier []exportedFile) string {
	usual := d.Name
	switch {
	case d.scope == doc.ScopeUser, d.scope == doc.ScopeManaged:
		return ""
	case strings.Contains(d.Name, "/") && !path.IsAbs(d.Name):
	case d.scope == doc.ScopeProject:
		usual = ".claude/settings.json"
	case d.scope == doc.ScopeLocal:
		usual = ".claude/settings.local.json"
	}
	if slices.ContainsFunc(earlier, func(f exportedFile) bool { return f.Path == usual }) {
		return d.Name
	}
	return usual
}

// warnOfChanges runs the pins as the command will, with only the exported documents.
func (e *pinExport) warnOfChanges(w *Workspace, exported doc.Case) error {
	if exported.Documents == nil {
		return errors.New("give the path of at least one policy")
	}
	alone, err := Open(exported)
	if err != nil {
		return err
	}
	report, err := alone.Test()
	if err != nil {
		return err
	}
	moved := 0
	for i, pin := range w.checkPins().Pins {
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
