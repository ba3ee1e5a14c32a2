package codes

// ServerStatuses is the family of reasons for what Claude Code does with an MCP server.
var ServerStatuses = family("An MCP server's status")

const dbServer = `{"mcpServers": {"db": {"command": "db-server"}}}`

// serverUnder is an example of a project's server under some settings, which may be in another scope.
func serverUnder(settingsName, settingsText string) *Example {
	return mcpFile(dbServer).and(settingsName, settingsText).inView("claude-code.mcp")
}

// The reasons in the table of servers.
var (
	WhyServerUnapproved = ServerStatuses.reason("server-unapproved", "Nothing approves a project's server, so a terminal session asks first.",
		mcpFile(dbServer).inView("claude-code.mcp"))
	WhyServerApproved = ServerStatuses.reason("server-approved", "A setting approves the server, or its scope needs no approval.",
		serverUnder(projectSettings, `{"enabledMcpjsonServers": ["db"]}`))
	WhyServerDisabled = ServerStatuses.reason("server-disabled", "`disabledMcpServers` or `disabledMcpjsonServers` names the server.",
		serverUnder(projectSettings, `{"disabledMcpjsonServers": ["db"]}`))
	WhyServerDenied = ServerStatuses.reason("server-denied", "`deniedMcpServers` forbids the server, or may.",
		serverUnder(projectSettings, `{"deniedMcpServers": [{"serverName": "db"}]}`))
	WhyServerNotAdmitted = ServerStatuses.reason("server-not-admitted", "`allowedMcpServers` does not admit the server, or may not.",
		serverUnder(projectSettings, `{"allowedMcpServers": []}`))
	WhyServerAddressUnknown = ServerStatuses.reason("server-address-unknown", "The case lacks the server's address, so it is taken to pass the lists that go by address.",
		call(`{"deniedMcpServers": [{"serverUrl": "https://example.com/*"}]}`, "mcp__db__query"))
	WhyServerLockedOut = ServerStatuses.reason("server-locked-out", "Managed files let no server of this scope load.",
		serverUnder("managed-mcp.json", `{"mcpServers": {}}`))
	WhyServerShadowed = ServerStatuses.reason("server-shadowed", "A server of the same name from a stronger scope is used instead.",
		serverUnder(".claude.json", dbServer))
	WhyServerOfOtherProject = ServerStatuses.reason("server-of-other-project", "The server loads in one project only, which is not known to be this one.",
		file(".claude.json", `{"projects": {"/srv/blog": {}, "/srv/shop": `+dbServer+`}}`).inView("claude-code.mcp"))
	WhyServerSkipped = ServerStatuses.reason("server-skipped", "The server's entry has an error, so Claude Code skips it.",
		mcpFile(`{"mcpServers": {"db": {"url": "https://example.com/mcp"}}}`).inView("claude-code.mcp"))
	WhyServerVariable = ServerStatuses.reason("server-variable", "This says what the server gets for a variable.",
		mcpFile(`{"mcpServers": {"db": {"command": "${DB_SERVER}"}}}`).inView("claude-code.mcp"))
)

// SessionStarts is the family of reasons for how a Claude Code session starts or resumes.
var SessionStarts = family("Starting and resuming a session")

// The reasons for a mode that is not taken, and for each part of the command that resumes a session.
var (
	WhyModeTakenAway = SessionStarts.reason("mode-taken-away", "A setting takes away the mode that was asked for.",
		call(`{"permissions": {"disableBypassPermissionsMode": "disable"}}`, "Bash(make)").with("--mode bypassPermissions"))
	WhyDefaultModeIgnored = SessionStarts.reason("default-mode-ignored", "This `defaultMode` does not start a session, as a project cannot choose `auto` or `bypassPermissions`.",
		call(`{"permissions": {"defaultMode": "bypassPermissions"}}`, "Bash(make)"))
	WhyResumeFolder = SessionStarts.reason("resume-folder", "`cd` comes first, as no flag sets the folder.",
		record(``).inView("claude-code.resume"))
	WhyResumeSession = SessionStarts.reason("resume-session", "These words choose the session.",
		record(``).inView("claude-code.resume"))
	WhyResumeMode = SessionStarts.reason("resume-mode", "`--permission-mode` is always given.",
		record(``).inView("claude-code.resume"))
	WhyResumeFilePassed = SessionStarts.reason("resume-file-passed", "A flag passes a file that is not read otherwise.",
		record(``).inView("claude-code.resume"))
	WhyResumeFileRead = SessionStarts.reason("resume-file-read", "A file needs no flag: it is read anyway, or the arguments pass it already.",
		record(``).inView("claude-code.resume"))
	WhyResumeUnknownFlag = SessionStarts.reason("resume-unknown-flag", "A flag that Permlens does not know stays last, where it cannot swallow another.",
		record(`, "resume": ["--continue", "--new-flag"]`).inView("claude-code.resume"))
)
