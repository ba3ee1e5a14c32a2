// Package session joins the event logs of a Managed Agents session into a timeline, and finds what is wrong in them.
package session

import (
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platforms/managed/agent"
	"github.com/permlens/permlens/core/internal/timeline"
)

// Session is the logs of a case, taken together.
type Session struct {
	agents Agents
	// requests are events that are yet to be sent. They are no part of the history.
	requests []*page
	runs     []*run
	events   []*event
	// end is the latest time in the log.
	end int64
	// errorBody is the last error that the API answered with, or sent on a stream.
	errorBody   doc.Value
	hasPreviews bool

	main thread
	// threads holds the subagents, by id.
	threads map[string]*thread
	// everyone is the scope of the whole session.
	everyone scope

	calls []*call
	byID  map[string]*call
	// copies leads from the id of a call on its thread's stream to its id on the primary one.
	copies map[string]string
	// strays counts the answers and results whose call is not in the log.
	strays int
	// messages are the user's, and secondAnswers the confirmations of calls that had one already.
	messages, secondAnswers []*event
	// status is the last event that says how the session stands, and fault the last error that it did not get over.
	status, fault *event

	// isFiltered and isMixed say that the log is not what it is read as: all of one session.
	isFiltered, isMixed bool

	// catalog ties the lists to the servers that the log names, for calls whose agent is not in the case.
	catalog *agent.Catalog
	inputs  inputReport

	timeline *timeline.Timeline
}

// Join reads the files as the logs of one session, and judges its calls by the agents.
func Join(files []*doc.File, agents Agents) *Session {
	s := &Session{agents: agents, threads: map[string]*thread{}, copies: map[string]string{}}
	history := s.read(files)
	for _, p := range history {
		p.survey()
	}
	s.order(history)
	s.findThreads(history)
	s.replay()
	s.isFiltered = s.seemsFiltered()
	s.isMixed = s.seemsMixed()
	rows := make([]*timeline.Row, len(s.calls))
	for i, c := range s.calls {
		s.conclude(c)
		rows[i] = &c.Row
	}
	s.checkInputs()
	if headline, headlined := s.headline(); headline != "" {
		s.timeline = &timeline.Timeline{Headline: oneStop(headline), Notes: append(s.notes(), s.inputs.notes()...), Rows: rows, Detail: s.detail, Surroundings: s.surroundings, Fit: s.fit}
		s.timeline.Headlined = headlined
	}
	return s
}

// Timeline is nil if the files tell nothing of a session.
func (s *Session) Timeline() *timeline.Timeline { return s.timeline }
