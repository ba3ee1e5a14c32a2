package engine

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/compare"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

// witnesses holds what the page needs to open a change's call in Explain.
type witnesses struct {
	Platform string `json:"platform"`
	// Typed has each change's call as a person would type it.
	Typed []string `json:"typed"`
}

func typeWitnesses(w *workspace.Workspace, left, right doc.Selection, changes []review.Change) *witnesses {
	before := w.Find(left.Document)
	p := compare.SharedKind(before, w.Find(right.Document)).Platform
	found := &witnesses{p.About().ID, []string{}}
	// Explain will have the later version in force, and the earlier one as the baseline.
	setups := w.Discover(p, w.FilesFor(p, before))
	setup := cmp.Or(workspace.SetupWith(right.Document, setups), setups[0])
	for _, change := range changes {
		found.Typed = append(found.Typed, typedForm(change.Call, setup.Policy))
	}
	return found
}

// typedForm returns the shortest way to type a call that reads back as that very call.
func typedForm(call policy.Call, reader model.Policy) string {
	forms := []string{call.Tool}
	for _, key := range []string{"command", "url", "file_path"} {
		if subject := call.Input.Get(key).Str(); subject != "" {
			forms = append(forms, subject, call.Tool+" "+subject)
		}
	}
	for _, form := range append(forms, call.Tool+" "+call.Input.JSON()) {
		if reader == nil {
			break
		}
		read, err := reader.ReadCall(strings.TrimSpace(form))
		if err == nil && read.Tool == call.Tool && inputOf(read) == inputOf(call) {
			return form
		}
	}
	whole, _ := json.Marshal(call) // It was read from JSON.
	return string(whole)
}

func inputOf(call policy.Call) string {
	if call.Input.Len() == 0 {
		return "{}"
	}
	canonical, _ := json.Marshal(call.Input.Any())
	return string(canonical)
}
