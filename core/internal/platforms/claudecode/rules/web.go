package rules

import (
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
)

// Address is what counts of a URL.
type Address struct {
	// Host is as [NormalHost] leaves it, and Path has its `.` and `..` resolved.
	Host, Path string
}

var (
	browserCleanup = strings.NewReplacer(`\`, "/", "\t", "", "\n", "", "\r", "")
	escapedDots    = strings.NewReplacer("%2e", ".", "%2E", ".")
)

// ParseAddress reads a URL as a browser does, which forgives more than net/url.
func ParseAddress(written string) (Address, bool) {
	scheme, rest, hasScheme := strings.Cut(browserCleanup.Replace(strings.TrimSpace(written)), ":")
	if end := strings.IndexAny(rest, "?#"); end >= 0 {
		rest = rest[:end]
	}
	isWeb := strings.EqualFold(scheme, "https") || strings.EqualFold(scheme, "http")
	hasHost := isWeb || strings.HasPrefix(rest, "//")
	if !hasScheme || !hasHost || strings.EqualFold(scheme, "file") {
		return Address{}, false
	}
	host, file, _ := strings.Cut(strings.TrimLeft(rest, "/"), "/")
	host = host[strings.LastIndex(host, "@")+1:]
	if port := strings.LastIndex(host, ":"); port > strings.LastIndex(host, "]") {
		host = host[:port]
	}
	host, err := url.PathUnescape(host)
	isValid := err == nil && host != "" && !strings.Contains(host, " ")
	return Address{Host: numericHost(NormalHost(host)), Path: path.Clean("/" + escapedDots.Replace(file))}, isValid
}

// numericHost gives an IP address its usual spelling: `0x7f.1` is `127.0.0.1`.
func numericHost(host string) string {
	if ip, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil && ip.Is6() {
		return "[" + ip.String() + "]"
	}
	parts := strings.Split(host, ".")
	var ip uint64
	for i, part := range parts {
		bits := 8
		if i == len(parts)-1 {
			bits = 32 - 8*i
		}
		n, err := strconv.ParseUint(part, 0, bits)
		if err != nil || len(parts) > 4 {
			return host
		}
		ip = ip<<bits | n
	}
	return netip.AddrFrom4([4]byte{byte(ip >> 24), byte(ip >> 16), byte(ip >> 8), byte(ip)}).String()
}

// Preapproved returns the documentation site that an address lies in, if it is one that needs no rule, or "".
func (a Address) Preapproved() string {
	lowerPath := strings.ToLower(a.Path)
	hidesSeparator := slices.ContainsFunc([]string{"%2f", "%5c", "%25"}, func(escape string) bool { return strings.Contains(lowerPath, escape) })
	location := a.Host + a.Path + "/"
	for _, site := range release.DocumentationSites {
		if site == a.Host || (!hidesSeparator && strings.HasPrefix(location, site+"/")) {
			return site
		}
	}
	return ""
}

// Domain returns the host pattern of a `domain:` rule, as it is compared.
func (r *Rule) Domain() (pattern string, found bool) {
	pattern, found = strings.CutPrefix(r.Specifier, "domain:")
	return NormalHost(pattern), found
}

// NormalHost drops what does not count in a host name: case and final dots.
func NormalHost(host string) string { return strings.TrimRight(strings.ToLower(host), ".") }

// Encodings tells whether a host or pattern has letters beyond ASCII as they are, and in Punycode.
// Claude Code takes the one for the other, and Permlens cannot compare them.
func Encodings(host string) (isUnicode, isPunycode bool) {
	return strings.ContainsFunc(host, func(r rune) bool { return r > unicode.MaxASCII }), strings.Contains(host, "xn--")
}

// MatchesHost reports whether a `domain:` rule covers a normal host. A leading `*.` stands for
// any number of labels, and any other `*` stays within one.
func (r *Rule) MatchesHost(host string) bool {
	pattern, found := r.Domain()
	if !found || pattern == "*" {
		return found
	}
	pattern, anyDepth := strings.CutPrefix(pattern, "*.")
	wanted := strings.Split(pattern, ".")
	labels := strings.Split(host, ".")
	extra := len(labels) - len(wanted)
	if extra < 0 || anyDepth != (extra > 0) {
		return false
	}
	for i, label := range labels[extra:] {
		if !Glob(wanted[i], label) {
			return false
		}
	}
	return true
}
