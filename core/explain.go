package core

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/compare"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

// ExplainReport says why calls ended as they did, or would end, and what a session waits for.
type ExplainReport struct {
	// Headline is the answer in one sentence.
	Headline string `json:"headline"`
	// Notes say what limits the answer, such as a log that starts mid-way.
	Notes   []string        `json:"notes,omitempty"`
	Calls   []ExplainedCall `json:"calls"`
	Waiting []WaitingCall   `json:"waiting"`
	// LinesNotUnderstood counts the lines of Claude Code logs that are broken, too big, or of an unknown type.
	LinesNotUnderstood int `json:"linesNotUnderstood,omitempty"`
	// Tools are the effective policy of an agent, or of Claude Code's MCP servers, where there is no log and no call to explain.
	Tools []ExplainedTool `json:"tools,omitempty"`
	// Setups are all that can make calls, where there are several.
	Setups []ListedSetup `json:"setups,omitempty"`
	// Hooks are those of the explained setups, where there is no call to explain.
	Hooks []ListedHook `json:"hooks,omitempty"`
	// Proposals are there where a log has approved prompts that repeat.
	Proposals *review.Proposals `json:"proposals,omitempty"`
	// Findings are those of [Workspace.Check].
	Findings []finding.Finding `json:"findings"`
}

// ExplainedCall is one call with its verdicts.
type ExplainedCall struct {
	// ID is "" for a call that is in no log.
	ID string `json:"id"`
	// Setup names the project or session that it is of, where the case has several.
	Setup string `json:"setup,omitempty"`
	policy.Call
	// Recorded is the verdict in the log, and Simulated the one that the case's policy gives.
	Recorded  policy.Verdict `json:"recorded" ts:"nullable"`
	Simulated policy.Verdict `json:"simulated" ts:"nullable"`
	// Outcome is how a logged call ended: waiting, ran, failed, denied, rejected, cancelled, interrupted, deferred or open.
	Outcome string `json:"outcome,omitempty"`
	Summary string `json:"summary"`
	// Reasons follow the call through the log, and then through the policy.
	Reasons []policy.Reason `json:"reasons"`
	// Parts are the commands of a line that has several.
	Parts      []policy.Part      `json:"parts,omitempty"`
	Dependence *policy.Dependence `json:"dependence,omitempty"`
	Fit        *policy.Fit        `json:"fit,omitempty"`
	// Advice is given for a typed call only.
	policy.Advice
	// Elsewhere has the other setups of the project in which a typed call gets more access.
	Elsewhere []Elsewhere `json:"elsewhere,omitempty"`
}

// Elsewhere is the answer to a call in another setup.
type Elsewhere struct {
	// Setup names it in a sentence, as in "the skill `ship`".
	Setup   string         `json:"setup"`
	Verdict policy.Verdict `json:"verdict"`
	Summary string         `json:"summary"`
}

// ListedSetup is a project, a session, a skill, a subagent or a job.
type ListedSetup struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
	// Remark says who can start it.
	Remark string `json:"remark,omitempty"`
}

// ListedHook is a hook, and what it can do.
type ListedHook struct {
	Event     string `json:"event"`
	Matcher   string `json:"matcher,omitempty"`
	Condition string `json:"if,omitempty"`
	Command   string `json:"command"`
	Effect    string `json:"effect"`
	// Answers are those that [doc.Context.HookAnswers] can state for it.
	Answers []doc.HookAnswer `json:"answers,omitempty"`
	Place   finding.Place    `json:"place"`
}

// ExplainedTool is what a policy gives a tool, whatever its input.
type ExplainedTool struct {
	// Tool ends in `*` where it stands for all the other tools of an MCP server.
	Tool    string         `json:"tool"`
	Verdict policy.Verdict `json:"verdict" ts:"nullable"`
	// Source says in a few words which setting gives the verdict, and Place where it stands.
	Source string        `json:"source"`
	Place  finding.Place `json:"place"`
}

