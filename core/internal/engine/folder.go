package engine

import (
	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/workspace"
)

// The page opens a folder in two steps: it sends the names of the files, and then the few that were picked.

type folderParams struct {
	Folder string   `json:"folder"`
	Names  []string `json:"names"`
}

func findInFolder(_ *workspace.Workspace, params folderParams) ([]doc.Document, error) {
	found, err := workspace.Find(params.Folder, params.Names)
	return append([]doc.Document{}, found...), err
}

// keepFound names the documents of the case that belong to a platform.
func keepFound(w *workspace.Workspace, _ noParams) ([]string, error) {
	kept := []string{}
	for _, d := range w.Documents() {
		if d.Kind.Platform != nil || d.IsKindGiven {
			kept = append(kept, d.Name)
		}
	}
	return kept, nil
}

// digestScripts gives, for each document, the text that stands for it in a review.
func digestScripts(w *workspace.Workspace, _ noParams) (map[string]string, error) {
	digests := map[string]string{}
	for _, d := range w.Case().Documents {
		digests[d.Name] = core.ScriptDigest(d.Text)
	}
	return digests, nil
}
