package codes

import "github.com/permlens/permlens/core/finding"

// Rule is the family of findings about Claude Code rules.
var Rule = family("Claude Code rules").about(
	"A case's settings files and flags are linted together, so a deny in one file shadows an allow in another. A file that does not load is linted as it will count once it does. With an error, Claude Code drops the rule.\n\n" +
		"- A call that a message names has been put to the simulator. \"Never applies\" comes from containment of the two patterns, not from a sample, and holds in any working directory that the case leaves open.\n" +
		"- Repeats within one list are one finding, with the first 20 as related places. Its fix mends them all.\n" +
		"- A fix that removes a rule changes no verdict. One that rewrites an allow says \"allows more than now\" or \"allows less than now\".\n" +
		"- A finding on a flag has the flag's name as its file.\n" +
		"- Shadowing is found where one rule contains another, not where several do so together.\n" +
		"- The ways round a rule are a short list of common ones: no finding is no proof that a deny is tight.\n" +
		"- The work is [capped](files.md#limits-on-policies-and-calls).")

// The findings about Claude Code rules.
var (
	RuleUnclosed = Rule.finding("rule/unclosed", finding.Error, "The rule lacks its `)`.",
		allow(`"Bash(make"`))
	RuleEmpty = Rule.finding("rule/empty", finding.Error, "The rule, or its parentheses, hold nothing.",
		allow(`"Bash()"`))
	RuleGlobInAllow = Rule.finding("rule/glob-in-allow", finding.Error, "An allow rule has a `*` in a tool's name, other than after one server's.",
		allow(`"mcp__*"`))
	RuleMCPSpecifier = Rule.finding("rule/mcp-specifier", finding.Error, "An MCP rule takes no parentheses.",
		allow(`"mcp__db(read)"`))
	RuleNoDomain = Rule.finding("rule/no-domain", finding.Error, "A WebFetch rule lacks `domain:`.",
		allow(`"WebFetch(https://a.dev)"`))
	RuleColonStarInPath = Rule.finding("rule/colon-star-in-path", finding.Error, "`:*` stands in a path.",
		allow(`"Read(src:*)"`))
	RuleNoSpecifier = Rule.finding("rule/no-specifier", finding.Error, "`WebSearch` takes no pattern. Without a wildcard the rule loads, and this is a warning.",
		allow(`"WebSearch(**)"`))
	RuleColonForSpace = Rule.finding("rule/colon-for-space", finding.Warning, "The rule matches nothing, as the command has a space where the rule has a colon.",
		allow(`"Bash(npx:acme:*)"`))
	RuleDoubleSlash = Rule.finding("rule/double-slash", finding.Warning, "The rule misses the path with one slash.",
		allow(`"Bash(//home/dev/bin/notify *)"`))
	RuleShadowed = Rule.finding("rule/shadowed", finding.Warning, "A stronger rule contains this one, so it never applies, or not to the tools named. An ask under a deny is a hint.",
		permissions(`"allow": ["Bash(git push origin)"], "ask": ["Bash(git push *)"]`))
	RuleHiddenCharacter = Rule.finding("rule/hidden-character", finding.Warning, "The rule holds a no-break or zero-width space, a direction mark or a terminal escape, and does not match what it seems to.",
		deny(`"Bash(git\u00a0push)"`))
	RuleToolName = Rule.finding("rule/tool-name", finding.Warning, "The tool's name is misspelt, so the rule matches nothing.",
		allow(`"bash(ls)"`))
	RuleUnknownTool = Rule.finding("rule/unknown-tool", finding.Warning, "The rule names no known tool, and matches nothing. An allow of what may be a newer tool is a hint.",
		allow(`"git status"`))
	RuleShortMCPName = Rule.finding("rule/short-mcp-name", finding.Warning, "An MCP tool is not named in full, so the rule matches nothing.",
		deny(`"create_issue"`))
	RuleMCPName = Rule.finding("rule/mcp-name", finding.Warning, "No MCP tool can have this name, so the rule matches nothing.",
		deny(`"mcp__my.db"`))
	RuleMainParameter = Rule.finding("rule/main-parameter", finding.Warning, "The rule names the input that its parentheses are about already, and matches nothing.",
		deny(`"Bash(command:rm *)"`))
	RuleParameterInAllow = Rule.finding("rule/parameter-in-allow", finding.Warning, "An allow rule names an input, and matches nothing.",
		allow(`"Agent(model:opus)"`))
	RuleAskOnName = Rule.finding("rule/ask-on-name", finding.Warning, "An ask rule on the name of an agent or a skill holds nothing back.",
		permissions(`"ask": ["Agent(Explore)"]`))
	RuleNotAHost = Rule.finding("rule/not-a-host", finding.Warning, "`domain:` has more than a host, so the rule matches nothing.",
		allow(`"WebFetch(domain:a.dev/docs)"`))
	RulePathOnWrongTool = Rule.finding("rule/path-on-wrong-tool", finding.Warning, "A path on a tool such as `Write` or `Grep` is never consulted. It is a hint beside the same `Edit` rule.",
		deny(`"Write(src/**)"`))
	RuleSingleSlash = Rule.finding("rule/single-slash", finding.Warning, "A path with one `/` points into the project. In user settings, any other `/x` is a hint.",
		deny(`"Read(/etc/**)"`))
	RulePathSyntax = Rule.finding("rule/path-syntax", finding.Warning, "`{a,b}`, `../`, `$HOME` and `C:\\` are not read as they seem.",
		deny(`"Read(*.{pem,key})"`))
	RuleIdleExemption = Rule.finding("rule/idle-exemption", finding.Warning, "A `!` that comes first exempts nothing.",
		deny(`"Read(!.env.example)"`))
	RuleProtectedPath = Rule.finding("rule/protected-path", finding.Warning, "A write to a protected path still asks.",
		allow(`"Edit(.claude/**)"`))
	RuleColonStarInside = Rule.finding("rule/colon-star-inside", finding.Warning, "A `:*` before the end has a literal colon.",
		deny(`"Bash(git:* push)"`))
	RuleStarBeforeColon = Rule.finding("rule/star-before-colon", finding.Warning, "A star before a final `:*` is literal.",
		deny(`"Bash(git*:*)"`))
	RuleStraySpace = Rule.finding("rule/stray-space", finding.Warning, "The rule has a stray space, and does not match what it seems to.",
		allow(`"Bash( make )"`))
	RuleShellFragment = Rule.finding("rule/shell-fragment", finding.Warning, "The rule is a piece of shell syntax, and no command.",
		allow(`"Bash(fi)"`))
	RuleCompoundPattern = Rule.finding("rule/compound-pattern", finding.Warning, "A pattern over several commands or a redirect, such as a deny of `Bash(* > /dev/sda)`, misses the very line that it spells.",
		allow(`"Bash(cd * && make)"`))
	RuleNeedsExact = Rule.finding("rule/needs-exact", finding.Warning, "Only a rule without a wildcard allows this command, so it still asks.",
		allow(`"Bash(watch *)"`))
	RuleGluedStar = Rule.finding("rule/glued-star", finding.Warning, "With no space before its star, the rule allows more than it seems to.",
		allow(`"Bash(ls*)"`))
	RuleWildcardSubcommand = Rule.finding("rule/wildcard-subcommand", finding.Warning, "With a star for the subcommand, the rule allows more than it seems to.",
		allow(`"Bash(git * main)"`))
	RuleManagedRulesOnly = Rule.finding("rule/managed-rules-only", finding.Warning, "Beside `allowManagedPermissionRulesOnly`, the rule is discarded.",
		deny(`"Bash(rm *)"`).and("managed-settings.json", `{"allowManagedPermissionRulesOnly": true}`))
	RuleWayRound = Rule.finding("rule/way-round", finding.Hint, "A call gets past a deny or ask rule, such as an ask on `Read(.env)`. It is named only if it runs unasked.",
		permissions(`"deny": ["Bash(git commit *)"], "allow": ["Bash(git *)"]`))
	RuleRelativeDeny = Rule.finding("rule/relative-deny", finding.Hint, "A relative path in user settings reaches only the working directory and the additional ones. It is a warning if the call elsewhere runs unasked.",
		deny(`"Read(.env)"`).with("--scope user"))
	RuleScriptSuffix = Rule.finding("rule/script-suffix", finding.Hint, "A final `:*` stands for arguments, so the rule misses a script such as `deploy:prod`.",
		deny(`"Bash(npm run deploy:*)"`))
	RuleInterpreter = Rule.finding("rule/interpreter", finding.Hint, "The rule lets any code run.",
		allow(`"Bash(python3 *)"`))
	RuleRepeated = Rule.finding("rule/repeated", finding.Hint, "One rule stands twice.",
		allow(`"Bash(go vet *)", "Bash(go vet:*)"`))
	RuleRetiredTool = Rule.finding("rule/retired-tool", finding.Hint, "Claude Code no longer has the tool, so the rule matches nothing.",
		allow(`"MultiEdit"`))
)
