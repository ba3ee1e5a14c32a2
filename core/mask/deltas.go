package mask

import (
	"slices"
	"sort"
	"strings"
)

// A stream is a text that a log holds in pieces, one in each delta event. A secret may lie across them.
type stream struct {
	// text is the pieces joined as one JSON string, still with their escapes.
	text   []byte
	pieces []piece
}

// A piece says where a stretch of a stream lies in the stream and in the log.
type piece struct{ joined, written, length int }

var (
	deltaTextKeys = []string{"text", "partial_json", "thinking", "content", "delta"}
	// These tell apart streams whose events alternate.
	streamKeys = []string{"index", "event_id", "parent_tool_use_id", "session_thread_id"}
)

// streamsOf joins the deltas of a log, whatever its layout is.
func streamsOf(log string) []*stream {
	const key, reach = `"delta"`, 400
	var streams []*stream
	open := map[string]*stream{}
	for previous := 0; ; {
		i := strings.Index(log[previous:], key)
		if i < 0 {
			break
		}
		i += previous
		if strings.Contains(log[previous:i], `"content_block_start"`) {
			clear(open)
		}
		previous = i + len(key)
		text, found := deltaText(log, i, min(len(log), i+reach))
		if !found {
			continue
		}
		before, after := log[max(0, i-reach):i], log[text.next:min(len(log), text.next+reach)]
		id := streamID(before[strings.LastIndexByte(before, '\n')+1:] + after[:lineEnd(after, 0)])
		if open[id] == nil {
			open[id] = &stream{text: []byte{'"'}}
			streams = append(streams, open[id])
		}
		s := open[id]
		s.pieces = append(s.pieces, piece{len(s.text), text.start, text.end - text.start})
		s.text = append(s.text, log[text.start:text.end]...)
		previous = text.next
	}
	return slices.DeleteFunc(streams, func(s *stream) bool { return len(s.pieces) < 2 })
}

// deltaText finds the string that the delta at i adds. Its key starts before limit.
func deltaText(log string, i, limit int) (region, bool) {
	for i < limit && log[i] != '}' {
		if log[i] != '"' {
			i++
			continue
		}
		key := doubleQuoted(log, i+1)
		value := skip(log, min(len(log), key.next+1), space)
		if at(log, key.next) == ':' && at(log, value) == '"' && slices.Contains(deltaTextKeys, log[key.start:key.end]) {
			return doubleQuoted(log, value+1), true
		}
		i = key.next
	}
	return region{}, false
}

// streamID returns the values of the members of an event that say which stream it belongs to.
func streamID(event string) string {
	var id strings.Builder
	for _, key := range streamKeys {
		if _, rest, found := strings.Cut(event, `"`+key+`":`); found {
			rest = strings.TrimLeft(rest, ` "`)
			id.WriteString(rest[:skip(rest, 0, wordChar)])
		}
		id.WriteByte(' ')
	}
	return id.String()
}

// findInStreams returns the hits that find gives for the joined texts, as hits in the log.
// A secret's placeholder goes where the secret starts, and its other pieces are removed.
func findInStreams(streams []*stream, find func(text string) []hit) []hit {
	var hits []hit
	for _, s := range streams {
		for _, h := range find(string(s.text) + `"`) {
			first := sort.Search(len(s.pieces), func(i int) bool { return s.pieces[i].joined+s.pieces[i].length > h.start })
			for i := first; i < len(s.pieces) && s.pieces[i].joined < h.end && h.secret != nil; i++ {
				p := s.pieces[i]
				start, end := max(h.start-p.joined, 0), min(h.end-p.joined, p.length)
				hits = append(hits, hit{start: p.written + start, end: p.written + end, secret: h.secret, isRest: i > first})
			}
		}
	}
	return hits
}
