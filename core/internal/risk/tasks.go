package risk

import (
	"slices"
	"strings"
)

var (
	// finalActions are hard to take back, whatever they are done to.
	finalActions = strings.Fields(`ship promote rollout rollback upload push submit distribute provision yank deprecate bump
		migrate migration migrations seed teardown nuke destroy wipe purge drop flush flushall flushdb expire discard decommission restart`)
	// liveTargets make a command final, unless it only builds: compare `make release` and `cargo build --release`.
	liveTargets = strings.Fields("release prod production live staging")
	// taskActions are final as the name of a task, and need not be as a subcommand, such as `uv sync`.
	taskActions = strings.Fields("sync tag cleanup restore pub pages")
)

func namesFinalAction(name string) bool {
	lower := strings.ToLower(name)
	return hasWord(name, finalActions) || strings.Contains(lower, "deploy") || strings.Contains(lower, "publish")
}

// isFinalTask judges the name of a script, a target of `make`, a skill or a tool.
func isFinalTask(name string) bool {
	parts := wordsOf(name)
	isBuildVariant := len(parts) == 2 && parts[0] == "build" && slices.Contains(liveTargets, parts[1])
	if isBuildVariant {
		return false
	}
	return namesFinalAction(name) || hasWord(name, liveTargets) || hasWord(name, taskActions)
}

// AgainstTask judges a task or a skill by its name.
func AgainstTask(name string) string {
	// `test:run` runs no more than `test` does.
	if OfTool(strings.TrimSuffix(name, ":run")) >= Exposes || isFinalTask(name) {
		return whyName
	}
	return ""
}
