package commands

import (
	"strings"

	"github.com/permlens/permlens/core/internal/words"
)

// harmless programs are read-only whatever their flags.
const harmless = `cd ls cat head tail wc cut paste column tr diff cmp comm stat strings od hexdump nl tac rev fold expand unexpand fmt
	pr tsort numfmt du df basename dirname realpath readlink echo seq expr sleep true false which type cal uptime id groups
	free nproc locale uname`

const (
	findActions = "-exec -execdir -ok -okdir -delete -fprint -fprint0 -fprintf -fls -files0-from"
	jqFileFlags = "-f --from-file --rawfile --slurpfile -L --library-path --run-tests"

	grepFlags flags = `-e= -f= -E -F -G -P -i -v -w -x -c -l -L -o -q -s -b -H -h -n -r -R -a -I -z -Z -U -m# -A# -B# -C# --include=
		--exclude= --exclude-dir= --color= --line-buffered --recursive --ignore-case --line-number --count
		--files-with-matches --only-matching --extended-regexp --fixed-strings --invert-match --word-regexp --quiet
		--no-filename --with-filename --max-count# --context# --after-context# --before-context# --regexp=
		--binary-files= --null --text --help --version -V`
	rgFlags flags = `-e= -f= -i -S -F -w -v -c -l -o -q -n -H -h -u -a -L -m# -A# -B# -C# -g= -t= -T= -d= --glob= --type=
		--type-not= --type-list --hidden --no-ignore --no-heading --heading --line-number --count --files-with-matches
		--files-without-match --ignore-case --smart-case --fixed-strings --word-regexp --only-matching --json --stats
		--color= --max-count# --max-depth# --context# --column --follow --invert-match --regexp= --help --version`
	fdFlags flags = `-H -I -i -s -g -F -a -L -p -0 -d= -t= -e= -E= -S= --hidden --no-ignore --type= --extension= --exclude=
		--max-depth# --glob --full-path --changed-within= --max-results= --color=`
	checksumFlags flags = `-c -b --check --tag`
)

var textTools = map[string]program{
	"grep":      {flags: grepFlags, takesGlobs: true},
	"egrep":     {flags: grepFlags, takesGlobs: true},
	"fgrep":     {flags: grepFlags, takesGlobs: true},
	"md5sum":    {flags: checksumFlags, takesGlobs: true},
	"sha1sum":   {flags: checksumFlags, takesGlobs: true},
	"sha256sum": {flags: checksumFlags, takesGlobs: true},
	"rg":        {flags: rgFlags},
	"fd":        {flags: fdFlags},
	"fdfind":    {flags: fdFlags},
	"sort": {flags: `-r -n -u -h -V -f -b -d -g -M -R -s -c -z -k= -t= --reverse --unique --numeric-sort --human-numeric-sort
		--version-sort --key= --field-separator=`},
	"tree": {flags: `-a -d -f -i -F -h -s -C -n -p -D -t -r -J -l -L= -I= -P= --dirsfirst --gitignore --noreport --prune --du
		--charset= --filelimit=`},
	"file":   {flags: `-b -i -L -k --mime --mime-type --mime-encoding --brief`},
	"base64": {flags: `-d -D -w= --decode`},
	"sed":    {flags: sedFlags, check: checkSed},
	"uniq":   {flags: "-c -d -D -u -i -z -f# -s# -w# --count --repeated --unique --ignore-case", check: noOperands},
	"xargs":  {check: checkXargs},
	"find":   {check: without(findActions)},
	"printf": {check: without("-v")},
	"jq":     {check: checkJq},
	"test":   {check: checkTest},
}

func checkJq(a arguments) string {
	for _, w := range a.operands {
		names := strings.FieldsFunc(w.Text, func(r rune) bool { return strings.ContainsRune(" .|,()[]{}:", r) })
		for _, name := range names {
			if name == "env" || name == "$ENV" {
				return words.Code(name) + ", which could read the environment"
			}
		}
	}
	if len(a.operands) == 0 {
		return "no filter"
	}
	return without(jqFileFlags)(a)
}

func checkTest(a arguments) string {
	if operator := firstOf(a.all, "-v -R -a -o ! = == !="); operator != "" {
		return "the operator " + words.Code(operator)
	}
	return ""
}

// checkXargs passes the few programs that no further argument can make write.
func checkXargs(a arguments) string {
	for i, w := range a.all {
		if isOneOf(w.Text, "echo printf wc grep head tail") {
			a.all = a.all[:i]
			break
		}
	}
	own := flags("-0 -r -t -x -n# -P# -L# -d=").parse(a.all, "xargs")
	if own.stray != "" {
		return theFlag(own.stray)
	}
	return noOperands(own)
}
