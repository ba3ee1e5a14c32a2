package mask

import (
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	// Folders beside the home folders that belong to nobody.
	sharedHomes = setOf("Shared Public Default All linuxbrew")
	// Folders that home folders are mounted in, besides drive letters.
	homeParents = setOf("var usr export Data mnt host nfs")
	// Endings that make name@thing a file and not an address.
	fileExtensions = setOf("json jsonl yaml yml md txt log png jpg jpeg gif svg webp js ts css service socket tgz patch")
)

// home masks the folder name after the word "home" or "Users" at text[start:end].
func (l *layer) home(start, end int) {
	text := l.text
	before, name := start, end
	for isOneOf(at(text, before-1), `/\`) {
		before--
	}
	for isOneOf(at(text, name), `/\`) {
		name++
	}
	if before == start || name == end || !startsPath(text, before) {
		return
	}
	nameEnd := skipName(text, name)
	if at(text, nameEnd) == ' ' && text[start] == 'U' { // C:\Users\Ada Lovelace\
		if second := skipName(text, nameEnd+1); is(at(text, nameEnd+1), upper|nonASCII) &&
			(at(text, second) == text[end] || (before <= 2 && second == len(text))) {
			nameEnd = second
		}
	}
	if isHomeName(text[name:nameEnd]) && at(text, nameEnd) != '*' && at(text, nameEnd) != '%' {
		l.add(name, nameEnd, kindHome)
	}
}

// startsPath tells /home at i from src/home, ./home and a web site's /home.
func startsPath(text string, i int) bool {
	parent := skipBack(text, i, alnum)
	if parent == i {
		return !isOneOf(at(text, i-1), ".~*}_") && !strings.HasSuffix(text[:i], "http:") && !strings.HasSuffix(text[:i], "https:")
	}
	return isOneOf(at(text, parent-1), `/\-`) && ((i-parent == 1 && is(text[parent], letter)) || homeParents[text[parent:i]])
}

func isHomeName(name string) bool {
	return hasSubstance(name) && name[0] != '.' && !sharedHomes[name] && !hasPlaceholder(name)
}

// skipName passes letters of any script, digits, - and _, and dots between them.
func skipName(text string, i int) int {
	start := i
	for i < len(text) {
		r, size := utf8.DecodeRuneInString(text[i:])
		if !is(text[i], wordChar|dot) && !unicode.IsLetter(r) && !unicode.IsMark(r) {
			break
		}
		i += size
	}
	return max(start, skipBack(text, i, dot))
}

// addHome takes the name from a home folder in an unusual place, such as /data/ada.
func (r *registry) addHome(home string) {
	if name := path.Base(strings.ReplaceAll(home, `\`, "/")); isHomeName(name) {
		r.add(name, kindHome)
	}
}

// homesInAnyCase lists the home folder names in lower case, as paths are often compared without regard to it.
// A name that is too short or common to follow everywhere is followed under a home's parent.
func (r *registry) homesInAnyCase() map[string]entry {
	entries := map[string]entry{}
	for _, key := range slices.Sorted(maps.Keys(r.dashedHomes)) {
		s := r.dashedHomes[key]
		if s.reach() != reachNowhere {
			entries[lowerASCII(s.text)] = entry{secret: s, reach: s.reach()}
			continue
		}
		for _, parent := range []string{"/home/", "/users/"} {
			entries[parent+lowerASCII(s.text)] = entry{s, reachName, len(parent), 0}
		}
	}
	return entries
}

// projectFolder masks the name in -Users-ada-src, which is how Claude Code spells /Users/ada/src.
// Where the name ends is settled later, once all home folders are known.
func (l *layer) projectFolder(start, end int) {
	word := l.text[start:end]
	if len(word) > 3 && is(word[0], upper) && word[1:3] == "--" { // C--Users-ada
		word = word[2:]
	}
	for _, prefix := range []string{"-Users-", "-home-", "-mnt-c-Users-"} {
		if rest, ok := strings.CutPrefix(word, prefix); ok {
			if name := rest[:skip(rest, 0, alnum)]; isHomeName(name) && placeholderLength(rest) == 0 {
				l.hits = append(l.hits, hit{start: end - len(rest), end: end - len(rest) + len(name)})
			}
		}
	}
}

// settleProjectFolders gives each hit of [layer.projectFolder] the longest known name that fits.
func (r *registry) settleProjectFolders(text string, hits []hit) {
	const mostParts = 4
	for i := range hits {
		h := &hits[i]
		if h.secret != nil {
			continue
		}
		for end, parts := h.end, 0; parts < mostParts; parts++ {
			if s := r.dashedHomes[text[h.start:end]]; s != nil {
				h.end, h.secret = end, s
			}
			if at(text, end) != '-' {
				break
			}
			end = skip(text, end+1, alnum)
		}
		if h.secret == nil {
			h.secret = r.add(text[h.start:h.end], kindHome)
		}
	}
}

func dashed(name string) string {
	return strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf && is(byte(r), alnum) {
			return r
		}
		return '-'
	}, name)
}

// email masks the address around the @ at i.
func (l *layer) email(i int) {
	text := l.text
	start := i
	for start > l.wordsFrom {
		r, size := utf8.DecodeLastRuneInString(text[:start])
		if !is(text[start-1], wordChar|dot|plus) && !unicode.Is(unicode.Latin, r) {
			break
		}
		start -= size
	}
	if strings.HasPrefix(text[i:], "@tcp(") { // The password in a Go connection string may hold symbols.
		const reach = 100
		from := max(min(l.wordsFrom, i), i-reach)
		if colon := strings.LastIndexAny(text[from:i], ": "); colon >= 0 && text[from+colon] == ':' {
			l.value(from+colon+1, i, rolePassword)
			return
		}
	}
	if i >= l.authorityEnd && l.bareLogin(i) {
		return
	}
	start = skip(text, start, joiner|dot|plus)
	if start == i || i < l.authorityEnd || strings.HasSuffix(text[:start], "ssh ") {
		return
	}
	if at(text, start-1) == ':' && strings.HasPrefix(text[i:], "@localhost") {
		l.value(start, i, rolePassword)
		return
	}
	domain := strings.TrimRight(text[i+1:skipName(text, i+1)], "-_")
	for extension := path.Ext(domain); extension != "" && fileExtensions[extension[1:]]; extension = path.Ext(domain) {
		domain = strings.TrimSuffix(domain, extension)
	}
	end, top := i+1+len(domain), path.Ext(domain)
	major, minor, _ := strings.Cut(strings.TrimPrefix(domain, "v"), ".")
	isVersion := all(major, digit) && is(at(minor, 0), digit)
	isNobody := text[start:i] == "git" || text[start:i] == "noreply"
	isRemote := at(text, end) == ':' && isOneOf(at(text, end+1), "/~")
	if len(top) > 2 && len(top) < len(domain) && all(top[1:], letter) && !isVersion && !isNobody && !isRemote && !hasPlaceholder(text[start:end]) {
		l.add(start, end, kindEmail)
	}
}
