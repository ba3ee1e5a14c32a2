package simulate

import (
	"path"
	"strings"

	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// A mismatch says why a rule does not match a call that it seems to. The zero value says nothing.
type mismatch struct {
	code *codes.Reason
	// predicate is the sentence after the rule's name, as in "lacks the server's name".
	predicate string
}

func (m mismatch) exists() bool { return m.code != nil }

// nearMiss says why a rule that looks as if it covers a call does not. Each guess at what
// was meant is checked: the corrected rule has to cover the call.
func (s *Simulator) nearMiss(r *rules.Rule, call policy.Call) mismatch {
	works := func(text string) bool {
		mended := rules.Parse(text, r.List)
		mended.Scope, mended.At = r.Scope, r.At
		return text != r.Text && mended.Fault == rules.Sound && s.covers(mended, call)
	}
	if why := missedName(r, call, works); why.exists() {
		return why
	}
	switch {
	case rules.FileRules(call.Tool) != "" && rules.FileRules(r.Tool) != "":
		return s.missedFile(r, call, works)
	case call.Tool == rules.WebFetch && r.Tool == rules.WebFetch:
		return missedHost(r, call, works)
	case (call.Tool == rules.Agent || call.Tool == rules.Skill) && r.Tool == call.Tool && strings.Contains(r.Specifier, "*"):
		if rules.Glob(r.Specifier, call.Input.Get("skill").Str()+call.Input.Get("subagent_type").Str()) {
			return mismatch{codes.WhyMissedPattern, "takes its `*` as a plain character: write the name in full"}
		}
	}
	return mismatch{}
}

func instead(text string) string { return ": write " + words.Code(text) }

// missedName is about the rule's grammar and the name of its tool.
func missedName(r *rules.Rule, call policy.Call, works func(string) bool) mismatch {
	name, _, _ := strings.Cut(r.Text, "(")
	specifier := r.Text[len(name):]
	server, _, isMCP := rules.SplitMCP(call.Tool)
	whole := call.Tool
	if isMCP {
		whole = rules.MCPName(server)
	}
	switch {
	case r.Fault == rules.GlobInAllow && rules.Glob(name, call.Tool):
		return mismatch{codes.WhyRuleHasNoEffect, "is dropped, as an allow rule has to name its tool or MCP server" + instead(whole)}
	case r.Fault == rules.MCPSpecifier && works(name):
		return mismatch{codes.WhyRuleHasNoEffect, "is dropped: only a deny or ask rule on one MCP tool takes parentheses, as in " + words.Code(call.Tool+"(name:value)")}
	case r.Fault == rules.Empty && works(name):
		return mismatch{codes.WhyRuleHasNoEffect, "is dropped, as its parentheses are empty" + instead(name)}
	case r.Fault == rules.Unclosed && r.Tool == call.Tool && works(r.Text+")"):
		return mismatch{codes.WhyRuleHasNoEffect, "is dropped, as it does not end in `)`" + instead(r.Text+")")}
	case name != strings.TrimSpace(name) && works(strings.TrimSpace(name)+specifier):
		return mismatch{codes.WhyMissedToolName, "has a space that counts as part of the tool's name" + instead(strings.TrimSpace(name)+specifier)}
	case r.Tool == call.Tool && r.Specifier == "**" && rules.FileRules(call.Tool) == "":
		return mismatch{codes.WhyMissedPattern, "is not a rule on the whole tool" + instead(name)}
	case isMCP && name != call.Tool && call.Tool == whole+"__"+name:
		return mismatch{codes.WhyMissedToolName, "lacks the server's name" + instead(call.Tool)}
	case isMCP && rules.IsMCP(name) && specifier == "" && !strings.Contains(name, "*") && works(rules.MCPName(strings.TrimPrefix(name, "mcp__"))):
		return mismatch{codes.WhyMissedToolName, "has a character that becomes `_` in a tool's name" + instead(rules.MCPName(strings.TrimPrefix(name, "mcp__")))}
	}
	if why := missedPrefix(r, server, works); why.exists() {
		return why
	}
	for _, meant := range []string{call.Tool, whole, whole + "__*", rules.FileRules(call.Tool)} {
		if name != meant && strings.EqualFold(name, meant) && works(meant+specifier) {
			return mismatch{codes.WhyMissedToolName, "has the name in the wrong case" + instead(meant+specifier)}
		}
	}
	return mismatch{}
}

// serverPrefixes are what Claude Code puts before the name of a server that is not configured by hand.
var serverPrefixes = []struct{ prefix, origin string }{
	{"plugin_", "a plugin's server"},
	{"claude_ai_", "a connector of claude.ai"},
}

// missedPrefix is about a rule that names the called server without its prefix, or with one that it lacks.
func missedPrefix(r *rules.Rule, called string, works func(string) bool) mismatch {
	written, _, isMCP := rules.SplitMCP(r.Tool)
	if !isMCP || called == "" {
		return mismatch{}
	}
	mended := "mcp__" + called + strings.TrimPrefix(r.Text, "mcp__"+written)
	// A prefixed name holds the server's own, and before that the plugin's.
	holds := func(long, prefix, short string) bool {
		return strings.HasPrefix(long, prefix) && strings.Contains(strings.ToLower("_"+long+"_"), strings.ToLower("_"+short+"_"))
	}
	plain := strings.TrimPrefix(rules.MCPName(written), "mcp__")
	for _, each := range serverPrefixes {
		switch {
		case holds(called, each.prefix, plain) && works(mended):
			return mismatch{codes.WhyMissedToolName, "lacks the prefix that " + each.origin + " has in its tools' names" + instead(mended)}
		case holds(plain, each.prefix, called) && works(mended):
			return mismatch{codes.WhyMissedToolName, "is about " + each.origin + ", which this server is not" + instead(mended)}
		}
	}
	return mismatch{}
}

func (s *Simulator) missedFile(r *rules.Rule, call policy.Call, works func(string) bool) mismatch {
	kind, file := rules.FileRules(r.Tool), s.target(call)
	with := func(pattern string) string { return kind + "(" + pattern + ")" }
	_, isInCwd := paths.Within(s.Cwd, file)
	switch pattern := r.Specifier; {
	case r.IsWholeTool() && r.Tool == call.Tool && works(r.Tool):
		return mismatch{codes.WhyMissedPath, "stops at the workspace, where a bare " + words.Code(r.Tool) + " does not"}
	case r.IsWholeTool() && kind == rules.FileRules(call.Tool) && r.Tool == kind && r.Tool != call.Tool:
		everything := with("**")
		if !isInCwd {
			everything = with("//**")
		}
		return mismatch{codes.WhyMissedTool, "covers the " + r.Tool + " tool only: add " + words.Code(call.Tool) + ", or give it a path, as in " + words.Code(everything)}
	case r.IsWholeTool(), strings.HasPrefix(pattern, "!"):
	case r.Tool != kind && works(with(pattern)):
		return mismatch{codes.WhyRuleHasNoEffect, "is never consulted, as only `Read` and `Edit` rules take a path" + instead(with(pattern))}
	case path.IsAbs(pattern) && works(with("/"+pattern)):
		return mismatch{codes.WhyMissedPath, "points under " + words.Code(s.Pattern(r).Base) + ", as one `/` is not the root" + instead(with("/"+pattern))}
	case path.IsAbs(pattern) && works(with("."+pattern)):
		return mismatch{codes.WhyMissedPath, "points under " + words.Code(s.Pattern(r).Base) + ", not under the working directory" + instead(with("."+pattern))}
	case paths.IsWindows(pattern) && works(with("/"+paths.Posix(pattern))):
		return mismatch{codes.WhyMissedPath, "has a Windows path, which rules write in another way" + instead(with("/"+paths.Posix(pattern)))}
	case strings.HasPrefix(pattern, "$HOME/") && works(with("~"+pattern[len("$HOME"):])):
		return mismatch{codes.WhyMissedPath, "takes `$HOME` as a folder's name" + instead(with("~"+pattern[len("$HOME"):]))}
	case strings.HasPrefix(pattern, "../") && works(with("/"+s.Resolve(pattern))):
		return mismatch{codes.WhyMissedPath, "cannot climb out of the working directory with `..`" + instead(with("/"+s.Resolve(pattern)))}
	case s.IsHomeAssumed && strings.HasPrefix(pattern, "~/") && config.HomeOf(file) != "" && works(with("/"+config.HomeOf(file)+pattern[1:])):
		return mismatch{codes.WhyMissedPath, "covers this if the home folder is " + words.Code(config.HomeOf(file))}
	case !isInCwd && r.Tool == kind && s.Pattern(r).IsRelative:
		if anywhere := with("//**/" + strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "**/")); works(anywhere) {
			reach := "the working directory"
			if r.List != policy.Allow && len(s.Directories) > 0 {
				reach += " and `additionalDirectories`"
			}
			return mismatch{codes.WhyMissedPath, "does not reach outside " + reach + ", as " + words.Code(strings.Replace(anywhere, "**/**", "**", 1)) + " would"}
		}
	}
	return mismatch{}
}

