package engine

import (
	"strings"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/link"
)

// A catalog lists what the page can offer.
type catalog struct {
	Version string      `json:"version"`
	Kinds   []kindEntry `json:"kinds"`
	Scopes  []menuEntry `json:"scopes"`
	Limits  limits      `json:"limits"`
	// SkippedFolders need not be listed when a folder is opened.
	SkippedFolders []string `json:"skippedFolders"`
}

type menuEntry struct {
	ID    string `json:"id"`
	Label string `json:"label"`
}

type kindEntry struct {
	menuEntry
	// Platform is "" for a plain kind.
	Platform string `json:"platform"`
	Scoped   bool   `json:"scoped"`
	IsPolicy bool   `json:"isPolicy"`
	FileName string `json:"fileName"`
}

type limits struct {
	DocumentSize int `json:"documentSize"`
	ValueSize    int `json:"valueSize"`
	Depth        int `json:"depth"`
	LinkSize     int `json:"linkSize"`
	FolderFiles  int `json:"folderFiles"`
}

func listCatalog(*workspace.Workspace, noParams) (catalog, error) {
	c := catalog{Version: core.Version, Limits: limits{doc.MaxDocumentSize, doc.MaxValueSize, doc.MaxDepth, link.MaxPayloadSize, workspace.MaxFolderFiles}}
	c.SkippedFolders = workspace.SkippedFolders
	for _, kind := range workspace.Kinds() {
		entry := kindEntry{menuEntry: menuEntry{string(kind.ID), kind.Label}, Scoped: kind.ScopeOf != nil, IsPolicy: kind.IsPolicy, FileName: kind.FileName}
		if kind.Platform != nil {
			entry.Platform = kind.Platform.About().Name
		}
		c.Kinds = append(c.Kinds, entry)
	}
	for _, scope := range workspace.Scopes {
		c.Scopes = append(c.Scopes, menuEntry{string(scope), strings.ToUpper(string(scope[:1])) + string(scope[1:])})
	}
	return c, nil
}
