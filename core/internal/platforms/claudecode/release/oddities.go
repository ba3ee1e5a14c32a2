package release

// Oddity is a behaviour of Claude Code's Bash checks that neither Bash nor the documentation would lead one to
// expect. The code that models it asks [Oddity.Applies], so a search for its name finds that code.
type Oddity struct {
	// Recording is the `family` of the scenarios in testdata/recorded that show it.
	Recording string
	isOff     bool
}

// Applies is true, except inside [Oddity.Without].
func (o *Oddity) Applies() bool { return !o.isOff }

// Without runs f as if Claude Code lacked the oddity. A test uses it to prove that the recording needs the oddity.
// No other goroutine may decide a call meanwhile.
func (o *Oddity) Without(f func()) {
	o.isOff = true
	defer func() { o.isOff = false }()
	f()
}

// Oddities has every oddity by its name.
var Oddities = map[string]*Oddity{}

func oddity(name, recording string) *Oddity {
	Oddities[name] = &Oddity{Recording: recording}
	return Oddities[name]
}

// How a line is parsed.
var (
	// FinalBackslash: a backslash at the very end is a syntax error. Bash takes it for a character.
	FinalBackslash = oddity("FinalBackslash", "final-backslash")
	// OpenQuote: a `"` that is not closed makes the line ask, and its files are still checked.
	OpenQuote = oddity("OpenQuote", "open-quote")
	// OpenExpansion: a `$(` or `${` that is not closed could hide a removal, so it asks whatever the rules and the mode.
	OpenExpansion = oddity("OpenExpansion", "open-expansion")
	// ChainedAssignments: Claude Code gives up on `A=1 B=$A make`, where one assignment reads another.
	ChainedAssignments = oddity("ChainedAssignments", "chained-assignments")
	// AssignedVariable: a variable that is a whole value, as in `STATUS=$?`, passes wherever it would pass inside quoted
	// text.
	AssignedVariable = oddity("AssignedVariable", "assigned-variable")
	// BuiltinOperands: `export`, `declare`, `unset` and `read` pass only with plain operands, as a shell evaluates the
	// others.
	BuiltinOperands = oddity("BuiltinOperands", "builtin-operands")
	// HereDocumentEndsEarly: a here-document ends at a line that only starts with its marker, so a `$` after that is an
	// obstacle.
	HereDocumentEndsEarly = oddity("HereDocumentEndsEarly", "files")
	// QuotedBraces: quotes do not hide braces in a word of several pieces, such as `--glob='*.{a,b}'`.
	QuotedBraces = oddity("QuotedBraces", "everyday")
	// QuoteAfterBrace: Claude Code gives up on a quote after an unquoted `{`.
	QuoteAfterBrace = oddity("QuoteAfterBrace", "agent")
	// QuotedComment: a line that starts with `#` inside a quoted argument is an obstacle.
	QuotedComment = oddity("QuotedComment", "agent")
	// LoneEquals: Claude Code gives up on a `=` that is a word of its own, except in `[ … ]`.
	LoneEquals = oddity("LoneEquals", "everyday")
	// TildeAfterName: an unquoted `~` is plain only after a letter or a digit, as in `HEAD~1`.
	TildeAfterName = oddity("TildeAfterName", "tilde")
)

// Which text a rule is tried on.
var (
	// DropsLeadingCd: a `cd` to the working directory at the start of a line is dropped before any rule is tried.
	DropsLeadingCd = oddity("DropsLeadingCd", "variables")
	// Requoting: a command with a variable or a line break is matched with its words quoted anew.
	Requoting = oddity("Requoting", "variables")
	// HiddenVariableNames: a variable inside quoted text is replaced by [VariablePlaceholder].
	HiddenVariableNames = oddity("HiddenVariableNames", "variables")
	// VanishingWords: deny and ask rules are also tried without the words that could expand to nothing.
	VanishingWords = oddity("VanishingWords", "vanishing-words")
	// UnfilledVariables: in a subshell, or a line that Claude Code gave up on, deny and ask rules see the names of
	// variables and not their values.
	UnfilledVariables = oddity("UnfilledVariables", "whole-line")
	// WholeLineWildcards: deny and ask rules with wildcards are tried on the whole line too, but only if it is about to
	// ask for some causes.
	WholeLineWildcards = oddity("WholeLineWildcards", "whole-line")
	// PipeIgnoresExactRule: an exact allow rule does not allow a line with a pipe, unless the line has an obstacle.
	PipeIgnoresExactRule = oddity("PipeIgnoresExactRule", "exact-line")
	// FilesBeatExactRule: an exact allow rule does not allow a line in which only one command asks, and does so for its
	// files.
	FilesBeatExactRule = oddity("FilesBeatExactRule", "exact-line")
	// QuotesLostBehindPrefix: behind a program's folder, `sudo`, `env` and the like, deny and ask rules see the command
	// only without its quotes. So `Bash(make "a")` stops `nohup make "a"`, and not `sudo make "a"`.
	QuotesLostBehindPrefix = oddity("QuotesLostBehindPrefix", "quotes-behind-prefix")
	// ExactAskWins: the exact rules of both lists are tried first, so an exact ask rule wins against a wildcard that denies.
	ExactAskWins = oddity("ExactAskWins", "exact-ask")
	// BackgroundPrompt: a `&` after commands that are all allowed asks even under a bare `Bash`.
	BackgroundPrompt = oddity("BackgroundPrompt", "background")
	// InlineScript: the script of `sh -c` is searched for removals. If it has one, deny rules on its commands make the
	// line ask.
	InlineScript = oddity("InlineScript", "inline-script")
)

