package claudecode

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/hooks"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// hookTable lists every hook of the setup.
func (a *analysis) hookTable(struct{}) ([]model.ListedHook, error) { return a.HookList(), nil }

func (a *analysis) HookList() []model.ListedHook {
	listed := []model.ListedHook{}
	for _, hook := range a.simulator().Hooks() {
		row := model.ListedHook{
			Event: hook.Event, Matcher: hook.Matcher, Condition: hook.Condition, Command: hook.Command,
			Effect: words.Sentence("it " + hooks.Power(hook)), Place: hook.At.Place(),
		}
		switch {
		case hook.Off != "":
			row.Effect = words.Sentence("it does not run: " + hook.Off)
		case hooks.CanDecide(hook):
			row.Answers = slices.DeleteFunc(slices.Clone(hookAnswers), func(answer doc.HookAnswer) bool {
				return answer == doc.HookAsks && hook.Event == hooks.PermissionRequest
			})
		}
		listed = append(listed, row)
	}
	return listed
}

func (a *analysis) Scripts() []model.Script {
	if a.own != nil && a.own.IsPlain {
		return nil
	}
	var scripts []model.Script
	for _, hook := range a.simulator().Hooks() {
		for _, name := range hooks.Scripts(hook, a.project.Root) {
			scripts = append(scripts, model.Script{Name: name, Caller: "a " + words.Code(hook.Event) + " hook, which " + hooks.Power(hook)})
		}
	}
	return scripts
}

func (a *analysis) hooksHeadline() string {
	all := a.simulator().Hooks()
	deciding := 0
	for _, hook := range all {
		if hook.Off == "" && hooks.CanDecide(hook) {
			deciding++
		}
	}
	if deciding == 0 {
		return "Of " + words.Count(len(all), "hook") + ", none can change the verdict of a call."
	}
	return "Of " + words.Count(len(all), "hook") + ", " + words.Number(deciding) + " can change the verdict of a call."
}

// A sandboxFact is one row of what a confined command can reach.
type sandboxFact struct {
	Topic string `json:"topic"`
	Text  string `json:"text"`
	// Entries are hosts, paths or commands.
	Entries []sandboxEntry `json:"entries,omitempty"`
}

type sandboxEntry struct {
	Text  string        `json:"text"`
	Place finding.Place `json:"place"`
}

func entriesOf(values []doc.Value, text func(doc.Value) string) []sandboxEntry {
	var entries []sandboxEntry
	for _, v := range values {
		entries = append(entries, sandboxEntry{text(v), v.Place()})
	}
	return entries
}

func (a *analysis) sandboxHeadline() string {
	if a.simulator().Value(config.Scopes, "sandbox", "autoAllowBashIfSandboxed").IsTrue() {
		return "Where the sandbox starts, most shell commands run in it without a prompt."
	}
	return "Where the sandbox starts, it confines shell commands. They prompt as they would without it."
}

func (a *analysis) sandboxView(struct{}) ([]sandboxFact, error) {
	s := a.placed()
	hosts := sandboxFact{Topic: "Hosts", Text: "Any other host needs its own approval."}
	switch s.HostReach("unlisted.example").Verdict {
	case policy.Allow:
		hosts.Text = "Every host is open."
	case policy.Deny:
		hosts.Text = "Any other host is refused."
	}
	for _, host := range s.OpenHosts() {
		hosts.Entries = append(hosts.Entries, sandboxEntry{host.Text, host.At.Place()})
	}
	writes := sandboxFact{"Writes", "Besides these, only in the workspace. Claude Code's own settings, shell start-up files and git's hooks stay read-only.", entriesOf(s.WritablePaths(), s.SandboxPath)}
	reads := sandboxFact{"Reads denied", "All else can be read, but for what a `Read` rule denies and, by default, SSH and cloud credentials.", entriesOf(s.SandboxList(config.Scopes, "filesystem", "denyRead"), s.SandboxPath)}
	if s.OpenFiles().Exists() {
		writes = sandboxFact{Topic: "Writes", Text: "Anywhere, as `filesystem.disabled` is set."}
		reads = sandboxFact{Topic: "Reads denied", Text: "None."}
	}
	excluded, _ := s.Exclusions()
	ways := sandboxFact{"Ways out", "The model can also ask to leave the sandbox, with `dangerouslyDisableSandbox`. The usual check then follows.", entriesOf(excluded, doc.Value.Str)}
	if s.NoWayOut().Exists() {
		ways.Text = "No other command can leave the sandbox."
	}
	lock := sandboxFact{Topic: "Lock", Text: "None, so project and local settings can loosen the sandbox."}
	if at := s.SandboxLock(); at.Exists() {
		lock = sandboxFact{"Lock", "Project and local settings cannot loosen the sandbox.", entriesOf([]doc.Value{at}, doc.Value.Key)}
	}
	return []sandboxFact{hosts, writes, reads, ways, lock}, nil
}
