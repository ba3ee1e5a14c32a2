package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/policy"
)

// runners run whatever code they are given. These are the ones that the mode `auto` was measured to distrust.
var runners = strings.Split("python,py,pypy,node,nodejs,deno run,deno eval,deno,bun run,bun x,bun,tsx,ruby,perl,php,lua,osascript,"+
	"npx,bunx,pnpx,npm run,npm exec,yarn run,yarn exec,pnpm run,pnpm dlx,bash,sh,zsh,fish,dash,ksh,pwsh,powershell,cmd,"+
	"ssh,sudo,su,doas,env,xargs,eval,exec", ",")

// IsSetAsideInAuto reports whether a rule allows so much that the mode `auto` leaves its calls to the classifier.
func (r *Rule) IsSetAsideInAuto() bool {
	switch {
	case r.List != policy.Allow:
		return false
	case r.Tool == Bash, r.Tool == PowerShell:
		return r.IsWholeTool() || runsAnyCode(r.Specifier)
	}
	return r.Tool == Agent || r.Tool == Monitor
}

// runsAnyCode reports whether a command pattern leaves open which program or script runs.
func runsAnyCode(pattern string) bool {
	if prefix, isPrefix := strings.CutSuffix(pattern, ":*"); isPrefix {
		pattern = prefix + " *"
	}
	fields := strings.Fields(strings.ToLower(pattern))
	if len(fields) == 0 || strings.HasPrefix(fields[0], "*") {
		return true
	}
	fields[0] = strings.TrimRight(path.Base(fields[0]), "0123456789.*")
	if fields[0] == "claude" { // Whatever its arguments.
		return true
	}
	command := strings.Join(fields, " ") + " "
	return slices.ContainsFunc(runners, func(runner string) bool {
		rest, found := strings.CutPrefix(command, runner)
		if !found || !strings.HasPrefix(rest, " ") && rest != "* " {
			return false
		}
		arguments := strings.Fields(rest)
		first := slices.IndexFunc(arguments, func(argument string) bool { return !strings.HasPrefix(argument, "-") })
		switch {
		case first < 0, strings.HasPrefix(arguments[first], "*"):
			return true
		case first == 0, arguments[0] == "-m" && strings.Contains(arguments[first], "."):
			return false
		}
		return strings.Contains(rest, "*")
	})
}