// WaitingCall is a call that keeps its session from going on.
type WaitingCall struct {
	ID string `json:"id"`
	// Needs is the type of the event to send.
	Needs string `json:"needs"`
	// Setup names its session, where the case has several.
	Setup string `json:"setup,omitempty"`
}

// Evaluate judges one call by the case's policy. Where the case has several, [doc.Context.Setup] chooses.
func (w *Workspace) Evaluate(call policy.Call) (policy.Decision, error) {
	setup, err := w.opened().OnlyPolicy()
	if err != nil {
		return policy.Decision{}, err
	}
	pin := doc.Expectation{Tool: call.Tool}
	if call.Input.Exists() {
		pin.Input = call.Input.AppendCompact(nil)
	}
	_, decision, err := workspace.DecidePin(setup, pin)
	return decision, err
}

// Explain explains the call that the case's view holds, or else every call of its logs.
func (w *Workspace) Explain() (ExplainReport, error) {
	if typed := w.opened().Case().View.Call; strings.TrimSpace(typed) != "" {
		return w.ExplainCall(typed)
	}
	report := w.newExplainReport()
	setups := w.opened().Explained()
	for _, setup := range setups {
		if setup.ContextError != nil {
			return ExplainReport{}, setup.ContextError
		}
		name := nameAmong(setup, setups)
		report.addHeadline(name, setup.Headline())
		report.addLog(name, setup)
		report.addCalls(name, setup)
		report.addTools(setup)
		report.addParts(setup)
		if report.Proposals == nil {
			report.Proposals = w.proposalsOf(setup)
		}
	}
	if report.Headline == "" {
		report.Headline = w.whyNothingToExplain()
	}
	return report, nil
}

// ExplainCall judges one call, written as `Bash(git push)` or as JSON. The report has it once for
// each platform and project that the case has a policy of, and there must be one.
func (w *Workspace) ExplainCall(call string) (ExplainReport, error) {
	if strings.TrimSpace(call) == "" {
		return ExplainReport{}, errors.New("there is no call to explain")
	}
	report := w.newExplainReport()
	setups := w.opened().Asked()
	for _, setup := range setups {
		if setup.ContextError != nil {
			return ExplainReport{}, setup.ContextError
		}
		name := nameAmong(setup, setups)
		report.addLog(name, setup)
		if setup.Policy == nil {
			report.addHeadline(name, setup.Headline())
			continue
		}
		advised, err := workspace.Advise(setup, call)
		if err != nil {
			return ExplainReport{}, err
		}
		explained := ExplainedCall{Setup: name, Call: advised.Call, Summary: advised.Summary, Advice: advised.Advice}
		for _, other := range advised.Elsewhere {
			explained.Elsewhere = append(explained.Elsewhere, Elsewhere{other.Setup, other.Verdict, other.Summary})
		}
		report.Calls = append(report.Calls, explained.with(&advised.Decision))
		report.Notes = append(report.Notes, advised.Notes...)
		if note := workspace.NotLookedAt(setup); note != "" {
			report.Notes = append(report.Notes, note)
		}
		report.addHeadline(name, cmp.Or(advised.Headline, advised.Summary))
	}
	if len(report.Calls) == 0 {
		return ExplainReport{}, w.opened().WhyNoPolicy()
	}
	return report, nil
}

func (w *Workspace) newExplainReport() ExplainReport {
	report := ExplainReport{Calls: []ExplainedCall{}, Waiting: []WaitingCall{}, Findings: w.opened().Findings().All()}
	for _, pair := range compare.VersionPairs(w.opened()) {
		if pair.Doubt != nil {
			report.Notes = append(report.Notes, pair.Doubt.Note)
		}
	}
	return report
}

// nameAmong is "" for a setup that needs no name, as it is the only one of its platform.
func nameAmong(setup *model.Setup, setups []*model.Setup) string {
	if slices.ContainsFunc(setups, func(other *model.Setup) bool { return other != setup && other.Platform == setup.Platform }) {
		return setup.Name
	}
	return ""
}

