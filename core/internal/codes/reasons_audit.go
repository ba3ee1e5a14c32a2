package codes

var audits = family("An audit")

// The reasons that only an audit or a guarantee gives.
var (
	WhyBound = audits.reason("bound", "This limits what any call of a class can get, or keeps that from being proved.",
		deny(`"Bash"`).run("audit"))
	WhyRunsAtStart = audits.reason("runs-at-start", "A hook, a server or a helper runs code as the session starts.",
		settings(`{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "./setup.sh"}]}]}}`).run("audit"))
)
