// Package schema validates any JSON value against a JSON Schema, and reports each mistake
// once, at its place, in plain words.
//
// The verdict is that of github.com/santhosh-tekuri/jsonschema/v5. This package resolves the
// references for it, hands it only what the schema can observe, bounds its work, and rewrites
// its errors. Nothing is ever fetched or read from disk.
package schema

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/words"
)

// Schema is a compiled schema. It is safe for concurrent use.
type Schema struct {
	engine *engine
	node   *node // Nil for a draft's meta-schema.
	root   *jsonschema.Schema
	view   *view
	// accepted holds the sketches of values that passed. A log has few distinct ones.
	accepted map[string]struct{}
	sketch   []byte
}

// Resource is a further schema that a `$ref` may name by its URL.
type Resource struct {
	URL  string
	Text string
}

// Compile compiles a user's schema, which may be nested in a bigger document.
// The findings are the schema's own faults. If there are any, the Schema is nil.
func Compile(source doc.Value, others ...Resource) (*Schema, []finding.Finding) {
	if !source.Exists() {
		return nil, []finding.Finding{codes.SchemaInvalid.At(finding.Place{}, "There is no schema to validate against.")}
	}
	e := newEngine(func(url string) *doc.File {
		for _, other := range others {
			if address, _ := resolveURL(ownURL, other.URL); address == url {
				return doc.Read(doc.Document{Name: other.URL, Text: other.Text})
			}
		}
		return nil
	})
	root := e.addDocument(ownURL, source, latest)
	e.link(root)
	if len(e.faults) > 0 {
		finding.Sort(e.faults)
		return nil, e.faults[:min(len(e.faults), doc.MaxFindings)]
	}
	return &Schema{engine: e, node: root}, nil
}

// Set is a folder of trusted schemas, which may refer to each other by file name.
type Set struct {
	engine  *engine
	schemas map[string]*Schema
}

// NewSet returns the set of the schemas in files. It reads each when it is first needed.
func NewSet(files fs.FS) *Set {
	e := newEngine(func(url string) *doc.File {
		text, err := fs.ReadFile(files, path.Base(url))
		if err != nil {
			return nil
		}
		return doc.Read(doc.Document{Name: path.Base(url), Text: string(text)})
	})
	e.trusted = true
	return &Set{engine: e, schemas: map[string]*Schema{}}
}

// Schema returns the schema at a reference such as "events.schema.json" or
// "events.schema.json#/$defs/toolUse". It panics if there is none, or if it is faulty.
// It is safe for concurrent use.
func (s *Set) Schema(ref string) *Schema {
	e := s.engine
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if s.schemas[ref] == nil {
		root, problem := e.find(ownURL, ref, latest)
		e.link(root)
		if len(e.faults) > 0 {
			problem = fmt.Sprintf("%s:%d: %s", e.faults[0].File, e.faults[0].Line, e.faults[0].Message)
		}
		if problem != "" {
			panic("schema " + ref + ": " + problem)
		}
		s.schemas[ref] = &Schema{engine: e, node: root}
	}
	return s.schemas[ref]
}

// Validate returns the mistakes in v, in reading order and all as errors. A missing value has none.
// A finding whose code starts with "limit/" means that v was not checked, or not all were listed.
func (s *Schema) Validate(v doc.Value) []finding.Finding {
	if !v.Exists() {
		return nil
	}
	s.engine.mutex.Lock()
	defer s.engine.mutex.Unlock()
	return s.validate(v)
}

func (s *Schema) validate(v doc.Value) (findings []finding.Finding) {
	e := s.engine
	e.run = run{number: e.run.number + 1, value: v, steps: baseSteps, uses: baseUses, entered: s.node, scope: e.run.scope[:0]}
	defer func() {
		e.run.value = doc.Value{}
		switch stopped := recover().(type) {
		case nil:
		case refusal:
			findings = []finding.Finding{finding.Finding(stopped)}
		default:
			panic(stopped)
		}
	}()
	if size := v.Span().End - v.Span().Start; size > doc.MaxValueSize {
		refuse(v, codes.LimitSize, "This value was not validated: it is %s, and the limit is %s.", words.Size(size), words.Size(doc.MaxValueSize))
	}
	if s.view == nil {
		if s.root == nil {
			s.root = e.compiled(s.node)
		}
		s.view, s.accepted = e.viewOf([]*jsonschema.Schema{s.root}, false), map[string]struct{}{}
	}

	var sketched bool
	s.sketch, sketched = s.view.appendSketch(s.sketch[:0], v)
	if _, known := s.accepted[string(s.sketch)]; sketched && known {
		return nil
	}
	err := s.root.Validate(s.view.build(v, 0))
	if failure, failed := errors.AsType[*jsonschema.ValidationError](err); failed {
		return slices.Clip(e.report(failure, &spot{value: v, view: s.view}))
	}
	if err != nil {
		refuse(v, codes.SchemaRefLoop, "This value cannot be validated: the schema's dynamic references lead round in a circle.")
	}
	if sketched {
		if len(s.accepted) == maxSketches {
			clear(s.accepted)
		}
		s.accepted[string(s.sketch)] = struct{}{}
	}
	return nil
}
