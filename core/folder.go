package core

import (
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/workspace"
)

// MaxFolderFiles is the most files that [ReadFolder] takes the names of.
const MaxFolderFiles = workspace.MaxFolderFiles

// SkipsFolder reports whether nothing is ever read from a folder, such as `node_modules`, given its path within the opened one.
func SkipsFolder(path string) bool { return workspace.IsSkipped(path + "/") }

// ReadFolder returns the documents of a project, or of a folder of logs. names are those of all its files, with
// slashes, and start with the name of the folder unless that is ".". read is called only for the few that may hold a
// policy or a log. Put the folder's name in [doc.Context.Folder].
func ReadFolder(folder string, names []string, read func(name string) ([]byte, error)) ([]doc.Document, error) {
	found, err := workspace.Find(folder, names)
	if err != nil {
		return nil, err
	}
	var documents []doc.Document
	for _, d := range found {
		data, err := read(d.Name)
		if err != nil {
			return nil, err
		}
		d.Text = doc.Decode(data)
		if workspace.IsWorthKeeping(d) {
			documents = append(documents, d)
		}
	}
	return documents, nil
}
