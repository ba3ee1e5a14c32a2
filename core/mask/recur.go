package mask

import (
	"encoding/base64"
	"encoding/hex"
	"maps"
	"slices"
	"sort"
	"strings"
)

// recurrences finds known secrets where nothing around them gives them away.
type recurrences struct {
	collector
	secrets, words dictionary
	// starts marks the pairs of bytes that a secret, a word or a placeholder can start with.
	starts [1 << 16]bool
}

func newRecurrences(known *registry) *recurrences {
	r := &recurrences{secrets: newDictionary(known.secretEntries(), false), words: newDictionary(known.wordEntries(), true)}
	for _, spelling := range slices.Concat(r.secrets.spellings, stems) {
		r.starts[pairAt(spelling, 0)] = true
	}
	for _, word := range slices.Concat(r.words.spellings, []string{namePrefix}) {
		for _, first := range []byte{word[0], upperByte(word[0])} {
			for second := range 1 << 8 {
				if len(word) == 1 || word[1] == lowerByte(byte(second)) {
					r.starts[int(first)<<8|second] = true
				}
			}
		}
	}
	return r
}

// secretEntries returns the secrets to look for, by each spelling in which they may come back.
func (r *registry) secretEntries() map[string]entry {
	entries := map[string]entry{}
	for spelling, s := range r.bySpelling {
		reach := s.reach()
		if reach == reachNowhere || s.kind.isOwn() || r.isGuessInForm(spelling) {
			continue
		}
		entries[spelling] = entry{secret: s, reach: reach}
		if inForm := strings.ReplaceAll(spelling, " ", "+"); r.bySpelling[inForm] == nil || r.isGuessInForm(inForm) {
			entries[inForm] = entries[spelling]
		}
		if s.kind == kindPassword && reach == reachAnywhere && spelling == s.text {
			for _, disguise := range disguisesOf(s.text) {
				if r.bySpelling[disguise] == nil {
					entries[disguise] = entries[spelling]
				}
			}
		}
	}
	return entries
}

// wordEntries returns the names and the user's own words to look for, in any case.
func (r *registry) wordEntries() map[string]entry {
	entries := r.homesInAnyCase()
	for spelling, c := range r.chosen {
		entries[spelling] = entry{c.secret, reachName, c.lead, c.tail}
	}
	for spelling, s := range r.words {
		entries[spelling] = entry{secret: s, reach: reachAnywhere}
		if (len(spelling) < 4 && !hasAny(spelling, nonASCII)) || isNumber(spelling) {
			entries[spelling] = entry{secret: s, reach: reachWord}
		}
	}
	return entries
}

// isGuessInForm reports whether a guessed word is another secret as a web form spells it, with + for each blank.
func (r *registry) isGuessInForm(spelling string) bool {
	return r.bySpelling[spelling].kind == kindGuess && strings.Contains(spelling, "+") && r.bySpelling[strings.ReplaceAll(spelling, "+", " ")] != nil
}

// disguisesOf returns a password in hex and in base64, also with the line break that echo adds.
func disguisesOf(password string) []string {
	return []string{
		hex.EncodeToString([]byte(password)),
		base64.StdEncoding.EncodeToString([]byte(password)),
		base64.StdEncoding.EncodeToString([]byte(password + "\n")),
	}
}

func pairAt(text string, i int) uint16 { return uint16(text[i])<<8 | uint16(at(text, i+1)) }

func (r *recurrences) find(text string) []hit {
	r.hits = nil
	if len(r.secrets.spellings)+len(r.words.spellings) > 0 {
		r.search(text, false)
	}
	return r.hits
}

// search adds the hits in one layer. isTerm says that the layer is a key or the name of a type.
func (r *recurrences) search(text string, isTerm bool) {
	isJSON, encodedEnd := startsAsJSON(text), 0
	for i := 0; i < len(text); i++ {
		b := text[i]
		if r.starts[pairAt(text, i)] {
			if length := placeholderLength(text[i:]); length > 0 {
				i += length - 1
				continue
			}
			i += max(r.match(&r.secrets, text, i, isTerm, isJSON), r.match(&r.words, text, i, isTerm, isJSON))
		}
		if is(b, wordChar|blank) || r.depth >= maxLayers || text[i] != b {
			continue
		}
		switch {
		case opensQuote(b) && !is(at(text, i-1), alnum):
			if q, ok := quoted(text, i); ok {
				term := at(text, q.next) == ':' || followsTypeKey(text, i)
				r.within(text, q, func(inner string) { r.search(inner, term) })
				i, encodedEnd = q.next-1, q.next
			}
		case i >= encodedEnd && (b == '\\' || isPercentEscape(text, i)):
			run := encodedRun(text, i, encodedEnd)
			r.within(text, run, func(inner string) {
				if len(inner) < run.end-run.start {
					r.search(inner, false)
				}
			})
			encodedEnd = run.end
		}
	}
}

