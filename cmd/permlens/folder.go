package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
)

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return name != "-" && err == nil && info.IsDir()
}

func folderName(operand string) string { return path.Clean(filepath.ToSlash(operand)) }

// A fileSource is the names of a folder's files, and the way to read one.
type fileSource struct {
	name  string
	files []string
	// leaving has the target of each link that leads out of the folder, or nowhere.
	leaving map[string]string
	read    func(name string) ([]byte, error)
}

// A listing gathers the names of a folder's files. It opens none of them.
type listing struct {
	fileSource
	// root is where the folder really lies.
	root string
}

func listFolder(operand string) (fileSource, error) {
	root, err := realPath(operand)
	if err != nil {
		return fileSource{}, err
	}
	l := &listing{fileSource{name: folderName(operand), leaving: map[string]string{}, read: readBytes}, root}
	err = l.walk("", []string{root})
	return l.fileSource, err
}

// readFolder returns the documents in a folder.
func readFolder(operand string) ([]doc.Document, error) {
	source, err := listFolder(operand)
	if err != nil {
		return nil, err
	}
	return source.documents()
}

// documents reads what the core picks of the files, and has a document stand for each link that leaves the folder and may matter.
func (s fileSource) documents() ([]doc.Document, error) {
	folder, files, leaving, read := s.name, s.files, s.leaving, s.read
	var links []doc.Document
	report := func(name string) {
		links = append(links, doc.Document{Name: name, Kind: doc.KindOutsideLink, Text: `{"target": ` + doc.Quote(leaving[name]) + "}\n"})
	}
	documents, err := core.ReadFolder(folder, files, func(name string) ([]byte, error) {
		if _, isLeaving := leaving[name]; isLeaving {
			report(name)
			return nil, nil
		}
		return read(name)
	})
	documents = slices.DeleteFunc(documents, func(d doc.Document) bool { return leaving[d.Name] != "" })
	for _, name := range slices.Sorted(maps.Keys(leaving)) {
		isReported := slices.ContainsFunc(links, func(d doc.Document) bool { return d.Name == name })
		// A link to a folder may hold any of the files that would be picked.
		if slices.Contains(files, name) && !isReported && path.Ext(strings.TrimSuffix(name, ".claude")) == "" && strings.Contains(name+"/", ".claude/") {
			report(name)
		}
	}
	return append(documents, links...), err
}

func realPath(name string) (string, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// walk lists a folder, given by its path within the opened one. above has the real paths of it and of those that led to it.
func (l *listing) walk(inner string, above []string) error {
	here := above[len(above)-1]
	entries, err := os.ReadDir(here)
	if errors.Is(err, fs.ErrPermission) && !strings.Contains(inner, ".claude") && inner != "" {
		return nil // A database's files, say. What its owner cannot list, Claude Code cannot either.
	}
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if len(l.files) > core.MaxFolderFiles {
			return nil // The core refuses that many.
		}
		if err := l.add(path.Join(inner, entry.Name()), filepath.Join(here, entry.Name()), entry.Type(), above); err != nil {
			return err
		}
	}
	return nil
}

func (l *listing) add(inner, onDisk string, kind fs.FileMode, above []string) error {
	name := path.Join(l.name, inner)
	if kind&fs.ModeSymlink != 0 {
		target, err := filepath.EvalSymlinks(onDisk)
		info, statErr := os.Stat(onDisk)
		within, _ := filepath.Rel(l.root, target)
		if err != nil || statErr != nil || !filepath.IsLocal(within) {
			l.leaving[name], _ = os.Readlink(onDisk) // It was just seen to be a link.
			l.files = append(l.files, name)
			return nil
		}
		onDisk = target
		kind = info.Mode().Type()
	}
	switch {
	case kind.IsDir() && !core.SkipsFolder(inner) && !slices.Contains(above, onDisk):
		return l.walk(inner, append(slices.Clip(above), onDisk))
	case kind.IsRegular():
		l.files = append(l.files, name)
	}
	return nil
}

// managedFolders has where each system keeps Claude Code's managed settings.
var managedFolders = map[string]string{
	"darwin": "/Library/Application Support/ClaudeCode", "windows": `C:\Program Files\ClaudeCode`, "linux": "/etc/claude-code",
}

// managedFolder can be set for tests and for images that keep the files elsewhere.
func managedFolder() string {
	if folder := os.Getenv("PERMLENS_MANAGED_DIR"); folder != "" {
		return folder
	}
	return managedFolders[runtime.GOOS]
}

// readUserFiles returns this machine's user and managed files. It lists only the folders that hold skills, subagents and drop-ins.
func readUserFiles(home string) ([]doc.Document, error) {
	var documents []doc.Document
	var failures []error
	add := func(name, pattern string, kind doc.Kind, scope doc.Scope, root string) {
		matches, _ := filepath.Glob(filepath.Join(root, pattern)) // The patterns are well formed.
		for _, match := range matches {
			d, err := readFile(match)
			inner, _ := filepath.Rel(root, match)
			documents = append(documents, doc.Document{Name: path.Join(name, filepath.ToSlash(inner)), Kind: kind, Scope: scope, Text: d.Text})
			failures = append(failures, err)
		}
	}
	add("~", ".claude.json", doc.KindMCP, "", home)
	add("~", ".claude/settings.json", doc.KindSettings, doc.ScopeUser, home)
	managed := managedFolder()
	for _, pattern := range []string{"managed-settings.json", "managed-settings.d/*.json"} {
		add(folderName(managed), pattern, doc.KindSettings, doc.ScopeManaged, managed)
	}
	add(folderName(managed), "managed-mcp.json", doc.KindMCP, "", managed)
	for _, pattern := range []string{"skills/*/SKILL.md", "commands/*.md", "commands/*/*.md", "agents/*.md", "agents/*/*.md"} {
		kind := doc.KindSkill
		if strings.HasPrefix(pattern, "agents/") {
			kind = doc.KindSubagent
		}
		add("~", ".claude/"+pattern, kind, doc.ScopeUser, home)
		add(folderName(managed), ".claude/"+pattern, kind, doc.ScopeManaged, managed)
	}
	if err := errors.Join(failures...); err != nil {
		return nil, fmt.Errorf("--user: %w", err)
	}
	return documents, nil
}
