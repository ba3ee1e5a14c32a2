package lint

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/commands"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/reach"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/policy"
)

func isCommandRule(r *rules.Rule) bool { return r.Tool == rules.Bash && !r.IsWholeTool() }

func bash(command string) policy.Call { return reach.Call(rules.Bash, command) }

// withCommand is the text of a Bash rule, for a specifier as it is written.
func withCommand(specifier string) string { return rules.Bash + "(" + specifier + ")" }

// operators join commands or redirect them.
const operators = "|&;<>"

func (l *linter) deadCommand(r *rules.Rule) *problem {
	if !isCommandRule(r) {
		return nil
	}
	written, text, pattern := writtenSpecifier(r), l.code(r.Text), rules.ParseCommand(r.Specifier)
	prefix, isPrefix := strings.CutSuffix(written, ":*")
	trimmed := strings.TrimSpace(prefix)
	switch colon := misplacedColon(written); {
	case r.List == policy.Allow && isFragment(trimmed):
		return newProblem(codes.RuleShellFragment, "%s is a piece of a script, not a command, so it lets no loop or condition run. Such rules are left by “don't ask again”.", text).removable()
	case isPrefix && trimmed != "" && strings.HasSuffix(prefix, " "):
		// No fix: `lsof -i :*` means a colon, and `make :*` does not.
		return l.ifDead(r, bash(prefix+":x"), newProblem(codes.RuleStraySpace, "%s %s, as a final `:*` cannot follow a space. Write %s for any arguments, or %s for one that starts with a colon.",
			text, nothing(r), l.code(withCommand(trimmed+" *")), l.code(withCommand(written+"*"))))
	case trimmed != prefix && trimmed != "" && (isPrefix || pattern.IsExact()):
		return l.ifMissed(r, withCommand(trimmed+written[len(prefix):]), newProblem(codes.RuleStraySpace, "%s %s: a space at either end of the command has to match too.", text, nothing(r)))
	case colon >= 0:
		meant := written[:colon] + " " + written[colon+1:]
		if isPrefix {
			meant = strings.TrimSuffix(strings.TrimSuffix(meant, ":*"), "*") + "*"
		}
		return l.ifMissed(r, withCommand(meant), newProblem(codes.RuleColonStarInside, "`:*` means “any arguments” only at the end, so %s matches only commands with a colon there.", text))
	case rules.ColonsAsSpaces(written) != written && !namesParameter(r):
		return l.ifMissed(r, withCommand(rules.ColonsAsSpaces(written)), newProblem(codes.RuleColonForSpace, "%s %s: a colon does not separate the words of a command, so it has to be there too.", text, nothing(r)))
	case hasDoubledSlash(written):
		return l.ifMissed(r, withCommand(rules.WithOneSlash(written)), newProblem(codes.RuleDoubleSlash, "%s misses the path with one slash: `//` is for `Read` and `Edit` rules, and a Bash rule matches the command's text.", text))
	case isPrefix && hasWildStar(prefix):
		meant := prefix + " *"
		if strings.HasSuffix(prefix, "*") {
			meant = prefix
		} else if strings.HasPrefix(prefix, "scp ") || strings.HasPrefix(prefix, "rsync ") {
			meant = written + "*" // The colon follows a host.
		}
		return l.ifMissed(r, withCommand(meant), newProblem(codes.RuleStarBeforeColon, "Before a final `:*`, a star is no wildcard, so %s matches only commands with a real `*` there.", text))
	case isPrefix && r.List != policy.Allow && isScriptRun(prefix):
		return l.ifDead(r, bash(prefix+":prod"), newProblem(codes.RuleScriptSuffix, "%s does not match %s: a final `:*` stands for arguments after a space. %s would match both.", text, l.code(prefix+":prod"), l.code(withCommand(prefix+"*"))))
	case pattern.IsExact():
		return nil
	case r.List == policy.Allow:
		return l.idleWildcard(r, pattern)
	case strings.ContainsAny(written, operators):
		return l.missedLine(r, pattern)
	}
	return nil
}

// namesParameter reports whether a rule is on one of its tool's inputs, as `Bash(timeout:600000)` is.
func namesParameter(r *rules.Rule) bool {
	name, _, _ := r.Parameter()
	return slices.Contains(release.Parameters[r.Tool], name)
}

// hasDoubledSlash finds a path such as `//home/dev/x`, and passes over Git Bash's `taskkill //F` and a network share.
func hasDoubledSlash(command string) bool {
	return slices.ContainsFunc(strings.Fields(command), func(word string) bool {
		return strings.HasPrefix(word, "//") && hasRootFolder(word[1:])
	})
}

