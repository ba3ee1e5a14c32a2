package schema

import (
	"maps"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/words"
)

// reference is a resolved `$ref`, `$dynamicRef` or `$recursiveRef`.
type reference struct {
	at     doc.Value
	target *node
	anchor string // The dynamic anchor that may override the target.
}

// link resolves the references and checks the patterns of all that root can reach.
// As with the library, a fault in a definition that nothing uses does no harm.
func (e *engine) link(root *node) {
	if root == nil {
		return
	}
	var reached []*node
	for e.unlinked = append(e.unlinked, root); len(e.unlinked) > 0 && len(e.faults) < doc.MaxFindings; {
		n := e.unlinked[0]
		if e.unlinked = e.unlinked[1:]; n.linked || n.resource == nil {
			continue
		}
		n.linked, reached = true, append(reached, n)
		e.checkPatterns(n)
		e.resolve(n, "$ref")
		switch n.resource.dialect.version {
		case 2019:
			e.resolve(n, "$recursiveRef")
		case 2020:
			e.resolve(n, "$dynamicRef")
		}
		e.unlinked = append(append(e.unlinked, n.inPlace...), n.inside...)
	}
	e.findLoop(reached)
}

func (e *engine) resolve(n *node, keyword string) {
	at := n.value.Get(keyword)
	if !at.Exists() {
		return
	}
	target, problem := e.find(n.resource.url, at.Str(), n.resource.dialect)
	if problem != "" {
		e.fail(at, codes.SchemaRef, "%s cannot be followed: %s", words.Code(at.Str()), problem)
	}
	if target == nil {
		return
	}
	ref := reference{at: at, target: target}
	_, anchor := resolveURL("", at.Str())
	if keyword == "$recursiveRef" {
		anchor = recursiveAnchor
	}
	if keyword != "$ref" && target.resource != nil && target.resource.dynamic[anchor] == target {
		ref.anchor = anchor
	}
	n.references, e.unlinked = append(n.references, ref), append(e.unlinked, target)
}

// find returns the subschema that a reference names. If there is none, it says why,
// unless the reason is a fault that has been reported at its own place.
func (e *engine) find(base, ref string, d dialect) (target *node, problem string) {
	address, fragment := resolveURL(base, ref)
	if e.resources[address] == nil {
		if meta := libraryMetaSchema(address, fragment); meta != nil {
			return &node{compiled: meta}, ""
		}
		file := e.open(address)
		switch {
		case file == nil:
			return nil, "it names another document, and nothing is fetched or read from disk. Copy that schema into `$defs` and refer to it there."
		case !file.IsSound() || !file.Root().Exists():
			return nil, "the document that it names is not valid JSON."
		}
		e.addDocument(address, file.Root(), d)
	}
	r := e.resources[address]
	switch {
	case r.root == nil || fragment == "":
		return r.root, ""
	case fragment[0] == '/':
		return e.follow(r.root, fragment)
	}
	if target = r.root.resource.anchors[fragment]; target == nil {
		return nil, "no subschema has the anchor " + words.Code(fragment) + "."
	}
	return target, ""
}

var unescapeStep = strings.NewReplacer("~1", "/", "~0", "~").Replace

func (e *engine) follow(from *node, pointer string) (target *node, problem string) {
	v, r := from.value, from.resource
	for step := range strings.SplitSeq(pointer[1:], "/") {
		if e.steps[v] == nil {
			e.steps[v] = maps.Collect(children(v))
		}
		step, steps := unescapeStep(step), e.steps[v]
		if v = steps[step]; !v.Exists() {
			problem = "the schema has no " + words.Code(step) + " there."
			if len(steps) <= maxCandidates {
				problem += didYouMean(closest(step, slices.Sorted(maps.Keys(steps))))
			}
			return nil, problem
		}
		if n := e.nodeAt[v]; n != nil {
			r = n.resource
		}
	}
	switch {
	case e.nodeAt[v] != nil:
		return e.nodeAt[v], ""
	case !isSchema(v):
		return nil, "it points at " + describe(v) + ", not at a schema."
	}
	return e.addTree(v, r), ""
}

// findLoop reports a circle of subschemas that all apply to the same value.
// It keeps its own stack, as a chain of references can be very long.
func (e *engine) findLoop(nodes []*node) {
	type frame struct {
		node *node
		next int
		via  doc.Value // The last reference on the way here.
	}
	onPath := map[*node]bool{}
	for _, start := range nodes {
		for path := []frame{{node: start}}; len(path) > 0; {
			top := &path[len(path)-1]
			n, i := top.node, top.next
			top.next++
			step := frame{via: top.via}
			switch ref := i - len(n.inPlace); {
			case ref < 0:
				step.node = n.inPlace[i]
			case ref >= len(n.references):
				onPath[n], path = false, path[:len(path)-1]
				continue
			case n.references[ref].anchor != "":
				continue
			default:
				step.node, step.via = n.references[ref].target, n.references[ref].at
			}
			onPath[n] = true
			if active, seen := onPath[step.node]; active {
				e.fail(step.via, codes.SchemaRefLoop, "%s leads back to itself without going into the value, so validation would never end.", words.Code(step.via.Str()))
				return
			} else if !seen {
				path = append(path, step)
			}
		}
	}
}

// targets returns every schema that a reference of s may lead to.
func (e *engine) targets(s *jsonschema.Schema) []*jsonschema.Schema {
	found := []*jsonschema.Schema{s.Ref}
	var nodes []*node
	if h := hookOf(s); h != nil {
		for _, ref := range h.node.references {
			nodes = append(append(nodes, ref.target), e.dynamic[ref.anchor]...)
		}
	} else if s.DynamicRef != nil || s.RecursiveRef != nil { // Only in the library's meta-schemas.
		found = append(found, s.DynamicRef, s.RecursiveRef, libraryMetaSchema(s.Draft.URL(), ""))
		nodes = slices.Concat(e.dynamic["meta"], e.dynamic[recursiveAnchor])
	}
	for _, n := range nodes {
		found = append(found, e.compiled(n))
	}
	return found
}
