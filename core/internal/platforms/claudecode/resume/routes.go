package resume

import (
	"strings"

	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
)

// The routes by which a session is resumed.
const (
	direct    = "Direct"
	picker    = "Picker"
	headless  = "Headless"
	inSession = "In a session"
)

// route returns the one that the arguments take, or "" if they resume nothing.
func (a arguments) route() string {
	switch selector, found := a.find("--resume", "--continue", "--from-pr"); {
	case a.isEmpty():
		return direct
	case !found:
		return ""
	case a.has("--print"):
		return headless
	case selector.flag == "--continue", selector.flag == "--resume" && selector.values != nil:
		return direct
	}
	return picker
}

var sessionID = lazy.Regexp(`^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$`)

const byName = "`--resume` looks for exactly this name, in the repository and its worktrees."

// lookup says how the arguments find their session.
func (a arguments) lookup() string {
	selector, found := a.find("--resume", "--continue", "--from-pr")
	switch handle := strings.Join(selector.values, ""); {
	case !found:
		return "The record's arguments select no session."
	case selector.flag == "--continue":
		return "`--continue` takes the folder's latest session, whatever its name."
	case selector.flag == "--from-pr", handle == "":
		return "These arguments open the picker, which lists no session of `-p` or the SDK."
	case sessionID().MatchString(handle):
		return "`--resume` finds a session by its id from any folder."
	case strings.HasSuffix(handle, ".jsonl"):
		return "`--resume` opens this transcript, if the path is absolute."
	}
	return byName
}

// Route is a way to resume, and the mode that it gives where no flag sets one.
type Route struct {
	Name string `json:"name"`
	How  string `json:"how"`
	Mode string `json:"mode"`
	// IsTaken marks the route of the record's command.
	IsTaken bool `json:"isTaken"`
}

// Routes says, for a session that ended in the record's mode, what each route makes of that mode.
func (r Record) Routes() []Route {
	const kept, fresh, current = "Kept", "As for a new session", "That of the session you are in"
	modes := [4]string{fresh, fresh, fresh, current}
	switch config.Mode(r.Mode()) {
	case config.Default:
		modes[0] = "The settings' `defaultMode` if one applies, else `default`"
	case config.AcceptEdits, config.DontAsk:
		modes[0] = kept
	case config.Auto:
		modes[0] = "Kept, if `auto` is still available"
	case config.Plan:
		const unlessForked = "Kept, unless it is forked or `ExitPlanMode` is denied"
		modes = [4]string{unlessForked, unlessForked, fresh + ", unless a `--permission-prompt-tool` answers prompts", "Kept, unless it was already open in this run or `ExitPlanMode` is denied"}
	case config.Bypass:
	}
	routes := []Route{
		{Name: direct, How: "`--continue`, or `--resume` with an id or a unique name"},
		{Name: picker, How: "`--resume` alone or with an ambiguous name, or `--from-pr`"},
		{Name: headless, How: "Either of those with `-p`"},
		{Name: inSession, How: "`/resume`"},
	}
	for i := range routes {
		routes[i].Mode, routes[i].IsTaken = modes[i], routes[i].Name == r.arguments.route()
	}
	return routes
}

// Fate is what happens to some parts of a session when it is resumed.
type Fate struct {
	Title string `json:"title"`
	What  string `json:"what"`
}

// Fates says what comes back and what does not, by any route.
func (r Record) Fates() []Fate {
	grants := "Approvals given for the session alone may be gone."
	if r.arguments.has("--fork-session") {
		grants = "A fork also loses the approvals given for the session alone."
	}
	return []Fate{
		{"Comes back", "The conversation, the model, the agent, an active goal, and scheduled tasks that have not expired."},
		{"Read afresh", "Settings and MCP files, so today's rules hold."},
		{"Pass again", "`--settings`, `--mcp-config`, `--plugin-dir`, `--fallback-model`, `--add-dir` and folders from `/add-dir`. Presumably also `--allowedTools` and `--disallowedTools`."},
		{"Lost", "Background commands and monitors. An interrupted call is not run again. " + grants},
	}
}
