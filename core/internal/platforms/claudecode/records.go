package claudecode

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/calls"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/resume"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

func validateWorkflow(f *doc.File, _ doc.Scope) []finding.Finding {
	if violations := schemaSet.Schema(workflowSchema).Validate(f.Root()); len(violations) > 0 || !f.Root().Exists() {
		return violations
	}
	return resume.Read(f.Root(), "").Validate()
}

// validRecord reads a workflow record, if it has no error.
func validRecord(f *doc.File, context doc.Context) (resume.Record, bool) {
	return resume.Read(f.Root(), context.Home), f.Root().Exists() && !finding.HasError(f.Findings) && !finding.HasError(validateWorkflow(f, ""))
}

// ResumeCommand returns the shell command of a workflow record, or "" if the record has an error.
func ResumeCommand(f *doc.File, context doc.Context) string {
	if record, isValid := validRecord(f, context); isValid {
		return record.Command().Text
	}
	return ""
}

// resumed returns the simulator of the session that a record resumes, or nil if the case has no settings.
func (a *analysis) resumed(record resume.Record) *simulate.Simulator {
	sources := a.simulator().Sources
	if len(sources) == 0 {
		return nil
	}
	return simulate.New(a.simulator().Reload(sources, record.Context()), record.Mode())
}

func (a *analysis) recordFindings() (found []finding.Finding) {
	for _, f := range a.files.Of(doc.KindWorkflow) {
		if record, isValid := validRecord(f, a.files.Context); isValid {
			if s := a.resumed(record); s != nil {
				found = append(found, record.Findings(s)...)
			}
		}
	}
	return found
}

func (a *analysis) recordHeadline(f *doc.File) string {
	record, isValid := validRecord(f, a.files.Context)
	if !isValid {
		return words.Code(f.Name) + " has an error, so there is no command to resume by."
	}
	return "The record resumes " + words.Code(record.Get("name").Str()) + " in " + words.Code(record.Get("cwd").Str()) + ", in the mode " + words.Code(record.Mode()) + "."
}

// resumeParams are the parts of the view that the Resume panel follows.
type resumeParams struct {
	Document string `json:"document,omitempty"`
	Call     string `json:"call,omitempty"`
	Row      string `json:"row,omitempty"`
}

// A resumePlan is all that the page shows of a record. An invalid one has a summary alone.
type resumePlan struct {
	Summary  string           `json:"summary"`
	Command  *resume.Command  `json:"command,omitempty"`
	LastTool *resume.LastTool `json:"lastTool,omitempty"`
	Offers   []lastToolOffer  `json:"offers,omitempty"`
	Routes   []resume.Route   `json:"routes,omitempty"`
	Fates    []resume.Fate    `json:"fates,omitempty"`
	// Draft is a record of the case, where it has none.
	Draft *doc.Document `json:"draft,omitempty"`
}

// A lastToolOffer is a call that can become the record's `last_tool`.
type lastToolOffer struct {
	Label   string         `json:"label"`
	Tool    string         `json:"tool"`
	Verdict policy.Verdict `json:"verdict"`
	// Fix is nil where the verdict is none that a record can hold.
	Fix *finding.Fix `json:"fix,omitempty"`
}

// resumePlan is about the record in the editor, or else the first.
func (a *analysis) resumePlan(params resumeParams) (resumePlan, error) {
	files := a.files.Of(doc.KindWorkflow)
	if len(files) == 0 {
		start := calls.StartOf(a.files.Of(doc.KindCalls))
		draft := &doc.Document{Name: "workflow.json", Text: resume.New(calls.NewSimulators(a.simulator()).In(start.Setting), start.SessionID)}
		return resumePlan{Summary: "A workflow record holds what it takes to resume a session under the same permissions.", Draft: draft}, nil
	}
	f := files[max(0, slices.IndexFunc(files, func(f *doc.File) bool { return f.Name == params.Document }))]
	plan := resumePlan{Summary: a.recordHeadline(f)}
	if record, isValid := validRecord(f, a.files.Context); isValid {
		command, s := record.Command(), a.resumed(record)
		plan.Command = &command
		plan.LastTool = record.LastTool(s)
		plan.Routes = record.Routes()
		plan.Fates = record.Fates()
		plan.Offers = a.lastToolOffers(record, s, params)
	}
	return plan, nil
}

func (a *analysis) lastToolOffers(record resume.Record, s *simulate.Simulator, params resumeParams) (offers []lastToolOffer) {
	offer := func(label string, call policy.Call, verdict policy.Verdict) {
		o := lastToolOffer{Label: label, Tool: call.Tool, Verdict: verdict}
		if verdict != policy.Depends {
			fix := record.SetLastTool(call, verdict)
			o.Fix = &fix
		}
		offers = append(offers, o)
	}
	if typed := strings.TrimSpace(params.Call); typed != "" && s != nil {
		if call, err := a.ReadCall(typed); err == nil {
			offer("The call that you tried", call, record.Decide(s, call).Verdict)
		}
	}
	if log := a.Timeline(); log != nil {
		if row := log.Browse().Row(params.Row); row != nil {
			offer("The call selected in the log", row.Call, decisionOf(row))
		}
	}
	return offers
}

// decisionOf says what became of a logged call. A log holds no verdict for one that simply ran.
func decisionOf(row *timeline.Row) policy.Verdict {
	switch {
	case row.Recorded != "":
		return row.Recorded
	case row.Outcome == timeline.Ran, row.Outcome == timeline.Failed:
		return policy.Allow
	}
	return policy.Depends
}
