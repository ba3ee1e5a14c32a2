package release

import (
	"strings"

	"github.com/permlens/permlens/core/internal/lazy"
)

// Readers are the programs whose operands are checked as reads. Others, such as `tree`, may name any path.
const Readers = `cd ls cat head tail wc sort uniq cut paste column diff cmp comm stat file base64 strings od hexdump nl tac rev
	fold expand unexpand fmt pr tsort numfmt md5sum sha1sum sha256sum find grep egrep fgrep rg sed awk jq`

// ValueFlags tell values from files, for programs that have no list of permitted flags.
var ValueFlags = map[string]string{
	"cut": "-d= -f= -c= -b= --delimiter=", "paste": "-d=", "column": "-s= -c= -o=",
	"awk": "-F= -v= -f=", "jq": "-f= --indent= --arg= --argjson=", "sed": "-e= --expression= -f=",
	"grep": grepFlags, "egrep": grepFlags, "fgrep": grepFlags, "rg": rgFlags, "git": gitGrepFlags,
}

// FindValueTests take a value that is not checked as a path.
const FindValueTests = `-name -iname -regex -iregex -regextype -type -xtype -maxdepth -mindepth -size -perm -user -group -uid -gid
	-mtime -mmin -atime -amin -ctime -cmin -Btime -Bmin -used -links -inum -fstype -context -printf -flags -xattrname -D
	-fprint -fprint0 -fls`

// FindPathTests matches the tests whose value is taken for a path, even if it is a pattern or a date.
var FindPathTests = lazy.Regexp(`^-(i?path|i?wholename|i?lname|samefile|[aBcm]?newer|newer[aBcm][aBcmt])$`)

// Lists of programs, separated by spaces, by how their arguments are checked.
const (
	// Creators have their operands checked as writes, and Removers as removals.
	Creators = "mkdir touch tee"
	Removers = "rm rmdir"
	// Searches take a pattern and then files. ScriptFirst are all that take a pattern or script before their files.
	Searches    = "grep egrep fgrep rg"
	ScriptFirst = Searches + " sed awk jq"
	// AcceptedEdits run under `acceptEdits` with any flags. `touch` and `sed` do in their plain forms.
	AcceptedEdits = "mkdir rm rmdir cp"
	// UnsafeUnderXargs could write or run something with the arguments that `xargs` adds.
	UnsafeUnderXargs = "rm rmdir mkdir touch tee cp mv sed awk sort uniq file rg"
	// ExactRuleOnly are allowed by no rule with a wildcard.
	ExactRuleOnly = "watch setsid ionice flock"
)

// CodeRunners run whatever code they are given. These are the ones that the mode `auto` was measured to distrust.
var CodeRunners = strings.Split("python,py,pypy,node,nodejs,deno run,deno eval,deno,bun run,bun x,bun,tsx,ruby,perl,php,lua,osascript,"+
	"npx,bunx,pnpx,npm run,npm exec,yarn run,yarn exec,pnpm run,pnpm dlx,bash,sh,zsh,fish,dash,ksh,pwsh,powershell,cmd,"+
	"ssh,sudo,su,doas,env,xargs,eval,exec", ",")
