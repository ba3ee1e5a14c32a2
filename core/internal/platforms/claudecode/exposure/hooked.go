package exposure

import (
	"path"
	"strings"

	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/hooks"
	"github.com/permlens/permlens/core/internal/programs"
)

// hookedWrites returns a write of each file of the project that a hook runs. No rule and no sandbox stops what it then does.
func (a *Auditor) hookedWrites() []model.Action {
	var writes []model.Action
	isListed := map[string]bool{}
	for _, hook := range a.Hooks() {
		if hook.Off != "" || !hooks.FiresInAnySession(hook) {
			continue
		}
		for _, command := range a.Scripts.ParseAt(hooks.Line(hook), a.Home).Commands {
			text := command.Inner().Unquoted()
			if folder, isMove := strings.CutPrefix(text, "cd "); isMove && path.Clean(folder) != "." {
				break // The later paths start elsewhere.
			}
			if file := programs.ScriptOf(text); file != "" && !isListed[file] {
				isListed[file] = true
				writes = append(writes, model.Action{Kind: model.Write, Target: file, RunBy: hooks.Name(hook)})
			}
		}
	}
	return writes
}
