package commands

import (
	"cmp"
	"strings"

	"github.com/permlens/permlens/core/internal/words"
)

// listsOnly rejects a name that would make a branch or a tag.
func listsOnly(a arguments) string {
	if a.has("-l --list") || (a.has("--merged --no-merged") && len(a.operands) == 1) {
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

// checkFormat rejects a format that verifies signatures, which runs a program, or that could be an alias of one.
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

func checkTag(a arguments) string { return cmp.Or(checkFormat(a), listsOnly(a)) }
