package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
)

// caseFlags are the flags that say how to take the files.
type caseFlags struct {
	kinds, scopes       overrides
	allowed, disallowed repeated
	hookAnswers         repeated
	workflow            string
	addsUserFiles       bool
	// hidesFolder keeps the path of an opened folder out of the case, for one that is passed on.
	hidesFolder bool
	context     doc.Context
}

func declareCaseFlags(flags *flag.FlagSet) *caseFlags {
	c := &caseFlags{}
	var kinds, scopes []string
	for _, k := range core.Kinds() {
		kinds = append(kinds, string(k))
	}
	for _, s := range core.Scopes() {
		scopes = append(scopes, string(s))
	}
	flags.Var(&c.kinds, "kind", "the `[NAME=]KIND` of one file or of all: "+strings.Join(kinds, ", "))
	flags.Var(&c.scopes, "scope", "the `[NAME=]SCOPE` of one settings file or of all: "+strings.Join(scopes, ", "))
	flags.StringVar(&c.context.Mode, "mode", "", "Claude Code's permission `MODE`")
	flags.StringVar(&c.context.Cwd, "cwd", "", "the working directory of the session, a `PATH`")
	flags.StringVar(&c.context.Home, "home", "", "the home folder of the session, a `PATH`")
	flags.Var(&c.allowed, "allowedTools", "`RULES` as for Claude Code's flag of this name")
	flags.Var(&c.disallowed, "disallowedTools", "`RULES` as for Claude Code's flag of this name")
	flags.StringVar(&c.context.Agent, "agent", "", "the `NAME` of the agent to judge by, where the files define several")
	flags.StringVar(&c.context.Setup, "setup", "", "the `PATH` of the project or of the session's log to judge by, where the files hold several")
	flags.BoolVar(&c.addsUserFiles, "user", false, "add this machine's user and managed settings, skills and subagents")
	flags.StringVar(&c.context.Skill, "skill", "", "judge the calls that follow the skill or command of this `NAME`")
	flags.StringVar(&c.context.Subagent, "subagent", "", "judge the calls of the subagent of this `NAME`")
	flags.StringVar(&c.workflow, "workflow", "", "judge the calls of a CI job, given as `FILE[#JOB]`")
	flags.Var(&c.hookAnswers, "hook", "what a hook answers when it fires, as `COMMAND=ANSWER`: allow, ask, deny or none; may be repeated")
	flags.StringVar((*string)(&c.context.Hooks), "hooks", "", "given `none`, every other hook stays silent")
	flags.StringVar((*string)(&c.context.Sandbox), "sandbox", "", "the `STATE` of the sandbox on the machine: available or missing")
	return c
}

// read reads files and writes what the flags say into their case.
func (c *caseFlags) read(read func(...string) (doc.Case, error), paths ...string) (doc.Case, error) {
	subject, err := read(paths...)
	if err != nil {
		return doc.Case{}, err
	}
	subject.Context.Mode = cmp.Or(c.context.Mode, subject.Context.Mode)
	subject.Context.Cwd = cmp.Or(c.context.Cwd, subject.Context.Cwd)
	subject.Context.Home = cmp.Or(c.context.Home, subject.Context.Home)
	subject.Context.AllowedTools = cmp.Or(c.allowed.String(), subject.Context.AllowedTools)
	subject.Context.DisallowedTools = cmp.Or(c.disallowed.String(), subject.Context.DisallowedTools)
	subject.Context.Agent = cmp.Or(c.context.Agent, subject.Context.Agent)
	subject.Context.Skill = cmp.Or(c.context.Skill, subject.Context.Skill)
	subject.Context.Subagent = cmp.Or(c.context.Subagent, subject.Context.Subagent)
	subject.Context.Hooks = cmp.Or(c.context.Hooks, subject.Context.Hooks)
	subject.Context.Sandbox = cmp.Or(c.context.Sandbox, subject.Context.Sandbox)
	err = errors.Join(
		c.placeFolder(&subject),
		c.addUserFiles(&subject),
		c.stateHookAnswers(&subject.Context),
		chooseWorkflow(&subject, c.workflow),
		chooseSetup(&subject, c.context.Setup),
		c.kinds.each(&subject, func(d *doc.Document, kind string) { d.Kind = doc.Kind(kind) }),
		c.scopes.each(&subject, func(d *doc.Document, scope string) { d.Scope = doc.Scope(scope) }),
	)
	return subject, err
}

