package core

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/compare"
	"github.com/permlens/permlens/core/internal/share"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/review"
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

// Scripts names the files that the commands of the case's hooks may run. A review of two folders
// compares those that the case has as documents of the kind [doc.KindScript].
func (w *Workspace) Scripts() []string { return slices.Sorted(maps.Keys(w.opened().Scripts())) }

// DiffFolders reviews the case's folder against [doc.Context.BaselineFolder], over all setups.
func (w *Workspace) DiffFolders() (review.Folder, error) { return compare.ReviewFolders(w.opened()) }

// CommentOnFolders writes that review as a masked comment for a pull request.
func (w *Workspace) CommentOnFolders(options ShareOptions) (CommentReport, error) {
	comment, err := share.WriteFolderComment(w.opened(), share.Options(options))
	return newCommentReport(comment), err
}

// ScriptDigest is the text for a document of the kind [doc.KindScript]. A review only asks whether a script changed,
// so what it says stays out of the case, and out of its link.
func ScriptDigest(script string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.ReplaceAll(script, "\r\n", "\n"))))
}
