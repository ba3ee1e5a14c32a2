package shell

import (
	"slices"
	"strings"
)

var (
	shells = strings.Fields("sh bash zsh dash ksh su")
	// launchers run the command among their arguments, and no rule sees through them.
	launchers = []string{
		"npx", "bunx", "uvx", "npm exec", "pnpm exec", "pnpm dlx", "yarn dlx", "uv run", "poetry run", "pipenv run", "bundle exec",
		"docker exec", "docker run", "kubectl exec", "direnv exec", "devbox run", "mise exec", "python -m", "python3 -m",
		"ssh", "parallel", "busybox", "chroot", "gtimeout",
	}
	// globalOptions are those with a value that a program takes before its subcommand.
	globalOptions = map[string]string{
		"git": "-C -c --git-dir --work-tree", "docker": "-H --context", "kubectl": "-n --namespace --context", "aws": "--profile --region",
		"npm": "--prefix -w", "pnpm": "-C --dir --filter -F", "yarn": "--cwd", "make": "-C", "gh": "-R --repo", "terraform": "", "cargo": "",
	}
)

// Innermost is the command without all that deny and ask rules see through.
func (c Command) Innermost() Command {
	for {
		inner, prefix := c.StripPrefix()
		if prefix == "" {
			return c
		}
		c = inner
	}
}

// Launched returns the commands that this one may run out of the sight of rules, and the words that hide them.
func (c Command) Launched() (launcher string, hidden []Command) {
	name := c.Name()
	// Each offset is that of the word after the flag, or 0 if the flag is missing.
	script := slices.IndexFunc(c.Words, isScriptFlag) + 1
	action := slices.IndexFunc(c.Words, func(w Word) bool { return w.Text == "-exec" || w.Text == "-execdir" }) + 1
	switch {
	case len(c.Words) < 2:
		return "", nil
	case slices.Contains(shells, name) && script > 0 && script < len(c.Words):
		return name + " -c", Parse(c.Words[script].Text).Commands
	case name == "eval":
		return name, Parse(Command{Words: c.Words[1:]}.Unquoted()).Commands
	case name == "find" && action > 0:
		return "find -exec", []Command{{Words: c.Words[action:]}}
	}
	for length, launcher := range []string{name, name + " " + c.Words[1].Text} {
		if slices.Contains(launchers, launcher) {
			// Its own arguments are few, and we need not know where they end.
			for start := length + 1; start < min(len(c.Words), 8); start++ {
				hidden = append(hidden, Command{Words: c.Words[start:]})
			}
			return launcher, hidden
		}
	}
	return "", nil
}

// isScriptFlag reports whether a word is `-c`, alone or at the end of a bundle such as `-lc`.
func isScriptFlag(w Word) bool {
	return len(w.Text) < 5 && strings.HasPrefix(w.Text, "-") && strings.HasSuffix(w.Text, "c")
}

// WithoutGlobalOptions takes out the options before a subcommand, as `-C app` in `git -C app push`, and returns them too.
func (c Command) WithoutGlobalOptions() (bare Command, options string) {
	valueFlags, hasSubcommands := globalOptions[c.Name()]
	end := 1
	for hasSubcommands && end < len(c.Words) && strings.HasPrefix(c.Words[end].Text, "-") {
		if slices.Contains(strings.Fields(valueFlags), c.Words[end].Text) {
			end++
		}
		end++
	}
	if end == 1 || end >= len(c.Words) {
		return c, ""
	}
	options = Command{Words: c.Words[1:end]}.String()
	c.Words = slices.Concat(c.Words[:1], c.Words[end:])
	return c, options
}
