package mcp

import (
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/words"
)

// Findings are what is wrong with the servers, and with the settings that name them, beyond their shape.
func (s *Registry) Findings() (found []finding.Finding) {
	for _, server := range s.Servers {
		if len(found) < doc.MaxFindings {
			found = append(found, slices.Concat(s.checkName(server), server.checkSecrets(), server.checkVariables(), server.checkAddress(), server.checkVersion())...)
		}
	}
	found = slices.Concat(s.checkFiles(), found, s.checkMentions())
	return found[:min(len(found), doc.MaxFindings)]
}

// checkFiles finds the MCP files that lie where Claude Code does not look.
func (s *Registry) checkFiles() (found []finding.Finding) {
	for _, f := range s.settings.ServerFiles.Configurations {
		if f.Root().Type() != doc.Object {
			continue
		}
		at := doc.Span{Start: f.Root().Span().Start, End: f.Root().Span().Start + 1}
		const advice = "A project's servers go in `.mcp.json` in its root folder, and your own in `~/.claude.json`."
		switch {
		case isUnreadFile(f):
			found = append(found, codes.MCPUnreadFile.At(f.Place(at), "Claude Code does not read `.claude/.mcp.json`, so these servers never start. %s", advice))
		case baseName(f) == "mcp.json" && isInClaudeFolder(f):
			found = append(found, codes.MCPUnreadFile.As(finding.Hint).At(f.Place(at), "Claude Code reads `.claude/mcp.json` only if `--mcp-config` passes it. %s", advice))
		}
	}
	return found
}

func (s *Registry) checkName(server *Server) []finding.Finding {
	f, at, name := server.Entry.File(), server.Entry.KeySpan(), words.Code(server.Name)
	if server.isReserved() {
		return []finding.Finding{codes.MCPReservedName.At(f.Place(at), "Claude Code keeps the name %s for a server of its own, so it skips this one.", name)}
	}
	if why := s.undeliverable(server); why != "" {
		return []finding.Finding{codes.MCPUndeliverable.At(f.Place(at), "Claude Code skips %s, as %s. `managed-mcp.json` can deliver such a server.", name, why)}
	}
	winner := s.winnerOver(server)
	if winner == nil || s.presence(server).Status != "" {
		return nil
	}
	severity, when := finding.Warning, ""
	if string(winner.Entry.AppendCompact(nil)) == string(server.Entry.AppendCompact(nil)) {
		severity = finding.Hint
	}
	if s.approval(winner).Status == Asks {
		when = " once it is approved"
	}
	shadowed := codes.MCPShadowed.As(severity).At(f.Place(at), "A %s server is also named %s, and is used instead%s. Nothing of this %s entry is merged into it.", winner.Scope, name, when, server.Scope)
	return []finding.Finding{shadowed.WithNote(winner.Entry.File().Place(winner.Entry.KeySpan()), "This one is used.")}
}

func (s *Server) checkVariables() (found []finding.Finding) {
	for _, r := range s.references() {
		f, at := r.at.File(), within(r.at, r.offset, r.text)
		switch r.form {
		case blanked:
			found = append(found, codes.MCPBlankedVariable.At(f.Place(at), "%s Copy it to a variable of another name, if this server is meant to have it.", r.effect()))
		case bare, foreign:
			unexpanded := codes.MCPUnexpandedVariable.At(f.Place(at), "%s", r.effect())
			name, isEnv := strings.CutPrefix(r.name, "env:")
			// The fix must not hand a credential of Claude Code's own to a server.
			if meant := "${" + name + "}"; (r.form == bare || isEnv) && !r.hasFallback && !slices.Contains(blankedNames, name) {
				unexpanded = unexpanded.WithFix("Change to "+words.Code(meant), replaceIn(r.at, r.offset, r.text, meant))
			}
			found = append(found, unexpanded)
		case expanded:
		}
	}
	return found
}

