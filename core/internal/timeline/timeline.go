// Package timeline holds a session as a row per tool call, and answers what the page asks of it.
// It knows no platform: each builds the rows from its own kind of log.
package timeline

import (
	"time"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/policy"
)

// Timeline is a session's calls, oldest first.
type Timeline struct {
	// Headline says in one sentence how the session stands, as in why it is stuck.
	Headline string
	// Headlined is the row whose summary the headline gives, or nil.
	Headlined *Row
	// Notes say what limits the answer, as in "The capture starts mid-way."
	Notes []string
	// ReplayNotes say what keeps a replay against another policy from telling the whole story.
	ReplayNotes []string
	Rows        []*Row
	// LinesNotUnderstood counts the lines that are broken, too big, or of an unknown type.
	LinesNotUnderstood int
	// Detail explains one row. It is asked only for rows that someone looks at, so a log of
	// 100,000 events costs no sentences up front.
	Detail func(*Row) Detail
	// Surroundings returns the records that an excerpt needs beside those that the rows and their
	// reasons point at, such as the one that says how the session stands. It may be nil.
	Surroundings func([]*Row) []doc.Value
	// Fit checks a call's input against its tool's schema, and gives nil for one that is not checked.
	// It is nil for a platform without schemas.
	Fit func(*Row) *policy.Fit

	browser *Browser
}

// Row is one call and what became of it. Its texts are a few words each, and repeat between rows.
type Row struct {
	ID   string
	Call policy.Call
	// Record is the entry of a log that made the call.
	Record doc.Value
	// Thread names the subagent that made the call. It is "" for the main agent.
	Thread string
	// Folder is where its session began, or "".
	Folder string

	// Recorded is the verdict in the log, and Simulated the one that the case's policy gives.
	Recorded, Simulated policy.Verdict
	// Policy is the one that Simulated comes from, or nil.
	Policy policy.Policy
	// Disagrees says that the policy could not have led to what was recorded.
	Disagrees bool
	// DecidedBy names the policy or rule behind the verdict, as in "auto".
	DecidedBy string
	// Code is that of the reason behind the verdict, as in "deny-rule", or "".
	Code string
	// Why is the recorded reason in plain words, as in "judged high risk".
	Why string
	// Answer says who answered a held call and how, as in "allowed by the client".
	Answer string
	// IsApproved says that the answer let the call run.
	IsApproved bool
	// IsIndeterminate says that a classifier reached no judgement.
	IsIndeterminate bool

	// Started is when the call was made. Waited is how long it was held, up to the end of the log
	// if it still is. Both are zero where the log does not tell.
	Started time.Time
	Waited  time.Duration

	Outcome Outcome
	// Needs is the type of the event that a waiting call needs.
	Needs string

	// Prompt is the last message of the user before the call, PromptText its text, and
	// Previous the call before it on the same thread.
	Prompt     doc.Value
	PromptText string
	Previous   *Row
}

// Outcome is how a call ended.
type Outcome string

// The outcomes.
const (
	Waiting     Outcome = "waiting"     // It needs something from the client.
	Ran         Outcome = "ran"         // It ran and gave a result.
	Failed      Outcome = "failed"      // It ran and gave an error.
	Denied      Outcome = "denied"      // The platform refused it, or told a subagent that the user did.
	Rejected    Outcome = "rejected"    // It was held, and then turned down.
	Interrupted Outcome = "interrupted" // It was closed without an answer or a run.
	Cancelled   Outcome = "cancelled"   // It was dropped, as another call of its batch failed.
	Deferred    Outcome = "deferred"    // A hook ended the run, to decide the call when it is resumed.
	Open        Outcome = "open"        // The log ends before its result.
)

// Detail is the story of one call.
type Detail struct {
	// Summary says in one sentence why the call ended as it did.
	Summary string `json:"summary"`
	// Reasons follow the call through the log, each pointing at its record.
	Reasons []policy.Reason `json:"reasons"`
	// Simulated is what the case's policy says of the call, if there is one.
	Simulated *policy.Decision `json:"simulated,omitempty"`
	// Evidence is the record of the platform's decision, to compare two calls by.
	Evidence doc.Value `json:"-"`
}
