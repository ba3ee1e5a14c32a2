package codes

import "github.com/permlens/permlens/core/finding"

// Settings is the family of findings about Claude Code settings.
var Settings = family("Claude Code settings").about(
	"[Mistakes in Claude Code's files](files.md#mistakes-in-claude-codes-files) says which mistakes of shape switch off the whole file. They have the `schema/` codes, or these.")

// The findings about Claude Code settings.
var (
	SettingsNotAnObject = Settings.finding("settings/not-an-object", finding.Error, "A changed file is not one JSON object. `permlens check` reports this as `schema/type`.",
		change(`{}`, `["Read"]`))
	SettingsMisplacedHook = Settings.finding("settings/misplaced-hook", finding.Error, "A hook that guards calls is not under an event in `hooks`.",
		settings(`{"PreToolUse": [{"hooks": [{"type": "command", "command": "./guard.sh"}]}]}`))
	SettingsUnknownHookEvent = Settings.finding("settings/unknown-hook-event", finding.Error, "Claude Code has no such event. These hooks are dropped, and the rest loads.",
		settings(`{"hooks": {"OnSave": []}}`))
	SettingsUnknownKey = Settings.finding("settings/unknown-key", finding.Warning, "An unknown key under `permissions` or `sandbox` allows and forbids nothing.",
		settings(`{"permissions": {"network": false}}`))
	ClaudeCodeMisspeltKey = Settings.finding("claude-code/misspelt-key", finding.Warning, "A key is a typo away from a known one, and has no effect. Also in an MCP file.",
		settings(`{"permissions": {"denny": ["Bash"]}}`))
	SettingsWrongScope = Settings.finding("settings/wrong-scope", finding.Warning, "The setting is ignored in this scope. If the scope was guessed wrongly, set it.",
		settings(`{"allowManagedHooksOnly": true}`))
	SettingsMCPServers = Settings.finding("settings/mcp-servers", finding.Warning, "Claude Code does not read servers from a settings file.",
		settings(`{"mcpServers": {"db": {"command": "serve"}}}`))
	SettingsUnreadFile = Settings.finding("settings/unread-file", finding.Warning, "Claude Code does not read a file at this path.",
		file("~/.claude/settings.local.json", `{"permissions": {"deny": ["Bash"]}}`).with("--cwd /srv/shop"))
	SettingsMisplacedKey = Settings.finding("settings/misplaced-key", finding.Warning, "The key has no effect where it stands.",
		settings(`{"allowedTools": ["Read"]}`))
	SettingsIdleDirectory = Settings.finding("settings/idle-directory", finding.Warning, "An entry that names a directory has no effect.",
		settings(`{"permissions": {"additionalDirectories": ["//srv"]}}`))
	SettingsLiteralSecret = Settings.finding("settings/literal-secret", finding.Warning, "A token is written out in `env` or in a rule. It is a hint in user and local settings. No message repeats the token.",
		settings(`{"env": {"DB_PASSWORD": "k7…"}}`).repeating("k7", 6))
)
