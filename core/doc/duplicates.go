package doc

import (
	"strings"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/words"
)

// A duplicate is a key that an object has twice.
type duplicate struct {
	key           string
	earlier, last Value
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
			few[count] = i
			sizes[count] = len(key)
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
				found = append(found, duplicate{key, Value{file, earlier}, Value{file, i}})
			}
		}
	}
	return found
}

func (f *File) reportDuplicates(duplicates []duplicate) {
	for _, d := range duplicates {
		earlier := f.Place(d.earlier.KeySpan())
		found := codes.SyntaxDuplicateKey.At(f.Place(d.last.KeySpan()), "%s is set twice. This last one wins, and the one on line %d is ignored.", words.Code(d.key), earlier.Line)
		found.Fix = f.joinLists(d)
		f.report(found.WithNote(earlier, "This one is ignored."))
	}
}

// joinLists moves the items of an ignored list into the one that wins. It is nil for other values.
func (f *File) joinLists(d duplicate) *finding.Fix {
	if d.earlier.Type() != Array || d.last.Type() != Array || f.Syntax != SyntaxJSON {
		return nil
	}
	const blanks = " \t\r\n"
	ignored := d.earlier.Span()
	// A later member follows, so a comma does too.
	after, hasComma := strings.CutPrefix(strings.TrimLeft(f.Text[ignored.End:], blanks), ",")
	if !hasComma {
		return nil
	}
	items := strings.TrimRight(f.Text[ignored.Start+1:ignored.End-1], blanks)
	if d.earlier.Len() > 0 && d.last.Len() > 0 {
		items += ","
		if !strings.ContainsAny(f.Text[d.last.Span().Start+1:][:1], blanks) {
			items += " "
		}
	}
	member := Span{Start: d.earlier.KeySpan().Start, End: len(f.Text) - len(strings.TrimLeft(after, blanks))}
	opening := Span{Start: d.last.Span().Start, End: d.last.Span().Start + 1}
	return &finding.Fix{Title: "Join the two lists", Edits: []finding.Edit{f.Edit(member, ""), f.Edit(opening, "["+items)}}
}
