package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/review"
)

// earlierFolder starts the names of the earlier version's files. No project is likely to have such a folder.
const earlierFolder = "@before"

// readAgainstGit reads a folder's work tree, and its merge base with a reference.
func readAgainstGit(folder, ref string) (doc.Case, error) {
	base, err := openMergeBase(folder, ref)
	if err != nil {
		return doc.Case{}, err
	}
	defer base.close()
	tree, err := listFolder(folder)
	if err == nil {
		tree, err = withoutIgnored(tree, folder)
	}
	if err != nil {
		return doc.Case{}, err
	}
	// Both versions are read under one name, as a path can tell what a file is.
	subject, err := readVersions(base.asFolder(tree.name), tree)
	if err != nil || len(subject.Documents) > 0 {
		return subject, err
	}
	// In a folder beside the project's own, every change would pass as "same".
	top, err := git(folder, "rev-parse", "--show-cdup")
	top = strings.TrimSpace(top)
	if err == nil && top != "" {
		err = fmt.Errorf("%s has no policy, now or before; the top of the repository is %s", folder, filepath.Join(folder, top))
	}
	return subject, err
}

func readTwoFolders(before, after string) (doc.Case, error) {
	earlier, earlierErr := listFolder(before)
	later, laterErr := listFolder(after)
	if err := errors.Join(earlierErr, laterErr); err != nil {
		return doc.Case{}, err
	}
	return readVersions(earlier, later)
}

// readVersions makes one case of two versions of a folder, with the scripts that the hooks of either run.
func readVersions(earlier, later fileSource) (doc.Case, error) {
	subject := doc.Case{Context: doc.Context{Folder: later.name, BaselineFolder: earlierFolder}}
	for i, source := range []fileSource{later, earlier} {
		documents, err := source.documentsWithScripts()
		if err != nil {
			return doc.Case{}, err
		}
		for _, d := range slices.DeleteFunc(documents, isLog) {
			if i == 1 {
				d.Name = path.Join(earlierFolder, strings.TrimPrefix(d.Name, source.name+"/"))
			}
			subject.Documents = append(subject.Documents, d)
		}
	}
	return subject, nil
}

func (s fileSource) documentsWithScripts() ([]doc.Document, error) {
	documents, err := s.documents()
	if err != nil {
		return nil, err
	}
	workspace, err := core.Open(doc.Case{Documents: documents, Context: doc.Context{Folder: s.name}})
	if err != nil {
		return nil, err
	}
	for _, name := range workspace.Scripts() {
		if !slices.Contains(s.files, name) || slices.ContainsFunc(documents, func(d doc.Document) bool { return d.Name == name }) {
			continue
		}
		data := []byte("a link to " + s.leaving[name])
		if s.leaving[name] == "" {
			data, err = s.read(name)
			if err != nil {
				return nil, err
			}
		}
		documents = append(documents, doc.Document{Name: name, Kind: doc.KindScript, Text: core.ScriptDigest(string(data))})
	}
	return documents, nil
}

// A folderDiff is the flags of `diff` that count for whole folders.
type folderDiff struct {
	asJSON, asComment, failsOnWider bool
	sharing                         core.ShareOptions
	with                            []string
	flags                           *caseFlags
}

func (d folderDiff) run(read func() (doc.Case, error)) error {
	d.flags.hidesFolder = d.asComment
	subject, workspace, err := d.flags.open(func(...string) (doc.Case, error) {
		subject, readErr := read()
		others, othersErr := readFiles(d.with...)
		for _, other := range others.Documents {
			// By an absolute path, it is sure to lie outside both versions.
			other.Name, _ = filepath.Abs(other.Name)
			subject.Documents = append(subject.Documents, other)
		}
		return subject, errors.Join(readErr, othersErr)
	})
	if err != nil {
		return err
	}
	report, err := workspace.DiffFolders()
	if err != nil {
		return err
	}
	result := outcome(report.Findings)
	if d.failsOnWider && !report.Passes {
		result = errFound
	}
	switch {
	case d.asComment:
		return cmp.Or(d.printComment(subject, workspace), result)
	case d.asJSON:
		return errors.Join(printJSON(report), result)
	}
	newPrinter(os.Stdout, subject).folderReview(report)
	return result
}

func (d folderDiff) printComment(subject doc.Case, workspace *core.Workspace) error {
	shortened, err := core.Open(withoutFolders(subject, workspace))
	if err != nil {
		return err
	}
	report, err := shortened.CommentOnFolders(d.sharing)
	if err != nil {
		return err
	}
	return printCommentReport(report, d.sharing)
}

func (p printer) folderReview(report review.Folder) {
	for _, change := range report.Changes {
		p.line(p.styled(bold, "== "+change.Setup))
		p.access(&change.Access, "In "+strings.Join(change.Files, ", ")+".")
		if change.Accepted != "" {
			p.line(p.styled(green, "accepted: "), p.styled("", change.Accepted))
			p.line()
		} else if change.Blocks() {
			p.line(p.styled(faint, "To accept it, add this to `accepted` in .permlens-accepted.json:"))
			p.line(`  {"fingerprint": "` + change.Fingerprint + `", "reason": "…"}`)
			p.line()
		}
	}
	p.findings(report.Findings)
	for _, acceptance := range report.Acceptances {
		p.line(p.styled(yellow, "newly accepted: "), p.styled("", acceptance.Fingerprint+": "+acceptance.Reason))
	}
	p.capabilityChanges(report.Capabilities)
	p.line(p.styled(bold, report.Headline))
}

func (p printer) capabilityChanges(changes []review.CapabilityChange) {
	for _, capability := range changes {
		if capability.IsGain {
			p.line(p.styled(red, "gained: "), p.styled("", capability.Summary))
		} else {
			p.line(p.styled(green, "lost: "), p.styled("", capability.Summary))
		}
	}
}
