package codes

// Example is an input that gives a code. A test runs each one through the command line.
type Example struct {
	// Text is the main file, and Name is its path.
	Name, Text string
	// OtherText is a second file, where one is needed, and OtherName is its path.
	OtherName, OtherText string
	// Call is a call to explain, as in `Bash(git push)`. Without one, the files are checked.
	Call string
	// Flags are added to the command, and are separated by spaces.
	Flags string
}

// settings is an example of a project's Claude Code settings.
func settings(text string) Example { return Example{Name: ".claude/settings.json", Text: text} }

// call is an example of a call under a project's Claude Code settings.
func call(settingsText, call string) Example {
	return Example{Name: ".claude/settings.json", Text: settingsText, Call: call}
}

// and adds a second file.
func (e Example) and(name, text string) Example {
	e.OtherName, e.OtherText = name, text
	return e
}

// with adds flags.
func (e Example) with(flags string) Example {
	e.Flags = flags
	return e
}
