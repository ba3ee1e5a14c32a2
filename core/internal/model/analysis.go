package model

import (
	"encoding/json"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/assist"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/policy"
)

// Input is the part of a case that belongs to one platform.
type Input struct {
	Documents []Document
	Context   doc.Context
	// ToolLists are the answers of MCP servers to `tools/list`, which bear on every platform.
	ToolLists []*doc.File
}

// Document is a file with its kind and scope settled.
type Document struct {
	*doc.File
	Kind  doc.Kind
	Scope doc.Scope
}

// Files returns the input's files of one kind, in order.
func (in Input) Files(kind doc.Kind) []*doc.File {
	var files []*doc.File
	for _, d := range in.Documents {
		if d.Kind == kind {
			files = append(files, d.File)
		}
	}
	return files
}

// Analysis is what a platform makes of its documents together. Each part is worked out when it
// is first asked for, so that a long log's timeline does not wait for its findings.
type Analysis interface {
	// Headline is the answer in one sentence, or "" if there is nothing to explain.
	Headline() string
	// Policy is nil if the documents hold none.
	Policy() policy.Policy
	// Timeline is nil if they hold no log.
	Timeline() *timeline.Timeline
	// Findings are those that validating each document alone does not give.
	Findings() []finding.Finding
	// ReadCall reads a call as a person types or pastes it. It is asked only where there is a policy.
	ReadCall(text string) (policy.Call, error)
	// CheckContext refuses a context that names what the documents or the platform do not have.
	CheckContext() error
}

// View answers one kind of request about an analysis.
type View func(a Analysis, params json.RawMessage) (any, error)

// NewView makes a view of a method of the platform's own analysis.
func NewView[Own Analysis, Params, Result any](answer func(Own, Params) (Result, error)) View {
	return func(a Analysis, raw json.RawMessage) (any, error) {
		var params Params
		if err := json.Unmarshal(raw, &params); err != nil {
			return nil, err
		}
		return answer(a.(Own), params)
	}
}

// A PanelLister is an analysis that fills panels of its platform's own, beside the policy and the log.
type PanelLister interface {
	// Panels gives the headline of each, by its id.
	Panels() map[string]string
}

// An Adviser is an analysis that has more to say of a typed call than its decision.
type Adviser interface {
	Advise(text string) (Advised, error)
}

// Advised is a typed call as it was understood, its decision, and how else it could end.
type Advised struct {
	Call policy.Call `json:"call"`
	policy.Decision
	policy.Advice
	// Headline stands in for the summary on top of the answer, where something has to be said first.
	Headline string `json:"headline,omitempty"`
	// Notes say what else was taken from the text, such as a working directory.
	Notes []string `json:"notes,omitempty"`
}

// A ToolLister is an analysis whose policy gives each tool one verdict, whatever its input.
type ToolLister interface {
	ListTools() []ListedTool
}

// ListedTool is a tool's verdict, and in a few words where that comes from.
type ListedTool struct {
	Tool    string
	Verdict policy.Verdict
	Source  string
	Place   finding.Place
}

// A Reviewer is an analysis whose documents can be compared with another version of them.
type Reviewer interface {
	// Reviewable is nil if they hold no policy.
	Reviewable() Reviewable
}

// A Settler is an analysis that takes some of its context from its documents' names. Two versions
// of a policy are compared in the context of the later one, wherever each is kept.
type Settler interface {
	Settled() doc.Context
	// ToldFolder is the working directory that a log or a record tells where the context does not, or "".
	ToldFolder() string
}

// A Loader is an analysis whose platform leaves a whole file out for one fault.
type Loader interface {
	// LoadFault returns the first such fault of a document, or nil.
	LoadFault(document string) *finding.Finding
}

// A ReplayLimiter is an analysis that knows what keeps a replay of its log from telling the whole story.
type ReplayLimiter interface {
	ReplayLimits() []string
}

// A Proposing analysis can propose rules for its policy. It is asked only where there is one.
type Proposing interface {
	Proposer() Proposer
}

// An Assistant is an analysis that helps in the editor, beyond what the schemas say. The spot's
// mended file is the last of its documents.
type Assistant interface {
	// Suggest offers values for a spot.
	Suggest(assist.Spot) []assist.Name
	// DescribeValue says what the value at a spot does, or returns "".
	DescribeValue(assist.Spot) string
}