var (
	innerKeywords = strings.Fields("do done then else elif fi esac EOF { }")
	closers       = map[string]string{"for": "done", "while": "done", "until": "done", "if": "fi", "case": "esac"}
)

func isFragment(command string) bool {
	names := strings.FieldsFunc(command, func(c rune) bool { return strings.ContainsRune(" \t\n;*", c) })
	if len(names) == 0 || strings.HasPrefix(command, names[0]+"*") { // `do*` matches `docker`.
		return false
	}
	closer, opens := closers[names[0]]
	isUnclosed := opens && !slices.Contains(names, closer)
	startsInside := slices.Contains(innerKeywords, names[0]) && (names[0] != "{" || len(names) == 1)
	return isUnclosed || startsInside || strings.HasPrefix(command, "__NEW_LINE_")
}

// misplacedColon returns the index of a `:*` that is not at the end and seems meant as if it were, or -1.
func misplacedColon(pattern string) int {
	before, after, found := strings.Cut(pattern, ":*")
	names := strings.Fields(before)
	if !found || after == "" || after[0] == '/' || len(names) == 0 || strings.HasSuffix(before, " ") || strings.ContainsAny(before, `"'`) {
		return -1
	}
	last := names[len(names)-1]
	if last == "localhost" || strings.ContainsFunc(last, isNoNameLetter) ||
		slices.ContainsFunc(names[:len(names)-1], func(name string) bool { return slices.Contains(rules.TaskRunners, name) }) {
		return -1
	}
	return len(before)
}

