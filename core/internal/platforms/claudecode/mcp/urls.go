package mcp

import (
	"cmp"
	"path"
	"strings"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
)

// A location is a URL or a pattern for one, in the parts that are compared apart, so that a `*`
// in the host cannot reach into the path. Patterns do not parse as URLs, so net/url cannot do this.
type location struct {
	scheme, host, port string
	// path is "" where the text ends with the host, and query starts with its `?`.
	path, query string
}

var defaultPorts = map[string]string{"http": "80", "https": "443", "ws": "80", "wss": "443"}

// locate drops what does not tell two addresses apart: a user, a fragment, the default port, and the host's case and final dot.
func locate(text string) location {
	text, _, _ = strings.Cut(text, "#")
	scheme, rest, _ := strings.Cut(text, "://")
	l := location{scheme: strings.ToLower(scheme)}
	if i := strings.Index(rest, "?"); i >= 0 {
		l.query = rest[i:]
		rest = rest[:i]
	}
	if i := strings.Index(rest, "/"); i >= 0 {
		l.path = withoutDotSegments(rest[i:])
		rest = rest[:i]
	}
	host := rest[strings.LastIndex(rest, "@")+1:]
	if i := strings.LastIndex(host, ":"); i > strings.LastIndex(host, "]") {
		l.port = host[i+1:]
		host = host[:i]
	}
	if l.port == defaultPorts[l.scheme] {
		l.port = ""
	}
	l.host = rules.NormalHost(host)
	return l
}

func withoutDotSegments(written string) string {
	if !strings.Contains(written+"/", "/./") && !strings.Contains(written+"/", "/../") {
		return written
	}
	cleaned := path.Clean(written)
	if strings.HasSuffix(written, "/") && cleaned != "/" {
		return cleaned + "/"
	}
	return cleaned
}

// covers reports whether a pattern matches an address. One without a path matches every path.
func (l location) covers(address location) bool {
	// A host with a wildcard leaves the port open.
	fitsPort := rules.Glob(l.port, address.port) || (l.port == "" && strings.Contains(l.host, "*"))
	fitsOrigin := rules.Glob(l.scheme, address.scheme) && rules.Glob(l.host, address.host) && fitsPort
	return fitsOrigin && rules.Glob(cmp.Or(l.path, "*")+l.query, cmp.Or(address.path, "/")+address.query)
}

func fitsURL(pattern, address string) bool {
	if !strings.Contains(pattern, "://") {
		return rules.Glob(pattern, address)
	}
	return locate(pattern).covers(locate(address))
}

// deniesURL is wider than [fitsURL]: neither a query nor a final slash escapes a pattern that has no query.
func deniesURL(pattern, address string) bool {
	wanted := locate(pattern)
	if fitsURL(pattern, address) {
		return true
	}
	if wanted.query != "" || !strings.Contains(pattern, "://") {
		return false
	}
	given := locate(address)
	spellings := []string{given.path, strings.TrimSuffix(given.path, "/")}
	if !strings.Contains(wanted.path, "*") {
		spellings = append(spellings, given.path+"/")
	}
	for _, spelling := range spellings {
		if wanted.covers(location{scheme: given.scheme, host: given.host, port: given.port, path: spelling}) {
			return true
		}
	}
	return false
}
