package schema

import (
	"net/url"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/words"
)

// ownURL is the base of a schema that has no `$id`.
const ownURL = "permlens:///"

// engine holds a group of schema documents that may refer to each other.
type engine struct {
	open    func(url string) *doc.File // Nil if there is no such document.
	trusted bool
	faults  []finding.Finding

	nodes       []*node
	nodeAt      map[doc.Value]*node
	resources   map[string]*resource
	dynamic     map[string][]*node // The nodes that carry each dynamic anchor.
	unlinked    []*node
	steps       map[doc.Value]map[string]doc.Value
	patternSize int

	mutex   sync.Mutex // Validation fills in what follows.
	schemas map[string]*jsonschema.Schema
	views   map[string]*view
	run     run
}

func newEngine(open func(url string) *doc.File) *engine {
	return &engine{
		open: open, nodeAt: map[doc.Value]*node{}, resources: map[string]*resource{}, dynamic: map[string][]*node{},
		steps: map[doc.Value]map[string]doc.Value{}, schemas: map[string]*jsonschema.Schema{}, views: map[string]*view{},
	}
}

// resource is a document, or a subschema with an `$id` of its own.
type resource struct {
	url     string
	dialect dialect
	root    *node
	parent  *resource
	anchors map[string]*node
	dynamic map[string]*node
}

// recursiveAnchor stands for `$recursiveAnchor: true` among the dynamic anchors.
const recursiveAnchor = "#"

// node is one subschema.
type node struct {
	id       int
	value    doc.Value
	resource *resource
	depth    int
	size     int // It and the subschemas in it, without definitions.
	inPlace  []*node
	inside   []*node

	linked     bool
	references []reference
	compiled   *jsonschema.Schema
}

func (e *engine) fail(at doc.Value, code *codes.Finding, format string, args ...any) {
	e.faults = append(e.faults, code.At(at.File().Place(mark(at)), format, args...))
}

// addDocument indexes a schema document. It returns nil if that is faulty.
func (e *engine) addDocument(url string, v doc.Value, fallback dialect) *node {
	r := &resource{url: url, anchors: map[string]*node{}, dynamic: map[string]*node{}}
	e.resources[url] = r
	before := len(e.faults)
	if r.dialect = e.dialectOf(v, fallback); len(e.faults) == before {
		r.root = e.addTree(v, r)
	}
	return r.root
}

// addTree indexes a schema that no indexed schema holds. It returns nil if that is faulty.
func (e *engine) addTree(v doc.Value, r *resource) *node {
	before := len(e.faults)
	if size := v.Span().End - v.Span().Start; size > maxSchemaSize {
		e.fail(v, codes.LimitSchemaSize, "This schema is %s, and the limit is %s.", words.Size(size), words.Size(maxSchemaSize))
		return nil
	}
	n := e.index(v, r, 0)
	if len(e.faults) == before && !e.trusted {
		e.faults = append(e.faults, metaSchema(r.dialect).Validate(v)...)
	}
	if len(e.faults) > before {
		return nil
	}
	return n
}

func (e *engine) dialectOf(v doc.Value, fallback dialect) dialect {
	declared := v.Get("$schema")
	if declared.Type() != doc.String {
		return fallback
	}
	if d, known := draftAt(declared.Str()); known {
		return d
	}
	if meta := e.open(strings.TrimSuffix(declared.Str(), "#")); meta != nil {
		if d, known := draftAt(meta.Root().Get("$schema").Str()); known {
			d, unknown := d.withVocabularies(meta.Root().Get("$vocabulary"))
			if unknown != "" {
				e.fail(declared, codes.SchemaUnknownDraft, "This meta-schema requires the vocabulary %s, which cannot be checked here.", words.Code(unknown))
			}
			return d
		}
	}
	e.fail(declared, codes.SchemaUnknownDraft, "%s is not one of the drafts 4, 6, 7, 2019-09 and 2020-12, and nothing is fetched. "+
		"If this is a schema, name a draft such as `https://json-schema.org/draft/2020-12/schema`, or leave `$schema` out.", words.Code(declared.Str()))
	return fallback
}

