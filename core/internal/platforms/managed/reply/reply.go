// Package reply writes the events that a waiting session needs, and the commands that send them.
package reply

import (
	"fmt"
	"slices"

	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
)

// Request is what the user has filled in so far.
type Request struct {
	// Answers are by [Question.Key].
	Answers map[string]Answer `json:"answers"`
	// SessionID is "" to leave it to a variable.
	SessionID string `json:"sessionId"`
}

// Answer is a [Choice], and the text that it asks for.
type Answer struct {
	Choice string `json:"choice,omitempty"`
	Text   string `json:"text,omitempty"`
}

// Reply is the waiting calls, and what to send for those that are answered.
type Reply struct {
	Questions []Question `json:"questions"`
	// Omitted counts the waiting calls after those.
	Omitted int `json:"omitted,omitempty"`
	// Summary says what the reply answers, and what it leaves waiting.
	Summary string `json:"summary"`
	// IsComplete says that it leaves nothing waiting.
	IsComplete bool `json:"isComplete"`
	// Forms is empty until there is an event to send.
	Forms []Form `json:"forms"`
}

// maxQuestions keeps the form usable where a log lacks every answer, as a filtered one does.
const maxQuestions = 100

// Write answers the waiting rows as asked. An answer that its call does not offer is ignored.
func Write(rows []*timeline.Row, request Request) Reply {
	reply := Reply{Questions: []Question{}, Forms: []Form{}}
	var events, unanswered, halfAnswered []string
	for _, row := range rows {
		if row.Outcome != timeline.Waiting {
			continue
		}
		if len(reply.Questions) == maxQuestions {
			reply.Omitted++
			continue
		}
		q := questionOf(row)
		if answer := request.Answers[q.Key]; !q.offers(answer) {
			unanswered = append(unanswered, q.name())
		} else if event, err := q.event(answer); err != nil {
			q.Problem = words.Sentence(err.Error())
			unanswered = append(unanswered, q.name())
		} else {
			events = append(events, event)
			if answer.Choice == "allow" && row.Record.Get("type").Str() == "agent.custom_tool_use" {
				halfAnswered = append(halfAnswered, q.name())
			}
		}
		reply.Questions = append(reply.Questions, q)
	}
	if events == nil {
		return reply
	}
	isBedrock := slices.ContainsFunc(reply.Questions, func(q Question) bool { return q.Needs == elicitationResponse })
	reply.Forms = formsOf(events, request.SessionID, isBedrock)
	reply.IsComplete = len(unanswered)+len(halfAnswered)+reply.Omitted == 0
	reply.Summary = summarize(len(events), len(reply.Questions)+reply.Omitted, unanswered, halfAnswered)
	return reply
}

func (q Question) name() string {
	switch {
	case q.Tool == "":
		return words.Code(q.ID)
	case q.ID == "":
		return words.Code(q.Tool)
	}
	return fmt.Sprintf("%s (%s)", words.Code(q.Tool), words.Code(q.ID))
}

func summarize(answered, waiting int, unanswered, halfAnswered []string) string {
	summary := "This answers every waiting call."
	if answered < waiting {
		summary = fmt.Sprintf("This answers %d of %s, and leaves %s waiting.", answered, words.Count(waiting, "call"), list(unanswered, waiting-answered))
	}
	if halfAnswered != nil {
		summary += fmt.Sprintf(" Your application must then run %s, and send a `%s` for each allowed call.", list(halfAnswered, len(halfAnswered)), customToolResult)
	}
	return summary
}

// list names the first few of total calls.
func list(names []string, total int) string {
	const mostNamed = 3
	names = slices.Clone(names[:min(len(names), mostNamed)])
	if total > len(names) {
		names = append(names, words.Count(total-len(names), "other call"))
	}
	return words.And(names)
}
