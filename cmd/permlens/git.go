package main

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os/exec"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/permlens/permlens/core/doc"
)

// git runs a command in a folder, and returns what it prints.
func git(folder string, arguments ...string) (string, error) {
	var complaint bytes.Buffer
	command := exec.Command("git", append([]string{"-C", folder}, arguments...)...)
	command.Stderr = &complaint
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %s", arguments[0], cmp.Or(strings.TrimSpace(complaint.String()), err.Error()))
	}
	return string(out), nil
}

// A commit is a folder as git holds it at one commit.
type commit struct {
	// blobs has the object of each file, by its path within the folder, and links the target of each symbolic link.
	blobs, links map[string]string
	requests     io.WriteCloser
	objects      *bufio.Reader
	process      *exec.Cmd
}

// openMergeBase opens the commit at which a folder's branch left a reference.
func openMergeBase(folder, ref string) (*commit, error) {
	if _, err := git(folder, "rev-parse", "--git-dir"); err != nil {
		return nil, err
	}
	if _, err := git(folder, "rev-parse", "--verify", "--end-of-options", ref+"^{commit}"); err != nil {
		return nil, fmt.Errorf("git knows no branch or commit %s; check its spelling, or in CI fetch it with `fetch-depth: 0`", ref)
	}
	base, err := git(folder, "merge-base", "--end-of-options", ref, "HEAD")
	if err != nil {
		return nil, fmt.Errorf("there is no merge base with %s; a shallow clone needs `fetch-depth: 0` (%w)", ref, err)
	}
	tree, err := git(folder, "ls-tree", "-r", "-z", strings.TrimSpace(base))
	if err != nil {
		return nil, err
	}
	c := &commit{blobs: map[string]string{}, links: map[string]string{}, process: exec.Command("git", "-C", folder, "cat-file", "--batch")}
	var inErr error
	c.requests, inErr = c.process.StdinPipe()
	objects, outErr := c.process.StdoutPipe()
	if err := errors.Join(inErr, outErr, c.process.Start()); err != nil {
		return nil, err
	}
	c.objects = bufio.NewReader(objects)
	return c, c.list(tree)
}

func (c *commit) close() {
	_ = c.requests.Close() // All that was needed has been read.
	_ = c.process.Wait()
}

func (c *commit) list(tree string) error {
	const linkMode = "120000"
	for entry := range strings.SplitSeq(strings.TrimSuffix(tree, "\x00"), "\x00") {
		head, name, _ := strings.Cut(entry, "\t")
		fields := strings.Fields(head)
		if len(fields) < 3 || fields[1] != "blob" {
			continue
		}
		if fields[0] != linkMode {
			c.blobs[name] = fields[2]
			continue
		}
		target, err := c.object(fields[2])
		if err != nil {
			return err
		}
		c.links[name] = string(target)
	}
	return nil
}

func (c *commit) object(id string) ([]byte, error) {
	if _, err := io.WriteString(c.requests, id+"\n"); err != nil {
		return nil, err
	}
	header, err := c.objects.ReadString('\n')
	size, sizeErr := strconv.Atoi(strings.TrimSpace(header[strings.LastIndex(header, " ")+1:]))
	if err != nil || sizeErr != nil || size > doc.MaxDocumentSize {
		return nil, fmt.Errorf("git cannot give the object %s, or it is over the limit", id)
	}
	data := make([]byte, size+len("\n"))
	_, err = io.ReadFull(c.objects, data)
	return data[:size], err
}

// followLinks gives the files behind each link that stays in the folder a name of their own, and returns the other links.
func (c *commit) followLinks() (leaving map[string]string) {
	const longestChain = 8
	leaving = maps.Clone(c.links)
	for range longestChain {
		for _, name := range slices.Sorted(maps.Keys(leaving)) {
			target := path.Join(path.Dir(name), leaving[name])
			isInside := !path.IsAbs(leaving[name]) && fs.ValidPath(target)
			if isInside && c.mirror(target, name) {
				delete(leaving, name)
			}
		}
	}
	return leaving
}

// mirror reports whether a link's target is a file, or a folder with files.
func (c *commit) mirror(target, link string) bool {
	isFound := target == "." || strings.HasPrefix(link, target+"/") // A link to a folder above it is not walked.
	for _, name := range slices.Collect(maps.Keys(c.blobs)) {
		if rest, isBehind := strings.CutPrefix(name+"/", target+"/"); isBehind && !strings.HasPrefix(link, target+"/") {
			c.blobs[path.Join(link, rest)] = c.blobs[name]
			isFound = true
		}
	}
	return isFound
}

// asFolder returns the commit's files under the name of a folder.
func (c *commit) asFolder(name string) fileSource {
	source := fileSource{name: name, leaving: map[string]string{}}
	for link, target := range c.followLinks() {
		source.leaving[path.Join(name, link)] = target
		source.files = append(source.files, path.Join(name, link))
	}
	for file := range c.blobs {
		source.files = append(source.files, path.Join(name, file))
	}
	source.read = func(file string) ([]byte, error) { return c.object(c.blobs[strings.TrimPrefix(file, name+"/")]) }
	return source
}

// withoutIgnored leaves out the files that git ignores, such as `settings.local.json`, as no branch has them.
func withoutIgnored(source fileSource, folder string) (fileSource, error) {
	listed, err := git(folder, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	isIgnored := map[string]bool{}
	for name := range strings.SplitSeq(listed, "\x00") {
		isIgnored[path.Join(source.name, name)] = name != ""
	}
	source.files = slices.DeleteFunc(source.files, func(file string) bool {
		for ; file != source.name && file != "." && file != "/"; file = path.Dir(file) {
			if isIgnored[file] {
				return true
			}
		}
		return false
	})
	return source, err
}