func (w *Workspace) whyNothingToExplain() string {
	for _, d := range w.opened().Documents() {
		if d.Kind.ID == doc.KindOtherAgent {
			return d.WhyUnjudged()
		}
		if slices.ContainsFunc(d.Findings, codes.LimitSize.Is) {
			return words.Code(d.Name) + " is too big and was not read, so there is nothing to explain."
		}
	}
	return "There is nothing to explain: the case has no policy and no log of calls."
}

// inSetup says which setup a sentence is about, if that has a name.
func inSetup(name, sentence string) string {
	if name == "" || sentence == "" {
		return sentence
	}
	return words.Code(name) + ": " + sentence
}

func (r *ExplainReport) addHeadline(name, headline string) {
	r.Headline = strings.TrimSpace(r.Headline + " " + inSetup(name, headline))
}

// addLog adds what limits the answer about a setup's log, and what its session waits for.
func (r *ExplainReport) addLog(name string, setup *model.Setup) {
	log := setup.Timeline()
	if log == nil {
		return
	}
	for _, note := range log.Notes {
		r.Notes = append(r.Notes, inSetup(name, note))
	}
	r.LinesNotUnderstood += log.LinesNotUnderstood
	for _, row := range log.Rows {
		if row.Outcome == timeline.Waiting {
			r.Waiting = append(r.Waiting, WaitingCall{ID: row.ID, Needs: row.Needs, Setup: name})
		}
	}
}

func (r *ExplainReport) addCalls(name string, setup *model.Setup) {
	log := setup.Timeline()
	if log == nil {
		return
	}
	for _, row := range log.Rows {
		detail := log.Detail(row)
		call := ExplainedCall{
			ID: row.ID, Setup: name, Call: row.Call, Recorded: row.Recorded, Outcome: string(row.Outcome),
			Summary: detail.Summary, Reasons: detail.Reasons,
		}
		r.Calls = append(r.Calls, call.with(detail.Simulated))
	}
}

// addTools is for a setup that has no log to speak of.
func (r *ExplainReport) addTools(setup *model.Setup) {
	if setup.Timeline() != nil {
		return
	}
	for _, tool := range setup.Tools() {
		r.Tools = append(r.Tools, ExplainedTool(tool))
	}
}

// addParts lists the hooks of a setup that has no log, and the setups within it.
func (r *ExplainReport) addParts(setup *model.Setup) {
	if note := workspace.NotLookedAt(setup); note != "" {
		r.Notes = append(r.Notes, note)
	}
	if setup.Timeline() != nil {
		return
	}
	for _, hook := range setup.HookList() {
		r.Hooks = append(r.Hooks, ListedHook(hook))
	}
	for _, inner := range model.Flatten(setup.Children) {
		listed := ListedSetup{Name: inner.Name, Kind: string(inner.Kind)}
		if inner.Caller != nil {
			listed.Remark = inner.Caller.Remark
		}
		r.Setups = append(r.Setups, listed)
	}
}

// with adds the decision of the case's policy, which may be nil.
func (c ExplainedCall) with(simulated *policy.Decision) ExplainedCall {
	if simulated != nil {
		c.Simulated = simulated.Verdict
		c.Parts = simulated.Parts
		c.Dependence = simulated.Dependence
		c.Fit = simulated.Fit
		c.Reasons = slices.Concat(c.Reasons, simulated.Reasons)
	}
	if c.Reasons == nil {
		c.Reasons = []policy.Reason{}
	}
	return c
}

// proposalsOf is nil where no prompt repeats.
func (w *Workspace) proposalsOf(setup *model.Setup) *review.Proposals {
	proposals := compare.Propose(w.opened(), setup, review.Learning{})
	if proposals == nil || len(proposals.Rules)+len(proposals.Withheld) == 0 {
		return nil
	}
	return proposals
}
