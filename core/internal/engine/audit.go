package engine

import (
	"errors"
	"maps"
	"slices"

	"github.com/permlens/permlens/core/audit"
	"github.com/permlens/permlens/core/internal/auditor"
	"github.com/permlens/permlens/core/internal/compare"
	"github.com/permlens/permlens/core/internal/share"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

// An auditPage is the audit as a grid.
type auditPage struct {
	Headline string      `json:"headline"`
	Notes    []string    `json:"notes,omitempty"`
	Columns  []menuEntry `json:"columns"`
	Rows     []auditRow  `json:"rows"`
}

type auditRow struct {
	audit.Setup
	Platform string `json:"platform"`
	// Chooses is what the context needs for Explain to answer for this row.
	Chooses setupChoice `json:"chooses"`
	// Words and Typed have, by capability, the text of its cell and its witness as a person would type it.
	Words map[string]string `json:"words"`
	Typed map[string]string `json:"typed"`
}

func auditForPage(w *workspace.Workspace, _ noParams) (auditPage, error) {
	audited, err := w.Audit()
	page := auditPage{Headline: audited.Headline, Notes: audited.Notes, Rows: []auditRow{}}
	for _, id := range audit.Capabilities {
		page.Columns = append(page.Columns, menuEntry{string(id), id.Phrase()})
	}
	for i, setup := range audited.Setups {
		row := auditRow{Setup: setup, Platform: audited.Of[i].Platform, Chooses: choiceOf(audited.Of[i]), Words: map[string]string{}, Typed: map[string]string{}}
		for _, reach := range setup.Capabilities {
			row.Words[string(reach.ID)] = reach.Word()
			if reach.Call != nil {
				row.Typed[string(reach.ID)] = typedCall(*reach.Call)
			}
		}
		page.Rows = append(page.Rows, row)
	}
	return page, err
}

// typedCall writes a call so that it is read back as it is.
func typedCall(call policy.Call) string {
	if command := call.Input.Get("command"); command.Exists() && call.Input.Len() == 1 {
		return call.Tool + "(" + command.Str() + ")"
	}
	return call.Tool + " " + call.Input.JSON()
}

type closingParams struct {
	Row        int              `json:"row"`
	Capability audit.Capability `json:"capability"`
}

func closeCapability(w *workspace.Workspace, params closingParams) (audit.Closing, error) {
	audited, err := w.Audit()
	if err != nil {
		return audit.Closing{}, err
	}
	if params.Row < 0 || params.Row >= len(audited.Of) || params.Capability.Phrase() == "" {
		return audit.Closing{}, errors.New("the audit has no such cell")
	}
	return auditor.Close(audited.Of[params.Row].Policy.Auditor(), params.Capability), nil
}

func writeAudit(w *workspace.Workspace, options share.Options) (noParams, []byte, error) {
	text, err := share.WriteAudit(w, options)
	return noParams{}, []byte(text), err
}

func auditForLibrary(w *workspace.Workspace, _ noParams) (audit.Report, error) {
	return library(w).Audit()
}

func reviewFolders(w *workspace.Workspace, _ noParams) (review.Folder, error) {
	return compare.ReviewFolders(w)
}

func listScripts(w *workspace.Workspace, _ noParams) ([]string, error) {
	return slices.AppendSeq([]string{}, maps.Keys(w.Scripts())), nil
}

func previewTidy(w *workspace.Workspace, params documentParams) (review.Tidied, error) {
	return compare.PreviewTidy(w, params.Document)
}

func tidy(w *workspace.Workspace, params documentParams) (review.Tidied, error) {
	return compare.Tidy(w, params.Document)
}