// hasWildStar tells a star meant as a wildcard from one that the shell would be given, as in `ls src/*.go`.
func hasWildStar(command string) bool {
	return !strings.ContainsAny(command, `"'\`) && slices.ContainsFunc(strings.Fields(command), func(word string) bool {
		return strings.Contains(word, "*") && !strings.ContainsAny(word, "/.") && (word != "*" || !strings.HasSuffix(command, " *"))
	})
}

func isScriptRun(command string) bool {
	names := strings.Fields(command)
	return len(names) == 3 && names[1] == "run" && slices.Contains([]string{"npm", "pnpm", "yarn", "bun"}, names[0])
}

// idleWildcard finds the allows that do not let even their own example run.
func (l *linter) idleWildcard(r *rules.Rule, pattern rules.CommandPattern) *problem {
	line, found := reach.ExampleCommand(pattern)
	if line == pattern.Bare {
		line += " example" // The bare line may pass as an exact match.
	}
	var p *problem
	switch parts := shell.Parse(line).Commands; {
	case len(parts) == 1 && commands.NeedsExactRule(parts[0].Inner()):
		p = newProblem(codes.RuleNeedsExact, "%s does not allow %s: such a use of %s can run commands or change files, so only a rule without a wildcard allows it.", l.code(r.Text), l.code(line), l.code(parts[0].Inner().Name()))
	case len(parts) > 1 && strings.ContainsAny(line, "|&;"), strings.Contains(line, "; do "):
		p = newProblem(codes.RuleCompoundPattern, "%s does not allow %s: a pattern is tried on each command of a line, not on the whole. Write a rule for each command.", l.code(r.Text), l.code(line))
	case len(parts) == 1 && strings.ContainsAny(line, "<>") && !strings.ContainsAny(parts[0].String(), "<>"):
		p = newProblem(codes.RuleCompoundPattern, "%s does not allow %s: a pattern is tried on a command without its redirects. Leave them out, and allow a file that is written with an `Edit` rule.", l.code(r.Text), l.code(line))
	}
	if !found || p == nil || l.alone(r, bash(line)).Verdict != policy.Ask {
		return nil
	}
	return p
}

// missedLine finds the denies and asks that span an operator, and do not stop even their own example.
func (l *linter) missedLine(r *rules.Rule, pattern rules.CommandPattern) *problem {
	line, found := reach.ExampleCommand(pattern)
	if !found {
		return nil
	}
	verdict := l.decide(bash(line))
	if verdict != policy.Allow && (verdict != policy.Ask || r.List == policy.Ask) {
		return nil
	}
	outcome := map[policy.Verdict]string{policy.Allow: "is allowed", policy.Ask: "only asks"}[verdict]
	p := newProblem(codes.RuleCompoundPattern, "%s misses %s, which %s: a wildcard is tried on each command without its redirects, and only in some cases on the whole line. Write a rule for the one command or file that matters.",
		l.code(r.Text), l.code(line), outcome).of(outcome)
	p.witness = l.code(line)
	return p
}

// riskySubcommands show what a wildcard in the place of a subcommand admits.
var riskySubcommands = map[string]string{
	"git": "push --force origin", "gh": "repo delete", "docker": "run --privileged", "podman": "run --privileged", "kubectl": "delete",
	"helm": "uninstall", "npm": "exec", "pnpm": "exec", "yarn": "exec", "bun": "x", "cargo": "install", "go": "run", "pip": "install",
	"uv": "run", "terraform": "destroy", "aws": "s3 rm", "gcloud": "projects delete", "az": "group delete", "systemctl": "stop",
}

func (l *linter) wildSubcommand(r *rules.Rule) *problem {
	if r.List != policy.Allow || !isCommandRule(r) {
		return nil
	}
	pieces := rules.ParseCommand(r.Specifier).Pieces
	if len(pieces) < 2 || strings.ContainsAny(r.Specifier, "<>") || strings.TrimSpace(strings.Join(pieces[1:], "")) == "" {
		return nil
	}
	program, options, _ := strings.Cut(pieces[0], " ")
	filler, what := riskySubcommands[program], "subcommand"
	switch {
	case pieces[0] == "":
		filler, what = "sh run.sh", "program"
		if !strings.HasPrefix(pieces[1], " ") {
			filler += " "
		}
	case filler == "", !strings.HasSuffix(pieces[0], " "):
		return nil
	case strings.HasPrefix(options, "-") && len(strings.Fields(options)) == 1:
		filler = ". " + filler
	case options != "":
		return nil
	}
	command := strings.TrimSpace(pieces[0] + filler + strings.Join(pieces[1:], "x"))
	if l.alone(r, bash(command)).Verdict != policy.Allow {
		return nil
	}
	return newProblem(codes.RuleWildcardSubcommand, "The first `*` of %s stands for any %s with any options, so it also matches %s. Name the %[2]s before the `*`.", l.code(r.Text), what, l.code(command))
}

// codeRunners are the arguments with which programs run whatever they are given.
var codeRunners = map[string]string{
	"python": "-c 'print(1)'", "python3": "-c 'print(1)'", "node": "-e 'console.log(1)'", "bun": "-e 'console.log(1)'", "deno": "eval 'console.log(1)'",
	"ruby": "-e 'puts 1'", "perl": "-e 'print 1'", "php": "-r 'echo 1;'", "sh": "-c 'make'", "bash": "-c 'make'", "zsh": "-c 'make'",
	"pwsh": "-c 'make'", "powershell": "-c 'make'", "npx": "any-package", "bunx": "any-package", "uvx": "any-package",
	"uv": "run any-program", "poetry": "run any-program", "pnpm": "exec any-program", "npm": "exec any-package", "bundle": "exec any-program",
}

func (l *linter) interpreter(r *rules.Rule) *problem {
	if r.List != policy.Allow || r.Tool != rules.Bash {
		return nil
	}
	if r.IsWholeTool() {
		if l.decide(bash("sh -c 'make'")) != policy.Allow {
			return nil
		}
		return newProblem(codes.RuleInterpreter, "%s lets any program run unasked, and no deny rule sees what a script does. Allow the commands that you need.", l.code(r.Text))
	}
	pattern := rules.ParseCommand(r.Specifier)
	program, _, _ := strings.Cut(pattern.Pieces[0], " ")
	arguments, found := codeRunners[program[strings.LastIndexByte(program, '/')+1:]]
	command := program + " " + arguments
	if !found || !pattern.Matches(command) || l.decide(bash(command)) != policy.Allow {
		return nil
	}
	return newProblem(codes.RuleInterpreter, "%s lets any code run unasked, as in %s, and no deny rule sees what that code does. Allow the scripts that you need by name.", l.code(r.Text), l.code(command))
}

// longerNames are programs whose names start with another's.
var longerNames = map[string]string{
	"ls": "lsof", "git": "gitk", "go": "gofmt", "rm": "rmdir", "cat": "catman", "ps": "psql", "cp": "cpio", "tr": "truncate", "sh": "shred",
	"ssh": "ssh-keygen", "make": "makepkg", "find": "findmnt", "pip": "pipx", "gh": "ghc", "tail": "tailscale", "docker": "dockerd",
}

func (l *linter) gluedStar(r *rules.Rule) *problem {
	program, isGlued := strings.CutSuffix(r.Specifier, "*")
	if r.List != policy.Allow || !isCommandRule(r) || !isGlued || strings.ContainsFunc(program, isNoNameLetter) || strings.TrimRight(program, "-_") != program {
		return nil
	}
	other, found := longerNames[program]
	if !found {
		other = program + "-other"
	}
	if l.alone(r, bash(other)).Rule == nil {
		return nil
	}
	meant := withCommand(program + " *")
	p := newProblem(codes.RuleGluedStar, "With no space before its `*`, %s matches every program whose name starts so, such as %s. Write %s.", l.code(r.Text), l.code(other), l.code(meant))
	p.allows = "less"
	return l.rewrite(meant, p)
}
