// Package shell takes a Bash command line apart as far as Claude Code's rules see it.
package shell

import (
	"cmp"
	"strings"
)

// Script is a command line.
type Script struct {
	// Commands are its simple commands, those inside substitutions and loops too.
	Commands []Command

	// Obstacle names what keeps Claude Code from telling what the line runs, as in "a subshell".
	// No rule with a wildcard can allow such a line. The next four fields say how far the obstacle reaches.
	Obstacle string
	// IsOpaque says that there is an obstacle other than a variable whose value the line itself sets.
	IsOpaque bool
	// ChecksEachCommand says that Claude Code still checks each command as usual. It does if there is no
	// obstacle other than such a variable or a `&`.
	ChecksEachCommand bool
	// IgnoresExactRule says that not even a rule that spells out the whole line allows it.
	IgnoresExactRule bool
	// SkipsFileChecks says that Claude Code gave up on the line, and does not look at the files that it names.
	SkipsFileChecks bool

	// ExtraSyntax names what the line has besides plain words joined by `&&`, `||`, `;` and `|`,
	// as in "a comment". In such a line no command counts as read-only.
	ExtraSyntax string
	// HasSubshell says that the line has a `(…)`. Of the rules on files, only deny rules are then tried.
	HasSubshell bool
	// HasBackground says that a `&` leaves a command running.
	HasBackground bool
	HasPipe       bool

	// Unread says why Permlens could not parse the line, though Claude Code may.
	Unread string
	// BrokenExpansion is the start of an expansion that does not end, such as `$(`. It could hide
	// a removal, so Claude Code asks whatever the rules and the mode.
	BrokenExpansion string

	outline          string
	endsInBackground bool
}

// Joined is the line as an exact allow rule sees it: its commands and the operators between them, without redirects.
func (s Script) Joined() string {
	var line strings.Builder
	for i, c := range s.Commands {
		if i > 0 {
			line.WriteString(cmp.Or(c.operator, "\n"))
		}
		line.WriteString(c.String())
	}
	return line.String()
}

// A Stage is the commands between two pipes, or between a pipe and an end of the line.
type Stage struct {
	// Start and End are its bounds in [Script.Commands].
	Start, End    int
	HasBackground bool
}

// Stages cuts the line at its pipes, where Claude Code checks each piece as a line of its own.
func (s Script) Stages() []Stage {
	stages := []Stage{{HasBackground: s.HasBackground && !s.HasPipe}}
	for i, c := range s.Commands {
		if c.operator == " | " || c.operator == " |& " {
			stages = append(stages, Stage{Start: i})
		}
		last := &stages[len(stages)-1]
		last.End = i + 1
		last.HasBackground = last.HasBackground || c.operator == " & "
	}
	if s.endsInBackground {
		stages[len(stages)-1].HasBackground = true
	}
	return stages
}

// IsChain reports whether `&&` alone joins the commands, and none but the last has a redirect.
func (s Script) IsChain() bool {
	for i := 1; i < len(s.Commands); i++ {
		if s.Commands[i].operator != " && " || s.Commands[i-1].isRedirected {
			return false
		}
	}
	return true
}

// Command is one simple command.
type Command struct {
	Assignments []Word
	Words       []Word
	Redirects   []Redirect
	// IsSubstituted says that it stands inside `$(…)`, `<(…)` or backticks.
	IsSubstituted bool
	// isRedirected counts the redirects that name no file too, such as `2>/dev/null`.
	isRedirected bool
	// isRequoted says that it continues over a line break, or has a variable in an assignment. See [Command.asMatched].
	isRequoted bool
	// operator is the operator before it, with its spaces.
	operator string
	// hereString is the one redirect that stays in the text that rules see.
	hereString string
	// fromRedirect is the whole text of a command that starts with a redirect, which deny rules then see.
	fromRedirect string
}

// Word is an argument, an assignment or the target of a redirect.
type Word struct {
	// Text is the word without its quotes, and Source as it was written.
	Text, Source string
	// Gap is the white space before an argument.
	Gap string
	// IsGlob says that it has an unquoted `*`, `?` or `[`, and IsDynamic that its value is known only when it runs.
	IsGlob, IsDynamic bool
	// isMessage marks the text of `"$(cat <<'EOF' …)"`, which rules do not see.
	isMessage   bool
	hasVariable bool
	// isTracked says that Claude Code lets its variables pass without knowing their values.
	isTracked bool
	// isFilled says that Text has the value of a variable in place of its name.
	isFilled bool
	// isExpansion says that the word could expand to nothing, as far as Claude Code can tell.
	isExpansion bool
}

// Redirect is a redirection to or from a file, or a here-document.
type Redirect struct {
	Kind   RedirectKind
	Target Word
}

// RedirectKind says what a redirect does.
type RedirectKind int

// The kinds.
const (
	Reads RedirectKind = iota
	Writes
	HereDocument
)

// String is the command as it was written, without its redirects.
func (c Command) String() string {
	var line strings.Builder
	for i, w := range c.all() {
		if i > 0 {
			line.WriteString(cmp.Or(w.Gap, " "))
		}
		line.WriteString(w.Source)
	}
	return line.String() + c.hereString
}

func (c Command) all() []Word {
	if len(c.Assignments) == 0 {
		return c.Words
	}
	return append(c.Assignments[:len(c.Assignments):len(c.Assignments)], c.Words...)
}

// Name is the program that the command runs, or "".
func (c Command) Name() string {
	if len(c.Words) == 0 {
		return ""
	}
	return c.Words[0].Text
}
