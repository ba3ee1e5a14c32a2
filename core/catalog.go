package core

import (
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/link"
)

// A catalog lists what the page can offer.
type catalog struct {
	Version string      `json:"version"`
	Kinds   []kindEntry `json:"kinds"`
	Scopes  []menuEntry `json:"scopes"`
	Limits  limits      `json:"limits"`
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
}

func init() {
	register("catalog", func(*Workspace, struct{}) (catalog, []byte, error) {
		c := catalog{Version: Version, Limits: limits{doc.MaxDocumentSize, doc.MaxValueSize, doc.MaxDepth, link.MaxPayloadSize}}
		for _, k := range allKinds() {
			c.Kinds = append(c.Kinds, kindEntry{menuEntry{string(k.ID), k.Label}, k.platform, k.ScopeOf != nil, k.IsPolicy, k.FileName})
		}
		for _, scope := range scopes {
			c.Scopes = append(c.Scopes, menuEntry{string(scope), strings.ToUpper(string(scope[:1])) + string(scope[1:])})
		}
		return c, nil, nil
	})
}
