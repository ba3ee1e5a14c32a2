package launch

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
)

const (
	action     = "anthropics/claude-code-action"
	baseAction = "anthropics/claude-code-base-action"
)

// Trigger says who can start a job.
type Trigger struct {
	// Who is a phrase, as in "anyone with write access". It is "" for a launch that is no job.
	Who string
	// IsOpen says that people without write access can.
	IsOpen bool
	At     doc.Value
}

// actionOf returns the action that a step uses if it runs Claude Code, and its version.
func actionOf(step doc.Value) (name, version string) {
	name, version, _ = strings.Cut(strings.ToLower(step.Get("uses").Str()), "@")
	switch name {
	case action:
		return action, version
	case baseAction, action + "/base-action":
		return baseAction, version
	}
	return "", ""
}

// IsClaudeStep reports whether a step runs Claude Code.
func IsClaudeStep(step doc.Value) bool {
	name, _ := actionOf(step)
	return name != ""
}

// ReadInputs are those of the action that bear on what Claude Code may do.
var ReadInputs = strings.Fields("prompt claude_args settings track_progress use_commit_signing allowed_non_write_users allowed_bots allowed_tools disallowed_tools")

// RunsClaudeCode reports whether a workflow has a step that does.
func RunsClaudeCode(workflow doc.Value) bool {
	for _, job := range workflow.Get("jobs").Members() {
		for step := range job.Get("steps").Items() {
			if IsClaudeStep(step) {
				return true
			}
		}
	}
	return false
}

// readJobs returns a launch for each step that runs Claude Code. A job's second such step is named `JOB-2`.
func readJobs(f *doc.File) []*Launch {
	var launches []*Launch
	for id, job := range f.Root().Get("jobs").Members() {
		count := 0
		for step := range job.Get("steps").Items() {
			if !IsClaudeStep(step) {
				continue
			}
			count++
			l := &Launch{File: f, Job: id, Step: step, Token: cmp.Or(job.Get("permissions"), f.Root().Get("permissions"))}
			if count > 1 {
				l.Job += "-" + strconv.Itoa(count)
			}
			l.Label = "the job " + words.Code(l.Job)
			l.readStep(step)
			launches = append(launches, l)
		}
	}
	return launches
}

// tagModeRules are granted by the action when it answers a mention.
var (
	tagModeRules = strings.Fields(`Glob Grep Read mcp__github_comment__update_claude_comment
		mcp__github_ci__get_ci_status mcp__github_ci__get_workflow_run_details mcp__github_ci__download_job_log`)
	tagModeGitRules    = []string{"Bash(git add:*)", "Bash(git commit:*)", "Bash(git rm:*)", "Bash(/home/runner/work/_actions/*/scripts/git-push.sh:*)"}
	tagModeSignedRules = []string{"mcp__github_file_ops__commit_files", "mcp__github_file_ops__delete_files"}
)

func (l *Launch) readStep(step doc.Value) {
	name, version := actionOf(step)
	inputs := step.Get("with")
	uses := step.Get("uses")
	l.NoPrompt = rules.Entry{Text: "a CI job has nobody to ask", At: uses}
	l.Skill = InvokedSkill(inputs.Get("prompt").Str())
	l.Trigger = triggerOf(l.File.Root().Get("on"), step)
	if version == "beta" || strings.HasPrefix(version, "v0") {
		l.Unknown = append(l.Unknown, rules.Entry{Text: "what the action did before v1, which Permlens does not model", At: uses})
		return
	}
	l.checkInputs(inputs)
	isTagMode := inputs.Get("prompt").Str() == "" || isOn(inputs.Get("track_progress"))
	if name == action && isTagMode {
		l.grantTagMode(uses, isOn(inputs.Get("use_commit_signing")) && !inputs.Get("ssh_signing_key").IsSet())
	}
	if settings := inputs.Get("settings"); strings.TrimSpace(settings.Str()) != "" {
		l.readActionSettings(settings)
	}
	l.readArguments(inputs.Get("claude_args"))
}

func isOn(input doc.Value) bool { return input.IsTrue() || input.Str() == "true" }

