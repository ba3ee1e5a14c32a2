package codes

var claudeCodeVerdicts = family("Claude Code's verdicts")

// callUnder is an example of a call under a project's `permissions`, whose members are given.
func callUnder(members, typed string) *Example { return call(`{"permissions": {`+members+`}}`, typed) }

// withoutRules is an example of a call that no rule bears on.
func withoutRules(typed string) *Example { return callUnder(`"allow": []`, typed) }

// The rules, modes and settings that decide a call.
var (
	WhyAllowRule = claudeCodeVerdicts.reason("allow-rule", "An allow rule matches the call.",
		callUnder(`"allow": ["Bash(make *)"]`, "Bash(make test)"))
	WhyAskRule = claudeCodeVerdicts.reason("ask-rule", "An ask rule matches the call.",
		callUnder(`"ask": ["Bash(git push *)"]`, "Bash(git push)"))
	WhyDenyRule = claudeCodeVerdicts.reason("deny-rule", "A deny rule matches the call.",
		callUnder(`"deny": ["Read(.env)"]`, "Read(.env)"))
	WhyNoRule = claudeCodeVerdicts.reason("no-rule", "The call needs approval, and no rule allows it.",
		withoutRules("Bash(make)"))
	WhyMode = claudeCodeVerdicts.reason("mode", "The permission mode decides.",
		withoutRules("Write(a.txt)").with("--mode acceptEdits"))
	WhyPromptsDenied = claudeCodeVerdicts.reason("prompts-denied", "`denyInsteadOfPrompting` denies what would ask.",
		file("managed-settings.json", `{"permissions": {"denyInsteadOfPrompting": true}}`).calling("Bash(make)"))
	WhySwitchedOff = claudeCodeVerdicts.reason("switched-off", "A setting takes the tool or the skill away.",
		call(`{"skillOverrides": {"loop": "off"}}`, "Skill(loop)"))
	WhyServerOff = claudeCodeVerdicts.reason("server-off", "The tool's MCP server does not load.",
		call(`{"deniedMcpServers": [{"serverName": "db"}]}`, "mcp__db__query"))
	WhyNeedsNoApproval = claudeCodeVerdicts.reason("needs-no-approval", "The tool or the skill runs without a rule.",
		withoutRules("Agent(Explore)"))
	WhyNeedsPerson = claudeCodeVerdicts.reason("needs-person", "The tool needs a person's answer, whatever is allowed.",
		withoutRules("AskUserQuestion"))
	WhyClassifierChecks = claudeCodeVerdicts.reason("classifier-checks", "The tool needs no rule, but the mode has its classifier check the call.",
		withoutRules("Agent(Explore)").with("--mode auto"))
	WhyDocumentationSite = claudeCodeVerdicts.reason("documentation-site", "WebFetch needs no rule for this site.",
		withoutRules("https://docs.python.org/3/"))
)

