package advise

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/internal/risk"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// No list of dangerous commands is complete, so a wildcard is proposed only after a program and
// a subcommand that are known to be tame. The lists of dangers hold exact rules back as well.
var (
	withSubcommands = strings.Fields("git gh go cargo npm pnpm yarn bun docker podman kubectl helm terraform dotnet swift flutter dart mix zig bazel ruff biome golangci-lint pip pip3 brew")
	tameSubcommands = strings.Fields(`test build check lint vet fmt format typecheck clippy bench doc docs compile analyze validate plan template
		status diff log logs show list ls ps view describe inspect search info outdated tree checks tidy`)
	// Not `fetch`, whose `--upload-pack` runs any command.
	tameForGit = strings.Fields("add commit")
	// groups stand between a program and its subcommand, as in `gh pr view`.
	groups        = strings.Fields("pr issue repo release workflow compose mod image container stash worktree")
	imageBuilders = strings.Fields("docker podman")
	// scriptRunners run only the scripts of the project by `run`.
	scriptRunners = strings.Fields("npm pnpm yarn")

	// checkers are tame with no subcommand, alone or behind one of the checkerRunners.
	checkers = strings.Fields(`gofmt gofumpt goimports staticcheck pytest mypy pyright black isort flake8 pylint tsc eslint prettier stylelint jest vitest
		rspec rubocop phpunit phpstan rustfmt shellcheck shfmt markdownlint yamllint actionlint swiftlint ktlint clang-format`)
	checkerRunners = []string{"", "npx", "bunx", "pnpm exec", "uv run", "poetry run", "bundle exec", "python -m", "python3 -m"}
	// tamePairs would pass for running something by their second word.
	tamePairs = []string{"golangci-lint run"}

	interpreters = strings.Fields(`sh bash zsh dash ksh fish csh tcsh pwsh powershell cmd python pypy ipython node nodejs deno tsx ts-node ruby perl php lua luajit
		Rscript julia osascript npx pnpx bunx uvx pipx xargs sudo doas awk gawk`)
	launchers = strings.Fields(`env eval exec source . command builtin su ssh watch parallel chroot nsenter setsid flock strace busybox script expect tclsh java R
		psql mysql sqlite duckdb mongo mongosh redis-cli claude elixir iex irb gdb lldb vi vim nvim emacs tmux screen at crontab nc ncat socat`)
	running    = strings.Fields("run exec x dlx eval shell -exec -execdir --exec -toolexec")
	destroyers = strings.Fields("rm rmdir rimraf unlink shred dd mkfs truncate kill pkill killall chmod chown mv shutdown reboot scp sftp rsync dropdb ansible ansible-playbook")
	destroying = strings.Fields(`rm rmi rb del clean prune uninstall down stop apply checkout restore rebase clear unpublish
		filter-branch update-ref --force --hard --prod -D`)
	// revealers show the environment, or a store of passwords.
	revealers = strings.Fields("printenv op pass bw vault security")
)

const whySecret = "It may reach secrets, so a person should see each call."

