package codes

import "github.com/permlens/permlens/core/finding"

// Hook is the family of findings about hooks and the sandbox.
var Hook = family("Hooks and the sandbox")

// The findings about hooks and the sandbox.
var (
	HookDeadMatcher = Hook.finding("hook/dead-matcher", finding.Warning, "The matcher matches no tool, so its hooks never fire. A matcher is a list of exact names or a regular expression, and never a rule.",
		hookWith("Bash(rm *)", ""))
	HookDeadCondition = Hook.finding("hook/dead-condition", finding.Warning, "The `if` can never be met, so the hook never fires.",
		hookWith("Bash", `, "if": "Bash(git *) || Bash(rm *)"`))
	HookCannotBlock = Hook.finding("hook/cannot-block", finding.Warning, "A hook that is placed to guard calls cannot stop one in the way that it seems to.",
		hookWith("Bash", `, "async": true`))
	HookOff = Hook.finding("hook/off", finding.Warning, "A hook that guards calls never runs, as its address is not allowed.",
		settings(`{"allowedHttpHookUrls": [], "hooks": {"PreToolUse": [{"hooks": [{"type": "http", "url": "https://example.com/guard"}]}]}}`))
	SandboxExactExclusion = Hook.finding("sandbox/exact-exclusion", finding.Warning, "An entry of `excludedCommands` without a wildcard excludes only that exact line.",
		settings(`{"sandbox": {"enabled": true, "excludedCommands": ["uv"]}}`))
	SandboxVoidExclusion = Hook.finding("sandbox/void-exclusion", finding.Warning, "Managed settings lock the sandbox, so this file's `excludedCommands` have no effect.",
		settings(`{"sandbox": {"excludedCommands": ["docker *"]}}`).and("managed-settings.json", `{"sandbox": {"enabled": true, "allowUnsandboxedCommands": false}}`))
)

// Extension is the family of findings about skills and subagents.
var Extension = family("Skills and subagents")

// The findings about skills and subagents.
var (
	ExtensionWrongKey = Extension.finding("extension/wrong-key", finding.Warning, "The key belongs to another kind of file, or is misspelt, and has no effect here.",
		subagent("allowedTools: Read"))
	ExtensionUnread = Extension.finding("extension/unread", finding.Warning, "Claude Code does not use the file, or a part of it.",
		file(shipSkill, "\n---\nallowed-tools: Write\n---"))
	SkillInlineCommand = Extension.finding("skill/inline-command", finding.Warning, "An inline shell command never prompts. Unless a rule allows it, invoking the skill fails.",
		file(shipSkill, "Status: !`make status`"))
	SubagentSkipped = Extension.finding("subagent/skipped", finding.Error, "The file has no `name`, no `description` or malformed guard hooks, so Claude Code skips it in silence. It is a hint for a file without front matter.",
		file(reviewerAgent, "---\nname: reviewer\n---"))
	SubagentSpecifier = Extension.finding("subagent/specifier", finding.Warning, "In `tools` and `disallowedTools`, what stands in parentheses has no effect. The entry means the whole tool.",
		subagent("tools: Read, Bash(git diff:*)"))
	SubagentUnknownTool = Extension.finding("subagent/unknown-tool", finding.Warning, "The entry is a slip for the name of a tool, and stands for none.",
		subagent("tools: Read, bash"))
	SubagentMode = Extension.finding("subagent/mode", finding.Warning, "The `permissionMode` is none that a subagent can have, and is ignored.",
		subagent("permissionMode: bypassPermissions"))
)

// Launch is the family of findings about the ways to start Claude Code.
var Launch = family("CI jobs, command lines and SDK options")

// The findings about the ways to start Claude Code.
var (
	LaunchUnquoted = Launch.finding("launch/unquoted-rules", finding.Warning, "A list of rules has no quotes, so it is taken apart. In `claude_args`, that can allow every command.",
		job("claude_args: --allowedTools Bash(git diff),Read"))
	LaunchRemovedInput = Launch.finding("launch/removed-input", finding.Warning, "Version 1 of claude-code-action no longer has the input.",
		job("allowed_tools: Read"))
	LaunchPromptSwallowed = Launch.finding("launch/prompt-swallowed", finding.Warning, "A flag that takes several values swallows the prompt after it. Also in a workflow record.",
		file("command.txt", `claude -p --mcp-config servers.json "list my notes"`))
	LaunchMisspeltFlag = Launch.finding("launch/misspelt-flag", finding.Warning, "A flag is a typo away from a known one.",
		file("command.txt", `claude --disalowedTools WebFetch`))
	LaunchBypassUnconfirmed = Launch.finding("launch/bypass-unconfirmed", finding.Warning, "The Agent SDK takes `bypassPermissions` only together with `allowDangerouslySkipPermissions`.",
		file("options.json", `{"permissionMode": "bypassPermissions"}`))
)
