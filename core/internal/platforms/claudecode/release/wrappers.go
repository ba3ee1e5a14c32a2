package release

import (
	"regexp"

	"github.com/permlens/permlens/core/internal/lazy"
)

// Wrapper is a program that runs the command after its own arguments. Deny and ask rules see through all of them.
type Wrapper struct {
	// ValueFlags take the next word as their value.
	ValueFlags string
	// LineFlag takes a whole command as its value.
	LineFlag string
	// Operands counts its own arguments that are not flags.
	Operands int
	// Plain matches the arguments with which allow rules see through it too. With nil, they never do.
	Plain func() *regexp.Regexp
	// Known matches the arguments that Claude Code can read. With nil, it reads any.
	Known func() *regexp.Regexp
	// VoidsReadOnly says that a read-only command needs a rule under it.
	VoidsReadOnly bool
	// DropsQuotes says that rules see the command behind it only without its quotes.
	DropsQuotes bool
}

// BuiltinWrappers are the wrappers that can run a builtin.
var BuiltinWrappers = []string{"time", "command", "builtin"}

const timeoutFlags = `((--foreground|--preserve-status|--verbose|-v|(-[ks] ?|--(kill-after|signal)[= ])[\w.+-]+) )*`

var (
	noArguments = lazy.Regexp(`^$`)
	// NiceArguments matches the arguments of `nice` that Claude Code can read.
	NiceArguments = lazy.Regexp(`^(-n -?\d+ |-\d+ )?$`)
	stdbufFlags   = lazy.Regexp(`^(-[ioe][LN\d]+ )+$`)

	// Wrappers has each wrapper by its name.
	Wrappers = map[string]Wrapper{
		"timeout": {
			ValueFlags: "-s -k --signal --kill-after", Operands: 1,
			Plain: lazy.Regexp(`^` + timeoutFlags + `\d+(\.\d+)?[smhd]? $`),
			Known: lazy.Regexp(`^` + timeoutFlags + `(-- )?\d+(\.\d+)?[smhd]? $`),
		},
		"nice":    {ValueFlags: "-n", Plain: NiceArguments, Known: NiceArguments, VoidsReadOnly: true},
		"stdbuf":  {ValueFlags: "-i -o -e", Plain: stdbufFlags, Known: stdbufFlags, VoidsReadOnly: true},
		"time":    {Plain: noArguments, Known: noArguments, VoidsReadOnly: true},
		"nohup":   {Plain: noArguments, VoidsReadOnly: true},
		"command": {Plain: lazy.Regexp(`^(-p )?(-- )?$`), Known: lazy.Regexp(`^(-p )?(-- )?$`)},
		"builtin": {Plain: noArguments},
		"noglob":  {Plain: noArguments},

		"sudo":      {ValueFlags: "-u -g -h -p -r -t -C -D -T -U --user --group --host --prompt --chdir", DropsQuotes: true},
		"doas":      {ValueFlags: "-u -C", DropsQuotes: true},
		"pkexec":    {ValueFlags: "--user", DropsQuotes: true},
		"env":       {ValueFlags: "-u -C --unset --chdir", LineFlag: "-S", DropsQuotes: true},
		"xargs":     {ValueFlags: "-n -I -P -L -d -a -s -E --max-args --max-procs --delimiter --arg-file", DropsQuotes: true},
		"exec":      {ValueFlags: "-a"},
		"nocorrect": {},
		"watch":     {ValueFlags: "-n --interval"},
		"flock":     {ValueFlags: "-w -E --timeout", LineFlag: "-c", Operands: 1},
		"script":    {LineFlag: "-c", Operands: 1},
		"ionice":    {ValueFlags: "-c -n"},
		"chrt":      {Operands: 1},
		"taskset":   {Operands: 1},
		"strace":    {ValueFlags: "-e -o -p -s"},
		"ltrace":    {ValueFlags: "-e -o -p -s"},
		"nsenter":   {ValueFlags: "-t"},
		"unshare":   {},
		"setsid":    {},
	}
)
