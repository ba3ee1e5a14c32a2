package calls

import (
	"regexp"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/policy"
)

// A base is a folder, and the name by which a path can start from it.
type base struct{ folder, name string }

// Spellings returns ways to write a call that mean the same in its folders, the most portable
// first: with paths from the working directory and the home folder, from one of them, and as it is.
func Spellings(call policy.Call, folders paths.Folders) []policy.Call {
	cwd := base{folders.Cwd, "."}
	home := base{folders.Home, "~"}
	return []policy.Call{respell(call, folders, cwd, home), respell(call, folders, cwd), respell(call, folders, home), call}
}

func respell(call policy.Call, folders paths.Folders, bases ...base) policy.Call {
	if call.Input.Type() != doc.Object {
		return call
	}
	tool := rules.Canonical(call.Tool)
	var members []string
	for key, value := range call.Input.Members() {
		text := value.JSON()
		switch {
		case value.Str() == "":
		case key == "command" && rules.MainInput(tool) == key:
			text = doc.Quote(respellCommand(value.Str(), folders.Cwd, bases))
		case rules.FileRules(tool) != "" && key == rules.MainInput(tool):
			text = doc.Quote(respellPath(value.Str(), folders, bases))
		case tool == "Glob" && key == "pattern" && strings.HasPrefix(value.Str(), "/"):
			text = doc.Quote(respellPath(value.Str(), folders, bases))
		}
		members = append(members, doc.Quote(key)+":"+text)
	}
	return policy.NewCall(call.Tool, "{"+strings.Join(members, ",")+"}")
}

func respellPath(written string, folders paths.Folders, bases []base) string {
	isAbsolute := strings.HasPrefix(paths.Posix(written), "/")
	for _, b := range bases {
		if relative, isWithin := paths.Within(b.folder, folders.Resolve(written)); isAbsolute && isWithin {
			return strings.TrimSuffix(b.name+"/"+relative, "/")
		}
	}
	return written
}

// changesFolder finds a command after which `.` is another folder.
var changesFolder = lazy.Regexp(`\b(?:cd|pushd)\s`)

func respellCommand(line, cwd string, bases []base) string {
	// Claude Code drops this start too.
	line = strings.TrimPrefix(line, "cd "+cwd+" && ")
	for _, b := range bases {
		if b.folder == "/" {
			continue
		}
		// The shell takes `~` for the home folder only at the start of an unquoted word.
		before := `(^|[\s<>(])`
		end := len(line)
		if b.name == "." {
			before = `(^|[\s<>("'=])`
			end = stillInCwd(line)
		}
		word := regexp.MustCompile(before + regexp.QuoteMeta(b.folder) + `([/\s"';&|)]|$)`)
		line = word.ReplaceAllString(line[:end], "${1}"+b.name+"${2}") + line[end:]
	}
	return line
}

// stillInCwd returns the offset at which a line's first change of folder is over, or its length.
func stillInCwd(line string) int {
	change := changesFolder().FindStringIndex(line)
	if change == nil {
		return len(line)
	}
	if length := strings.IndexAny(line[change[1]:], ";&|\n"); length >= 0 {
		return change[1] + length
	}
	return len(line)
}
