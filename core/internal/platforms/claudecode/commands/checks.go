package commands

import "github.com/permlens/permlens/core/internal/platforms/claudecode/release"

// A check returns what keeps a use of a program from being read-only although its flags are fine, or "".
type check func(arguments) string

// checks has the check of each read-only command that needs one.
var checks = map[string]check{
	"git log":          checkFormat,
	"git show":         checkFormat,
	"git branch":       listsOnly,
	"git tag":          checkTag,
	"git for-each-ref": checkFormat,
	"git reflog":       checkReflog,
	"git ls-remote":    noOperands,
	"git remote":       noOperands,
	"git remote show":  staysOffline,
	"ps":               checkPs,
	"ss":               noOperands,
	"date":             operandsMust(isDateFormat),
	"hostname":         noOperands,
	"docker ps":        without(release.DockerRemoteFlags),
	"docker images":    without(release.DockerRemoteFlags),
	"history":          operandsMust(isNumber),
	"ifconfig":         checkIfconfig,
	"sed":              checkSed,
	"uniq":             checkUniq,
	"xargs":            checkXargs,
	"find":             without(release.FindActions),
	"printf":           checkPrintf,
	"jq":               checkJq,
	"test":             checkTest,
}
