package reply

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// The events that a call can need.
const (
	confirmation        = "user.tool_confirmation"
	customToolResult    = "user.custom_tool_result"
	toolResult          = "user.tool_result"
	elicitationResponse = "user.mcp_elicitation_response"
)

// The API's limits, in characters.
const (
	maxConfirmedID = 128
	maxDenyMessage = 10_000
)

// Question is a waiting call, and the ways to answer it.
type Question struct {
	// Key stands for the call with all that it says, so that an answer never passes to another call.
	Key    string `json:"key"`
	ID     string `json:"id"`
	Tool   string `json:"tool"`
	Thread string `json:"thread,omitempty"`
	// Input has a name and a value for each member. The values are text, so that a big number stays as it is.
	Input      [][2]string    `json:"input"`
	IsInputCut bool           `json:"isInputCut,omitempty"`
	Place      *finding.Place `json:"place,omitempty"`
	Needs      string         `json:"needs"`
	DecidedBy  string         `json:"decidedBy,omitempty"`
	Why        string         `json:"why,omitempty"`
	// Choices is empty where the call cannot be answered, and Problem then says why.
	Choices []Choice `json:"choices"`
	// Problem says why the reply has no event for the call, be it answered or not.
	Problem string `json:"problem,omitempty"`
}

// Choice is one way to answer.
type Choice struct {
	ID    string `json:"id"`
	Label string `json:"label"`
	// Lets says that it lets the call go ahead.
	Lets bool `json:"lets,omitempty"`
	// Prompt asks for the text that goes with it, if any does.
	Prompt string `json:"prompt,omitempty"`
}

var resultChoices = []Choice{
	{ID: "result", Label: "Result", Lets: true, Prompt: "What the tool returned"},
	{ID: "error", Label: "Error", Prompt: "What went wrong"},
}

var choicesByNeed = map[string][]Choice{
	confirmation: {
		{ID: "allow", Label: "Allow", Lets: true},
		{ID: "deny", Label: "Deny", Prompt: "Tell the agent why (optional)"},
	},
	customToolResult:    resultChoices,
	toolResult:          resultChoices,
	elicitationResponse: {{ID: "accept", Label: "Accept", Lets: true}, {ID: "decline", Label: "Decline"}, {ID: "cancel", Label: "Cancel"}},
}

var resultKeys = map[string]string{customToolResult: "custom_tool_use_id", toolResult: "tool_use_id"}

// How much of an input is shown.
const (
	maxFields      = 40
	maxFieldLength = 2000
)

func questionOf(row *timeline.Row) Question {
	fields := fieldsOf(row.Call.Input)
	key := fnv.New128a()
	fmt.Fprintf(key, "%q %q %q %q %q %q", row.ID, row.Needs, row.Call.Tool, row.Thread, row.Record.Get("processed_at").Str(), fields)
	q := Question{
		Key: fmt.Sprintf("%x", key.Sum(nil)), ID: row.ID, Tool: row.Call.Tool, Thread: row.Thread, Needs: row.Needs,
		Input: fields, DecidedBy: row.DecidedBy, Why: row.Why, Choices: []Choice{}, Problem: obstacle(row),
	}
	q.shortenInput()
	if row.Record.Exists() {
		q.Place = new(row.Record.Place())
	}
	if q.Problem == "" {
		q.Choices = choicesByNeed[row.Needs]
	}
	return q
}

func fieldsOf(input doc.Value) [][2]string {
	fields := [][2]string{}
	for name, value := range input.Members() {
		text := value.Str()
		if text == "" {
			text = string(value.AppendCompact(nil))
		}
		fields = append(fields, [2]string{name, text})
	}
	return fields
}

func (q *Question) shortenInput() {
	if len(q.Input) > maxFields {
		q.Input, q.IsInputCut = q.Input[:maxFields], true
	}
	for i, field := range q.Input {
		q.Input[i] = [2]string{words.Shorten(field[0], maxFieldLength), words.Shorten(field[1], maxFieldLength)}
		q.IsInputCut = q.IsInputCut || q.Input[i] != field
	}
}

// obstacle says why no answer to a call would be accepted, or is "".
func obstacle(row *timeline.Row) string {
	switch {
	case row.ID == "":
		return "The call has no `id`, so no event can answer it."
	case choicesByNeed[row.Needs] == nil:
		return "The log does not show which event this call needs, so no answer is offered."
	case row.Needs == confirmation && (row.Recorded == policy.Allow || row.Recorded == policy.Deny):
		return "The API takes a confirmation only for a call whose verdict is `ask`."
	case row.Needs == confirmation && utf8.RuneCountInString(row.ID) > maxConfirmedID:
		return fmt.Sprintf("The API takes no confirmation for an `id` of over %d characters.", maxConfirmedID)
	}
	return ""
}

// offers reports whether an answer is one of the question's choices.
func (q Question) offers(answer Answer) bool {
	return slices.ContainsFunc(q.Choices, func(c Choice) bool { return c.ID == answer.Choice })
}

// event writes an answer that the question offers.
func (q Question) event(answer Answer) (string, error) {
	event := `{"type": ` + quote(q.Needs)
	add := func(key, value string) { event += `, "` + key + `": ` + value }
	hasText := strings.TrimSpace(answer.Text) != ""
	switch q.Needs {
	case confirmation:
		add("tool_use_id", quote(q.ID))
		add("result", quote(answer.Choice))
		if answer.Choice == "deny" && hasText {
			if length := utf8.RuneCountInString(answer.Text); length > maxDenyMessage {
				return "", fmt.Errorf("the message has %s, and the API takes at most %s", words.Count(length, "character"), words.Number(maxDenyMessage))
			}
			add("deny_message", quote(answer.Text))
		}
	case elicitationResponse:
		add("mcp_elicitation_id", quote(q.ID))
		add("response", `{"type": `+quote(answer.Choice)+"}")
	default:
		add(resultKeys[q.Needs], quote(q.ID))
		if hasText {
			add("content", `[{"type": "text", "text": `+quote(answer.Text)+"}]")
		}
		if answer.Choice == "error" {
			add("is_error", "true")
		}
	}
	return event + "}", nil
}
