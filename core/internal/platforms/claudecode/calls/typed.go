// Package calls reads Claude Code's tool calls: one as a person types or pastes it, or all those of a log.
package calls

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Typed is a call as it was understood.
type Typed struct {
	policy.Call
	// Setting is what a pasted record tells of its session.
	Setting Setting
	// Note says which call was taken, where the text has several.
	Note string
}

// Read reads a command, a path, a URL, a tool with its argument, or JSON in any shape that holds a call.
func Read(text string) (Typed, error) {
	text = strings.TrimSpace(strings.TrimPrefix(text, "\ufeff"))
	read := readPlain
	if looksLikeJSON(text) {
		read = readPasted
	}
	return read(text)
}

// looksLikeJSON tells JSON from the shell's `{ a; }` and `[ -f a ]`.
func looksLikeJSON(text string) bool {
	inside, isObject := strings.CutPrefix(strings.TrimLeft(text, "[ \t\r\n"), "{")
	first := []rune(words.Shorten(strings.TrimSpace(inside), 1) + "}")[0]
	return isObject && strings.ContainsRune(`"'“}`, first)
}

func readJSON(text string) (*doc.File, error) {
	f := doc.Read(doc.Document{Kind: doc.KindJSONL, Text: text})
	if !f.IsWhole() && len(f.Findings) > 0 {
		return nil, errors.New("this call is not whole JSON: " + f.Findings[0].Message)
	}
	return f, nil
}

func readPasted(text string) (Typed, error) {
	f, err := readJSON(text)
	if err != nil {
		return Typed{}, err
	}
	if root := f.Root(); root.Get("tool").Str() != "" {
		return Typed{Call: policy.Call{Tool: root.Get("tool").Str(), Input: root.Get("input")}}, nil
	}
	logged := join(f.Records).calls
	if len(logged) == 0 {
		if typed, isCall := readFragment(f.Root()); isCall {
			return typed, nil
		}
		return Typed{}, errors.New("this JSON holds no call: paste a hook's input, a `tool_use` block, a log's line with one, or `{\"tool\", \"input\"}`")
	}
	c, which := logged[0], "the first"
	if i := slices.IndexFunc(logged, (*call).wasStopped); i >= 0 {
		c, which = logged[i], "the first that was held or denied"
	}
	if lacksInput(c.Call) {
		return Typed{}, fmt.Errorf("this names %s but not its %s: paste the line with the `tool_use` block too", words.Code(c.Call.Tool), words.Code(argumentOf(c.Call.Tool)))
	}
	typed := Typed{Call: c.Call, Setting: c.setting}
	if len(logged) > 1 {
		typed.Note = fmt.Sprintf("The text has %s, and this is %s. Add it as a document to see them all.", words.Count(len(logged), "call"), which)
	}
	return typed, nil
}

// readFragment reads a piece cut from a record: a `tool_use` block without its type, or a command's input alone.
func readFragment(root doc.Value) (Typed, bool) {
	if name := root.Get("name").Str(); name != "" && root.Get("input").Type() == doc.Object {
		return Typed{Call: policy.Call{Tool: name, Input: root.Get("input")}}, true
	}
	return Typed{Call: policy.Call{Tool: rules.Bash, Input: root}}, root.Get("command").Str() != "" && !root.Get("args").Exists()
}

// lacksInput reports whether a call is without the member that its verdict turns on.
func lacksInput(c policy.Call) bool {
	return rules.MainInput(c.Tool) != "" && !c.Input.Exists()
}

