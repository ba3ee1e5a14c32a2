package core

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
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
	// Proposals are there where a log has approved prompts that repeat.
	Proposals *review.Proposals `json:"proposals,omitempty"`
	// Findings are those of [Workspace.Check].
	Findings []finding.Finding `json:"findings"`
}

// ExplainedCall is one call with its verdicts.
type ExplainedCall struct {
	// ID is "" for a call that is in no log.
	ID string `json:"id"`
	policy.Call
	// Recorded is the verdict in the log, and Simulated the one that the case's policy gives.
	Recorded  policy.Verdict `json:"recorded"`
	Simulated policy.Verdict `json:"simulated"`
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
}

// ExplainedTool is what a policy gives a tool, whatever its input.
type ExplainedTool struct {
	// Tool ends in `*` where it stands for all the other tools of an MCP server.
	Tool    string         `json:"tool"`
	Verdict policy.Verdict `json:"verdict"`
	// Source says in a few words which setting gives the verdict, and Place where it stands.
	Source string        `json:"source"`
	Place  finding.Place `json:"place"`
}

// WaitingCall is a call that keeps its session from going on.
type WaitingCall struct {
	ID string `json:"id"`
	// Needs is the type of the event to send.
	Needs string `json:"needs"`
}

var errNoPolicy = errors.New("the case has no policy to judge a call by: add an agent's configuration or a settings file")

// whyNoPolicy names a document that was not read, since that is likely to be the policy.
func (w *Workspace) whyNoPolicy() error {
	for _, d := range w.documents {
		if i := slices.IndexFunc(d.Findings, func(f finding.Finding) bool { return f.Severity == finding.Error }); i >= 0 && !d.IsWhole() {
			return fmt.Errorf("the case has no policy to judge a call by, and %s cannot be read at line %d. %s", words.Code(d.Name), d.Findings[i].Line, d.Findings[i].Message)
		}
	}
	return errNoPolicy
}

// Explain explains the call that the case's view holds, or else every call of its logs.
func (w *Workspace) Explain() (ExplainReport, error) {
	return w.explain(strings.TrimSpace(w.subject.View.Call))
}

// ExplainCall judges one call, written as `Bash(git push)` or as JSON. The report has it once for
// each platform that the case has a policy of, and there must be one.
func (w *Workspace) ExplainCall(call string) (ExplainReport, error) {
	if call = strings.TrimSpace(call); call == "" {
		return ExplainReport{}, errors.New("there is no call to explain")
	}
	return w.explain(call)
}

func (w *Workspace) explain(typed string) (ExplainReport, error) {
	report := ExplainReport{Calls: []ExplainedCall{}, Waiting: []WaitingCall{}, Findings: w.Check().Findings}
	for _, pair := range w.versionPairs() {
		if pair.Pooled != "" {
			report.Notes = append(report.Notes, pair.Pooled)
		}
	}
	var headlines []string
	for _, a := range w.analyzeAll() {
		if err := a.CheckContext(); err != nil {
			return ExplainReport{}, err
		}
		headline := a.Headline()
		report.addLog(a.Timeline(), typed == "")
		if typed == "" && report.Proposals == nil {
			report.Proposals = a.propose(nil)
		}
		if lister, canList := a.Analysis.(model.ToolLister); canList && typed == "" && a.Timeline() == nil {
			for _, tool := range lister.ListTools() {
				report.Tools = append(report.Tools, ExplainedTool(tool))
			}
		}
		if typed != "" && a.Policy() != nil {
			decided, err := a.advise(typed)
			if err != nil {
				return ExplainReport{}, err
			}
			report.Calls, headline = append(report.Calls, ExplainedCall{Call: decided.Call, Summary: decided.Summary, Advice: decided.Advice}.with(&decided.Decision)), cmp.Or(decided.Headline, decided.Summary)
			report.Notes = append(report.Notes, decided.Notes...)
		}
		headlines = append(headlines, headline)
	}
	if typed != "" && len(report.Calls) == 0 {
		return ExplainReport{}, w.whyNoPolicy()
	}
	if report.Headline = strings.TrimSpace(strings.Join(headlines, " ")); report.Headline == "" {
		report.Headline = w.whyNothingToExplain()
	}
	return report, nil
}