// missedDirectories points at the entries of `additionalDirectories` that were meant to hold a call's file.
func (s *Simulator) missedDirectories(call policy.Call, winner Ruling) []policy.Reason {
	if rules.FileRules(call.Tool) == "" || winner.Verdict == policy.Allow {
		return nil
	}
	var reasons []policy.Reason
	for _, list := range s.Values(config.Scopes, "permissions", "additionalDirectories") {
		for entry := range list.Items() {
			folder := s.Resolve(entry.Str())
			if _, holds := paths.Within(folder, s.target(call)); holds && !config.IsUsableDirectory(entry.Str()) {
				reasons = append(reasons, because.NearMiss(codes.WhyMissedPath, entry, "`additionalDirectories` takes plain paths, so "+words.Code(entry.Str())+" adds nothing"+instead(folder)+"."))
			}
		}
	}
	return reasons
}

func missedHost(r *rules.Rule, call policy.Call, works func(string) bool) mismatch {
	address, isURL := rules.ParseAddress(call.Input.Get("url").Str())
	if !isURL {
		return mismatch{}
	}
	exact := "WebFetch(domain:" + address.Host + ")"
	pattern, hasPrefix := r.Domain()
	written := strings.TrimSpace(pattern)
	if !strings.Contains(written, "://") {
		written = "https://" + written
	}
	meant, _ := rules.ParseAddress(written)
	switch mended := "WebFetch(domain:" + meant.Host + ")"; {
	case !hasPrefix && works(mended):
		return mismatch{codes.WhyRuleHasNoEffect, "is dropped, as it lacks `domain:`" + instead(mended)}
	case works(mended):
		return mismatch{codes.WhyMissedHost, "has more than a host name" + instead(mended)}
	case hasPrefix && strings.HasSuffix(address.Host, "."+pattern):
		return mismatch{codes.WhyMissedHost, "covers that host alone, and no subdomain: add " + words.Code(exact) + " or " + words.Code("WebFetch(domain:*."+pattern+")")}
	case pattern == "*."+address.Host, pattern == "www."+address.Host:
		return mismatch{codes.WhyMissedHost, "does not cover " + words.Code(address.Host) + " itself: add " + words.Code(exact)}
	}
	return mismatch{}
}