// The places that decide a read or a write.
var (
	WhyWorkspaceRead = claudeCodeVerdicts.reason("workspace-read", "A read in the working directory or an additional directory needs no rule.",
		withoutRules("Read(README.md)"))
	WhyOwnFile = claudeCodeVerdicts.reason("own-file", "Claude Code uses its own notes and session files without a rule.",
		withoutRules("Read(~/.claude/agent-memory/notes/MEMORY.md)").with("--cwd /srv/shop --home /srv/me"))
	WhyOutsideWorkspace = claudeCodeVerdicts.reason("outside-workspace", "The file is outside the workspace, and no rule allows it.",
		withoutRules("Read(/etc/hosts)"))
	WhyOutsideBlocked = claudeCodeVerdicts.reason("outside-blocked", "A setting keeps reads or writes in the workspace, whatever is allowed.",
		callUnder(`"blockReadsOutsideWorkingDirectories": true`, "Read(/etc/hosts)"))
	WhyPathExcluded = claudeCodeVerdicts.reason("path-excluded", "`workingDirectoriesExclude` takes the path out of the workspace.",
		file("ci.json", `{"permissions": {"blockReadsOutsideWorkingDirectories": true, "workingDirectoriesExclude": ["/srv/shop/keys"]}}`).
			calling("Read(keys/a)").with("--cwd /srv/shop --scope flag"))
	WhyPathExempt = claudeCodeVerdicts.reason("path-exempt", "A setting lifts the block on reads outside the workspace for some paths.",
		file("ci.json", `{"permissions": {"blockReadsOutsideWorkingDirectories": true, "blockReadsExemptPaths": ["/srv/docs"]}}`).
			calling("Read(/srv/docs/a)").with("--scope flag"))
	WhyProtectedPath = claudeCodeVerdicts.reason("protected-path", "No rule can allow a write to this path.",
		callUnder(`"allow": ["Edit(**)"]`, "Write(.git/config)"))
	WhyOddPath = claudeCodeVerdicts.reason("odd-path", "Windows would take the name for another, so Claude Code asks on every system.",
		withoutRules("Read(PROGRA~1/a)"))
	WhyNetworkPath = claudeCodeVerdicts.reason("network-path", "The file may be on another machine, which no rule can allow.",
		withoutRules(`Read(\\host\share\a)`))
)

// What decides a shell command besides its rules.
var (
	WhyReadOnly = claudeCodeVerdicts.reason("read-only", "The command only reads, and needs no rule.",
		withoutRules("Bash(ls src)"))
	WhyNotReadOnly = claudeCodeVerdicts.reason("not-read-only", "No rule allows the command, and a flag, a wrapper or the line's syntax keeps it from counting as read-only.",
		withoutRules("Bash(time ls)"))
	WhyRunsNothing = claudeCodeVerdicts.reason("runs-nothing", "The line, or this part of it, runs no command.",
		withoutRules("Bash(# a comment)"))
	WhyTooComplex = claudeCodeVerdicts.reason("too-complex", "Claude Code cannot tell what the line runs, so no rule with a wildcard allows it.",
		callUnder(`"allow": ["Bash(make *)"]`, "Bash(make -j $(nproc))"))
	WhyUncertainPath = claudeCodeVerdicts.reason("uncertain-path", "Claude Code cannot tell which file the command uses.",
		callUnder(`"allow": ["Bash(cp *)"]`, "Bash(cp -r a b)"))
	WhyChangesFolder = claudeCodeVerdicts.reason("changes-folder", "The line changes its directory in a way that needs approval.",
		withoutRules("Bash(cd src && git status)"))
	WhyCriticalRemoval = claudeCodeVerdicts.reason("critical-removal", "The line may remove a critical directory, or a script removes files and has a denied command. No rule or mode allows that.",
		callUnder(`"allow": ["Bash(rm *)"]`, "Bash(rm -rf ~)"))
)

