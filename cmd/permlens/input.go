package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
)

const stdinName = "stdin"

// readFile reads a file, or standard input for "-", as a document named by its path.
func readFile(path string) (doc.Document, error) {
	name, source := stdinName, os.Stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return doc.Document{}, err
		}
		defer func() { _ = file.Close() }()
		name, source = filepath.ToSlash(path), file
	}
	tooBig := fmt.Errorf("%s is over the limit of %d MB", name, doc.MaxDocumentSize/1_000_000)
	if sizeLeft(source) > doc.MaxDocumentSize {
		return doc.Document{}, tooBig
	}
	data, err := io.ReadAll(io.LimitReader(source, doc.MaxDocumentSize+1))
	if err != nil {
		return doc.Document{}, err
	}
	if len(data) > doc.MaxDocumentSize {
		return doc.Document{}, tooBig
	}
	return doc.Document{Name: name, Text: doc.Decode(data)}, nil
}

// sizeLeft returns how many bytes of a file are still to be read, or 0 for a pipe, which does not tell.
func sizeLeft(file *os.File) int64 {
	info, statErr := file.Stat()
	offset, seekErr := file.Seek(0, io.SeekCurrent)
	if statErr != nil || seekErr != nil || !info.Mode().IsRegular() {
		return 0
	}
	return info.Size() - offset
}

// readFiles reads files as they are, each of them once.
func readFiles(paths ...string) (doc.Case, error) {
	subject := doc.Case{Version: doc.Version}
	for i, path := range paths {
		if slices.Contains(paths[:i], path) {
			continue
		}
		d, err := readFile(path)
		if err != nil {
			return doc.Case{}, err
		}
		subject.Documents = append(subject.Documents, d)
	}
	return subject, nil
}

func isSameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, _ := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}

// readCase reads files as one case. A case file among them stands for all that it holds.
func readCase(paths ...string) (doc.Case, error) {
	files, err := readFiles(paths...)
	subject := doc.Case{Version: doc.Version}
	for _, file := range files.Documents {
		if !doc.IsCase(file.Text) {
			subject.Documents = append(subject.Documents, file)
			continue
		}
		stored, err := readCaseFile(file)
		if err != nil {
			return doc.Case{}, fmt.Errorf("%s: %w", file.Name, err)
		}
		stored.Documents, stored.Expect = append(subject.Documents, stored.Documents...), append(subject.Expect, stored.Expect...)
		subject = stored
	}
	return subject, err
}

func readCaseFile(file doc.Document) (doc.Case, error) {
	stored, err := doc.ParseCase(file.Text)
	if err != nil {
		return doc.Case{}, err
	}
	for i, d := range stored.Documents {
		if d.Path == "" {
			continue
		}
		path := filepath.FromSlash(d.Path)
		if !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(file.Name), path)
		}
		target, err := readFile(path)
		if err != nil {
			return doc.Case{}, err
		}
		stored.Documents[i].Text, stored.Documents[i].Path = target.Text, ""
	}
	return stored, nil
}

// caseFlags are the flags that say how to take the files.
type caseFlags struct {
	kinds, scopes       overrides
	allowed, disallowed repeated
	context             doc.Context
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
	err = errors.Join(
		chooseSetup(&subject, c.context.Setup),
		c.kinds.each(&subject, func(d *doc.Document, kind string) { d.Kind = doc.Kind(kind) }),
		c.scopes.each(&subject, func(d *doc.Document, scope string) { d.Scope = doc.Scope(scope) }),
	)
	return subject, err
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
