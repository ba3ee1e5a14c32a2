package extension

import (
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/words"
)

// HooksFault says in a clause what is wrong with hooks that could have guarded a call, or is "". Without
// its guards, Claude Code loads no subagent, and gives a skill no grant and no hook. Recorded as "extensions".
func (f *File) HooksFault() string {
	events := f.Get("hooks")
	switch {
	case events.Type() == doc.Object:
		return guardsFault(events)
	case !events.IsSet(), events.JSON() == `""`, events.JSON() == "false":
		return ""
	case strings.HasPrefix(events.Str(), "{"):
		return "its `hooks` are taken for text, which happens to `{…}` when another line is not valid YAML"
	}
	return "its `hooks` are no map of events"
}

func guardsFault(events doc.Value) string {
	for _, event := range release.GuardEvents {
		if groups := events.Get(event); groups.IsSet() && !isListOf(groups, isSoundGroup) {
			return "its " + words.Code(event) + " hooks are malformed"
		}
	}
	return ""
}

func isListOf(list doc.Value, isSound func(doc.Value) bool) bool {
	for item := range list.Items() {
		if !isSound(item) {
			return false
		}
	}
	return list.Type() == doc.Array
}

func isSoundGroup(group doc.Value) bool {
	return isListOf(group.Get("hooks"), func(hook doc.Value) bool {
		kind := hook.Get("type").Str()
		return kind != "" && (kind != "command" || hook.Get("command").Type() == doc.String)
	})
}
