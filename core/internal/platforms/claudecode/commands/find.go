package commands

import (
	"regexp"
	"strings"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
)

// findValueTests take a value that is not checked as a path.
const findValueTests = `-name -iname -regex -iregex -regextype -type -xtype -maxdepth -mindepth -size -perm -user -group -uid -gid
	-mtime -mmin -atime -amin -ctime -cmin -Btime -Bmin -used -links -inum -fstype -context -printf -flags -xattrname -D
	-fprint -fprint0 -fls`

// findPathTests matches the tests whose value is taken for a path, even if it is a pattern or a date.
var findPathTests = regexp.MustCompile(`^-(i?path|i?wholename|i?lname|samefile|[aBcm]?newer|newer[aBcm][aBcmt])$`)

// findPaths returns the words of `find` that Claude Code takes for paths: all but the options and the
// values that it knows, wherever they stand. So `find -x /var` names `/var`. Recorded as "find-paths".
func findPaths(arguments []shell.Word) []shell.Word {
	var found []shell.Word
	for i := 0; i < len(arguments); i++ {
		text := arguments[i].Text
		switch {
		case text == "--":
			return append(found, arguments[i+1:]...)
		case isOneOf(text, findValueTests):
			i++
		case text == "-fprintf":
			i += 2
		case isOneOf(text, "-exec -execdir -ok -okdir"):
			for i < len(arguments) && !isOneOf(arguments[i].Text, "; +") {
				i++
			}
		case findPathTests.MatchString(text) && i+1 < len(arguments):
			i++
			found = append(found, arguments[i])
		case strings.HasPrefix(text, "-f") && strings.ContainsAny(text, "./"): // BSD's `-f PATH`, as one word.
			attached := arguments[i]
			attached.Text = strings.TrimPrefix(text, "-f")
			found = append(found, attached)
		case !strings.HasPrefix(text, "-"):
			found = append(found, arguments[i])
		}
	}
	return found
}