// What leaves a verdict at `depends`.
var (
	WhyHook = claudeCodeVerdicts.reason("hook", "A hook runs for the call, and may answer for it.",
		call(`{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "./check.sh"}]}]}}`, "Bash(make)"))
	WhyClassifier = claudeCodeVerdicts.reason("classifier", "The mode's classifier answers in place of a person.",
		withoutRules("Bash(make)").with("--mode auto"))
	WhySandbox = claudeCodeVerdicts.reason("sandbox", "The verdict is another where the sandbox starts than where it does not.",
		call(`{"sandbox": {"enabled": true, "autoAllowBashIfSandboxed": true}}`, "Bash(make)"))
	WhySandboxNetwork = claudeCodeVerdicts.reason("sandbox-network", "On macOS, `sandbox.network.covers` limits WebFetch to the sandbox's hosts.",
		call(`{"sandbox": {"network": {"covers": "everything"}}}`, "https://example.com/"))
	WhyNeedsTerminal = claudeCodeVerdicts.reason("needs-terminal", "A terminal session asks, and any other denies.",
		withoutRules("Bash(rm -rf ~)").with("--mode auto"))
	WhyFolderMayBeMissing = claudeCodeVerdicts.reason("folder-may-be-missing", "The deny rule matches only if the directory before a `..` exists.",
		callUnder(`"deny": ["Read(.env)"]`, "Bash(cat src/../.env)"))
	WhyHostEncoding = claudeCodeVerdicts.reason("host-encoding", "A rule may name the host in Punycode where the call has Unicode, or the reverse.",
		callUnder(`"deny": ["WebFetch(domain:bücher.example)"]`, "https://xn--bcher-kva.example/"))
	WhySkillFile = claudeCodeVerdicts.reason("skill-file", "The skill's own file decides whether it needs approval.",
		withoutRules("Skill(deploy)"))
	WhyServerMayBeOff = claudeCodeVerdicts.reason("server-may-be-off", "The files do not tell whether the tool's MCP server loads.",
		call(`{"disabledMcpjsonServers": ["db"]}`, "mcp__db__query"))
	WhySettingMayApply = claudeCodeVerdicts.reason("setting-may-apply", "A setting may change the verdict, in a way that the files do not show.",
		call(`{"disableBundledSkills": true}`, "Skill(init)"))
	WhyNotModelled = claudeCodeVerdicts.reason("not-modelled", "Permlens has no measured model of this call.",
		withoutRules("PowerShell(Get-Date)"))
)

// The files that do not count, and what a verdict takes for granted.
var (
	WhyFileNotLoaded = claudeCodeVerdicts.reason("file-not-loaded", "A settings file has an error, so Claude Code does not load it, or Permlens cannot read it.",
		callUnder(`"deny": ["Read(.env)",]`, "Read(.env)"))
	WhyOnceFileLoads = claudeCodeVerdicts.reason("once-file-loads", "This tells what would hold if the broken file were fixed.",
		callUnder(`"deny": ["Read(.env)",]`, "Read(.env)"))
	WhyFileNotRead = claudeCodeVerdicts.reason("file-not-read", "The session does not read a settings file, or may not.",
		file("managed-settings.json", `{"permissions": {"deny": ["Bash(make *)"]}}`).
			and("remote-settings.json", `{"permissions": {"allow": ["Bash(ls *)"]}}`).calling("Bash(make)"))
	WhyAssumedFolder = claudeCodeVerdicts.reason("assumed-folder", "Nothing tells the working directory or the home directory, and the verdict may differ with the real one.",
		file("settings.json", `{"permissions": {}}`).calling("Read(/etc/hosts)"))
	WhyAssumedMode = claudeCodeVerdicts.reason("assumed-mode", "Nothing sets a mode, so the verdict is for `default`.",
		withoutRules("Bash(make)"))
	WhyAssumedServer = claudeCodeVerdicts.reason("assumed-server", "The verdict rests on a guess at which MCP server has the tool.",
		withoutRules("mcp__crm__eu__list"))
	WhyAssumedAgent = claudeCodeVerdicts.reason("assumed-agent", "`agent` runs the session as an agent, which is taken to have the tool.",
		call(`{"agent": "reviewer", "permissions": {}}`, "Bash(make)"))
	WhyNotMeasured = claudeCodeVerdicts.reason("not-measured", "A part of the verdict was not compared with Claude Code, as for Windows paths.",
		withoutRules(`Read(C:\code\a.txt)`))
	WhyCallRewritten = claudeCodeVerdicts.reason("call-rewritten", "The call is judged in another form than it was written in.",
		withoutRules("mcp__my.db__query"))
	WhySearchFiltered = claudeCodeVerdicts.reason("search-filtered", "The search runs, and leaves out the files that a `Read` rule denies.",
		callUnder(`"deny": ["Read(.env)"]`, "Grep(src)"))
	WhyHookLockedOut = claudeCodeVerdicts.reason("hook-locked-out", "A setting keeps a hook from running.",
		call(`{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "./check.sh"}]}]}}`, "Bash(make)").
			and("managed-settings.json", `{"strictPluginOnlyCustomization": ["hooks"]}`))
)

