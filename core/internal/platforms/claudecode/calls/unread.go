package calls

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/words"
)

// unread counts the lines of some logs that were passed over. An unknown record counts as one line.
type unread struct {
	lines int
	// file and offset say where the first of them starts.
	file   *doc.File
	offset int
}

// unreadOf takes the records that were not understood, in the order of the files.
func unreadOf(files []*doc.File, unknown []doc.Value) unread {
	var u unread
	for _, f := range files {
		end := 0
		for _, record := range f.Records {
			u.addBroken(f, doc.Span{Start: end, End: record.Span().Start})
			if len(unknown) > 0 && unknown[0] == record {
				u.add(f, record.Span().Start)
				unknown = unknown[1:]
			}
			end = record.Span().End
		}
		u.addBroken(f, doc.Span{Start: end, End: len(f.Text)})
	}
	return u
}

func (u *unread) add(f *doc.File, offset int) {
	if u.lines == 0 {
		u.file = f
		u.offset = offset
	}
	u.lines++
}

// addBroken counts the lines between two records that hold more than punctuation.
func (u *unread) addBroken(f *doc.File, gap doc.Span) {
	if f.IsWhole() {
		return
	}
	for start := gap.Start; start < gap.End; {
		line := f.Text[start:gap.End]
		if length := strings.IndexAny(line, "\r\n"); length >= 0 {
			line = line[:length]
		}
		if strings.ContainsFunc(line, unicode.IsLetter) {
			u.add(f, start)
		}
		start += len(line) + 1
	}
}

func (u unread) note() string {
	line := u.file.Place(doc.Span{Start: u.offset, End: u.offset}).Line
	where := fmt.Sprintf("line %d of %s", line, words.Code(u.file.Name))
	if u.lines == 1 {
		return "1 line was not understood, so a call or a result may be missing: " + where + "."
	}
	return words.Count(u.lines, "line") + " were not understood, so calls or results may be missing. The first is " + where + "."
}
