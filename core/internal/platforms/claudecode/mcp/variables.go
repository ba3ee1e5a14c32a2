package mcp

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/words"
)

// A form is what Claude Code does with something that looks like a variable.
type form int

const (
	expanded form = iota
	blanked       // A credential of Claude Code's own, which it sends to no server.
	bare          // `$NAME`, without braces.
	foreign       // An editor's `${env:NAME}` or `${input:name}`.
)

// A reference is one use of a variable in a server's entry.
type reference struct {
	form
	// text is the reference as written, and key the entry's member that holds it.
	text, name, key string
	fallback        string
	hasFallback     bool
	at              doc.Value
	// offset is where the text starts in the string.
	offset int
}

// maxReferences bounds the variables that are looked for in one string.
const maxReferences = 100

var (
	variable = lazy.Regexp(`\$\{[^}]+\}|\$[A-Z][A-Z0-9_]+\b`)
	// Claude Code blanks more names than these, which are the documented ones.
	blankedNames = strings.Fields("ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN AWS_BEARER_TOKEN_BEDROCK HTTPS_PROXY NPM_TOKEN")
	shells       = strings.Fields("sh bash zsh dash fish ssh wsl powershell pwsh")
)

// program returns a command's name without its folder and extension.
func program(command doc.Value) string {
	name := strings.ToLower(path.Base(strings.ReplaceAll(command.Str(), `\`, "/")))
	return strings.TrimSuffix(strings.TrimSuffix(name, ".exe"), ".cmd")
}

func (s *Server) references() (found []reference) {
	keys := []string{"command", "args", "env"}
	if s.isRemote() {
		keys = []string{"url", "headers"}
	}
	hasShell := slices.ContainsFunc(s.argv(), func(word doc.Value) bool { return slices.Contains(shells, program(word)) })
	for _, key := range keys {
		values := slices.AppendSeq([]doc.Value{s.Entry.Get(key)}, s.Entry.Get(key).Items())
		for _, v := range s.Entry.Get(key).Members() {
			values = append(values, v)
		}
		for _, v := range values {
			text := v.Str()
			// In a script, `$NAME` is for its interpreter.
			isScript := key == "args" && (hasShell || strings.ContainsAny(text, ";(\n"))
			for _, match := range variable().FindAllStringIndex(text, maxReferences) {
				if r := readReference(text[match[0]:match[1]], match[0], key, v); r.form != bare || (!isScript && startsValue(text, match[0])) {
					found = append(found, r)
				}
			}
		}
	}
	return found
}

// startsValue tells `a=$B` from a dollar sign within a password.
func startsValue(text string, offset int) bool {
	return offset == 0 || strings.Contains(" =:/,\"'", text[offset-1:offset])
}

func readReference(text string, offset int, key string, at doc.Value) reference {
	r := reference{text: text, offset: offset, key: key, at: at}
	r.name, r.fallback, r.hasFallback = strings.Cut(strings.Trim(text[1:], "{}"), ":-")
	switch {
	case text[1] != '{':
		r.form = bare
	case strings.HasPrefix(r.name, "env:"), strings.HasPrefix(r.name, "input:"), r.name == "workspaceFolder":
		r.form = foreign
	case (key == "url" || key == "headers") && slices.Contains(blankedNames, r.name):
		r.form = blanked
	}
	return r
}

// effect says what the server gets. It leaves a fallback's text out, which may be a secret.
func (r reference) effect() string {
	name := words.Code(r.name)
	switch {
	case r.form == blanked:
		return name + " is always empty here, whatever its value or fallback: Claude Code keeps this credential from remote servers."
	case r.form == bare:
		return words.Code(r.text) + " is passed on as it is written: Claude Code expands a variable only in braces."
	case r.form == foreign:
		return words.Code("${"+r.name+"}") + " is an editor's variable, which Claude Code does not know, so it is passed on as it is written."
	case r.hasFallback && r.fallback == "":
		return name + " comes from the environment, and is empty if it is unset."
	case r.hasFallback:
		return name + " comes from the environment. The fallback is used if it is unset, but not if it is empty."
	case r.name == "CLAUDE_PROJECT_DIR", strings.HasPrefix(r.name, "CLAUDE_PLUGIN_"):
		return name + " is set for a plugin's servers. Anywhere else it needs a fallback, or the text stays as it is written."
	}
	return name + " comes from the environment. If it is unset, the text stays as it is written."
}

// withFallbacks returns a text as it is where no variable is set.
func withFallbacks(text string) string {
	return variable().ReplaceAllStringFunc(text, func(written string) string {
		if _, fallback, found := strings.Cut(written, ":-"); found {
			return strings.TrimSuffix(fallback, "}")
		}
		return written
	})
}
