package commands

import (
	"regexp"
	"strconv"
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

	grepFlags flags = `-a -A# -b -B# -c -C# -D= -d= -E -e= -F -f= -G -H -h -I -i -L -l -m# -n -o -P -q -R -r -s -T -U -u -V -v -w -x -Z -z
		--after-context# --basic-regexp --before-context# --binary --binary-files= --byte-offset --color= --colour= --context#
		--count --dereference-recursive --devices= --directories= --exclude-dir= --exclude-from= --exclude= --extended-regexp
		--file= --files-with-matches --files-without-match --fixed-strings --group-separator= --help --ignore-case --include=
		--initial-tab --invert-match --label= --line-buffered --line-number --line-regexp --max-count# --no-filename
		--no-group-separator --no-ignore-case --no-messages --null --null-data --only-matching --perl-regexp --quiet
		--recursive --regexp= --silent --text --version --with-filename --word-regexp`
	rgFlags flags = `-a -A# -B# -c -C# -d# -e= -F -f= -g= -H -h -i -L -l -m# -n -o -q -S -T= -t= -u -v -w --after-context#
		--before-context# --color= --column --context# --count --debug --files-with-matches --files-without-match
		--fixed-strings --follow --glob= --heading --help --hidden --ignore-case --invert-match --json --line-number
		--max-count# --max-depth# --no-heading --no-ignore --only-matching --quiet --regexp= --smart-case --stats --text
		--type-list --type-not= --type= --version --word-regexp`
	fdFlags flags = `-0 -a -c= -d# -E= -e= -F -g -H -h -I -i -j# -L -o= -p -q -s -S= -t= -V --absolute-path --case-sensitive
		--changed-before= --changed-within= --color= --exact-depth# --exclude= --extension= --fixed-strings --follow
		--full-path --glob --hidden --ignore-case --max-depth# --max-results# --min-depth# --no-ignore --no-ignore-vcs
		--owner= --print0 --prune --quiet --regex --size= --strip-cwd-prefix --threads# --type=`
	checksumFlags flags = `-b -c -t -w -z --binary --check --help --ignore-missing --quiet --status --strict --tag --text --version --warn --zero`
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
	"sort": {flags: `-b -C -c -d -f -g -h -i -k= -M -m -n -R -r -s -S= -t= -u -V -z --batch-size# --buffer-size= --check --dictionary-order
		--field-separator= --general-numeric-sort --help --human-numeric-sort --ignore-case --ignore-leading-blanks
		--ignore-nonprinting --key= --merge --month-sort --numeric-sort --parallel# --random-sort --reverse --sort= --stable
		--unique --version --version-sort --zero-terminated`},
	"tree": {flags: `-A -a -C -c -D -d -F -f -g -h -H= -i -I= -J -l -L# -N -n -p -P= -Q -q -r -S -s -t -T= -U -u -v -X -x --charset=
		--dirsfirst --du --filelimit# --filesfirst --gitignore --help --ignore-case --info --matchdirs --noreport --prune --si
		--sort= --timefmt= --version`},
	"file": {flags: `-0 -b -c -F= -h -i -k -L -l -n -p -r -s -v --apple --brief --dereference --exclude-quiet= --exclude= --help
		--keep-going --list --mime --mime-encoding --mime-type --no-buffer --no-dereference --preserve-date --print0 --raw
		--separator= --special-files --version`},
	"base64": {flags: `-b# -D -d -h -i= -w# --decode --help --ignore-garbage --version --wrap#`},
	"sed":    {flags: sedFlags, check: checkSed},
	"uniq":   {check: checkUniq},
	"xargs":  {check: checkXargs},
	"find":   {check: without(findActions)},
	"printf": {check: checkPrintf},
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

// checkUniq objects to a file, as a second one would be written.
func checkUniq(a arguments) string {
	a = flags("-f# -s# -w#").parse(a.all, "uniq")
	if !strings.HasPrefix(a.stray, "--") && strings.ContainsAny(a.stray, "0123456789") {
		return theFlag(a.stray)
	}
	return noOperands(a)
}

var numberFormat = regexp.MustCompile(`%[-+ #0-9.]*[diouxXeEfgG]`)

// checkPrintf objects to text beside a format for numbers, which some shells evaluate.
func checkPrintf(a arguments) string {
	if len(a.operands) == 0 || a.has("-v") || !numberFormat.MatchString(a.operands[0].Text) {
		return without("-v")(a)
	}
	a.operands = a.operands[1:]
	return operandsMust(func(text string) bool {
		_, err := strconv.ParseFloat(text, 64)
		return err == nil
	})(a)
}
