package release

import "strings"

// MaxLineLength is the length above which Claude Code asks about a command line without reading it.
const MaxLineLength = 10_000

// VariablePlaceholder replaces a variable that Claude Code lets pass inside quoted text, so no rule sees its name.
const VariablePlaceholder = "__TRACKED_VAR__"

// The variables that Claude Code knows.
var (
	// SafeVariables may be assigned before a command without keeping an allow rule from matching.
	SafeVariables = strings.Fields(`ANTHROPIC_API_KEY BLOCKSIZE BLOCK_SIZE CGO_ENABLED CHARSET CI CLICOLOR CLICOLOR_FORCE COLORTERM COLUMNS
		DEBIAN_FRONTEND FORCE_COLOR GCC_COLORS GIT_TERMINAL_PROMPT GO111MODULE GOARCH GOEXPERIMENT GOOS GREP_COLOR GREP_COLORS LANGUAGE
		LC_TIME LINES LSCOLORS LS_COLORS NODE_ENV NO_COLOR PYTEST_DEBUG PYTEST_DISABLE_PLUGIN_AUTOLOAD PYTHONDONTWRITEBYTECODE
		PYTHONUNBUFFERED RUST_BACKTRACE RUST_LOG TERM TIME_STYLE TZ`)
	// LocaleVariables are safe too, as long as they choose ASCII or UTF-8.
	LocaleVariables = strings.Fields("LANG LC_ALL LC_CTYPE")
	// ShellVariables are set by the shell itself, and may stand amid quoted text.
	ShellVariables = strings.Fields(`BASHPID BASH_VERSION EUID HISTFILE HOME HOSTNAME IFS LINENO LOGNAME OLDPWD PATH PPID PWD RANDOM
		SECONDS SHELL SHLVL TMPDIR UID USER ? $ # -`)
	// SensitiveVariables change how the commands after them are found or run.
	SensitiveVariables = strings.Fields("BASHOPTS BASH_ENV CDPATH ENV GLOBIGNORE HOME IFS LANG OLDPWD PATH PWD RANDOM SHELL SHELLOPTS TMPDIR USER path")
)

// The commands that keep Claude Code from telling what a line runs.
var (
	// OpaqueBuiltins do so always.
	OpaqueBuiltins = strings.Fields(`. source eval exec trap alias hash bind complete enable mapfile readarray shopt nocorrect
		autoload emulate repeat sysopen zf_rm zmodload zpty ztcp`)
	// LoopKeywords do so where they stand as the name of a command.
	LoopKeywords = strings.Fields("for while until do done")
	// OpaquePrograms do so when they have arguments.
	OpaquePrograms = strings.Fields("watch flock script ionice chrt taskset strace ltrace nsenter unshare setsid")
)

// SearchedShells are those in whose `-c` script Claude Code looks for removals.
var SearchedShells = strings.Fields("sh bash zsh dash ksh mksh ash hush rbash")

// BuiltinOptions sorts the option letters of a builtin that declares variables. A letter in neither list makes the line ask.
type BuiltinOptions struct {
	// Plain are no obstacle.
	Plain string
	// ChangeValues make Claude Code give up on the line.
	ChangeValues string
}

// Declarations are the builtins that declare variables.
var Declarations = map[string]BuiltinOptions{
	"declare":  {Plain: "fgprtxU", ChangeValues: "aAnmTiEFluLRZ"},
	"typeset":  {Plain: "fgprtxU", ChangeValues: "aAnmTiEFluLRZ"},
	"local":    {Plain: "fprtxU", ChangeValues: "aAnmTiEFluLRZ"},
	"readonly": {Plain: "fpx", ChangeValues: "iEFluLRZ"},
	"export":   {Plain: "fnp", ChangeValues: "iEFluLRZ"},
}

// Cmdlets has the common aliases of each PowerShell cmdlet after its name.
var Cmdlets = strings.Split("get-childitem gci dir ls,get-content gc cat type,set-location sl cd chdir,get-location gl pwd,"+
	"remove-item ri rm del erase rd rmdir,copy-item cpi cp copy,move-item mi mv move,new-item ni,rename-item rni ren,"+
	"write-output echo write,select-string sls,get-process gps ps,stop-process spps kill,start-process saps start,"+
	"invoke-webrequest iwr,invoke-restmethod irm,invoke-expression iex,add-content ac,clear-content clc", ",")
