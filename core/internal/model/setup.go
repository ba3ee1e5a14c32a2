package model

import (
	"cmp"
	"errors"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/assist"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

// Setup is one agent as its files make it. A case can hold many, and they are never pooled.
type Setup struct {
	// Platform is the id of its platform.
	Platform string
	Kind     SetupKind
	// Name tells it from the platform's other setups in the case.
	Name string
	// Document is a file that is this setup's own. [doc.Context.Setup] chooses the setup by it.
	Document string
	// Root is the folder of its files as their names give it, or "".
	Root    string
	Sources []Source
	// Policy is nil if the files hold none.
	Policy  Policy
	Hooks   []Hook
	Sandbox *Sandbox
	Servers []Server
	// Children are the setups within this one: its skills, subagents and jobs, and the projects in its subfolders.
	Children []*Setup
	// NotLookedAt names what bears on the setup and is not in the case, as in "your own settings".
	NotLookedAt []string
	// Agents returns a setup for each agent of the case. It is nil on a platform whose setups are not sessions.
	Agents func() []*Setup
	// Caller is nil for a project or a session.
	Caller *Caller

	// Context is the case's context, with the folders that the files' names tell.
	Context doc.Context
	// LoggedFolder is the working directory that a log or a record tells where the context does not.
	// It is kept apart, as each session of a log keeps its own.
	LoggedFolder string
	// ContextError says that the case's context names what the files or the platform do not have.
	ContextError error

	Analysis
}

// Caller describes a setup that makes calls within a project, in place of its main session.
type Caller struct {
	Main *Setup
	// File is the document that defines it, and Label names it in a sentence, as in "the skill `ship`".
	File  *doc.File
	Label string
	// Remark says who can start it, and IsOpen that people from outside can.
	Remark string
	IsOpen bool
	// IsPlain says that it brings no rule, hook, mode or limit, so that its calls end as those of the main session.
	IsPlain bool
	// Choice chooses it, and IsChosen says that the case's context does.
	Choice   Choice
	IsChosen bool
}

// Choice is the part of a [doc.Context] that says who makes the calls.
type Choice struct {
	Skill    string `json:"skill,omitempty"`
	Subagent string `json:"subagent,omitempty"`
	Workflow string `json:"workflow,omitempty"`
	Job      string `json:"job,omitempty"`
}

// Callers returns the skills, subagents and jobs of a project.
func (s *Setup) Callers() []*Setup {
	return slices.DeleteFunc(slices.Clone(s.Children), func(child *Setup) bool { return child.Caller == nil })
}

// Calling returns the setup that makes the calls in a project: a chosen caller, or else the project itself.
func (s *Setup) Calling() *Setup {
	for _, child := range s.Children {
		if child.Caller != nil && child.Caller.IsChosen {
			return child
		}
	}
	return s
}

// DefinedBy returns the first caller that a file defines, or else the setup that makes the project's calls.
func (s *Setup) DefinedBy(file *doc.File) *Setup {
	for _, child := range s.Callers() {
		if child.Caller.File == file {
			return child
		}
	}
	return s.Calling()
}

// Main returns the project of a caller, and any other setup as it is.
func (s *Setup) Main() *Setup {
	if s.Caller != nil {
		return s.Caller.Main
	}
	return s
}

// Label names the setup in a sentence.
func (s *Setup) Label() string {
	switch {
	case s.Caller != nil:
		return s.Caller.Label
	case s.Kind == Project:
		return "the main session"
	}
	if s.Kind == Agent {
		return "the agent " + words.Code(s.Name)
	}
	return "the agent"
}

// SetupKind says what sort of agent a setup is.
type SetupKind string

// The kinds of setup.
const (
	Project SetupKind = "project" // The main session in a project of Claude Code.
	Session SetupKind = "session" // A Managed Agent, with the log of one of its sessions if there is one.

	Agent    SetupKind = "agent" // A Managed Agent by itself.
	Skill    SetupKind = "skill" // A skill or a command, once it has been invoked.
	Subagent SetupKind = "subagent"
	Job      SetupKind = "job" // A CI job, a command line or a program that uses the SDK.
)

// Source is one file of a setup.
type Source struct {
	Document
	// Fault is the first thing for which the platform leaves the whole file out, or nil.
	Fault *finding.Finding
	// Unread says in a clause why the platform does not read the file, however sound it is, or is "".
	Unread string
}

// Loads reports whether what the file says is in force.
func (s Source) Loads() bool { return s.Fault == nil && s.Unread == "" }

// Source returns the setup's source that is a file.
func (s *Setup) Source(file *doc.File) (Source, bool) {
	at := slices.IndexFunc(s.Sources, func(source Source) bool { return source.File == file })
	if at < 0 {
		return Source{}, false
	}
	return s.Sources[at], true
}

// FilesOf returns the setup's files of one kind, in order.
func (s *Setup) FilesOf(kind doc.Kind) []*doc.File {
	var files []*doc.File
	for _, source := range s.Sources {
		if source.Kind == kind {
			files = append(files, source.File)
		}
	}
	return files
}

// PlacedContext is the context in which a call without a working directory of its own is judged.
func (s *Setup) PlacedContext() doc.Context {
	context := s.Context
	context.Cwd = cmp.Or(context.Cwd, s.LoggedFolder)
	return context
}

// Flatten returns the setups and all those within them, each before its children.
func Flatten(setups []*Setup) []*Setup {
	var all []*Setup
	for _, setup := range setups {
		all = append(all, setup)
		all = append(all, Flatten(setup.Children)...)
	}
	return all
}

// Analysis is the costly part of a setup. Each answer is worked out when it is first asked for,
// so that a long log's timeline does not wait for its findings.
type Analysis interface {
	// Headline is the answer in one sentence, or "" if there is nothing to explain.
	Headline() string
	// Findings are those that validating each document alone does not give.
	Findings() []finding.Finding
	// Timeline is nil if the setup has no log.
	Timeline() *timeline.Timeline
	// Tools are those that get one verdict, whatever their input.
	Tools() []ListedTool
	// AuditNotes say what an audit of the setup takes for granted.
	AuditNotes() []string
	// Scripts are the files that the commands of its hooks may name.
	Scripts() []Script
	// Tidy finds the rules of one file that can go. It returns [ErrNothingToTidy] for a file without such rules.
	Tidy(*doc.File) (review.Tidied, error)
	// HookList has every hook, with what it can do.
	HookList() []ListedHook
	// Panels gives the headline of each of the platform's own panels, by its id.
	Panels() map[string]string
	// Reviewable prepares the setup for a review of a change to one of its files.
	// It is nil if that file has no bearing on access. Without a file, only verdicts are compared.
	Reviewable(version *doc.File) Reviewable
	// Suggest offers values for a spot in the editor, beyond those of the schemas.
	// The spot's mended file is the last of the setup's files.
	Suggest(assist.Spot) []assist.Name
	// DescribeValue says what the value at such a spot does, or returns "".
	DescribeValue(assist.Spot) string
}

// ErrNothingToTidy is about a document of another kind.
var ErrNothingToTidy = errors.New("only a settings file of Claude Code can be tidied")

// Script is a file that a hook runs.
type Script struct {
	Name string
	// Caller names the hook and what it can do, as in "the `Stop` hook `a.sh`, which cannot allow or block a call".
	Caller string
}

// ListedHook is a hook as a report shows it.
type ListedHook struct {
	Event     string `json:"event"`
	Matcher   string `json:"matcher,omitempty"`
	Condition string `json:"if,omitempty"`
	Command   string `json:"command"`
	// Effect says in a sentence what it can do about calls.
	Effect string `json:"effect"`
	// Answers are those that a case can state for it.
	Answers []doc.HookAnswer `json:"answers,omitempty"`
	Place   finding.Place    `json:"place"`
}

// ListedTool is a tool's verdict, and in a few words where that comes from.
type ListedTool struct {
	Tool    string
	Verdict policy.Verdict
	Source  string
	Place   finding.Place
}
