package codes

// Example is an input that gives a code. A test runs each one through the command line.
// It is passed by pointer, as copies would make the start-up code of this package several times as long.
type Example struct {
	// Text is the main file, and Name is its path.
	Name, Text string
	// OtherText is a second file, where one is needed, and OtherName is its path.
	OtherName, OtherText string
	// Call is a call to explain, as in `Bash(git push)`. Without one, the files are checked.
	Call string
	// Flags are added to the command, and are separated by spaces.
	Flags string
	// Command is another command than `check` or `explain --call`, such as `diff`.
	Command string
	// View names an operation of the page, for a code that only the page shows. Call is then a pinned tool.
	View string
	// Repeated is a part of a text that stands Times times in the input, as for a limit. In the
	// text, `…` follows it. Each repeat has its own number in place of a `#`.
	Repeated string
	Times    int
}

const projectSettings = ".claude/settings.json"

// file is an example of one file.
func file(name, text string) *Example { return &Example{Name: name, Text: text} }

// settings is an example of a project's Claude Code settings.
func settings(text string) *Example { return file(projectSettings, text) }

// call is an example of a call under a project's Claude Code settings.
func call(settingsText, call string) *Example { return settings(settingsText).calling(call) }

// text is an example of a JSON file of no particular kind.
func text(json string) *Example { return file("data.json", json) }

// against is an example of a value and a schema of the user's own.
func against(schema, value string) *Example {
	return text(value).and("schema.json", schema).with("--schema schema.json")
}

// permissions is an example of what stands under `permissions`.
func permissions(members string) *Example { return settings(`{"permissions": {` + members + `}}`) }

func allow(rules string) *Example { return permissions(`"allow": [` + rules + `]`) }

func deny(rules string) *Example { return permissions(`"deny": [` + rules + `]`) }

// server is an example of the members of one MCP server.
func server(members string) *Example { return mcpFile(`{"mcpServers": {"db": {` + members + `}}}`) }

// recordIn is an example of a workflow record with a directory and a mode.
func recordIn(cwd, mode string) *Example {
	return file("workflow.json", `{"name": "fix", "cwd": "`+cwd+`", "permission_mode": "`+mode+`", "settings": "ci.json", "mcp_config": ".mcp.json"}`)
}

// mcpFile is an example of a project's MCP servers.
func mcpFile(text string) *Example { return file(".mcp.json", text) }

// record is an example of a workflow record, with more members after the usual ones.
func record(members string) *Example {
	return file("workflow.json", `{"name": "fix", "cwd": "/srv/shop", "permission_mode": "default", "settings": "ci.json", "mcp_config": ".mcp.json"`+members+`}`)
}

// and adds a second file.
func (e *Example) and(name, text string) *Example {
	e.OtherName, e.OtherText = name, text
	return e
}

// with adds flags.
func (e *Example) with(flags string) *Example {
	e.Flags = flags
	return e
}

// calling adds a call to explain.
func (e *Example) calling(call string) *Example {
	e.Call = call
	return e
}

// run sets the command.
func (e *Example) run(command string) *Example {
	e.Command = command
	return e
}

// inView sets the operation of the page that shows the code.
func (e *Example) inView(view string) *Example {
	e.View = view
	return e
}

// repeating says which part of a text stands many times in the input.
func (e *Example) repeating(part string, times int) *Example {
	e.Repeated = part
	e.Times = times
	return e
}