// within returns the place of a text at an offset of a string, or of the whole string if that has escapes.
func within(v doc.Value, offset int, text string) doc.Span {
	at := v.Span()
	if offset < 0 || at.End-at.Start != len(v.Str())+len(`""`) {
		return at
	}
	return doc.Span{Start: at.Start + 1 + offset, End: at.Start + 1 + offset + len(text)}
}

// replaceIn replaces the text at an offset of a string by one that needs no escapes.
func replaceIn(v doc.Value, offset int, old, text string) finding.Edit {
	at := within(v, offset, old)
	if at == v.Span() {
		text = doc.Quote(v.Str()[:offset] + text + v.Str()[offset+len(old):])
	}
	return v.File().Edit(at, text)
}

func (s *Server) checkAddress() []finding.Finding {
	v := s.Entry.Get("url")
	scheme, rest, _ := strings.Cut(strings.TrimSpace(withFallbacks(v.Str())), "://")
	// A variable in the path or the port must not hide the host.
	authority := rest[:strings.IndexAny(rest+"/", "/?#")]
	authority, _, hasVariablePort := strings.Cut(authority[strings.LastIndex(authority, "@")+1:], ":$")
	address := url.URL{Host: strings.ToLower(authority)}
	host := address.Hostname()
	isUnencrypted := strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "ws")
	isHostKnown := host != "" && !strings.ContainsAny(host, "${<")
	if !s.isRemote() || !isUnencrypted || !isHostKnown || isLocal(host) {
		return nil
	}
	secure, offset := strings.ToLower(scheme)+"s://", strings.Index(v.Str(), scheme+"://")
	plain := codes.MCPPlainHTTP.At(v.File().Place(within(v, offset, scheme+"://")),
		"%s is reached without encryption, so anyone on the way can read the headers and calls, and change what the tools answer. Use `%s`.", words.Code(host), secure)
	// One port does not serve both schemes.
	if address.Port() == "" && !hasVariablePort && offset >= 0 {
		plain = plain.WithFix("Change to `"+secure+"`", replaceIn(v, offset, scheme+"://", secure))
	}
	return []finding.Finding{plain}
}

func isLocal(host string) bool {
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.IsLoopback() || ip.IsUnspecified()
	}
	return strings.HasSuffix("."+strings.TrimSuffix(host, "."), ".localhost") || host == "host.docker.internal"
}

var (
	launchers   = strings.Fields("npx bunx pnpx uvx pipx npm pnpm yarn bun deno go docker podman")
	movingTags  = strings.Fields("@latest @next @beta @canary @* :latest")
	assumeYeses = []string{"-y", "--yes"}
)

// checkVersion finds a package that is fetched in whichever version is the newest.
func (s *Server) checkVersion() []finding.Finding {
	argv := s.argv()
	start := slices.IndexFunc(argv, func(word doc.Value) bool { return slices.Contains(launchers, program(word)) })
	if start < 0 || s.isRemote() {
		return nil
	}
	launcher, args := program(argv[start]), argv[start+1:]
	i := slices.IndexFunc(args, func(word doc.Value) bool {
		return slices.ContainsFunc(movingTags, func(tag string) bool { return strings.HasSuffix(word.Str(), tag) })
	})
	// Without `-y`, a bare name may well be a package of the project's own.
	if i < 0 && launcher == "npx" && len(args) > 1 && slices.Contains(assumeYeses, args[0].Str()) && isBarePackage(args[1].Str()) {
		i = 1
	}
	if i < 0 {
		return nil
	}
	return []finding.Finding{codes.MCPUnpinnedPackage.At(args[i].Place(),
		"This names no fixed version, so `%s` can fetch new code and run it with your access, unreviewed. Name the version that you trust.", launcher)}
}

func isBarePackage(name string) bool {
	return name != "" && !strings.ContainsAny(name[:1], "-./~") && !strings.ContainsAny(name[1:], `@:\{`)
}
