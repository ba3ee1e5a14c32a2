package codes

// Reviews is the family of reasons in a review's doubts, and in its changes that no call shows.
var Reviews = family("A review of a change")

// change is an example of two versions of a project's Claude Code settings.
func change(before, after string) *Example {
	return file("old/"+projectSettings, before).and("new/"+projectSettings, after).run("diff")
}

// agentChange is an example of two versions of an agent.
func agentChange(before, after string) *Example {
	return file("old.json", before).and("new.json", after).run("diff")
}

// The reasons of a review.
var (
	WhyKeyChanged = Reviews.reason("key-changed", "A value changed that no verdict shows, and that may give more access.",
		change(`{}`, `{"apiKeyHelper": "./key.sh"}`))
	WhyKeyTightened = Reviews.reason("key-tightened", "A value changed that no verdict shows, and that can only take access away.",
		change(`{"enableAllProjectMcpServers": true}`, `{"enableAllProjectMcpServers": false}`))
	WhyVersionUnreadable = Reviews.reason("version-unreadable", "A version, or a file beside it, does not load or cannot be read whole.",
		change(`{"permissions": {}}`, `{"permissions": {"defaultMode": 1}}`))
	WhyNotCompared = Reviews.reason("not-compared", "Something was not compared, as it is past a limit.",
		change(`{"permissions": {}}`, `{"permissions": {"allow": ["Bash(x…)"]}}`).repeating("x", 11_000))
	WhyNotListed = Reviews.reason("not-listed", "The list is cut short here.",
		change(`{"env": {}}`, `{"env": {"V#": "1", …"W": "1"}}`).repeating(`"V#": "1", `, 300))
	WhyRuleUnmatched = Reviews.reason("rule-unmatched", "No rule of the other version is known to do what this rule does.",
		change(`{"permissions": {"deny": ["Read(*.key)"]}}`, `{"permissions": {"deny": ["Read(?*.key)", "Read(.key)"]}}`))
	WhyRuleSideEffect = Reviews.reason("rule-side-effect", "A rule bears on other calls than those that it names: on the sandbox's hosts, the Monitor tool, the mode `auto` or a line of several commands.",
		change(`{"permissions": {"deny": ["WebFetch"]}, "sandbox": {"enabled": true}}`,
			`{"permissions": {"deny": ["WebFetch"], "allow": ["WebFetch(domain:example.com)"]}, "sandbox": {"enabled": true}}`))
	WhySettingDiffers = Reviews.reason("setting-differs", "A mode, a switch, the sandbox or a directory may give a call more access in one version.",
		change(`{"permissions": {"deny": ["*"], "defaultMode": "plan"}}`, `{"permissions": {"deny": ["*"], "defaultMode": "default"}}`))
	WhyStartModeChanged = Reviews.reason("start-mode-changed", "A session starts in another mode than the one that the verdicts are for.",
		change(`{"permissions": {"defaultMode": "default"}}`, `{"permissions": {}}`))
	WhyAgentAddedOrGone = Reviews.reason("agent-added-or-gone", "The file has an agent more, or one less.",
		agentChange(`[`+agentA+`]`, `[`+agentA+`, {"name": "b", "model": "claude-sonnet-4-5", "tools": []}]`))
	WhyToolUnclear = Reviews.reason("tool-unclear", "It is not clear what one version does with a tool, or that a name still means the same tool.",
		agentChange(`[{`+toolset+`}]`, `[{`+toolset+`, "default_config": {"enabled": "no"}}]`))
	WhyVerdictDiffers = Reviews.reason("verdict-differs", "A call gets another verdict, at least with another scope or folder than the assumed one.",
		file("old.json", `{"permissions": {"deny": ["Read(./src/a)"]}}`).and("new.json", `{"permissions": {"deny": ["Read(/src/a)"]}}`).run("diff"))
)

// Pins is the family of reasons that only a pinned call has.
var Pins = family("A pinned call")

// The reasons of a pin that no step of a decision stands behind.
var (
	WhyCallUnread = Pins.reason("call-unread", "The call cannot be judged, as when the case has no policy.",
		text(`{}`).calling("Bash").inView("pins"))
	WhySummaryOnly = Pins.reason("summary-only", "No single step decides, so `Decision.Deciding` of the Go library repeats the answer.", &Example{})
)
