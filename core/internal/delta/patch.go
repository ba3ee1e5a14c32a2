package delta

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
	if d.Root.Kind == Same {
		return []byte("[]")
	}
	var p patcher
	if d.Root.Inner == nil || !p.steps(d.Root.Inner, d.Left.Type(), nil) {
		p.out = nil
		p.operation(jsondiff.OperationReplace, nil, &d.Right)
	}
	p.out[0] = '[' // In place of the first operation's comma.
	return append(p.out, "\n]"...)
}

type patcher struct{ out []byte }

// steps writes the operations inside one container, and reports whether they fit.
func (p *patcher) steps(steps []Step, container doc.Type, parent []byte) bool {
	index := 0 // All before it already equals the right side.
	path := func(child doc.Value) []byte {
		if container == doc.Array {
			return strconv.AppendInt(append(parent, '/'), int64(index), 10)
		}
		return append(parent, pointerStep(child.Key())...)
	}
	for _, s := range steps {
		switch {
		case s.Kind == Same:
			index += len(s.Right)
		case s.Kind == Removed:
			for _, value := range s.Left {
				if !p.operation(jsondiff.OperationRemove, path(value), nil) {
					return false
				}
			}
		case s.Inner != nil:
			if !p.steps(s.Inner, s.Right[0].Type(), path(s.Right[0])) {
				return false
			}
			index++
		default:
			name := jsondiff.OperationReplace
			if s.Kind == Added {
				name = jsondiff.OperationAdd
			}
			for _, value := range s.Right {
				if !p.operation(name, path(value), &Side{Value: value}) {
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
		p.out = value.AppendJSON(append(p.out, `, "value": `...))
	}
	p.out = append(p.out, '}')
	return len(p.out) <= maxPatchSize
}

// AppendJSON appends the side as compact JSON.
func (s Side) AppendJSON(out []byte) []byte {
	if s.Value.Exists() {
		return s.Value.AppendCompact(out)
	}
	out = append(out, '[')
	for i, item := range s.Items {
		if i > 0 {
			out = append(out, ',')
		}
		out = item.AppendCompact(out)
	}
	return append(out, ']')
}
