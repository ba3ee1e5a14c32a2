// Package builtin reads the schemas that ship with Permlens, each once.
package builtin

import (
	"io/fs"
	"sync"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/schemas"
)

// files holds the schemas that have been read, by name.
var files sync.Map

// Schema returns a file of package schemas, such as "events.schema.json".
func Schema(name string) *doc.File {
	file, isRead := files.Load(name)
	if !isRead {
		text, _ := fs.ReadFile(schemas.Files, name) // The names are our own, and the tests read them all.
		file, _ = files.LoadOrStore(name, doc.Read(doc.Document{Name: name, Text: string(text)}))
	}
	return file.(*doc.File)
}
