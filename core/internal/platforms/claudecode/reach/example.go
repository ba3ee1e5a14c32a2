package reach

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/policy"
)

// Call makes the call of a tool on a subject: a command, a path, a URL, or an agent's or skill's name.
func Call(tool, subject string) policy.Call {
	if key := SubjectKey(tool); key != "" {
		return policy.NewCall(tool, "{"+doc.Quote(key)+":"+doc.Quote(subject)+"}")
	}
	return policy.NewCall(tool, "{}")
}

// Subject returns what [Call] was given, or else the tool's name.
func Subject(call policy.Call) string {
	return cmp.Or(call.Input.Get(SubjectKey(call.Tool)).Str(), call.Tool)
}

// SubjectKey names the member of a tool's input that holds its subject, or is "".
func SubjectKey(tool string) string {
	return cmp.Or(rules.MainInput(tool), namingKeys[tool])
}

var namingKeys = map[string]string{rules.Agent: "subagent_type", rules.Skill: "skill"}

// Example returns a natural-looking call that a rule matches, if it finds one. Other rules may decide it.
func Example(c *config.Config, r *rules.Rule) (policy.Call, bool) {
	if r.Fault != rules.Sound {
		return policy.Call{}, false
	}
	if r.IsWholeTool() {
		return exampleOfTool(c, r)
	}
	switch r.Tool {
	case rules.Bash:
		command, found := ExampleCommand(rules.ParseCommand(r.Specifier))
		return Call(r.Tool, command), found
	case rules.Read, rules.Edit:
		file, found := ExamplePath(c.Pattern(r), r.Specifier)
		return Call(r.Tool, file), found
	case rules.WebFetch:
		pattern, _ := r.Domain()
		host := strings.ReplaceAll(strings.Replace(pattern, "*.", "docs.", 1), "*", "example")
		if pattern == "*" {
			host = "example.com"
		}
		return Call(r.Tool, "https://"+host+"/"), host != "" && !strings.ContainsAny(host, "/: ") && r.MatchesHost(host)
	case rules.Agent, rules.Skill:
		return Call(r.Tool, r.Specifier), !strings.ContainsAny(r.Specifier, "*: ")
	}
	return policy.Call{}, false
}

func exampleOfTool(c *config.Config, r *rules.Rule) (policy.Call, bool) {
	candidates := slices.Concat(release.AskingTools, release.FreeTools, []string{toolName(r, "search"), "mcp__server__search"})
	i := slices.IndexFunc(candidates, func(tool string) bool {
		_, name, _ := rules.SplitMCP(tool)
		return r.Names(tool) && (name != "" || rules.IsKnown(tool))
	})
	if i < 0 {
		return policy.Call{}, false
	}
	file := path.Join(c.Cwd, "notes.txt")
	subjects := map[string]string{"command": "make", "url": "https://example.com/", "subagent_type": "Explore", "skill": "review"}
	return Call(candidates[i], cmp.Or(subjects[SubjectKey(candidates[i])], file)), true
}

// usualArguments complete the commands that would look odd alone.
var usualArguments = map[string]string{
	"rm": "notes.txt", "rm -r": "build", "rm -rf": "build", "rm -fr": "build", "rm -f": "notes.txt", "rmdir": "build", "mkdir": "build",
	"cat": "notes.txt", "touch": "notes.txt", "mv": "a.txt b.txt", "cp": "a.txt b.txt", "chmod": "+x run.sh", "chmod 777": "run.sh",
	"curl": "https://example.com", "wget": "https://example.com", "ssh": "example.com", "sudo": "make install", "kill": "1234",
	"git": "push", "git commit": "-m wip", "git add": ".", "git checkout": "main", "npm": "install", "npm run": "build", "docker": "run alpine",
}

// ExampleCommand returns a command that fits a pattern.
func ExampleCommand(p rules.CommandPattern) (string, bool) {
	if len(p.Pieces) > maxSegments {
		return "", false
	}
	var candidates []string
	if start := strings.TrimSpace(p.Pieces[0]); len(p.Pieces) == 2 && p.Pieces[1] == "" {
		candidates = []string{start + " " + usualArguments[start], start}
	}
	var filled strings.Builder
	for i, piece := range p.Pieces {
		before := filled.String()
		startsWord := before == "" || strings.ContainsAny(before[len(before)-1:], " /=")
		endsWord := piece == "" || piece[0] == ' ' || piece[0] == '.'
		if i > 0 && startsWord && endsWord && !strings.HasPrefix(piece, ".env") {
			first, _, _ := strings.Cut(usualArguments[strings.TrimSpace(before)], " ")
			filled.WriteString(cmp.Or(first, "example"))
		}
		filled.WriteString(piece)
	}
	for _, command := range append(candidates, filled.String(), strings.Join(p.Pieces, "x")) {
		command = strings.TrimSpace(command)
		if command != "" && p.Matches(command) {
			return command, true
		}
	}
	return "", false
}

// ExamplePath returns a file that a pattern covers. The specifier that it was read from lends the
// letter case, and tells a folder from a file.
func ExamplePath(p paths.Pattern, specifier string) (string, bool) {
	if len(p.Segments) > maxSegments {
		return "", false
	}
	file := p.Base
	written := map[string]string{}
	for name := range strings.SplitSeq(specifier, "/") {
		written[strings.ToLower(name)] = name
	}
	for i, segment := range p.Segments {
		switch isLast := i == len(p.Segments)-1; {
		case isLast && (segment == "*" || segment == "**") && !p.OnlyFolders:
			file = path.Join(file, "notes.txt")
		case segment != "**":
			file = path.Join(file, exampleName(cmp.Or(written[segment], segment)))
		}
	}
	endsInFolder := strings.HasSuffix(specifier, "/**") && path.Base(file) != "notes.txt"
	if p.OnlyFolders || endsInFolder {
		file = path.Join(file, "notes.txt")
	}
	return file, !p.Exempts && p.Covers(file)
}

// OtherPaths returns further files that a pattern covers, in which its wildcards stand for some
// text. They tell `.env*` from `.env`.
func OtherPaths(p paths.Pattern, specifier string) (files []string) {
	for _, text := range []string{".local", "-old", "z"} {
		fill := strings.NewReplacer("**", "**", "*", text, "?", "z")
		filled := p
		filled.Segments = nil
		for _, segment := range p.Segments {
			filled.Segments = append(filled.Segments, fill.Replace(segment))
		}
		file, found := ExamplePath(filled, fill.Replace(specifier))
		if found && p.Covers(file) && !slices.Equal(filled.Segments, p.Segments) {
			files = append(files, file)
		}
	}
	return files
}

// standsForWord reports whether a name would look odd with nothing in place of the `*` at an offset.
func standsForWord(segment string, at int) bool {
	if at == 0 {
		return segment == "*" || segment[1] == '.'
	}
	return strings.IndexByte("._-", segment[at-1]) >= 0
}

func exampleName(segment string) string {
	var name strings.Builder
	for i := 0; i < len(segment); i++ {
		switch c := segment[i]; {
		case c == '*' && standsForWord(segment, i):
			name.WriteString("prod")
		case c == '*':
		case c == '?':
			name.WriteByte('a')
		case c == '[' && strings.IndexByte(segment[i:], ']') > 1:
			name.WriteByte(segment[i+1])
			i += strings.IndexByte(segment[i:], ']')
		default:
			name.WriteByte(c)
		}
	}
	return name.String()
}
