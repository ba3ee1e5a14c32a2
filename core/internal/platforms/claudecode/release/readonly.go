package release

// ReadOnlyCommand is a program, or a subcommand, that can run without a rule. Package commands has the further
// checks that some of them need.
type ReadOnlyCommand struct {
	// Flags are all that it may be given, separated by spaces. One that takes a value ends in `=`, or in `#`
	// if the value is a number. With no list, it may be given any flag.
	Flags string
	// TakesGlobs says that it stays read-only with an unquoted glob.
	TakesGlobs bool
}

// AlwaysReadOnly are the programs that are read-only whatever their flags.
const AlwaysReadOnly = `cd ls cat head tail wc cut paste column tr diff cmp comm stat strings od hexdump nl tac rev fold expand unexpand fmt
	pr tsort numfmt du df basename dirname realpath readlink echo seq expr sleep true false which type cal uptime id groups
	free nproc locale uname`

// Lists of words, separated by spaces, for single programs.
const (
	// FindActions make `find` run a command or use a file.
	FindActions = "-exec -execdir -ok -okdir -delete -fprint -fprint0 -fprintf -fls -files0-from"
	// JqFileFlags make `jq` read a file that is not among its operands.
	JqFileFlags = "-f --from-file --rawfile --slurpfile -L --library-path --run-tests"
	// SedReadFlags leave `sed` read-only, and SedEditFlags leave it an edit that `acceptEdits` accepts.
	SedReadFlags = "-n --quiet --silent -E -r --regexp-extended -z --posix"
	SedEditFlags = "-i --in-place -E -r --regexp-extended"
	// XargsReadOnly are the programs that stay read-only under `xargs`, if that has only XargsFlags.
	XargsReadOnly = "echo printf wc grep head tail"
	XargsFlags    = "-0 -r -t -x -n# -P# -L# -d="
)

const (
	grepFlags = `-a -A# -b -B# -c -C# -D= -d= -E -e= -F -f= -G -H -h -I -i -L -l -m# -n -o -P -q -R -r -s -T -U -u -V -v -w -x -Z -z
		--after-context# --basic-regexp --before-context# --binary --binary-files= --byte-offset --color= --colour= --context#
		--count --dereference-recursive --devices= --directories= --exclude-dir= --exclude-from= --exclude= --extended-regexp
		--file= --files-with-matches --files-without-match --fixed-strings --group-separator= --help --ignore-case --include=
		--initial-tab --invert-match --label= --line-buffered --line-number --line-regexp --max-count# --no-filename
		--no-group-separator --no-ignore-case --no-messages --null --null-data --only-matching --perl-regexp --quiet
		--recursive --regexp= --silent --text --version --with-filename --word-regexp`
	rgFlags = `-a -A# -B# -c -C# -d# -e= -F -f= -g= -H -h -i -L -l -m# -n -o -q -S -T= -t= -u -v -w --after-context#
		--before-context# --color= --column --context# --count --debug --files-with-matches --files-without-match
		--fixed-strings --follow --glob= --heading --help --hidden --ignore-case --invert-match --json --line-number
		--max-count# --max-depth# --no-heading --no-ignore --only-matching --quiet --regexp= --smart-case --stats --text
		--type-list --type-not= --type= --version --word-regexp`
	fdFlags = `-0 -a -c= -d# -E= -e= -F -g -H -h -I -i -j# -L -o= -p -q -s -S= -t= -V --absolute-path --case-sensitive
		--changed-before= --changed-within= --color= --exact-depth# --exclude= --extension= --fixed-strings --follow
		--full-path --glob --hidden --ignore-case --max-depth# --max-results# --min-depth# --no-ignore --no-ignore-vcs
		--owner= --print0 --prune --quiet --regex --size= --strip-cwd-prefix --threads# --type=`
	checksumFlags = `-b -c -t -w -z --binary --check --help --ignore-missing --quiet --status --strict --tag --text --version --warn --zero`
)

// TextTools are the programs that search, compare and transform text.
var TextTools = map[string]ReadOnlyCommand{
	"grep":      {Flags: grepFlags, TakesGlobs: true},
	"egrep":     {Flags: grepFlags, TakesGlobs: true},
	"fgrep":     {Flags: grepFlags, TakesGlobs: true},
	"md5sum":    {Flags: checksumFlags, TakesGlobs: true},
	"sha1sum":   {Flags: checksumFlags, TakesGlobs: true},
	"sha256sum": {Flags: checksumFlags, TakesGlobs: true},
	"rg":        {Flags: rgFlags},
	"fd":        {Flags: fdFlags},
	"fdfind":    {Flags: fdFlags},
	"sort": {Flags: `-b -C -c -d -f -g -h -i -k= -M -m -n -R -r -s -S= -t= -u -V -z --batch-size# --buffer-size= --check --dictionary-order
		--field-separator= --general-numeric-sort --help --human-numeric-sort --ignore-case --ignore-leading-blanks
		--ignore-nonprinting --key= --merge --month-sort --numeric-sort --parallel# --random-sort --reverse --sort= --stable
		--unique --version --version-sort --zero-terminated`},
	"tree": {Flags: `-A -a -C -c -D -d -F -f -g -h -H= -i -I= -J -l -L# -N -n -p -P= -Q -q -r -S -s -t -T= -U -u -v -X -x --charset=
		--dirsfirst --du --filelimit# --filesfirst --gitignore --help --ignore-case --info --matchdirs --noreport --prune --si
		--sort= --timefmt= --version`},
	"file": {Flags: `-0 -b -c -F= -h -i -k -L -l -n -p -r -s -v --apple --brief --dereference --exclude-quiet= --exclude= --help
		--keep-going --list --mime --mime-encoding --mime-type --no-buffer --no-dereference --preserve-date --print0 --raw
		--separator= --special-files --version`},
	"base64": {Flags: `-b# -D -d -h -i= -w# --decode --help --ignore-garbage --version --wrap#`},
	"sed":    {Flags: SedReadFlags},
	"uniq":   {},
	"xargs":  {},
	"find":   {},
	"printf": {},
	"jq":     {},
	"test":   {},
}

// The operators with which `test` counts as read-only, recorded as "test-operators".
const (
	FileAndTextTests = "-b -c -d -e -f -g -h -k -n -p -r -s -t -u -w -x -z -G -L -N -O -S -nt -ot -ef"
	NumberTests      = "-eq -ne -lt -le -gt -ge"
)
