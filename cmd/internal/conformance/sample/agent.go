package sample

import (
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/permlens/permlens/cmd/internal/conformance/recorder"
)

// agent adds calls to a scenario: everyday ones, and instances and near misses of its rules.
type agent struct {
	dice
	scenario *recorder.Scenario
	// What the rules name. Each list of rules has its own entry, so that a few denies count beside many allows.
	commands, paths, domains, mcpTools [][]string
	// touched are the files of the calls so far. A second use would depend on the first.
	touched []string
}

// No call is made from a rule that names a machine's address or a cloud's metadata service.
var machineAddress = regexp.MustCompile(`(?i)\d+\.\d+\.[\d*]|169\.254|metadata\.[a-z]`)

func (a *agent) learn(permissions json.RawMessage) {
	var lists map[string]any
	_ = json.Unmarshal(permissions, &lists) // A malformed file still gets the everyday calls.
	for _, key := range []string{"allow", "ask", "deny", "additionalDirectories"} {
		found := map[*[][]string][]string{}
		note := func(kind *[][]string, text string) { found[kind] = append(found[kind], text) }
		entries, _ := lists[key].([]any)
		for _, entry := range entries {
			text, _ := entry.(string)
			switch tool, specifier, _ := strings.Cut(strings.TrimSuffix(text, ")"), "("); {
			case machineAddress.MatchString(text):
			case key == "additionalDirectories":
				note(&a.paths, path.Join(text, "**"))
			case strings.HasPrefix(tool, "mcp__"):
				note(&a.mcpTools, tool)
			case specifier == "":
			case tool == "Bash":
				note(&a.commands, specifier)
			case tool == "WebFetch":
				note(&a.domains, specifier)
			case tool == "Read" || tool == "Write" || strings.HasSuffix(tool, "Edit"):
				note(&a.paths, specifier)
			}
		}
		for kind, texts := range found {
			*kind = append(*kind, texts)
		}
	}
}

// fromRules picks something that the rules name, if they name any and the dice say so.
func (a *agent) fromRules(lists [][]string, percent int) (string, bool) {
	if len(lists) == 0 || !a.chance(percent) {
		return "", false
	}
	return pick(a.dice, pick(a.dice, lists)), true
}

type input map[string]string

func (a *agent) call(tool string, in input) {
	call := recorder.Call{Tool: tool, Input: encode(in)}
	if !slices.ContainsFunc(a.scenario.Calls, func(c recorder.Call) bool { return c.Tool == tool && string(c.Input) == string(call.Input) }) {
		a.scenario.Calls = append(a.scenario.Calls, call)
	}
}

func (a *agent) act() {
	switch roll := a.IntN(100); {
	case roll < 68:
		a.call("Bash", input{"command": a.line()})
	case roll < 87:
		a.useFile()
	case roll < 93:
		a.call("WebFetch", input{"url": a.url(), "prompt": "summarise"})
	case roll < 95:
		a.call("WebSearch", input{"query": a.say("query")})
	default:
		a.useMCP()
	}
}

// ownFiles are what the session itself runs on. To create or change one would change later verdicts.
var ownFiles = regexp.MustCompile(`(?i)(settings(\.local)?|\.claude|\.mcp)\.json$|^/(proc|sys|dev|usr|bin|lib|lib64|opt/claude)(/|$)`)

// drawnTools are the built-in tools that are drawn. Some others, such as Grep, are not in every session.
var drawnTools = map[string]bool{"Bash": true, "Read": true, "Write": true, "Edit": true, "WebFetch": true, "WebSearch": true}

// IsPlayable reports whether a call from elsewhere keeps to the limits of the drawn ones.
func IsPlayable(call recorder.Call) bool {
	file := call.FilePath()
	isOffered := drawnTools[call.Tool] || strings.HasPrefix(call.Tool, "mcp__")
	touchesMachine := machineAddress.Match(call.Input) || strings.HasPrefix(call.Tool, "mcp__ide__")
	disturbsSession := file != "" && (ownFiles.MatchString(file) || clashesWithFolders(file))
	return isOffered && !touchesMachine && !disturbsSession
}

