package doc

import (
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/words"
)

// A duplicate is a key that an object has twice.
type duplicate struct {
	key           string
	earlier, last Span
}

// A keyFilter rules out duplicates in most objects, by the length and the outer letters of each key.
type keyFilter struct {
	seen      [4]uint64
	mayRepeat bool
}

func (k *keyFilter) add(text string, n *node) {
	if n.flags&keyAside != 0 {
		k.mayRepeat = true
		return
	}
	hash := uint8(n.keyLength)*67 + text[n.keyStart+1]*13 + text[n.keyStart+int32(n.keyLength)-2]
	word, bit := &k.seen[hash/64], uint64(1)<<(hash%64)
	k.mayRepeat = k.mayRepeat || *word&bit != 0
	*word |= bit
}

// Up to this many members, comparing each pair of keys beats a map.
const fewMembers = 16

// shadowDuplicates hides each member that a later one overrides, and appends those to found.
func shadowDuplicates(object Value, found []duplicate) []duplicate {
	var (
		few   [fewMembers]int32
		sizes [fewMembers]int
		many  map[string]int32
		count int
	)
	file, end := object.file, object.node().next
	for i := object.index + 1; i < end; i, count = file.tape.at(i).next, count+1 {
		key, earlier := Value{file, i}.Key(), int32(0)
		if count < fewMembers {
			for j := range count {
				if sizes[j] == len(key) && (Value{file, few[j]}).Key() == key {
					earlier = few[j]
				}
			}
			few[count], sizes[count] = i, len(key)
		} else {
			if many == nil {
				many = map[string]int32{}
				for _, j := range few {
					many[Value{file, j}.Key()] = j
				}
			}
			earlier, many[key] = many[key], i
		}
		if earlier != 0 {
			file.tape.at(earlier).flags |= shadowed
			if len(found) < MaxFindings {
				found = append(found, duplicate{key, Value{file, earlier}.KeySpan(), Value{file, i}.KeySpan()})
			}
		}
	}
	return found
}

func (f *File) reportDuplicates(duplicates []duplicate) {
	for _, d := range duplicates {
		earlier := f.Place(d.earlier)
		f.report(codes.SyntaxDuplicateKey.At(f.Place(d.last), "%s is set twice. This last one wins, and the one on line %d is ignored.",
			words.Code(d.key), earlier.Line).WithNote(earlier, "This one is ignored."))
	}
}
