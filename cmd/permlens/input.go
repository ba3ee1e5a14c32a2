package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
)

const stdinName = "stdin"

// readFile reads a file, or standard input for "-", as a document named by its path.
func readFile(path string) (doc.Document, error) {
	data, err := readBytes(path)
	return doc.Document{Name: nameOf(path), Text: doc.Decode(data)}, err
}

func nameOf(path string) string {
	if path == "-" {
		return stdinName
	}
	return filepath.ToSlash(path)
}

func readBytes(path string) ([]byte, error) {
	source := os.Stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }()
		source = file
	}
	tooBig := fmt.Errorf("%s is over the limit of %d MB", nameOf(path), doc.MaxDocumentSize/1_000_000)
	if sizeLeft(source) > doc.MaxDocumentSize {
		return nil, tooBig
	}
	data, err := io.ReadAll(io.LimitReader(source, doc.MaxDocumentSize+1))
	if len(data) > doc.MaxDocumentSize {
		return nil, tooBig
	}
	return data, err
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

// readCase reads files and folders as one case. A case file among them stands for all that it holds.
func readCase(paths ...string) (doc.Case, error) {
	subject, err := readCaseFiles(slices.DeleteFunc(slices.Clone(paths), isFolder))
	if err != nil {
		return doc.Case{}, err
	}
	var found []doc.Document
	for _, folder := range slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !isFolder(path) }) {
		documents, err := readFolder(folder)
		if err != nil {
			return doc.Case{}, err
		}
		found = append(found, documents...)
		// A folder of logs or of a user's files is no project.
		if subject.Context.Folder == "" && (len(paths) == 1 || slices.ContainsFunc(documents, isInClaudeFolder)) && filepath.Base(folder) != ".claude" {
			subject.Context.Folder = folderName(folder)
		}
	}
	subject.Documents = joinDocuments(found, subject.Documents)
	return subject, nil
}

func isInClaudeFolder(d doc.Document) bool { return strings.Contains(d.Name, ".claude/") && !isLog(d) }

func isLog(d doc.Document) bool { return strings.HasSuffix(d.Name, ".jsonl") }

// joinDocuments keeps the first of each name.
func joinDocuments(lists ...[]doc.Document) []doc.Document {
	isTaken := map[string]bool{}
	return slices.DeleteFunc(slices.Concat(lists...), func(d doc.Document) bool {
		isRepeat := isTaken[filepath.Clean(d.Name)] && len(lists[0]) > 0
		isTaken[filepath.Clean(d.Name)] = true
		return isRepeat
	})
}

func readCaseFiles(paths []string) (doc.Case, error) {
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
		stored.Documents = append(subject.Documents, stored.Documents...)
		stored.Expect = append(subject.Expect, stored.Expect...)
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