// Which commands only read.
var (
	// GlobHidesFlags: beside a glob, the flags of `grep` and the checksum programs are not checked.
	GlobHidesFlags = oddity("GlobHidesFlags", "files")
	// QuotedExpansion: for most programs, a `$`, a backtick or braces count as an expansion even in quotes.
	QuotedExpansion = oddity("QuotedExpansion", "quoted-expansion")
	// SedFileAsScript: `acceptEdits` refuses `sed -i` on a file whose name could be a script, as BSD sed would read it so.
	SedFileAsScript = oddity("SedFileAsScript", "files")
)

// Which files a command uses.
var (
	// FindPaths: every word of `find` that is not a known option or value is a path, so `find -x /var` names `/var`.
	FindPaths = oddity("FindPaths", "find-paths")
	// LateValuesAreFiles: the value of a search's flag counts as a file if it comes after the pattern.
	LateValuesAreFiles = oddity("LateValuesAreFiles", "everyday")
	// CopyFlagHidesFiles: with any flag, the files of `cp` and `mv` count as unknown.
	CopyFlagHidesFiles = oddity("CopyFlagHidesFiles", "commands")
	// QuotedGlobs: a path with `*`, `?` or `[` is a glob even in quotes.
	QuotedGlobs = oddity("QuotedGlobs", "everyday")
	// TildeInAssignment: a path such as `a=~/x` is uncertain, as Bash expands its `~`.
	TildeInAssignment = oddity("TildeInAssignment", "tilde")
	// UncheckedPaths: no rule on files is tried on a path with an expansion or another user's `~`. It asks, and so runs
	// where nobody is asked.
	UncheckedPaths = oddity("UncheckedPaths", "spellings")
	// UnfollowedCd: only one `cd` is followed: to `/…` or `./…` in the workspace, at the head of a chain of `&&`.
	UnfollowedCd = oddity("UnfollowedCd", "everyday")
	// CdWithSeveralFolders: `cd a b` asks, wherever the folders lie.
	CdWithSeveralFolders = oddity("CdWithSeveralFolders", "cd-twice")
	// CopyAfterCd: after any other `cd`, an Edit rule denies the source of `cp` too, if its path is absolute.
	CopyAfterCd = oddity("CopyAfterCd", "copy-after-cd")
	// CopyFromSkills: the source of `cp` asks if it is protected against writes, except for [CopiedFreely].
	CopyFromSkills = oddity("CopyFromSkills", "copy-from-skills")
	// ProcessLinks: a path through `/proc/self/cwd` or `/proc/self/root` is checked as the path that it leads to.
	ProcessLinks = oddity("ProcessLinks", "process-links")
	// RemovalInAuto: in `auto`, a session without a terminal denies a critical removal. By the documentation, a terminal
	// asks.
	RemovalInAuto = oddity("RemovalInAuto", "removal-in-auto")
)

// What the sandbox changes.
var (
	// SandboxOverlooksSyntax: in the sandbox, a line break or a here-document does not keep a line from being read-only.
	SandboxOverlooksSyntax = oddity("SandboxOverlooksSyntax", "extra-syntax")
	// EqualsSignInOperand: the sandbox spares no prompt for a command with `=` in a word that is no flag, though it sets nothing.
	EqualsSignInOperand = oddity("EqualsSignInOperand", "equals-sign")
	// WrappedEdits: `acceptEdits` accepts no command under `time`, and `touch` under no wrapper at all.
	WrappedEdits = oddity("WrappedEdits", "wrapped-edits")
	// GitElsewhereStaysConfined: no exclusion takes `git` out of the sandbox when it works on another folder.
	GitElsewhereStaysConfined = oddity("GitElsewhereStaysConfined", "exclusions")
)