func readPlain(text string) (Typed, error) {
	text = strings.TrimLeft(text, "⏺● ") // A terminal puts a bullet before each call.
	end := strings.IndexFunc(text+" ", func(r rune) bool { return r == '(' || unicode.IsSpace(r) })
	name, rest := text[:end], strings.TrimSpace(text[end:])
	switch {
	case text == "":
		return Typed{}, errors.New("there is no call to explain")
	case rules.IsKnown(rules.Canonical(name)), rules.IsMCP(name):
		return readNamed(name, rest)
	case strings.HasPrefix(text[end:], "(") && strings.HasSuffix(rest, ")") && !strings.HasPrefix(rest, "()") && toolMeantBy(name) != "":
		return readNamed(toolMeantBy(name), rest)
	case end == len(text) && bareAddress().MatchString(text):
		return with(rules.WebFetch, "https://"+text), nil
	case end == len(text) && (strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://")):
		return with(rules.WebFetch, text), nil
	case isFile(text):
		return with(rules.Read, text), nil
	}
	return with(rules.Bash, strings.TrimPrefix(text, "$ ")), nil
}

// bareAddress leaves out the endings that files have too, such as `.org`, `.dev` and `.sh`.
var bareAddress = lazy.Regexp(`^(www(\.[a-z0-9-]+){2,}|([a-z0-9-]+\.)+(com|net|io))(/|$)`)

// toolMeantBy returns the tool for a name in another case, or for the label that a terminal shows, or "".
func toolMeantBy(name string) string {
	for _, tool := range slices.Concat(release.AskingTools, release.FreeTools) {
		if strings.EqualFold(tool, name) {
			return tool
		}
	}
	return map[string]string{"Update": rules.Edit, "Fetch": rules.WebFetch}[name]
}

// readNamed reads what follows a tool's name: an argument or an input, in parentheses or not.
func readNamed(tool, rest string) (Typed, error) {
	if strings.HasPrefix(rest, "(") && strings.HasSuffix(rest, ")") {
		rest = strings.TrimSpace(rest[1 : len(rest)-1])
	} else if strings.HasPrefix(rest, "(") && !strings.Contains(rest, ")") {
		return Typed{}, fmt.Errorf("the `(` after %s is not closed", words.Code(tool))
	}
	member := argumentOf(tool)
	switch server, name, isMCP := rules.SplitMCP(tool); {
	case isMCP && (server == "" || name == ""):
		return Typed{}, fmt.Errorf("%s names no tool: write `mcp__SERVER__TOOL`", words.Code(tool))
	case looksLikeJSON(rest):
		f, err := readJSON(rest)
		if err != nil {
			return Typed{}, err
		}
		return Typed{Call: policy.Call{Tool: tool, Input: f.Root()}}, nil
	case rest == "" && rules.MainInput(tool) != "" && member != "path":
		return Typed{}, fmt.Errorf("%s needs its %s after it", words.Code(tool), words.Code(member))
	case rest == "":
		return Typed{Call: policy.NewCall(tool, "{}")}, nil
	case member == "":
		return Typed{}, fmt.Errorf("give the input of %s as a JSON object, or leave it out", words.Code(tool))
	case member == "url" && !strings.Contains(rest, "://"):
		rest = "https://" + strings.TrimPrefix(rest, "domain:")
	case member != "command" && len(rest) > 1 && strings.ContainsAny(rest[:1], `"'`) && rest[0] == rest[len(rest)-1]:
		rest = rest[1 : len(rest)-1]
	}
	return with(tool, rest), nil
}

// argumentOf names the member of a tool's input that a typed argument fills, or is "".
func argumentOf(tool string) string {
	if member := rules.MainInput(tool); member != "" {
		return member
	}
	return map[string]string{rules.Agent: "subagent_type", rules.Skill: "skill", "WebSearch": "query"}[rules.Canonical(tool)]
}

func with(tool, argument string) Typed {
	return Typed{Call: policy.NewCall(tool, "{"+doc.Quote(argumentOf(tool))+":"+doc.Quote(argument)+"}")}
}

var (
	scriptExtensions = strings.Fields(".sh .bash .zsh .exe .bat .cmd .ps1")
	programFolders   = strings.Fields("bin sbin .bin libexec")
)

// isFile tells a lone path that someone would read from one that they would run.
func isFile(text string) bool {
	if strings.ContainsAny(text, " \t\n;|&<>$`()='\"") {
		return false
	}
	file := paths.Posix(text)
	extension := path.Ext(file)
	switch {
	case slices.Contains(scriptExtensions, extension), slices.Contains(programFolders, path.Base(path.Dir(file))):
		return false
	case extension == "":
		return strings.Contains(file, "/") && (path.Dir(file) != "." || strings.HasSuffix(file, "/")) // Not `./configure`.
	}
	return strings.Contains(file, "/") || strings.ContainsFunc(extension, unicode.IsLetter) // Not `python3.12`.
}