func (w *Workspace) whyNothingToExplain() string {
	isOverLimit := codes.LimitSize.Is
	for _, d := range w.documents {
		if slices.ContainsFunc(d.Findings, isOverLimit) {
			return words.Code(d.Name) + " is too big and was not read, so there is nothing to explain."
		}
	}
	return "There is nothing to explain: the case has no policy and no log of calls."
}

func (r *ExplainReport) addLog(log *timeline.Timeline, withCalls bool) {
	if log == nil {
		return
	}
	r.Notes = append(r.Notes, log.Notes...)
	r.LinesNotUnderstood += log.LinesNotUnderstood
	for _, row := range log.Rows {
		if row.Outcome == timeline.Waiting {
			r.Waiting = append(r.Waiting, WaitingCall{row.ID, row.Needs})
		}
		if withCalls {
			detail := log.Detail(row)
			call := ExplainedCall{ID: row.ID, Call: row.Call, Recorded: row.Recorded, Outcome: string(row.Outcome), Summary: detail.Summary, Reasons: detail.Reasons}
			r.Calls = append(r.Calls, call.with(detail.Simulated))
		}
	}
}

func (c ExplainedCall) with(simulated *policy.Decision) ExplainedCall {
	if simulated != nil {
		c.Simulated, c.Parts, c.Dependence, c.Fit = simulated.Verdict, simulated.Parts, simulated.Dependence, simulated.Fit
		c.Reasons = slices.Concat(c.Reasons, simulated.Reasons)
	}
	if c.Reasons == nil {
		c.Reasons = []policy.Reason{}
	}
	return c
}

type decidedCall = model.Advised

// advise decides a typed call, with the platform's advice if it has any.
func (a *analysis) advise(typed string) (decidedCall, error) {
	adviser, canAdvise := a.Analysis.(model.Adviser)
	if !canAdvise || a.Policy() == nil {
		return a.decide(typed)
	}
	if err := a.CheckContext(); err != nil {
		return decidedCall{}, err
	}
	return adviser.Advise(typed)
}

func (a *analysis) decide(typed string) (decidedCall, error) {
	if a.Policy() == nil {
		return decidedCall{}, errNoPolicy
	}
	call, err := a.ReadCall(strings.TrimSpace(typed))
	if err != nil {
		return decidedCall{}, err
	}
	return decidedCall{Call: call, Decision: a.Policy().Evaluate(call)}, nil
}

// A subject is what the page can explain of one platform.
type subject struct {
	Platform  string `json:"platform"`
	Name      string `json:"name"`
	Headline  string `json:"headline"`
	HasPolicy bool   `json:"hasPolicy"`
	HasLog    bool   `json:"hasLog"`
	// IsWaiting says that a call of the log waits for an answer.
	IsWaiting bool `json:"isWaiting"`
	// Panels has the headline of each of the platform's own panels, by its id.
	Panels map[string]string `json:"panels,omitempty"`
}

func init() {
	register("subjects", func(w *Workspace, _ struct{}) ([]subject, []byte, error) {
		subjects := []subject{}
		for _, a := range w.analyzeAll() {
			if headline := a.Headline(); headline != "" {
				log := a.Timeline()
				isWaiting := log != nil && slices.ContainsFunc(log.Rows, func(row *timeline.Row) bool { return row.Outcome == timeline.Waiting })
				panels := map[string]string{}
				if lister, canList := a.Analysis.(model.PanelLister); canList {
					maps.Copy(panels, lister.Panels())
				}
				if len(w.subject.Expect) > 0 && a.Policy() != nil {
					panels["pins"] = headline
				}
				subjects = append(subjects, subject{a.platform.ID, a.platform.Name, headline, a.Policy() != nil, log != nil, isWaiting, panels})
			}
		}
		return subjects, nil, nil
	})
	register("decide", func(w *Workspace, params struct{ Platform, Call string }) (decidedCall, []byte, error) {
		a, err := w.analysis(params.Platform)
		if err != nil {
			return decidedCall{}, nil, err
		}
		decided, err := a.advise(params.Call)
		return decided, nil, err
	})
}
