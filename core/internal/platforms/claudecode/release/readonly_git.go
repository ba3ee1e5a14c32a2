package release

const (
	gitDiffFlags = `--stat --numstat --shortstat --name-only --name-status --color --no-color -p -s --no-ext-diff --diff-filter= `
	gitGrepFlags = `-A# -B# -c -C# -E -e= -F -G -H -h -i -L -l -n -o -P -q -v -w --after-context# --and --basic-regexp --before-context#
		--break --cached --color --context# --count --extended-regexp --files-with-matches --files-without-match
		--fixed-strings --full-name --heading --ignore-case --invert-match --line-number --max-depth# --no-index --not
		--only-matching --or --perl-regexp --quiet --recurse-submodules --threads# --untracked --word-regexp`
)

// GitCommands are the reading forms of git. A flag before the subcommand, such as `-C`, matches none.
var GitCommands = map[string]ReadOnlyCommand{
	"git log": {Flags: gitDiffFlags + `-G= -n# -S= --abbrev-commit --after= --all --ancestry-path --author-date-order --author= --before= --boundary
		--branches --cherry-mark --cherry-pick --committer= --date-order --date= --decorate --dense --first-parent --follow
		--format= --full-history --graph --grep= --left-right --max-count# --merges --no-decorate --no-max-parents --no-merges
		--no-min-parents --no-patch --no-walk --oneline --patch --pickaxe-all --pickaxe-regex --pretty= --relative-date
		--remotes --reverse --simplify-merges --since= --skip# --source --sparse --tags --topo-order --until= --walk-reflogs`},
	"git diff": {Flags: gitDiffFlags + `-B -C -D -G= -l -M -O= -R -S= -u --abbrev# --binary --break-rewrites --cached --check --color-words --diff-algorithm=
		--dirstat --exit-code --find-copies --find-copies-harder --find-renames --full-index --function-context --histogram
		--ignore-all-space --ignore-blank-lines --ignore-space-at-eol --ignore-space-change --inter-hunk-context#
		--irreversible-delete --minimal --no-index --no-renames --patch-with-stat --patience --pickaxe-all --pickaxe-regex
		--quiet --relative= --staged --summary --word-diff --word-diff-regex=`},
	"git show": {Flags: gitDiffFlags + `-m --abbrev-commit --color-words --date= --decorate --first-parent --format= --graph --no-decorate --no-patch
		--oneline --patch --pretty= --quiet --raw --relative-date --word-diff --word-diff-regex=`},
	"git status": {Flags: `-b -M= -s -u= -v --ahead-behind --branch --column --find-renames= --ignore-submodules= --ignored --long --no-renames
		--porcelain --short --untracked-files= --verbose`},
	"git branch": {Flags: `-a -i -l -r -v -vv --all --color --column --contains= --ignore-case --list --merged --no-color --no-contains=
		--no-merged --points-at= --remotes --show-current --sort= --verbose`},
	"git tag": {Flags: `-i -l -n# --column --contains= --format= --ignore-case --list --merged= --no-column --no-contains= --no-merged=
		--points-at= --sort=`},
	"git blame": {Flags: `-C -e -f -l -L= -M -n -p -s -t -w --abbrev# --date= --ignore-rev= --ignore-revs-file= --incremental --line-porcelain
		--porcelain --root --score-debug --show-email --show-name --show-number --show-stats`},
	"git rev-parse": {Flags: `--abbrev-ref --absolute-git-dir --git-common-dir --git-dir --is-bare-repository --is-inside-git-dir
		--is-inside-work-tree --is-shallow-repository --short= --show-cdup --show-prefix --show-toplevel --symbolic
		--symbolic-full-name --verify`},
	"git rev-list": {Flags: `-n# --abbrev-commit --after= --all --ancestry-path --author= --before= --branches --committer= --count --dense
		--first-parent --format= --full-history --graph --grep= --max-count# --max-parents# --merges --min-parents#
		--no-max-parents --no-merges --no-min-parents --oneline --pretty= --remotes --reverse --since= --skip# --source
		--sparse --tags --until= --walk-reflogs`},
	"git ls-files": {Flags: `-c -d -f -i -k -m -o -s -t -u -v -X= -x= -z --abbrev# --cached --debug --deleted --directory --eol --error-unmatch
		--exclude-from= --exclude-per-directory= --exclude-standard --exclude= --full-name --ignored --killed --modified
		--others --recurse-submodules --stage --unmerged`},
	"git grep":     {Flags: gitGrepFlags},
	"git describe": {Flags: `--abbrev# --always --broken --candidates# --contains --dirty --exact-match --exclude= --long --match= --tags`},
	"git shortlog": {Flags: `-c -e -n -s --after= --all --author= --before= --branches --committer --email --format= --group= --no-merges
		--numbered --remotes --since= --summary --tags --until=`},
	"git cat-file":     {Flags: `-e -p -s -t --batch-check`},
	"git merge-base":   {Flags: `--all --fork-point --independent --is-ancestor --octopus`},
	"git for-each-ref": {Flags: `--contains= --count# --format= --merged= --no-contains= --no-merged= --points-at= --sort=`},
	"git stash list":   {Flags: `-n# --all --branches --date= --decorate --graph --max-count# --no-decorate --oneline --relative-date --remotes --tags`},
	"git stash show": {Flags: `-p -s --abbrev# --color --diff-filter= --name-only --name-status --no-color --no-ext-diff --no-patch --numstat --patch
		--shortstat --stat --word-diff --word-diff-regex=`},
	"git worktree list": {Flags: `-v --expire= --porcelain --verbose`},
	"git reflog": {Flags: `-n# --after= --all --author= --before= --branches --committer= --date= --decorate --graph --grep= --max-count#
		--no-decorate --oneline --relative-date --remotes --since= --tags --until=`},
	"git config --get": {Flags: `-z --bool --bool-or-int --default= --global --int --local --name-only --null --path --show-origin --show-scope
		--system --type= --worktree`},
	"git ls-remote":   {Flags: `-b -h -q -t --exit-code --get-url --heads --quiet --refs --symref --tags`},
	"git remote":      {Flags: `-v --verbose`},
	"git remote show": {Flags: "-n"},
}
