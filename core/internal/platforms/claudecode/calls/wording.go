package calls

import (
	"cmp"
	"strings"

	"github.com/permlens/permlens/core/doc"
)

// An ending is what a call's result tells.
type ending int

const (
	noResult ending = iota
	succeeded
	failed  // It ran, and gave an error.
	erred   // An error that does not tell whether it ran.
	refused // By a rule or the mode.
	blockedByHook
	unanswered   // It needed approval, and there was nobody to ask.
	hidden       // The tool does not exist, or a deny rule hides it.
	rejected     // The user stopped the turn at this call.
	deniedByUser // The user denied a subagent's call, and the subagent went on.
	cancelled    // Another call of the same batch failed.
	interrupted
)

const (
	interruption = "[Request interrupted by user"
	errorTag     = "<tool_use_error>"
	errorEndTag  = "</tool_use_error>"
)

// A wording is a fixed text by which Claude Code tells the model why a call gave no result.
type wording struct {
	// A text has this wording if it starts with start and has holds somewhere.
	start, holds string
	ending       ending
	// short is the wording without the parts that vary. Where it is "", start is enough.
	short string
}

// wordings are tried in order, and each is tied to the start of the text, so that a failed
// command's output is never taken for a refusal.
var wordings = []wording{
	{start: "Exit code", ending: failed},
	{start: "The user doesn't want to proceed", ending: rejected},
	{start: "The user doesn't want to take this action", ending: rejected},
	{start: "Sibling tool call errored", ending: cancelled},
	{start: "Cancelled: parallel tool call", ending: cancelled},
	{start: interruption, ending: interrupted, short: interruption + "]"},
	{"Permission for this tool use was denied", "The user said:", deniedByUser, "Permission for this tool use was denied. The user said:"},
	{"Permission to use ", "denied", refused, "Permission to use this tool has been denied."},
	{"Permission for this ", "denied", refused, "Permission for this action was denied."},
	{"File is ", "denied by your permission settings", refused, "File is denied by your permission settings."},
	{"File is ", "deny rule", refused, "File is covered by a deny rule."},
	{"Permission to ", "has been denied", refused, "Permission to use this tool has been denied."},
	{"PreToolUse:", "hook", blockedByHook, "PreToolUse: hook error"},
	{start: "Claude requested permissions to", ending: unanswered},
	{start: "This command requires approval", ending: unanswered},
	{"This Bash command contains multiple operations", "approval", unanswered, "This command requires approval"},
	{start: "No such tool available", ending: hidden},
}

func wordingOf(text string) (wording, bool) {
	text = untagged(text)
	for _, w := range wordings {
		if strings.HasPrefix(text, w.start) && strings.Contains(text, w.holds) {
			return w, true
		}
	}
	return wording{}, false
}

// untagged removes what Claude Code puts around the text of an error.
func untagged(text string) string {
	text = strings.TrimPrefix(text, errorTag)
	text = strings.TrimSuffix(text, errorEndTag)
	return strings.TrimPrefix(text, "Error: ")
}

// TellingPart cuts the text of an error result or of a denial event down to Claude Code's own fixed
// wording. A log with that in the text's place, and any note after it, gives the same recorded
// verdict and outcome. It returns "" for a text that tells nothing.
func TellingPart(text string) string {
	w, _ := wordingOf(text)
	return cmp.Or(w.short, w.start)
}

// TellingPartOfResponse is [TellingPart] for a `tool_response` in a PostToolBatch hook input.
// That has no `is_error` beside it, so the tag around an error tells something too.
func TellingPartOfResponse(text string) string {
	part := TellingPart(text)
	if part == "" && strings.HasPrefix(text, errorTag) {
		return errorTag
	}
	return part
}

// IsInterruption reports whether the text of a user's message is Claude Code's note of an
// interruption, and so no prompt.
func IsInterruption(text string) bool { return strings.HasPrefix(text, interruption) }

func resultText(result doc.Value) string {
	return untagged(textOf(cmp.Or(result.Get("content"), result.Get("tool_response"))))
}

// endingOf reads a `tool_result` block.
func endingOf(result doc.Value) ending {
	if !result.Get("is_error").IsTrue() {
		return succeeded
	}
	if w, isKnown := wordingOf(textOf(result.Get("content"))); isKnown {
		return w.ending
	}
	return erred
}

// endingOfResponse reads a `tool_response` in a PostToolBatch hook input.
func endingOfResponse(response doc.Value) ending {
	text := textOf(response)
	if w, isKnown := wordingOf(text); isKnown {
		return w.ending
	}
	if strings.HasPrefix(text, errorTag) {
		return erred
	}
	return succeeded
}
