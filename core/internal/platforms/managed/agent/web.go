package agent

import (
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

const (
	webFetch  = "web_fetch"
	webSearch = "web_search"
)

var domainLists = []string{"allowed_domains", "blocked_domains"}

func (t Tool) isWeb() bool { return t.Family == Builtin && (t.Name == webFetch || t.Name == webSearch) }

func normalHost(listed string) string { return strings.ToLower(strings.TrimSuffix(listed, "/")) }

func hasFinalDot(item doc.Value) bool { return strings.HasSuffix(normalHost(item.Str()), ".") }

func (t Tool) domainList() doc.Value {
	return firstSet(t.entry.Get("allowed_domains"), t.entry.Get("blocked_domains"))
}

// isListRefused reports whether the API would refuse the domain list that a fetch has.
func (t Tool) isListRefused() bool {
	list := t.domainList()
	return (t.entry.Get("allowed_domains").IsSet() && t.entry.Get("blocked_domains").IsSet()) || list.Len() == 0 || slices.ContainsFunc(items(list), isBadFetchHost)
}

// coveredBy returns the item of a domain list that covers a host, as itself or as a subdomain.
func coveredBy(list doc.Value, host string) doc.Value {
	// What a final dot does is not documented, so it is read in the way that blocks less.
	ending := ""
	if list.Key() == "allowed_domains" {
		ending = "."
	}
	for item := range list.Items() {
		if listed := strings.TrimSuffix(normalHost(item.Str()), ending); host == listed || strings.HasSuffix(host, "."+listed) {
			return item
		}
	}
	return doc.Value{}
}

// restrictWeb applies a web tool's domain list to the decision that its policy gave.
func (t Tool) restrictWeb(call policy.Call, decision policy.Decision) policy.Decision {
	allowed, blocked := t.entry.Get("allowed_domains"), t.entry.Get("blocked_domains")
	list := t.domainList()
	note := func(code *codes.Reason, at doc.Value, message string) policy.Decision {
		decision.Reasons = append(decision.Reasons, because.Supports(code, at, message))
		return decision
	}
	if sources := t.entry.Get("url_sources"); sources.IsSet() && t.Name == webFetch {
		note(codes.WhyURLSources, sources, "The fetch also fails if `url_sources` rules out the place where the agent found the address.")
	}
	host := hostOf(call)
	switch {
	case !list.IsSet():
		return decision
	case t.Name == webSearch:
		return note(codes.WhyDomainListUnused, list, "This list limits the results, not whether the search runs.")
	case t.isListRefused():
		return note(codes.WhyDomainListUnused, list, "The API refuses this domain list, so it is left out of the answer.")
	case host == "":
		return note(codes.WhyDomainListUnused, list, "That holds for an address that this list lets through.")
	}
	match := coveredBy(list, host)
	switch {
	case allowed.IsSet() && match.Exists():
		return note(codes.WhyDomainAllowed, match, words.Code(match.Str())+" covers "+words.Code(host)+".")
	case blocked.IsSet() && !match.Exists():
		return note(codes.WhyDomainAllowed, list, "No blocked domain covers "+words.Code(host)+".")
	}
	reason := because.Decides(codes.WhyDomainBlocked, list, "No allowed domain covers "+words.Code(host)+".")
	if match.Exists() {
		reason = because.Decides(codes.WhyDomainBlocked, match, words.Code(match.Str())+" is blocked, and covers "+words.Code(host)+".")
	}
	return overruled(decision, reason, "The fetch from "+words.Code(host)+" fails with `url_not_allowed`. A log shows that as an error result, not as a denial.")
}

// Blocks reports whether a domain list or the environment keeps a fetch from its address. It is quick for one that passes.
func (p *Policy) Blocks(t Tool, call policy.Call) bool {
	allowed, blocked := t.entry.Get("allowed_domains"), t.entry.Get("blocked_domains")
	if t.isWeb() && t.Enabled && hostOf(call) != "" && !p.Environment.Reaches(hostOf(call)) {
		return true
	}
	if !t.isWeb() || !t.Enabled || (!allowed.IsSet() && !blocked.IsSet()) {
		return false
	}
	host := hostOf(call)
	return ((allowed.IsSet() && !coveredBy(allowed, host).Exists()) || coveredBy(blocked, host).Exists()) && p.Evaluate(call).Verdict == policy.Deny
}

// hostOf returns the host that a call fetches from, or "" if that is not clear.
func hostOf(call policy.Call) string {
	address, err := url.Parse(call.Input.Get("url").Str())
	if err != nil || !isASCII(address.Hostname()) {
		return ""
	}
	return strings.TrimSuffix(strings.ToLower(address.Hostname()), ".")
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > '~' })
}

func isBadFetchHost(item doc.Value) bool { return hostFault(item.Str(), webFetch) != "" }

var (
	hostCharacters = lazy.Regexp(`^[a-z0-9_.-]+$`)
	// decoration is what people put around a host without meaning more than the host.
	decoration = lazy.Regexp(`^\s*(?:https?://)?(?:\*\.)?|/?\*?\s*$`)
	// The two-label public suffixes that people meet. The whole list would add a tenth to the page.
	publicSuffix   = lazy.Regexp(`^(?:(?:co|org|ac|gov|net)\.(?:uk|nz|za|in|il)|(?:com|org|net|edu|gov)\.(?:au|br|cn|hk|tw|sg|ar|tr|ua|pl|my|ph|vn)|(?:co|or|ac|go|ne)\.(?:jp|kr)|com\.mx|co\.(?:id|th))$`)
	privateEndings = []string{".localhost", ".local", ".internal", ".localdomain", ".invalid"}
)

// hostFault says why the API refuses an item of a domain list, or returns "".
func hostFault(listed, tool string) string {
	host, path, hasPath := strings.Cut(normalHost(listed), "/")
	labels := strings.Split(strings.TrimSuffix(host, "."), ".")
	_, notIP := netip.ParseAddr(strings.Trim(host, "[]"))
	switch {
	case strings.Contains(listed, "://"):
		return "it has a scheme"
	case strings.ContainsAny(listed, " \t\r\n"):
		return "it has white space"
	case notIP == nil:
		return "it is an IP address"
	case strings.Contains(host, "@"):
		return "it has a user name"
	case strings.Contains(host, ":"):
		return "it has a port"
	case strings.Contains(host, "*"):
		return "it has a wildcard, and a host covers its subdomains without one"
	case hasPath && tool == webFetch:
		return "it has a path, which only `web_search` takes"
	case strings.ContainsAny(path, "?#$,^!|"):
		return "its path has one of the characters `?#$,^!|`"
	case !hostCharacters().MatchString(host):
		return "a host has only ASCII letters, digits, `-`, `_` and `.`"
	case host == "localhost" || slices.ContainsFunc(privateEndings, func(ending string) bool { return strings.HasSuffix(host, ending) }):
		return "it is not a public host"
	case len(labels) == 1:
		return "it is a single label"
	case publicSuffix().MatchString(host):
		return "it is a public suffix, not a site"
	case slices.ContainsFunc(labels, func(label string) bool { return strings.Trim(label, "-") != label }):
		return "a label starts or ends with a hyphen"
	}
	return ""
}