var otherRules = family("Claude Code's rules that do not decide")

// The rules that match a call and do not decide it.
var (
	WhyRuleLoses = otherRules.reason("rule-loses", "The rule matches, and something stronger wins.",
		callUnder(`"allow": ["Bash(git *)"], "deny": ["Bash(git push *)"]`, "Bash(git push)"))
	WhyRuleSetAside = otherRules.reason("rule-set-aside", "The mode ignores the allow rule, and asks its classifier.",
		callUnder(`"allow": ["Bash(python3 *)"]`, "Bash(python3 a.py)").with("--mode auto"))
	WhyRuleNotInForce = otherRules.reason("rule-not-in-force", "The rule matches, but its file is not read or managed settings discard it.",
		callUnder(`"allow": ["Bash(make *)"]`, "Bash(make)").and("managed-settings.json", `{"allowManagedPermissionRulesOnly": true}`))
	WhyRuleExempted = otherRules.reason("rule-exempted", "The rule matches, but a `!` rule or `webFetchAllowRulesSkipAsk` makes an exception.",
		callUnder(`"deny": ["Read(*.pem)", "Read(!public.pem)"]`, "Read(public.pem)"))
	WhyRuleHasNoEffect = otherRules.reason("rule-has-no-effect", "Claude Code drops the rule, or never tries a rule of this form.",
		callUnder(`"allow": ["Write(out/**)"]`, "Write(out/a.json)"))
)

// The rules that nearly match a call.
var (
	WhyMissedToolName = otherRules.reason("missed-tool-name", "The rule spells the name of the tool or its MCP server in another way.",
		callUnder(`"deny": ["read(.env)"]`, "Read(.env)"))
	WhyMissedTool = otherRules.reason("missed-tool", "The rule is for a related tool, and does not cover this one.",
		callUnder(`"deny": ["Edit"]`, "Write(a.txt)"))
	WhyMissedPath = otherRules.reason("missed-path", "The path points somewhere else than it seems to.",
		callUnder(`"deny": ["Read(/etc/**)"]`, "Read(/etc/hosts)"))
	WhyMissedHost = otherRules.reason("missed-host", "The rule names more than a host, or a parent or a subdomain of this one.",
		callUnder(`"allow": ["WebFetch(domain:example.com)"]`, "https://www.example.com/"))
	WhyMissedPattern = otherRules.reason("missed-pattern", "A space, a colon, a slash or a `*` in the rule does not mean what it seems to.",
		callUnder(`"allow": ["Bash(npm run test:*)"]`, "Bash(npm run test:unit)"))
	WhyMissedArguments = otherRules.reason("missed-arguments", "The command has more arguments than the rule, or has them in another order or in quotes.",
		callUnder(`"deny": ["Bash(git commit *)"]`, "Bash(git -C app commit)"))
	WhyMissedPrefix = otherRules.reason("missed-prefix", "A variable, a wrapper or a directory stands before the command that the rule names.",
		callUnder(`"allow": ["Bash(aws *)"]`, "Bash(AWS_PROFILE=dev aws s3 ls)"))
	WhyMissedLauncher = otherRules.reason("missed-launcher", "Another program, such as `sh -c` or `npx`, starts the command, and rules do not look inside.",
		callUnder(`"deny": ["Bash(prisma *)"]`, "Bash(npx prisma reset)"))
	WhyMissedSyntax = otherRules.reason("missed-syntax", "The rule would match the text, but Claude Code first takes the line apart, or cannot.",
		callUnder(`"allow": ["Bash(make *)"]`, "Bash(make -j $(nproc))"))
)
