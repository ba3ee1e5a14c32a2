package omit

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/toolinput"
)

// Extent is how much of a call's input stays.
type Extent int

// The extents, from the least.
const (
	// Gist is what a row of the timeline needs: the command, path or address, and the switches.
	Gist Extent = iota
	// Arguments is all but file contents and prompts. It is for a call whose story is on show.
	Arguments
	Whole
)

// InputKey is the same for equal inputs, however they are laid out.
func InputKey(input doc.Value) string { return string(input.AppendCompact(nil)) }

var (
	fileContentKeys = strings.Fields("content contents old_string new_string old_str new_str oldText newText edits new_source file_text insert_text patch diff")
	// namingKeys choose among a few known things, and say nothing of the user's data.
	namingKeys = strings.Fields("subagent_type skill model glob type output_mode edit_mode cell_type isolation")
)

// LeaveOfInput leaves out of a call's input what the extent does not keep.
func (p *Plan) LeaveOfInput(input doc.Value, extent Extent) {
	if extent == Whole {
		return
	}
	if input.Type() != doc.Object {
		if extent == Gist {
			p.Leave(input, Inputs)
		}
		return
	}
	for member := range input.Written() {
		key, isText := member.Key(), member.Type() == doc.String
		// A subagent's description names its thread. As a prompt it is numbered, which keeps threads apart.
		namesThread := key == "description" && input.Get("subagent_type").Exists()
		switch {
		case isText && key == "command":
			p.leaveHereDocuments(member)
		case extent == Gist && isSearchText(member):
			p.Leave(member, Inputs)
		case isText && (toolinput.IsMainKey(key) || slices.Contains(namingKeys, key)):
		case slices.Contains(fileContentKeys, key):
			p.Leave(member, FileContents)
		case key == "prompt", namesThread:
			p.Leave(member, Prompts)
		case isShortNumber(member):
		case extent == Gist:
			p.Leave(member, Inputs)
		default:
			p.leaveDocuments(member)
		}
	}
}

// isSearchText tells a query, or a pattern for the text of files, from a pattern for their names, which rules judge.
func isSearchText(member doc.Value) bool {
	pattern := member.Str()
	namesFiles := strings.ContainsAny(pattern, "*/") && !strings.ContainsAny(pattern, " |") && !strings.Contains(pattern, ".*")
	return member.Key() == "query" || (member.Key() == "pattern" && !namesFiles)
}

// isShortNumber tells a limit or a time-out from a number that may identify someone.
func isShortNumber(v doc.Value) bool {
	const longest = 6
	return v.Type() == doc.Number && len(v.JSON()) <= longest
}

// leaveDocuments leaves out the texts of several lines in an argument, and file contents at any depth.
func (p *Plan) leaveDocuments(v doc.Value) {
	if slices.Contains(fileContentKeys, v.Key()) || strings.Contains(strings.TrimSpace(v.Str()), "\n") {
		p.Leave(v, FileContents)
		return
	}
	for inner := range v.Written() {
		p.leaveDocuments(inner)
	}
}

// copiedHereDocument finds `cat <<EOF` and `tee`. What is fed to any other program may be a script, which is part of the command.
var copiedHereDocument = lazy.Regexp(`(?:^|[\s(;&|])(?:cat|tee)\s(?:[^<;&|]*\s)?<<-?\s*(['"\\]?)(\w+)`)

// leaveHereDocuments leaves out the files that a command writes.
func (p *Plan) leaveHereDocuments(command doc.Value) {
	if !strings.Contains(command.Str(), "<<") {
		return
	}
	lines := strings.Split(command.Str(), "\n")
	var kept []string
	for len(lines) > 0 {
		opening := copiedHereDocument().FindStringSubmatch(lines[0])
		kept = append(kept, lines[0])
		lines = lines[1:]
		if opening == nil {
			continue
		}
		isQuoted, delimiter := opening[1] != "", opening[2]
		length := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) == delimiter })
		if length <= 0 {
			continue
		}
		body := strings.Join(lines[:length], "\n")
		runsCommands := !isQuoted && (strings.Contains(body, "$(") || strings.Contains(body, "`"))
		if !runsCommands {
			kept = append(kept, marker(FileContents, 1))
			lines = lines[length:]
		}
	}
	if reduced := strings.Join(kept, "\n"); reduced != command.Str() {
		p.replace(command, FileContents, doc.Quote(reduced))
	}
}
