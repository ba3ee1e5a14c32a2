package mcp

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
)

// admission applies `deniedMcpServers` and `allowedMcpServers`.
func (s *Registry) admission(server *Server) standing {
	address := "serverCommand"
	if server.isRemote() {
		address = "serverUrl"
	}
	// A repository cannot keep out a server that the organisation delivers.
	isDelivered := server.Scope == doc.ScopeManaged
	objectors := config.Scopes
	if isDelivered {
		objectors = config.Trusted
	}
	denied := entries(s.settings.Values(objectors, "deniedMcpServers"))
	doubt := standing{}
	if i := slices.IndexFunc(denied, func(e doc.Value) bool { return server.isDeniedBy(e, address) }); i >= 0 {
		return stands(Off, codes.WhyServerDenied, denied[i], "`deniedMcpServers` forbids it, which wins over `allowedMcpServers`.")
	}
	if i := slices.IndexFunc(denied, hasKey(address)); i >= 0 && server.addressVaries() {
		doubt = stands(Depends, codes.WhyServerDenied, denied[i], "Whether `deniedMcpServers` forbids it depends on the values of its variables.")
	}

	lists := s.allowLists(config.Scopes)
	if isDelivered && (!server.hasVariables() || s.allowLists(objectors) == nil) {
		return doubt
	}
	allowed := entries(lists)
	admits := func(key string) bool {
		return slices.ContainsFunc(allowed, func(e doc.Value) bool { return server.fits(e, key) })
	}
	switch byAddress := slices.ContainsFunc(allowed, hasKey(address)); {
	case lists == nil, admits(address), !byAddress && admits("serverName"):
		return doubt
	case byAddress && server.addressVaries():
		return stands(Depends, codes.WhyServerNotAdmitted, lists[0], "Whether `allowedMcpServers` admits it depends on the values of its variables.")
	case admits("serverName"):
		return stands(Off, codes.WhyServerNotAdmitted, lists[0], "`allowedMcpServers` names it, but a name does not count beside a `%s` entry, and none of those fits.", address)
	}
	return stands(Off, codes.WhyServerNotAdmitted, lists[0], "`allowedMcpServers` does not admit it.")
}

// allowLists returns the `allowedMcpServers` of some scopes, where they count.
func (s *Registry) allowLists(scopes []doc.Scope) []doc.Value {
	managed := []doc.Scope{doc.ScopeManaged}
	if s.settings.AnyTrue(managed, "allowManagedMcpServersOnly").Exists() {
		scopes = managed
	}
	return s.settings.Values(scopes, "allowedMcpServers")
}

// isDeniedBy reports whether an entry of `deniedMcpServers` picks the server by its name or by the key of its address.
func (s *Server) isDeniedBy(entry doc.Value, address string) bool {
	if pattern := entry.Get("serverUrl"); pattern.Exists() && s.isRemote() {
		return deniesURL(pattern.Str(), s.Entry.Get("url").Str())
	}
	return s.fits(entry, "serverName") || s.fits(entry, address)
}

func entries(lists []doc.Value) (all []doc.Value) {
	for _, list := range lists {
		all = slices.AppendSeq(all, list.Items())
	}
	return all
}

func hasKey(key string) func(doc.Value) bool {
	return func(entry doc.Value) bool { return entry.Get(key).Exists() }
}

// fits reports whether an entry of a policy list picks the server by one of its three keys.
func (s *Server) fits(entry doc.Value, key string) bool {
	switch wanted := entry.Get(key); {
	case !wanted.Exists():
		return false
	case key == "serverUrl":
		return fitsURL(wanted.Str(), s.Entry.Get("url").Str())
	case key == "serverCommand":
		return slices.EqualFunc(slices.Collect(wanted.Items()), s.argv(), func(a, b doc.Value) bool { return a.Str() == b.Str() })
	default:
		return wanted.Str() == s.Name
	}
}

// hasVariables looks at all of an entry but its `env`.
func (s *Server) hasVariables() bool {
	return slices.ContainsFunc(s.references(), func(r reference) bool { return r.form != bare && r.key != "env" })
}

func (s *Server) addressVaries() bool {
	return slices.ContainsFunc(s.references(), func(r reference) bool {
		return r.form == expanded && r.key != "env" && r.key != "headers"
	})
}
