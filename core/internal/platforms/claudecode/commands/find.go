package commands

import (
	"strings"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
)

// findPaths returns the words of `find` that Claude Code takes for paths: all but the options and the
// values that it knows, wherever they stand. So `find -x /var` names `/var`.
func findPaths(arguments []shell.Word) []shell.Word {
	var found []shell.Word
	for i := 0; i < len(arguments); i++ {
		text := arguments[i].Text
		switch {
		case text == "--":
			return append(found, arguments[i+1:]...)
		case isOneOf(text, release.FindValueTests):
			i++
		case text == "-fprintf":
			i += 2
		case isOneOf(text, "-exec -execdir -ok -okdir"):
			for i < len(arguments) && !isOneOf(arguments[i].Text, "; +") {
				i++
			}
		case release.FindPathTests().MatchString(text) && i+1 < len(arguments):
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
