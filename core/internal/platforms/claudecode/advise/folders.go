package advise

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/edit"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// A namedFile is a file that a command line names, as an absolute path.
type namedFile struct {
	// tool is Read or Edit.
	tool, path string
	// isFolder says that the line has a glob there, of which rules see only the folder.
	isFolder bool
}

// namedFiles returns the files of a line for which a rule could be written.
func namedFiles(s *simulate.Simulator, script shell.Script) []namedFile {
	var files []namedFile
	at := paths.Folders{Cwd: s.Cwd, Home: s.Home}
	for _, c := range script.Commands {
		for _, access := range accesses(c) {
			file := at.Resolve(access.Path.Text)
			glob := strings.IndexAny(file, "*?[")
			switch {
			case access.Path.IsDynamic, access.Path.IsGlob && access.Writes:
			case access.Writes:
				files = append(files, namedFile{tool: rules.Edit, path: file})
			case glob < 0:
				files = append(files, namedFile{tool: rules.Read, path: file})
			case path.Dir(file[:glob]) != "/": // A rule for the root would open every file.
				files = append(files, namedFile{tool: rules.Read, path: path.Dir(file[:glob]), isFolder: true})
			}
			if c.Inner().Name() == "cd" && !access.Writes {
				at.Cwd = file
			}
		}
	}
	return files
}

func (f namedFile) rule(s *simulate.Simulator, scope doc.Scope) string {
	rule := pathRule(s, scope, f.tool, f.path)
	if f.isFolder {
		return strings.TrimSuffix(rule, ")") + "/**)"
	}
	return rule
}

// directoriesInstead says, where it is so, that `additionalDirectories` would do the job of the rules for folders.
func directoriesInstead(s *simulate.Simulator, call policy.Call, added []string) string {
	if rules.Canonical(call.Tool) != rules.Bash {
		return ""
	}
	source := fittingFile(s, policy.Allow)
	otherRules := slices.Clone(added)
	var folders []string
	for _, file := range namedFiles(s, shell.ParseAt(call.Input.Get("command").Str(), s.Home)) {
		if i := slices.Index(otherRules, file.rule(s, source.Scope)); i >= 0 && file.isFolder {
			otherRules = slices.Delete(otherRules, i, i+1)
			folders = append(folders, file.path)
			source.File = edited(source.File, edit.Append(source.Root(), doc.Quote(file.path), "permissions", "additionalDirectories"))
		}
	}
	if folders == nil || byRules(adding(replacing(s, source), policy.Allow, otherRules).Rule(call)) != policy.Allow {
		return ""
	}
	return " For a glob, Claude Code checks the whole folder. Listing " + words.And(words.Codes(folders)) + " in `additionalDirectories` opens it too."
}
