package mask

import (
	"path"
	"strings"
)

// A choice is a host's label or a path's part that the user has asked to mask. Only a stretch of its
// spelling is replaced, so that rules which go by the rest still match.
type choice struct {
	secret *secret
	// lead and tail count the bytes that stay, before and after that stretch.
	lead, tail int
}

// Second labels that belong to a country's domain, as in co.uk.
var countryLabels = setOf("co com org net ac edu gov")

// addHosts masks a host label by label, wherever the labels after it follow. So a subdomain stays
// a subdomain, and a wildcard for its parent is masked alike. The top-level domain stays.
func (r *registry) addHosts(hosts []string) {
	for _, host := range hosts {
		host = hostOf(host)
		if all(host, digit|dot) || !strings.Contains(host, ".") {
			r.choose(host, kindHost, 0, 0)
			continue
		}
		for {
			label, parent, hasParent := strings.Cut(host, ".")
			if !hasParent || (countryLabels[label] && len(parent) == 2) {
				break
			}
			r.choose(host, kindHost, 0, len(host)-len(label))
			host = parent
		}
	}
}

// hostOf takes a host as people give it: in a URL, with a port, or as a wildcard.
func hostOf(text string) string {
	if _, rest, isURL := strings.Cut(text, "://"); isURL {
		text = rest
	}
	text = strings.TrimPrefix(strings.TrimSpace(text), "domain:")
	text = text[:until(text, 0, "/?#")]
	text = text[strings.LastIndexByte(text, '@')+1:]
	return strings.Trim(lowerASCII(text[:until(text, 0, ":")]), "*.")
}

// addPathParts masks each name in a path. A leading dot and an extension stay, for `.*` and `*.csv`.
func (r *registry) addPathParts(parts []string) {
	for _, given := range parts {
		for part := range strings.FieldsFuncSeq(given, func(r rune) bool { return r == '/' || r == '\\' }) {
			part = strings.Trim(part, " *")
			if extension := path.Ext(part); extension != part {
				part = strings.TrimSuffix(part, extension)
			}
			r.choose(part, kindPathPart, skip(part, 0, dot), 0)
		}
	}
}

func (r *registry) choose(spelling string, k *kind, lead, tail int) {
	if key := lowerASCII(spelling); hasSubstance(spelling[lead:len(spelling)-tail]) && !hasPlaceholder(spelling) && r.chosen[key].secret == nil {
		r.chosen[key] = choice{r.add(spelling, k), lead, tail}
	}
}

// isWholeChoice reports whether a match is all of a name. A host's labels hold hyphens, and a name
// that starts with a dot may be the extension of another.
func isWholeChoice(text string, start, end int, e entry) bool {
	continues := func(i int) bool { return is(at(text, i), alnum) || (e.secret.kind == kindHost && at(text, i) == '-') }
	return (e.lead > 0 || !continues(start-1)) && !continues(end)
}
