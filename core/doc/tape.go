package doc

import "math"

// A tape holds all values of a file as a flat list of nodes in reading order. Nodes hold no
// pointers and no text, so a log costs less than its own size again and nothing to collect.
type tape struct {
	// Pages, since growing one slice would copy it and, in WebAssembly, never free the old one.
	pages []*[pageSize]node
	count int32
	// What the source does not spell the way JSON does is kept aside, by node index.
	keys    map[int32]string
	scalars map[int32]string
	// So are the ends of keys that a node's keyLength cannot measure.
	longKeyEnds map[int32]int
}

// pageSize makes a page just one of the allocator's sizes. It is small, as each made-up call has a tape.
const pageSize = 64

const longKey = math.MaxUint16

type node struct {
	keyStart   int32
	start, end int32
	next       int32  // The index after this node's last descendant.
	keyLength  uint16 // With its quotes. It is 0 outside an object, and at most longKey.
	typ        Type
	flags      uint8
}

const (
	escaped    = 1 << iota // A string with a backslash in it.
	keyAside               // The key is in tape.keys.
	valueAside             // The scalar is in tape.scalars.
	shadowed               // A later member has the same key.
	loose                  // The source text of this value is not JSON.
	broken                 // An item of a list of records that could not be read whole.
)

func (t *tape) at(i int32) *node { return &t.pages[uint32(i)/pageSize][uint32(i)%pageSize] }

func (t *tape) add() (int32, *node) {
	i := t.count
	if int(i) == len(t.pages)*pageSize {
		t.pages = append(t.pages, new([pageSize]node))
	}
	t.count++
	n := t.at(i)
	*n = node{next: t.count}
	return i, n
}

// setKey keeps aside a key that is not simply the text between its quotes, or is very long.
func (t *tape) setKey(i int32, key string, at Span) {
	if t.keys == nil {
		t.keys, t.longKeyEnds = map[int32]string{}, map[int32]int{}
	}
	t.keys[i] = key
	n := t.at(i)
	n.flags |= keyAside
	n.keyStart, n.keyLength = int32(at.Start), uint16(min(max(at.End-at.Start, 0), longKey))
	if n.keyLength == longKey {
		t.longKeyEnds[i] = at.End
	}
}

func (t *tape) setScalar(i int32, text string) {
	if t.scalars == nil {
		t.scalars = map[int32]string{}
	}
	t.scalars[i] = text
	t.at(i).flags |= valueAside | loose
}
