package diff

import (
	"strconv"
	"strings"

	"github.com/wI2L/jsondiff"

	"github.com/permlens/permlens/core/doc"
)

var pointerEscaper = strings.NewReplacer("~", "~0", "/", "~1")

// pointerStep is what a key adds to a JSON Pointer.
func pointerStep(key string) string { return "/" + pointerEscaper.Replace(key) }

// Paths repeat, so a patch can be many times the size of its documents.
const maxPatchSize = 2 * doc.MaxValueSize

// Patch returns the RFC 6902 patch that turns the left side into the right one, with an operation
// on each line and the values as they were written. One of over 50 MB gives way to a patch that
// replaces the whole.
func (d *Diff) Patch() []byte {
	if d.root.kind == Same {
		return []byte("[]")
	}
	var p patcher
	if d.root.inner == nil || !p.steps(d.root.inner, d.left.typ(), nil) {
		p.out = nil
		p.operation(jsondiff.OperationReplace, nil, &d.right)
	}
	p.out[0] = '[' // In place of the first operation's comma.
	return append(p.out, "\n]"...)
}

type patcher struct{ out []byte }

// steps writes the operations inside one container, and reports whether they fit.
func (p *patcher) steps(steps []step, container doc.Type, parent []byte) bool {
	index := 0 // All before it already equals the right side.
	path := func(child doc.Value) []byte {
		if container == doc.Array {
			return strconv.AppendInt(append(parent, '/'), int64(index), 10)
		}
		return append(parent, pointerStep(child.Key())...)
	}
	for _, s := range steps {
		switch {
		case s.kind == Same:
			index += len(s.right)
		case s.kind == Removed:
			for _, value := range s.left {
				if !p.operation(jsondiff.OperationRemove, path(value), nil) {
					return false
				}
			}
		case s.inner != nil:
			if !p.steps(s.inner, s.right[0].Type(), path(s.right[0])) {
				return false
			}
			index++
		default:
			name := jsondiff.OperationReplace
			if s.kind == Added {
				name = jsondiff.OperationAdd
			}
			for _, value := range s.right {
				if !p.operation(name, path(value), &Side{value: value}) {
					return false
				}
				index++
			}
		}
	}
	return true
}

func (p *patcher) operation(name string, path []byte, value *Side) (fits bool) {
	p.out = append(p.out, ",\n  {\"op\": \""+name+`", "path": `...)
	p.out = doc.AppendQuoted(p.out, string(path))
	if value != nil {
		p.out = value.appendJSON(append(p.out, `, "value": `...))
	}
	p.out = append(p.out, '}')
	return len(p.out) <= maxPatchSize
}

func (s Side) appendJSON(out []byte) []byte {
	if s.value.Exists() {
		return s.value.AppendCompact(out)
	}
	out = append(out, '[')
	for i, item := range s.list {
		if i > 0 {
			out = append(out, ',')
		}
		out = item.AppendCompact(out)
	}
	return append(out, ']')
}
