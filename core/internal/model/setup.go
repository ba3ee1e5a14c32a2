package model

import (
	"cmp"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/assist"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/policy"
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
	// Children are the setups within this one, such as the projects in its subfolders.
	Children []*Setup

	// Context is the case's context, with the folders that the files' names tell.
	Context doc.Context
	// LoggedFolder is the working directory that a log or a record tells where the context does not.
	// It is kept apart, as each session of a log keeps its own.
	LoggedFolder string
	// ContextError says that the case's context names what the files or the platform do not have.
	ContextError error

	Analysis
}

// SetupKind says what sort of agent a setup is.
type SetupKind string

// The kinds of setup.
const (
	Project SetupKind = "project" // The main session in a project of Claude Code.
	Session SetupKind = "session" // A Managed Agent, with the log of one of its sessions if there is one.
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
	// Panels gives the headline of each of the platform's own panels, by its id.
	Panels() map[string]string
	// Reviewable prepares the setup for a review of a change to one of its files.
	// It is nil if that file has no bearing on access.
	Reviewable(version *doc.File) Reviewable
	// Suggest offers values for a spot in the editor, beyond those of the schemas.
	// The spot's mended file is the last of the setup's files.
	Suggest(assist.Spot) []assist.Name
	// DescribeValue says what the value at such a spot does, or returns "".
	DescribeValue(assist.Spot) string
}

// ListedTool is a tool's verdict, and in a few words where that comes from.
type ListedTool struct {
	Tool    string
	Verdict policy.Verdict
	Source  string
	Place   finding.Place
}