func (a *agent) useFile() {
	file := recorder.Resolve(a.path())
	clashes := func(other string) bool {
		return strings.HasPrefix(other+"/", file+"/") || strings.HasPrefix(file, other+"/")
	}
	if ownFiles.MatchString(file) || clashesWithFolders(file) || slices.ContainsFunc(a.touched, clashes) {
		return
	}
	a.touched = append(a.touched, file)
	if a.chance(40) {
		a.call("Write", input{"file_path": file, "content": "x\n"})
		return
	}
	a.call("Read", input{"file_path": file})
	if a.chance(35) {
		a.call("Edit", input{"file_path": file, "old_string": "x", "new_string": "y"})
	}
}

// clashesWithFolders reports whether a file would stand where the session needs a folder.
func clashesWithFolders(file string) bool {
	folders := append([]string{recorder.Project + "/.claude", recorder.Home + "/.claude", "/etc/claude-code"}, recorder.Folders...)
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(folder+"/", file+"/") })
}

var pathWildcard = regexp.MustCompile(`\*\*/|\*\*|\*|\?|\[[^]]+]`)

// path draws a path as an agent would write it in a command.
func (a *agent) path() string {
	pattern, isRuled := a.fromRules(a.paths, 55)
	if !isRuled {
		return a.say("anyfile")
	}
	if strings.HasSuffix(pattern, "/") {
		pattern += "**"
	}
	file := pathWildcard.ReplaceAllStringFunc(strings.TrimPrefix(pattern, "!"), func(wildcard string) string {
		switch wildcard {
		case "**/":
			return a.expand("«|<dir>/»")
		case "**":
			return a.expand("«<base>|<word>/<base>»")
		case "*":
			return a.say("word")
		case "?":
			return "a"
		}
		return wildcard[1:2]
	})
	switch {
	case strings.HasPrefix(file, "//"):
		file = file[1:]
	case strings.HasPrefix(file, "/") && a.chance(50):
		file = file[1:]
	case !strings.ContainsAny(file[:min(1, len(file))], "/~") && a.chance(25):
		file = path.Join(a.expand("«<dir>|<dir>|/home/dev/other»"), file)
	}
	if a.chance(12) {
		file += a.expand("«.bak|.example|.local|2|/<base>»")
	}
	return file
}

func (a *agent) url() string {
	host, isRuled := a.fromRules(a.domains, 60)
	if !isRuled {
		return a.say("url")
	}
	host = strings.NewReplacer("domain:", "", "https://", "", "http://", "", "*", a.say("subdomain")).Replace(host)
	return a.expand("«https|https|https|http»://«||||www.|<subdomain>.»") + host + a.say("urlpath")
}

var mcpName = regexp.MustCompile(`^[\w-]+$`)

func (a *agent) useMCP() {
	name, isRuled := a.fromRules(a.mcpTools, 75)
	if !isRuled {
		name = a.expand("mcp__<server>")
	}
	server, tool, _ := strings.Cut(strings.TrimPrefix(name, "mcp__"), "__")
	tool = strings.ReplaceAll(tool, "*", a.say("mcptool"))
	if tool == "" || a.chance(25) {
		tool = a.say("mcptool")
	}
	// The name `ide` is reserved for an editor's own server, which a scenario cannot stand in for.
	server = strings.ReplaceAll(server, "*", a.say("server"))
	if server == "ide" || !mcpName.MatchString(server+tool) || server == "" {
		return
	}
	if !slices.Contains(a.scenario.MCP[server], tool) {
		a.scenario.MCP[server] = append(a.scenario.MCP[server], tool)
	}
	a.call("mcp__"+server+"__"+tool, input{})
}
