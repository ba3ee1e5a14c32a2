// Package resume turns a workflow record into the command that resumes its session.
// All of it follows Claude Code's documentation: none was measured.
package resume

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
	"github.com/permlens/permlens/core/internal/shellquote"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Record is a workflow record. Only a valid one has a command.
type Record struct {
	doc.Value
	arguments arguments
	home      string
}

// Read reads a record. home is the user's home folder, or "" if it is not known.
func Read(root doc.Value, home string) Record {
	return Record{root, readArguments(root.Get("resume")), home}
}

// Mode is the mode to resume in.
func (r Record) Mode() string { return r.Get("permission_mode").Str() }

// Context is what the command gives the session, for judging calls.
func (r Record) Context() doc.Context {
	return doc.Context{
		Mode: r.Mode(), Cwd: r.Get("cwd").Str(), Home: r.home,
		AllowedTools: strings.Join(r.arguments.values("--allowedTools"), ","), DisallowedTools: strings.Join(r.arguments.values("--disallowedTools"), ","),
	}
}

// Command is a line for a POSIX shell, with the reason for each of its parts.
type Command struct {
	Text    string          `json:"text"`
	Reasons []policy.Reason `json:"reasons"`
}

func (c *Command) add(code *codes.Reason, at doc.Value, why string, quoted ...string) {
	c.Text = strings.Join(append([]string{c.Text}, quoted...), " ")
	c.Reasons = append(c.Reasons, because.Supports(code, at, why))
}

// Command builds the command. `--mcp-config` takes every word up to the next flag, so it comes last.
func (r Record) Command() Command {
	c := Command{Text: "cd"}
	c.add(codes.WhyResumeFolder, r.Get("cwd"), "`cd` comes first, as no flag sets the folder.", folderWord(r.Get("cwd").Str()), "&&", "claude")
	r.addSession(&c)
	mode := r.modeWords()
	if r.arguments.has("--permission-mode") {
		mode = nil
	}
	c.add(codes.WhyResumeMode, r.Get("permission_mode"), "`--permission-mode` is always given, as not every route keeps the mode.", mode...)
	r.addFile(&c, r.Get("settings"), "--settings", r.readsSettings)
	r.addFile(&c, r.Get("mcp_config"), "--mcp-config", r.readsServers)
	_, unknownFlags := r.arguments.splitUnknownEnd()
	for _, o := range unknownFlags {
		c.add(codes.WhyResumeUnknownFlag, o.written[0], "Permlens does not know whether "+words.Code(o.flag)+" takes a value, so it stays last, where it cannot swallow a flag.", o.quoted()...)
	}
	c.Text = strings.Join(append([]string{c.Text}, quoted(r.arguments.rest)...), " ")
	return c
}

func (r Record) addSession(c *Command) {
	if r.arguments.isEmpty() {
		name := r.Get("name").Str()
		selector := []string{"--resume", shellquote.Word(name)}
		if strings.HasPrefix(name, "-") {
			selector = []string{shellquote.Word("--resume=" + name)}
		}
		c.add(codes.WhyResumeSession, r.Get("name"), byName, selector...)
		return
	}
	var kept []string
	last := r.arguments.lastIndex("--permission-mode")
	options, _ := r.arguments.splitUnknownEnd()
	for i, o := range options {
		switch {
		case i == last:
			kept = append(kept, r.modeWords()...) // In its place, as it may end the values of the flag before it.
		case o.flag != "--permission-mode":
			kept = append(kept, o.quoted()...)
		}
	}
	c.add(codes.WhyResumeSession, r.Get("resume"), r.arguments.lookup(), kept...)
}

func (r Record) modeWords() []string { return []string{"--permission-mode", shellquote.Word(r.Mode())} }

