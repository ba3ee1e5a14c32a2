package codes

import "github.com/permlens/permlens/core/finding"

// Settings is the family of the `settings/` codes.
var Settings = family("settings")

// The findings.
var (
	SettingsNotAnObject      = Settings.finding("settings/not-an-object", finding.Error, "", Example{})
	SettingsMisplacedHook    = Settings.finding("settings/misplaced-hook", finding.Error, "", Example{})
	SettingsUnknownHookEvent = Settings.finding("settings/unknown-hook-event", finding.Error, "", Example{})
	SettingsUnknownKey       = Settings.finding("settings/unknown-key", finding.Warning, "", Example{})
	SettingsWrongScope       = Settings.finding("settings/wrong-scope", finding.Warning, "", Example{})
	SettingsMCPServers       = Settings.finding("settings/mcp-servers", finding.Warning, "", Example{})
	SettingsUnreadFile       = Settings.finding("settings/unread-file", finding.Warning, "", Example{})
	SettingsMisplacedKey     = Settings.finding("settings/misplaced-key", finding.Warning, "", Example{})
	SettingsIdleDirectory    = Settings.finding("settings/idle-directory", finding.Warning, "", Example{})
	SettingsLiteralSecret    = Settings.finding("settings/literal-secret", finding.Warning, "", Example{})
)