func (e *engine) index(v doc.Value, r *resource, depth int) *node {
	if n := e.nodeAt[v]; n != nil {
		return n
	}
	n := &node{id: len(e.nodes), value: v, resource: r, depth: depth, size: 1}
	e.nodes, e.nodeAt[v] = append(e.nodes, n), n
	if depth > maxSchemaDepth {
		e.fail(v, codes.LimitSchemaDepth, "This subschema is inside more than %d others. Move a part to `$defs` and refer to it.", maxSchemaDepth)
		return n
	}
	e.identify(n)
	before := len(e.faults)
	for name, member := range v.Members() {
		role := r.dialect.roleOf(v, name)
		if role == assertion {
			e.checkAssertion(name, member)
		}
		if role <= assertion {
			continue
		}
		for _, sub := range subschemas(name, member) {
			child := e.index(sub, n.resource, depth+1)
			switch role {
			case inPlace:
				n.inPlace, n.size = append(n.inPlace, child), n.size+child.size
			case inside:
				n.inside, n.size = append(n.inside, child), n.size+child.size
			}
		}
	}
	for pattern, member := range v.Get("patternProperties").Members() {
		e.weighPattern(pattern, member)
	}
	if n.size > maxSubschemas && len(e.faults) == before {
		e.fail(v, codes.LimitSchemaSize, "This schema holds more than %s subschemas. Move parts to `$defs` and refer to them.", words.Number(maxSubschemas))
	}
	return n
}

func subschemas(name string, member doc.Value) (found []doc.Value) {
	if !keywords[name].named && isSchema(member) {
		return []doc.Value{member}
	}
	for _, child := range children(member) {
		if isSchema(child) {
			found = append(found, child)
		}
	}
	return found
}

func (e *engine) checkAssertion(name string, member doc.Value) {
	if name == "pattern" {
		e.weighPattern(member.Str(), member)
	}
	huge := firstWithin(member, func(v doc.Value) bool { return v.Type() == doc.Number && isHuge(v.JSON()) })
	if huge.Exists() {
		e.faults = append(e.faults, hugeNumber(huge))
	}
}

// identify records the names by which a reference can reach n.
func (e *engine) identify(n *node) {
	v, r, d := n.value, n.resource, n.resource.dialect
	id := d.idOf(v)
	address, anchor := resolveURL(r.url, id.Str())
	if address != r.url && address != "" {
		if other := e.resources[address]; other != nil && !e.trusted {
			e.fail(id, codes.SchemaInvalid, "Two schemas have the id %s, so a reference to it is ambiguous.", words.Code(id.Str()))
		}
		if own, known := draftAt(v.Get("$schema").Str()); known && own.version != d.version {
			e.fail(v.Get("$schema"), codes.SchemaUnknownDraft, "This part names another draft than the schema around it. One document can use only one draft here.")
		}
		r = &resource{url: address, dialect: d, root: n, parent: r, anchors: map[string]*node{}, dynamic: map[string]*node{}}
		e.resources[address], n.resource = r, r
	}
	if r.root == nil {
		r.root = n
	}
	r.anchors[anchor] = n
	if d.version >= 2019 {
		r.anchors[v.Get("$anchor").Str()] = n
	}
	dynamic := ""
	if d.version == 2019 && r.root == n && v.Get("$recursiveAnchor").IsTrue() {
		dynamic = recursiveAnchor
	} else if d.version == 2020 {
		dynamic = v.Get("$dynamicAnchor").Str()
	}
	if dynamic != "" {
		r.anchors[dynamic], r.dynamic[dynamic] = n, n
		e.dynamic[dynamic], e.unlinked = append(e.dynamic[dynamic], n), append(e.unlinked, n)
	}
}

// resolveURL returns the document that ref names, or "" if it is no URL, and its decoded fragment.
func resolveURL(base, ref string) (address, fragment string) {
	ref, fragment, _ = strings.Cut(ref, "#")
	if decoded, err := url.PathUnescape(fragment); err == nil {
		fragment = decoded
	}
	if ref == "" {
		return base, fragment
	}
	from, err := url.Parse(base)
	if err != nil {
		return "", fragment
	}
	to, err := from.Parse(ref)
	if err != nil {
		return "", fragment
	}
	return to.String(), fragment
}
