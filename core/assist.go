package core

import (
	"path"
	"slices"
	"sort"
	"unicode/utf8"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/assist"
	"github.com/permlens/permlens/core/internal/model"
)

// A cursor counts lines and columns as a [finding.Place] does.
type cursor struct {
	Document     string
	Line, Column int
}

type hoverText struct {
	finding.Place
	// Message is "" where there is nothing to say.
	Message string `json:"message"`
}

func init() {
	register("complete", func(w *Workspace, at cursor) (assist.Completions, []byte, error) {
		h, err := w.helpAt(at, assist.ToComplete)
		if h == nil {
			return assist.Completions{Options: []assist.Option{}}, nil, err
		}
		var names []assist.Name
		if h.assistant != nil {
			names = h.assistant.Suggest(h.spot)
		}
		return assist.Complete(h.schema, h.spot, names), nil, nil
	})
	register("hover", func(w *Workspace, at cursor) (hoverText, []byte, error) {
		h, err := w.helpAt(at, assist.ToDescribe)
		if h == nil {
			return hoverText{}, nil, err
		}
		text := hoverText{Place: h.file.Place(h.spot.Span())}
		if h.assistant != nil {
			text.Message = h.assistant.DescribeValue(h.spot)
		}
		if text.Message == "" {
			text.Message = assist.Describe(h.schema, h.spot)
		}
		return text, nil, nil
	})
}

// editorHelp is a spot, and those who know about it.
type editorHelp struct {
	file      *doc.File
	spot      assist.Spot
	schema    assist.Schema
	assistant model.Assistant
}

// helpAt returns nil where there is no help to give.
func (w *Workspace) helpAt(at cursor, locate func(*doc.File, int) (assist.Spot, bool)) (*editorHelp, error) {
	d, err := w.document(at.Document)
	if err != nil {
		return nil, err
	}
	spot, found := locate(d.File, at.offsetIn(d.File))
	if !found {
		return nil, nil
	}
	h := &editorHelp{file: d.File, spot: spot}
	if own, err := w.document(w.subject.View.Schema); err == nil && own != d {
		h.schema.Own = own.Root()
		return h, nil
	}
	k, scope := w.kindBeingTyped(d, spot.Mended), d.scope
	if h.schema.Builtin = k.Schema; k.Schema == "" {
		return nil, nil
	}
	if scope == "" && k.ScopeOf != nil {
		scope = k.ScopeOf(d.Name)
	}
	p := &platforms[slices.IndexFunc(platforms, func(p model.Platform) bool { return p.Name == k.platform })]
	input := w.inputFor(p, d)
	input.Documents = append(input.Documents, model.Document{File: spot.Mended, Kind: k.ID, Scope: scope})
	h.assistant, _ = p.Analyze(input).(model.Assistant)
	return h, nil
}

// kindBeingTyped sees past a half-typed key, which can hide all that tells a document's kind.
func (w *Workspace) kindBeingTyped(d *document, mended *doc.File) kind {
	if d.kind.platform != "" || w.subject.Documents[slices.Index(w.documents, d)].Kind != "" {
		return d.kind
	}
	k := kindByID(detectKind(mended))
	if k.platform == "" && mended.Root().Len() == 0 {
		// In a file that is only begun, a usual name is the one sign.
		for _, named := range allKinds() {
			if named.FileName == path.Base(d.Name) {
				return named
			}
		}
	}
	return k
}

func (c cursor) offsetIn(f *doc.File) int {
	offset := sort.Search(len(f.Text), func(offset int) bool {
		at := f.Place(doc.Span{Start: offset, End: offset})
		return at.Line > c.Line || at.Line == c.Line && at.Column >= c.Column
	})
	for offset < len(f.Text) && !utf8.RuneStart(f.Text[offset]) {
		offset++
	}
	return offset
}
