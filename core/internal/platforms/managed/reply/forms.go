package reply

import (
	"net/url"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/shellquote"
)

// Form is one way to send the reply.
type Form struct {
	ID    string `json:"id"`
	Label string `json:"label"`
	// Text is "" where the reply cannot be sent this way, and Remark then says why.
	Text      string `json:"text"`
	Remark    string `json:"remark"`
	IsCommand bool   `json:"isCommand,omitempty"`
}

const (
	// With `:?`, the shell stops if the variable is not set.
	sessionVariable = "${SESSION_ID:?}"
	// maxArgument is below the 128 KiB that Linux takes for one argument.
	maxArgument = 100_000
)

func formsOf(events []string, sessionID string, isBedrock bool) []Form {
	body := "{\"events\": [\n  " + strings.Join(events, ",\n  ") + "\n]}"
	variables := "`ANTHROPIC_API_KEY`"
	if sessionID == "" {
		variables += " and `SESSION_ID`"
	}
	remark := "Set " + variables + " in your shell first."
	if isBedrock {
		remark = "This goes to Anthropic's API. Only Amazon Bedrock has elicitations: for a session there, send the body with your own client."
	}
	forms := []Form{
		{ID: "body", Label: "JSON body", Text: body, Remark: "The body of `POST /v1/sessions/{session_id}/events`."},
		{ID: "curl", Label: "curl", Text: curl(body, sessionID), Remark: remark, IsCommand: true},
		{ID: "ant", Label: "ant", Text: ant(events, sessionID), Remark: remark, IsCommand: true},
	}
	withhold := func(forms []Form, why string) {
		for i := range forms {
			forms[i].Text, forms[i].Remark = "", why
		}
	}
	switch {
	case len(body) > maxArgument:
		withhold(forms[1:], "This reply is too long for a command line. Save the body to a file, and send that.")
	case finding.Visible(sessionID) != sessionID:
		withhold(forms[1:], "The session id has a hidden character in it. Type it again.")
	case strings.HasPrefix(sessionID, "@") || slices.ContainsFunc(events, func(event string) bool { return strings.Contains(event, `: "@`) }):
		withhold(forms[2:], "`ant` may take a text that starts with `@` for a file to send. Start it otherwise, or use `curl`.")
	}
	return forms
}

func curl(body, sessionID string) string {
	const before, after = "https://api.anthropic.com/v1/sessions/", "/events"
	address := `"` + before + sessionVariable + after + `"`
	if sessionID != "" {
		address = shellquote.Word(before + url.PathEscape(sessionID) + after)
	}
	return continued("curl "+address,
		`-H "x-api-key: $ANTHROPIC_API_KEY"`,
		"-H 'anthropic-version: 2023-06-01'",
		"-H 'anthropic-beta: managed-agents-2026-04-01'",
		"-H 'content-type: application/json'",
		"-d "+shellquote.Word(body))
}

func ant(events []string, sessionID string) string {
	session := `"` + sessionVariable + `"`
	if sessionID != "" {
		session = shellquote.Word(sessionID)
	}
	lines := []string{"ant beta:sessions:events send --session-id " + session}
	for _, event := range events {
		lines = append(lines, "--event "+shellquote.Word(event))
	}
	return continued(lines...)
}

func continued(lines ...string) string { return strings.Join(lines, " \\\n  ") }

// quote writes a JSON string with every hidden character escaped, as it may be pasted into a terminal.
func quote(text string) string { return finding.VisibleJSON(doc.Quote(text)) }
