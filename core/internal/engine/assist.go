package engine

import (
	"path"
	"sort"
	"unicode/utf8"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/assist"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/workspace"
)

// A cursor counts lines and columns as a [finding.Place] does.
type cursor struct {
	Document string `json:"document"`
	Line     int    `json:"line"`
	Column   int    `json:"column"`
}

type hoverText struct {
	finding.Place
	// Message is "" where there is nothing to say.
	Message string `json:"message"`
}

func complete(w *workspace.Workspace, at cursor) (assist.Completions, error) {
	h, err := helpAt(w, at, assist.ToComplete)
	if h == nil {
		return assist.Completions{Options: []assist.Option{}}, err
	}
	var names []assist.Name
	if h.setup != nil {
		names = h.setup.Suggest(h.spot)
	}
	return assist.Complete(h.schema, h.spot, names), nil
}

func hover(w *workspace.Workspace, at cursor) (hoverText, error) {
	h, err := helpAt(w, at, assist.ToDescribe)
	if h == nil {
		return hoverText{}, err
	}
	text := hoverText{Place: h.file.Place(h.spot.Span())}
	if h.setup != nil {
		text.Message = h.setup.DescribeValue(h.spot)
	}
	if text.Message == "" {
		text.Message = assist.Describe(h.schema, h.spot)
	}
	return text, nil
}

// editorHelp is a spot, and those who know about it.
type editorHelp struct {
	file   *doc.File
	spot   assist.Spot
	schema assist.Schema
	// setup is nil beside a schema of the user's.
	setup *model.Setup
}

// helpAt returns nil where there is no help to give.
func helpAt(w *workspace.Workspace, at cursor, locate func(*doc.File, int) (assist.Spot, bool)) (*editorHelp, error) {
	d, err := w.Document(at.Document)
	if err != nil {
		return nil, err
	}
	spot, found := locate(d.File, at.offsetIn(d.File))
	if !found {
		return nil, nil
	}
	h := &editorHelp{file: d.File, spot: spot}
	if own := w.Find(w.Case().View.Schema); own != nil && own != d {
		h.schema.Own = own.Root()
		return h, nil
	}
	kind := kindBeingTyped(d, spot.Mended)
	if kind.Schema == "" {
		return nil, nil
	}
	h.schema.Builtin = kind.Schema
	mended := model.Document{File: spot.Mended, Kind: kind.ID, Scope: d.Scope}
	if mended.Scope == "" && kind.ScopeOf != nil {
		mended.Scope = kind.ScopeOf(d.Name)
	}
	files := w.FilesFor(kind.Platform, d)
	files.Documents = append(files.Documents, mended)
	h.setup = workspace.SetupWith(spot.Mended.Name, kind.Platform.Discover(files))
	return h, nil
}

// kindBeingTyped sees past a half-typed key, which can hide all that tells a document's kind.
func kindBeingTyped(d *workspace.Document, mended *doc.File) workspace.Kind {
	if d.Kind.Platform != nil || d.IsKindGiven {
		return d.Kind
	}
	kind := workspace.KindByID(workspace.DetectKind(mended))
	if kind.Platform == nil && mended.Root().Len() == 0 {
		// In a file that is only begun, a usual name is the one sign.
		for _, named := range workspace.Kinds() {
			if named.FileName == path.Base(d.Name) {
				return named
			}
		}
	}
	return kind
}

func (c cursor) offsetIn(f *doc.File) int {
	offset := sort.Search(len(f.Text), func(offset int) bool {
		at := f.Place(doc.Span{Start: offset, End: offset})
		return at.Line > c.Line || (at.Line == c.Line && at.Column >= c.Column)
	})
	for offset < len(f.Text) && !utf8.RuneStart(f.Text[offset]) {
		offset++
	}
	return offset
}
