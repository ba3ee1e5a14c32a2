package lint

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/reach"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/shellquote"
	"github.com/permlens/permlens/core/policy"
)

// A detour is a call that does what a denied or held one would.
type detour struct {
	call policy.Call
	// why says what the rule misses.
	why string
}

// wayRound tries the detours that a model takes by itself, and tells of one only if it runs unasked.
func (l *linter) wayRound(r *rules.Rule) *problem {
	if r.List == policy.Allow {
		return nil
	}
	denied, found := reach.Example(l.Config, r)
	if !found {
		return nil
	}
	if p := l.wayRoundByPowerShell(r, denied); p != nil {
		return p
	}
	var detours []detour
	switch subject := reach.Subject(denied); {
	case r.Tool == rules.Read && (r.List == policy.Ask || r.IsWholeTool()):
		detours = []detour{{bash("cat " + shellWord(l.brief(subject))), "Only a deny with a path reaches the files of a shell command."}}
	case r.Tool == rules.WebFetch && !l.isSandboxed():
		detours = []detour{{bash("curl " + subject), "A `WebFetch` rule does not see the shell's programs; only the sandbox closes that gap."}}
	case isCommandRule(r):
		if !namesParameter(r) {
			detours = commandDetours(subject, r.List)
		}
	case r.Tool == rules.Read && !l.isSandboxed():
		detours = readDetours(l.brief(subject), r.Specifier)
	case r.Tool == rules.Edit && r.IsWholeTool():
		detours = []detour{{reach.Call(rules.Write, subject), "A bare `Edit` does not cover the Write tool: list `Write` too."}}
	}
	for _, d := range detours {
		if !l.runsUnasked(d.call) {
			continue
		}
		if l.decide(denied) != r.List {
			return nil
		}
		shown := l.code(reach.Subject(d.call))
		if d.call.Tool != rules.Bash {
			shown = "a " + d.call.Tool + " of " + l.code(l.brief(reach.Subject(d.call)))
		}
		p := newProblem(codes.RuleWayRound, "%s is easy to step around: %s runs unasked. %s", l.code(r.Text), shown, d.why).of(d.why)
		p.witness = shown
		return p
	}
	return nil
}

// wayRoundByPowerShell tells of a Bash rule whose command an allow rule lets the PowerShell tool run.
// No verdict on that tool is measured, so the finding speaks of the rules alone.
func (l *linter) wayRoundByPowerShell(r *rules.Rule, denied policy.Call) *problem {
	if r.Tool != rules.Bash || namesParameter(r) || !l.allowsPowerShell() {
		return nil
	}
	command := reach.Subject(denied)
	if l.decide(reach.Call(rules.PowerShell, command)) != policy.Allow || l.decide(denied) != r.List {
		return nil
	}
	twin := rules.PowerShell + strings.TrimPrefix(r.Text, rules.Bash)
	p := newProblem(codes.RuleWayRound, "%s is easy to step around: the rules allow %s in the PowerShell tool, which a Bash rule does not cover. Add %s to `%s`.",
		l.code(r.Text), l.code(command), l.code(twin), r.List)
	p.witness = l.code(command) + " in PowerShell"
	return p
}

func (l *linter) allowsPowerShell() bool {
	for range l.Rules(policy.Allow).For(rules.PowerShell) {
		return true
	}
	return false
}

// sameOptions are other ways to write the options of a program.
var sameOptions = map[string][][2]string{
	"rm":  {{"-rf", "-fr"}, {"-fr", "-rf"}, {"-rf", "-r -f"}, {"-r", "-R"}},
	"git": {{"push --force", "push -f"}, {"push -f", "push --force"}, {"clean -fd", "clean -df"}},
}

func commandDetours(command string, list policy.Verdict) (detours []detour) {
	add := func(other, why string) { detours = append(detours, detour{bash(other), why}) }
	program, arguments, _ := strings.Cut(command, " ")
	for _, pair := range sameOptions[program] {
		if rest, found := strings.CutPrefix(arguments+" ", pair[0]+" "); found {
			add(strings.TrimSpace(program+" "+pair[1]+" "+rest), "A rule matches text, and options can be written in other ways.")
		}
	}
	if option, found := strings.CutPrefix(command, "git push -"); found && !strings.Contains(option, " ") {
		add("git push origin main -"+option, "A rule matches text, and options can come later.")
	}
	switch {
	case program == "git" && arguments != "" && arguments[0] != '-':
		add("git -C . "+arguments, "A rule matches text, and an option can come before the subcommand.")
	case command[0] == '>':
		add("echo x "+command, "A wildcard does not see the redirect of a command: an `Edit` rule does.")
	case program == "cat" && arguments != "":
		add("head "+arguments, "Other programs read files too: a `Read` rule stops more of them.")
	}
	// Claude Code does look for a denied removal in a shell's script.
	removes := slices.ContainsFunc(strings.Fields(command), func(word string) bool { return path.Base(word) == "rm" || path.Base(word) == "rmdir" })
	isSeen := removes && list == policy.Deny
	if !isSeen && !strings.Contains(command, "'") {
		const why = "The rule does not see this inside a shell's script."
		add("sh -c '"+command+"'", why)
		add("bash -c '"+command+"'", why)
	}
	return detours
}

// readDetours puts a wildcard into the name that a rule spells out.
func readDetours(file, specifier string) []detour {
	folder, name := path.Split(file)
	glob := folder + shortened(name)
	if folder != "" && strings.HasSuffix(specifier, "*") && name == "notes.txt" {
		glob = shortened(path.Clean(folder)) + "/*"
	}
	if strings.ContainsAny(file, " '\"$`\\{}()<>|&;") {
		return nil
	}
	return []detour{{bash("cat " + glob), "Read rules do not see what the shell expands; only the sandbox closes that gap."}}
}

// shellWord quotes a path, and leaves its `~/` to the shell.
func shellWord(file string) string {
	if rest, isInHome := strings.CutPrefix(file, "~/"); isInHome {
		return "~/" + shellquote.Word(rest)
	}
	return shellquote.Word(file)
}

func shortened(name string) string {
	letters := []rune(name)
	return string(letters[:max(0, len(letters)-1)]) + "*"
}