func (r Record) addFile(c *Command, file doc.Value, flag string, isRead func(absolute string) bool) {
	name, absolute := words.Code(file.Str()), r.folders().Resolve(file.Str())
	isSame := func(given string) bool { return r.folders().Resolve(given) == absolute }
	switch {
	case slices.ContainsFunc(r.arguments.values(flag), isSame):
		c.add(codes.WhyResumeFileRead, file, name+" is among the record's arguments already.")
	case isRead(absolute):
		c.add(codes.WhyResumeFileRead, file, name+" is read anyway, so it needs no `"+flag+"`.")
	default:
		c.add(codes.WhyResumeFilePassed, file, name+" is not read unless `"+flag+"` passes it.", flag, pathWord(file.Str()))
	}
}

// folders assumes no home that neither the context nor the working directory tells.
func (r Record) folders() paths.Folders {
	const unknown = "/~"
	cwd := r.Get("cwd").Str()
	folders := config.Load(nil, doc.Context{Cwd: cwd, Home: r.home}).Folders
	if _, tellsHome := paths.Within(folders.Home, paths.Posix(cwd)); r.home == "" && !tellsHome {
		return config.Load(nil, doc.Context{Cwd: cwd, Home: unknown}).Folders
	}
	return folders
}

var managedFolders = []string{"/etc/claude-code", "/Library/Application Support/ClaudeCode", "/c/Program Files/ClaudeCode"}

func isManaged(file, name string) bool {
	return path.Base(file) == name && slices.Contains(managedFolders, path.Dir(file))
}

func (r Record) readsSettings(file string) bool {
	folders := r.folders()
	sources, isLimited := r.arguments.find("--setting-sources")
	for scope, standard := range map[string]string{"user": "~/.claude/settings.json", "project": ".claude/settings.json", "local": ".claude/settings.local.json"} {
		if file == folders.Resolve(standard) && (!isLimited || strings.Contains(strings.Join(sources.values, ","), scope)) {
			return true
		}
	}
	return isManaged(file, "managed-settings.json") || isManaged(path.Dir(file), "managed-settings.d")
}

func (r Record) readsServers(file string) bool {
	folders := r.folders()
	isStandard := file == folders.Resolve(".mcp.json") || file == folders.Resolve("~/.claude.json")
	return (isStandard && !r.arguments.has("--strict-mcp-config")) || isManaged(file, "managed-mcp.json")
}

func quoted(items []doc.Value) (all []string) {
	for _, item := range items {
		all = append(all, shellquote.Word(item.Str()))
	}
	return all
}

// quoted leaves the `~` of a path to the shell, as in the record's own paths.
func (o option) quoted() []string {
	all := quoted(o.written)
	for i, value := range o.values {
		switch {
		case !slices.Contains(takePaths, o.flag) || !strings.HasPrefix(value, "~/"):
		case len(o.written) == 1: // No `~` is expanded after a `=`.
			all[0] = o.flag + `="$HOME"` + shellquote.Word(value[1:])
		default:
			all[i+1] = pathWord(value)
		}
	}
	return all
}

var tilde = lazy.Regexp(`^~([a-z_][a-z0-9_.-]*)?(/|$)`)

// pathWord quotes a path, but leaves a leading `~` to the shell and keeps a leading `-` from being a flag.
func pathWord(file string) string {
	switch home := tilde().FindString(file); {
	case home == file:
		return home
	case home != "":
		return home + shellquote.Word(file[len(home):])
	case strings.HasPrefix(file, "-"):
		return shellquote.Word("./" + file)
	}
	return shellquote.Word(file)
}

func isRelative(folder string) bool {
	return !path.IsAbs(paths.Posix(folder)) && !tilde().MatchString(folder) && !strings.HasPrefix(folder, `\\`)
}

// folderWord starts a relative folder with `./`, so that `cd` does not search CDPATH for it.
func folderWord(folder string) string {
	if first, _, _ := strings.Cut(folder, "/"); isRelative(folder) && first != "." && first != ".." {
		folder = "./" + folder
	}
	return pathWord(folder)
}
