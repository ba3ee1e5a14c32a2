package commands

import (
	"strings"

	"github.com/permlens/permlens/core/internal/words"
)

const (
	gitDiffFlags flags = `--stat --numstat --shortstat --name-only --name-status --color --no-color -p -s --no-ext-diff --diff-filter= `
	gitGrepFlags flags = `-n -i -l -L -c -w -v -E -F -P -e= -A# -B# -C# -h -o -q --cached --untracked --line-number --heading`
)

// gitCommands are the reading forms of git. A flag before the subcommand, such as `-C`, matches none.
var gitCommands = map[string]program{
	"git log": {flags: gitDiffFlags + `--patch --no-patch --oneline --graph --decorate --no-decorate --date= --all --branches --tags --remotes
		--since= --after= --until= --before= -n# --max-count# --author= --grep= --abbrev-commit --no-merges --merges
		--reverse --first-parent --follow -S= -G= --skip# --left-right --topo-order --committer= --full-history
		--source --cherry-pick --ancestry-path --format= --pretty=`, check: checkFormat},
	"git diff": {flags: gitDiffFlags + `--word-diff --color-words --summary -M --cached --staged --check --no-index --exit-code --quiet
		--ignore-all-space --ignore-space-change --ignore-blank-lines --find-renames --no-renames --dirstat -R -S= -G=
		--histogram --patience --minimal --binary -u --relative=`},
	"git show": {flags: gitDiffFlags + `--patch --no-patch --word-diff --color-words --raw --oneline --abbrev-commit --date= --quiet --decorate
		--first-parent -m --format= --pretty=`, check: checkFormat},
	"git status": {flags: `-s --short -b --branch --porcelain --long -v --verbose -u= --untracked-files= --ignored --ahead-behind
		--no-renames --ignore-submodules=`},
	"git branch": {flags: `-a --all -r --remotes -v -vv --verbose -l --list --show-current --contains= --no-contains= --merged
		--no-merged --points-at= --sort= --color --no-color -i`, check: listsOnly},
	"git tag":   {flags: `-l --list -n# --contains= --merged= --no-merged= --points-at= --sort=`, check: listsOnly},
	"git blame": {flags: `-L= -w -M -C -e -s -l -n -p --porcelain --line-porcelain --date= --show-email`},
	"git rev-parse": {flags: `--abbrev-ref --verify --show-toplevel --git-dir --git-common-dir --is-inside-work-tree --show-prefix
		--symbolic-full-name --absolute-git-dir --show-cdup --is-bare-repository --short=`},
	"git rev-list": {flags: `--count --all --max-count# -n# --reverse --since= --no-merges --first-parent --max-parents= --oneline
		--author=`},
	"git ls-files": {flags: `-c --cached -m --modified -o --others -d --deleted -i --ignored -s --stage -u -z --exclude-standard
		--error-unmatch --full-name --directory -v`},
	"git grep":          {flags: gitGrepFlags},
	"git describe":      {flags: `--tags --always --long --dirty --abbrev= --match= --exact-match --contains`},
	"git shortlog":      {flags: `-s -n -e --summary --numbered --all --no-merges --since= --author=`},
	"git cat-file":      {flags: `-p -t -s -e --batch-check`},
	"git merge-base":    {flags: `--is-ancestor --fork-point --all`},
	"git for-each-ref":  {flags: `--sort= --count= --contains= --merged= --format=`, check: checkFormat},
	"git stash list":    {flags: `--oneline --date= -n#`},
	"git stash show":    {flags: `-p --patch --stat --name-only --name-status`},
	"git worktree list": {flags: `--porcelain -v`},
	"git reflog":        {flags: `--oneline --date= -n# --all --since=`, check: checkReflog},
	"git config --get":  {flags: `--global --local --system --show-origin --bool`},
	"git ls-remote":     {flags: `--heads --tags --get-url`, check: noOperands},
	"git remote":        {flags: `-v --verbose`, check: noOperands},
	"git remote show":   {flags: "-n", check: staysOffline},
}

// listsOnly objects to a name that would make a branch or a tag.
func listsOnly(a arguments) string {
	if a.has("-l --list") || a.has("--merged --no-merged") && len(a.operands) == 1 {
		return ""
	}
	return noOperands(a)
}

func checkReflog(a arguments) string {
	if len(a.operands) > 0 && isOneOf(a.operands[0].Text, "show list") {
		return ""
	}
	return noOperands(a)
}

// checkFormat objects to a format that verifies signatures, which runs a program, or that could be an alias of one.
func checkFormat(a arguments) string {
	for _, flag := range []string{"--format", "--pretty"} {
		format := a.values[flag].Text
		isAlias := format != "" && !strings.ContainsAny(format, "%:") && !isOneOf(format, "oneline short medium full fuller reference email raw")
		if isAlias || strings.Contains(format, "%G") {
			return "the format " + words.Code(format)
		}
	}
	return ""
}

func staysOffline(a arguments) string {
	if a.has("-n") {
		return ""
	}
	return "a query to the remote, which `-n` would skip"
}
