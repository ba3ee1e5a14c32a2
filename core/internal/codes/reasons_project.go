package codes

var projectVerdicts = family("Hooks, the sandbox, and who makes the call")

const (
	guardHook     = `"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "./guard.sh"}]}]}`
	autoAllowing  = `"enabled": true, "autoAllowBashIfSandboxed": true`
	reviewerAgent = ".claude/agents/reviewer.md"
	shipSkill     = ".claude/skills/ship/SKILL.md"
	workflowFile  = ".github/workflows/claude.yml"
)

// hookWith is an example of one `PreToolUse` hook, with more members.
func hookWith(matcher, members string) *Example {
	return settings(`{"hooks": {"PreToolUse": [{"matcher": "` + matcher + `", "hooks": [{"type": "command", "command": "./guard.sh"` + members + `}]}]}}`)
}

// subagent is an example of a subagent with one more line of front matter.
func subagent(line string) *Example {
	return file(reviewerAgent, "---\nname: reviewer\ndescription: Reviews a diff.\n"+line+"\n---")
}

// job is an example of a CI job with one input.
func job(input string) *Example {
	return file(workflowFile, "on: pull_request\njobs:\n  review:\n    steps:\n      - uses: anthropics/claude-code-action@v1\n        with:\n          "+input)
}

// The reasons about hooks.
var (
	WhyHookAnswer = projectVerdicts.reason("hook-answer", "The case states a hook's answer, and that decides.",
		hookWith("Bash", "").calling("Bash(make)").with("--hook ./guard.sh=allow"))
	WhyHookOutranked = projectVerdicts.reason("hook-outranked", "An ask rule or a safety check has its say, whatever the hook answers.",
		call(`{"permissions": {"ask": ["Bash(rm *)"]}, `+guardHook+`}`, "Bash(rm a.o)").with("--hook ./guard.sh=allow"))
	WhyHookMisses = projectVerdicts.reason("hook-misses", "A hook looks as if it guards the call, and cannot.",
		hookWith("Bash(git commit*)", "").calling("Bash(git commit)"))
	WhyHookFiresAnyway = projectVerdicts.reason("hook-fires-anyway", "Claude Code cannot tell what the line runs, so it counts the hook's `if` as met.",
		hookWith("Bash", `, "if": "Bash(git push *)"`).calling("Bash(echo $(date))"))
)

// The reasons about the sandbox.
var (
	WhyConfined = projectVerdicts.reason("confined", "The command runs in the sandbox.",
		call(`{"sandbox": {`+autoAllowing+`}}`, "Bash(make)").with("--sandbox available"))
	WhyLeavesSandbox = projectVerdicts.reason("leaves-sandbox", "The call sets `dangerouslyDisableSandbox`, so it needs a rule even if it only reads.",
		call(`{"sandbox": {`+autoAllowing+`}}`, `Bash {"command": "ls", "dangerouslyDisableSandbox": true}`).with("--sandbox available"))
	WhyExcluded = projectVerdicts.reason("excluded", "`excludedCommands` takes the command out of the sandbox.",
		call(`{"sandbox": {`+autoAllowing+`, "excludedCommands": ["docker *"]}}`, "Bash(docker run app)"))
	WhyExclusionMisses = projectVerdicts.reason("exclusion-misses", "An entry of `excludedCommands` nearly takes the command out of the sandbox.",
		call(`{"sandbox": {`+autoAllowing+`, "excludedCommands": ["uv"]}}`, "Bash(uv sync)"))
	WhySandboxLimits = projectVerdicts.reason("sandbox-limits", "The sandbox keeps a host or a file from the command. This follows the documentation, and is not measured.",
		call(`{"sandbox": {`+autoAllowing+`}}`, "Bash(curl https://example.com)"))
)

// The reasons about skills, subagents and launches.
var (
	WhyToolWithheld = projectVerdicts.reason("tool-withheld", "The subagent or the session does not have the tool.",
		subagent("tools: Read").calling("Bash(ls)").with("--subagent reviewer"))
	WhyListMisleads = projectVerdicts.reason("list-misleads", "A list of tools seems to approve or to limit the call, and does not.",
		subagent("tools: Bash").calling("Bash(make)").with("--subagent reviewer"))
	WhySubagentModeIgnored = projectVerdicts.reason("subagent-mode-ignored", "A subagent's `permissionMode` has no effect.",
		subagent("permissionMode: bypassPermissions").calling("Bash(make)").with("--subagent reviewer"))
	WhyNobodyToAsk = projectVerdicts.reason("nobody-to-ask", "The session cannot show a prompt, so it denies what would ask.",
		job("prompt: Review this.").calling("Bash(make)"))
	WhyOtherJobChanged = projectVerdicts.reason("other-job-changed", "Two workflow files are compared by their first job, and another job changed too.",
		job("prompt: a").and("new.yml", job("prompt: a").Text+"\n      - uses: anthropics/claude-code-action@v1").run("diff"))
	WhyLaunchUnknown = projectVerdicts.reason("launch-unknown", "The session is started with something that the case does not show.",
		job("claude_args: --allowedTools ${{ vars.TOOLS }}").calling("Bash(make)"))
)