func (l *Launch) grantTagMode(uses doc.Value, signsCommits bool) {
	l.Mode = rules.Entry{Text: "acceptEdits", At: uses}
	granted := slices.Concat(tagModeRules, tagModeGitRules)
	if signsCommits {
		granted = slices.Concat(tagModeRules, tagModeSignedRules)
	}
	for _, text := range granted {
		l.Granted = append(l.Granted, Rule{rules.Entry{Text: text, At: uses}, "what the action grants when it answers a mention"})
	}
}

var expression = lazy.Regexp(`(?s)\$\{\{.*?\}\}`)

// readActionSettings takes the input `settings`, which the action writes to the runner's user settings.
func (l *Launch) readActionSettings(input doc.Value) {
	text := strings.TrimSpace(input.Str())
	isBroken := strings.HasPrefix(text, "{") && !embedded(rules.Entry{Text: text, At: input}).IsSound()
	if found := expression().FindString(text); found != "" && (isBroken || !strings.HasPrefix(text, "{")) {
		l.Unknown = append(l.Unknown, rules.Entry{Text: "what " + words.Code(found) + " puts into `settings`", At: input})
		return
	}
	l.addSettings(doc.ScopeUser, rules.Entry{Text: text, At: input})
}

// removedInputs has what to write in place of each input that v1 of the action no longer has.
var removedInputs = map[string]string{
	"allowed_tools": "`--allowedTools` in `claude_args`", "disallowed_tools": "`--disallowedTools` in `claude_args`",
	"mcp_config": "`--mcp-config` in `claude_args`", "max_turns": "`--max-turns` in `claude_args`",
	"model": "`--model` in `claude_args`", "anthropic_model": "`--model` in `claude_args`",
	"fallback_model": "`--fallback-model` in `claude_args`", "custom_instructions": "`--append-system-prompt` in `claude_args`",
	"direct_prompt": "`prompt`", "override_prompt": "`prompt`", "mode": "`prompt`, from which the action tells its mode",
	"claude_env": "`env` in `settings`", "timeout_minutes": "the job's `timeout-minutes`",
}

func (l *Launch) checkInputs(inputs doc.Value) {
	for key, input := range inputs.Members() {
		if instead, isRemoved := removedInputs[key]; isRemoved {
			l.report(codes.LaunchRemovedInput.At(l.File.Place(input.KeySpan()), "The action no longer has the input %s, so it has no effect. Use %s.", words.Code(key), instead))
		}
	}
}

// eventsOfAnyone are those that a person without write access can cause in a public repository.
var eventsOfAnyone = strings.Fields("issues issue_comment pull_request pull_request_target pull_request_review pull_request_review_comment discussion discussion_comment")

func triggerOf(on, step doc.Value) Trigger {
	events := []string{on.Str()}
	for event := range on.Children() {
		events = append(events, event.Key(), event.Str())
	}
	isPublic := slices.ContainsFunc(events, func(event string) bool { return slices.Contains(eventsOfAnyone, event) })
	name, _ := actionOf(step)
	users := step.Get("with", "allowed_non_write_users")
	bots := step.Get("with", "allowed_bots")
	switch {
	case !isPublic:
		return Trigger{Who: "people with write access", At: on}
	case name == baseAction:
		return Trigger{Who: "anyone, as the base action checks nobody", IsOpen: true, At: step.Get("uses")}
	case strings.TrimSpace(users.Str()) == "*":
		return Trigger{Who: "anyone", IsOpen: true, At: users}
	case strings.TrimSpace(bots.Str()) == "*":
		return Trigger{Who: "people with write access, and any bot", IsOpen: true, At: bots}
	case users.Str() != "":
		return Trigger{Who: "people with write access, and " + words.Code(users.Str()), At: users}
	}
	return Trigger{Who: "people with write access", At: step.Get("uses")}
}

// NamesAction reports whether a text that is too broken to read still names the action.
func NamesAction(text string) bool {
	return strings.Contains(text, action+"@") || strings.Contains(text, baseAction+"@")
}
