package embed

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/workspace"
)

// shortName drops an address's leading folders, up to one that tells the file from another, or tells its kind or scope.
func (e Element) shortName(address string) string {
	whole := pathOf(address)
	name := whole
	for {
		_, rest, found := strings.Cut(name, "/")
		isShared := slices.ContainsFunc(e.Files, func(other doc.Document) bool {
			return other.Name != address && strings.HasSuffix("/"+pathOf(other.Name), "/"+rest)
		})
		if !found || isShared || meaningOf(rest) != meaningOf(whole) {
			return name
		}
		name = rest
	}
}

func pathOf(address string) string {
	if parsed, err := url.Parse(address); err == nil {
		address = parsed.Path
	}
	return path.Join("/", address)[1:]
}

// meaningOf returns the kind and the scope that a name alone tells.
func meaningOf(name string) doc.Document {
	return doc.Document{Kind: workspace.DetectKind(doc.Read(doc.Document{Name: name, Text: "{}"})), Scope: workspace.KindByID(doc.KindSettings).ScopeOf(name)}
}

// named gives a document a name that is not taken: its own, or else one that fits its content.
func named(d doc.Document, others []doc.Document) doc.Document {
	if d.Name == "" {
		file := doc.Read(d)
		name := workspace.KindByID(workspace.DetectKind(file)).FileName
		d.Name = strings.TrimSuffix(name, path.Ext(name)) + "." + strings.Replace(string(file.Syntax), "markdown", "md", 1)
	}
	extension := path.Ext(d.Name)
	stem := strings.TrimSuffix(d.Name, extension)
	for n := 2; slices.ContainsFunc(others, func(other doc.Document) bool { return other.Name == d.Name }); n++ {
		d.Name = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
	return d
}