func isPlain(word string) bool {
	return word != "" && strings.Trim(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_:./=@+,") == ""
}

// commandNeeds returns a need for each command of a line that would ask if it stood alone.
func commandNeeds(s *simulate.Simulator, line string) []need {
	line = strings.TrimSpace(line)
	if line == "" || len(line) > maxLine {
		return nil
	}
	script := s.Scripts.ParseAt(line, s.Home)
	var needs []need
	for _, c := range script.Commands {
		alone := policy.NewCall(rules.Bash, `{"command":`+doc.Quote(c.String())+"}")
		if c.Name() != "" && byRules(s.Rule(alone)) != policy.Allow {
			needs = append(needs, commandNeed(c))
		}
	}
	if needs == nil {
		return []need{{rule: rules.Spell(rules.Bash, line), withheld: "No rule on its commands stops the prompt. " + words.Sentence(s.Rule(policy.NewCall(rules.Bash, `{"command":`+doc.Quote(line)+"}")).Why)}}
	}
	return needs
}

func commandNeed(c shell.Command) need {
	inner := c.Inner()
	if inner.Name() == "" {
		inner = c
	}
	var texts, plain []string
	for i, w := range inner.Words {
		texts = append(texts, w.Text)
		if len(plain) == i && isPlain(w.Source) {
			plain = append(plain, w.Source)
		}
	}
	n := need{rule: rules.Spell(rules.Bash, c.String()), withheld: whyNotCommand(texts)}
	var assignments []string
	for _, a := range c.Assignments {
		assignments = append(assignments, a.Text)
	}
	if n.withheld == "" && isFinal(assignments, texts) {
		n.withheld = risk.WhyAsk
	}
	if n.withheld == "" && (strings.Contains(c.String(), "*") || slices.ContainsFunc(c.Words, func(w shell.Word) bool { return w.IsDynamic })) {
		n.withheld = "It has a wildcard or a variable, so a rule would cover other commands too."
	}
	if len(plain) == 0 || len(inner.Assignments) > 0 {
		return n
	}
	length, isTame := subcommandLength(plain)
	switch {
	case isTame && plain[length-1] == "build" && slices.Contains(imageBuilders, plain[0]):
		n.familyWithheld = "With any arguments it could publish the image too, as `--push` does."
	case isTame:
		n.familyWithheld = whyNotCommand(plain[:length])
		if isFinal(nil, plain[:length]) {
			n.familyWithheld = risk.WhyAsk
		}
	case n.withheld != "":
		n.familyWithheld = n.withheld
		if !slices.Contains(withSubcommands, plain[0]) {
			length = 1
		}
	default:
		n.familyWithheld = "Its arguments vary, and with any arguments it could do far more than it did here."
	}
	n.family = rules.Spell(rules.Bash, strings.Join(plain[:length], " ")+" *")
	return n
}

// subcommandLength counts the words up to a command's subcommand, and says whether that is known to be tame.
func subcommandLength(command []string) (length int, isTame bool) {
	length = checkerLength(command)
	if length > 0 {
		return length, true
	}
	if runsTask(command) {
		return 2, false
	}
	if len(command) < 2 || !slices.Contains(withSubcommands, command[0]) {
		return 1, false
	}
	length = 2
	if len(command) > 2 && (slices.Contains(groups, command[1]) || runsScript(command) || isRunOfGitHub(command)) {
		length = 3
	}
	verb, _, _ := strings.Cut(command[length-1], ":") // A script such as `test:unit`.
	isGit := command[0] == "git" && length == 2 && slices.Contains(tameForGit, verb)
	return length, isGit || slices.Contains(tameSubcommands, verb)
}

// checkerLength counts the words up to a program that only checks, tests or formats, and is 0 for any other command.
func checkerLength(command []string) int {
	for _, runner := range checkerRunners {
		start := strings.Fields(runner)
		if len(command) > len(start) && slices.Equal(command[:len(start)], start) && slices.Contains(checkers, command[len(start)]) {
			return len(start) + 1
		}
	}
	if len(command) > 1 && slices.Contains(tamePairs, command[0]+" "+command[1]) {
		return 2
	}
	return 0
}

func runsScript(command []string) bool {
	return len(command) > 2 && slices.Contains(scriptRunners, command[0]) && command[1] == "run" && !strings.HasPrefix(command[2], "-")
}

// runsTask tells `mise run lint`. Only such exact tasks are proposed, as further words can name further tasks.
func runsTask(command []string) bool {
	return len(command) > 2 && slices.Contains([]string{"mise", "bun", "composer", "hatch", "pixi"}, command[0]) && command[1] == "run" && isTaskName(command[2])
}

func isTaskName(word string) bool {
	return isPlain(word) && !strings.HasPrefix(word, "-") && !strings.ContainsAny(word, "./") && !isFinalTask(word)
}

// isRunOfGitHub tells `gh run view`, where a run is that of a workflow.
func isRunOfGitHub(command []string) bool { return command[0] == "gh" && command[1] == "run" }

// whyNotCommand says why not even an exact rule is proposed for a command, or is "".
func whyNotCommand(command []string) string {
	program := func(word string) string {
		return cmp.Or(strings.TrimRight(strings.TrimSuffix(path.Base(word), ".exe"), "0123456789."), word)
	}
	anyCode := func(what string) string { return words.Code(what) + " can run any code." }
	name := program(command[0])
	if length := checkerLength(command); length > 1 {
		// A runner runs only what it is told to.
		return whyNotCommand(slices.Concat(checkers[:1], command[length:]))
	}
	if slices.Contains(launchers, name) || slices.Contains(interpreters, name) {
		return anyCode(command[0])
	}
	if slices.Contains(revealers, name) {
		return whySecret
	}
	if family, _, _ := strings.Cut(name, "."); slices.Contains(destroyers, family) || risk.OfTool(name) >= risk.Exposes {
		return risk.WhyAsk
	}
	length, isTame := subcommandLength(command)
	for i, word := range command[1:] {
		// What follows a tame subcommand is an operand, such as a package or a message.
		isOperand := isTame && i+1 >= length && !strings.HasPrefix(word, "-")
		switch {
		case risk.NamesSecret(word) && !strings.Contains(word, " "):
			return whySecret
		case isOperand, i == 0 && (runsScript(command) || runsTask(command) || isRunOfGitHub(command)):
		case slices.Contains(interpreters, program(word)):
			return anyCode(word)
		case slices.Contains(running, word), name == "bun" && i == 0 && path.Ext(word) != "":
			return anyCode(command[0] + " " + word)
		case slices.Contains(destroying, word), !strings.ContainsAny(word, " /.") && (!isTame || word == command[length-1]) && risk.OfTool(word) >= risk.Exposes:
			return risk.WhyAsk
		}
	}
	return ""
}
