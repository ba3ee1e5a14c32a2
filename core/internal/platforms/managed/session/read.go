package session

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
)

// A page is one list of events in a file, or the events that stand in it one after another.
type page struct {
	events []event
	// envelope is the top-level value that holds the list, if there is one.
	envelope doc.Value
	stream   *stream
	// isReversed says that it was written newest first.
	isReversed bool
	// isLast says that only an empty page follows it.
	isLast bool
}

// hasNewer and hasOlder report whether the page has a cursor to more events.
func (p *page) hasNewer() bool { return p.hasCursor(!p.isReversed) }
func (p *page) hasOlder() bool { return p.hasCursor(p.isReversed) }

func (p *page) hasCursor(isNext bool) bool {
	if isNext {
		return p.envelope.Get("next_page").Str() != "" && !p.isLast
	}
	return p.envelope.Get("prev_page").Str() != ""
}

// read splits the files into the pages of the history and the requests that are yet to be sent.
func (s *Session) read(files []*doc.File) (history []*page) {
	for _, f := range files {
		pages := s.pagesOf(f)
		// What the server went on from was sent, whatever it looks like.
		sent := len(pages)
		for sent > 0 && pages[sent-1].isRequest() {
			sent--
		}
		history = append(history, pages[:sent]...)
		s.requests = append(s.requests, pages[sent:]...)
	}
	return history
}

func (s *Session) pagesOf(f *doc.File) []*page {
	var pages []*page
	events, tops, from := make([]event, 0, len(f.Records)), f.Values, &stream{}
	start := 0
	for _, record := range f.Records {
		record.Reached("Joining the calls of")
		for len(tops) > 0 && tops[0].Span().End <= record.Span().Start {
			tops = tops[1:]
		}
		var envelope doc.Value
		if len(tops) > 0 && tops[0].Span().Start < record.Span().Start {
			envelope = tops[0]
		}
		e := readEvent(record)
		if e.kind == frame || (e.kind == other && e.id == "" && record.Get("type").Str() == "") {
			s.noteFrame(record)
			continue
		}
		if len(pages) == 0 || pages[len(pages)-1].envelope != envelope {
			pages = append(pages, &page{envelope: envelope, stream: from})
			start = len(events)
		}
		events = append(events, e)
		pages[len(pages)-1].events = events[start:]
	}
	if len(pages) > 0 && len(tops) > 1 {
		closing := tops[len(tops)-1]
		pages[len(pages)-1].isLast = closing.Get("data").Exists() && closing.Get("next_page").Str() == ""
	}
	return pages
}

func (s *Session) noteFrame(record doc.Value) {
	switch record.Get("type").Str() {
	case "error":
		s.errorBody = record.Get("error")
	case "event_start", "event_delta":
		s.hasPreviews = true
	}
}

// isRequest tells events on their way to the API from those that it has stored, which have ids.
func (p *page) isRequest() bool {
	for i := range p.events {
		e := &p.events[i]
		isByServer := !e.kind.isByClient() && (e.kind != other || isServerType(e.typeName()))
		if e.id != "" || e.at != 0 || isByServer {
			return false
		}
	}
	return true
}

func isServerType(name string) bool {
	family, _, _ := strings.Cut(name, ".")
	return slices.Contains([]string{"agent", "session", "span", "workflow_run"}, family)
}