// placeFolder takes an opened folder for the working directory, unless logs tell their own.
func (c *caseFlags) placeFolder(subject *doc.Case) error {
	context := &subject.Context
	if context.Cwd != "" || !isFolder(context.Folder) || c.hidesFolder || slices.ContainsFunc(subject.Documents, isLog) {
		return nil
	}
	folder, err := filepath.Abs(context.Folder)
	context.Cwd = folder
	return err
}

func (c *caseFlags) addUserFiles(subject *doc.Case) error {
	if !c.addsUserFiles {
		return nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return err
	}
	documents, err := readUserFiles(home)
	subject.Documents = joinDocuments(subject.Documents, documents)
	subject.Context.Home = cmp.Or(subject.Context.Home, home)
	return err
}

func (c *caseFlags) stateHookAnswers(context *doc.Context) error {
	for _, stated := range c.hookAnswers {
		split := strings.LastIndex(stated, "=")
		if split < 1 {
			return fmt.Errorf("--hook takes COMMAND=ANSWER, not %s", stated)
		}
		if context.HookAnswers == nil {
			context.HookAnswers = map[string]doc.HookAnswer{}
		}
		context.HookAnswers[stated[:split]] = doc.HookAnswer(stated[split+1:])
	}
	return nil
}

func chooseWorkflow(subject *doc.Case, chosen string) error {
	if chosen == "" {
		return nil
	}
	file, job, _ := strings.Cut(chosen, "#")
	at := slices.IndexFunc(subject.Documents, func(d doc.Document) bool {
		return isNamed(d, file) || isNamed(d, filepath.Join(subject.Context.Folder, file))
	})
	if at < 0 {
		return fmt.Errorf("--workflow %s names none of the files that run Claude Code", file)
	}
	subject.Context.Workflow = subject.Documents[at].Name
	subject.Context.Job = job
	return nil
}

// chooseSetup takes a file's path, or the folder that it is in.
func chooseSetup(subject *doc.Case, path string) error {
	if path == "" {
		return nil
	}
	isInFolder := func(d doc.Document) bool {
		folder := filepath.Dir(d.Name)
		return folder == filepath.Clean(path) || folder == filepath.Join(path, ".claude")
	}
	for _, matches := range []func(doc.Document) bool{func(d doc.Document) bool { return isNamed(d, path) }, isInFolder} {
		if at := slices.IndexFunc(subject.Documents, matches); at >= 0 {
			subject.Context.Setup = subject.Documents[at].Name
			return nil
		}
	}
	return fmt.Errorf("--setup %s names none of the files", path)
}

// isNamed reports whether a flag means a document, by its path or its file name.
func isNamed(d doc.Document, name string) bool {
	isStdin := name == "-" && d.Name == stdinName
	return filepath.Clean(name) == filepath.Clean(d.Name) || name == filepath.Base(d.Name) || isStdin
}

func (c *caseFlags) open(read func(...string) (doc.Case, error), paths ...string) (doc.Case, *core.Workspace, error) {
	subject, err := c.read(read, paths...)
	if err != nil {
		return doc.Case{}, nil, err
	}
	workspace, err := core.Open(subject)
	return subject, workspace, err
}

// repeated collects the values of a flag that may be given many times.
type repeated []string

func (r *repeated) String() string { return strings.Join(*r, ",") }

func (r *repeated) Set(value string) error {
	*r = append(*r, value)
	return nil
}

// overrides are values for every document, or as NAME=VALUE for the one with that path or file name.
type overrides struct{ repeated }

func (o overrides) each(subject *doc.Case, set func(*doc.Document, string)) error {
	for _, override := range o.repeated {
		split := strings.LastIndex(override, "=")
		name, value, found := override[:max(split, 0)], override[split+1:], false
		for i, d := range subject.Documents {
			if name == "" || isNamed(d, name) {
				set(&subject.Documents[i], value)
				found = true
			}
		}
		if !found {
			return fmt.Errorf("%s names none of the files", override)
		}
	}
	return nil
}