// encodedRun returns the stretch around an escape outside quotes, from floor at the earliest.
func encodedRun(text string, i, floor int) region {
	run := region{start: i, end: i, encoding: percents}
	if text[i] == '\\' {
		run.encoding = backslashes
	}
	for run.start > floor && !is(text[run.start-1], space) && text[run.start-1] != '"' {
		run.start--
	}
	for run.end < len(text) && !is(text[run.end], space) && (text[run.end] != '"' || text[run.end-1] == '\\') {
		run.end++
	}
	return run
}

func startsAsJSON(text string) bool {
	text = strings.TrimPrefix(text, "\uFEFF")
	text = text[skip(text, 0, space):]
	return isOneOf(at(text, 0), `{["`) || strings.HasPrefix(text, "event:") || strings.HasPrefix(text, "data:")
}

func followsTypeKey(text string, i int) bool {
	before := text[:skipBack(text, i, blank)]
	return strings.HasSuffix(before, `"type":`) || strings.HasSuffix(before, "type:")
}

// match adds the longest entry that fits at i. It returns how many bytes to pass over, which keeps
// the search linear on a long secret that repeats itself.
func (r *recurrences) match(d *dictionary, text string, i int, isTerm, isJSON bool) int {
	best := hit{}
	walked := d.prefixes(text[i:], func(length int, e entry) {
		end := i + length
		switch {
		case isJSON && cutsJSON(text, i, end, e.secret):
		case e.reach != reachAnywhere && !isWholeWord(text, i, end, e):
		case e.reach == reachProse && ((isTerm && length == len(text)) || isBareTerm(text, i, end)):
		case e.reach == reachName && e.secret.kind != kindHost && ((isTerm && !strings.ContainsAny(text, `/\`)) || isBareTerm(text, i, end)):
		default:
			best = hit{start: i + e.lead, end: end - e.tail, secret: e.secret}
		}
	})
	if best.secret != nil {
		r.hits = append(r.hits, best)
	}
	if walked < 256 {
		return 0
	}
	return walked / 2
}

func isWholeWord(text string, start, end int, e entry) bool {
	if e.reach == reachName {
		return isWholeChoice(text, start, end, e)
	}
	part := alnum
	if e.reach == reachProse && e.secret.kind != kindHome {
		part = wordChar
	}
	if e.secret.kind == kindEmail && is(at(text, start-1), dot|joiner|plus) {
		return false
	}
	followsColour := at(text, start-1) == 'm' && is(at(text, start-2), digit) && isOneOf(at(text, skipBack(text, start-1, digit)-1), "[;")
	return (followsColour || !is(at(text, start-1), part)) && !is(at(text, end), part)
}

// isBareTerm reports whether a word is a YAML key or type, or the scheme of a URL.
func isBareTerm(text string, start, end int) bool {
	if at(text, end) != ':' {
		return followsTypeKey(text, start)
	}
	return strings.HasPrefix(text[end:], "://") || (indentOf(text, start) >= 0 && (end+1 == len(text) || is(text[end+1], space)))
}

// cutsJSON reports whether a match outside strings would spoil punctuation, a literal or a number.
func cutsJSON(text string, start, end int, s *secret) bool {
	const scalar, longest = wordChar | dot | plus, 400
	if !is(text[start], scalar|nonASCII) {
		return text[start] == '"' || isOneOf(text[start], "{}[],:")
	}
	before, after := text[max(0, start-longest):start], text[start:min(len(text), start+longest)]
	first, last := start-len(before)+skipBack(before, len(before), scalar), start+skip(after, 0, scalar)
	token := text[first:last]
	if isNumber(token) {
		return first != start || last != end || !isNumber(s.text)
	}
	return token == "true" || token == "false" || token == "null"
}

type entry struct {
	secret *secret
	reach  reach
	// lead and tail are those of a [choice].
	lead, tail int
}

// A dictionary is a sorted list, walked like a trie: it costs no memory for each byte of a secret.
type dictionary struct {
	spellings []string
	entries   []entry
	foldCase  bool
}

func newDictionary(entries map[string]entry, foldCase bool) dictionary {
	d := dictionary{spellings: slices.Sorted(maps.Keys(entries)), foldCase: foldCase}
	for _, spelling := range d.spellings {
		d.entries = append(d.entries, entries[spelling])
	}
	return d
}

// prefixes yields the entries that text starts with, shortest first, and returns how far it read.
func (d *dictionary) prefixes(text string, yield func(length int, e entry)) int {
	low, high, n := 0, len(d.spellings), 0
	for ; n < len(text) && low < high; n++ {
		b := text[n]
		if d.foldCase {
			b = lowerByte(b)
		}
		if left := d.spellings[low:high]; left[0][n] != b || left[len(left)-1][n] != b {
			high = low + sort.Search(len(left), func(i int) bool { return left[i][n] > b })
			low += sort.Search(high-low, func(i int) bool { return left[i][n] >= b })
		}
		if low < high && len(d.spellings[low]) == n+1 {
			yield(n+1, d.entries[low])
			low++
		}
	}
	return n
}
