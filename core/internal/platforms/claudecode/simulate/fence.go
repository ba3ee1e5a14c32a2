package simulate

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/commands"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// fence denies a file outside the workspace if a setting says so, whatever is allowed.
func (s *Simulator) fence(key, file string) (Ruling, bool) {
	setting := s.Fence(key)
	if !setting.Exists() {
		return Ruling{}, false
	}
	isRead := key == config.BlockReads
	name := words.Code(setting.Key())
	why := s.show(file) + " is outside the workspace, which " + name + " rules out"
	switch excluded := s.exclusion(file, isRead); {
	case !isRead && paths.IsSettings(file):
		why = s.show(file) + " is a settings file, which " + name + " guards too"
	case s.IsMemory(file) && !s.isMemoryMovedByRepository(), isRead && s.IsSessionData(file):
		return Ruling{}, false
	case excluded.Exists():
		return newRuling(policy.Deny, codes.WhyPathExcluded, config.ExcludedPaths, excluded, s.whyExcluded(file, setting)), true
	case s.IsInsideFence(file), isRead && s.Exemption(file).Exists():
		return Ruling{}, false
	case s.isInWorkspace(file):
		why = s.show(file) + " is in a folder that only project or local settings add, which does not count for " + name
	}
	return newRuling(policy.Deny, codes.WhyOutsideBlocked, setting.Key(), setting, why), true
}

func (s *Simulator) isMemoryMovedByRepository() bool {
	moved := s.Value(config.Scopes, "autoMemoryDirectory")
	return moved.Exists() && !slices.Contains(config.Trusted, s.SourceOf(moved).Scope)
}

func (s *Simulator) whyExcluded(file string, fence doc.Value) string {
	return s.show(file) + " is or holds a path that " + words.Code(config.ExcludedPaths) + " takes out of the workspace, which " + words.Code(fence.Key()) + " rules out"
}

// exclusion returns the entry of `workingDirectoriesExclude` that a path lies in or leads to, or a missing value.
func (s *Simulator) exclusion(file string, isRead bool) doc.Value {
	for _, excluded := range s.FencePaths(config.ExcludedPaths) {
		isInside := holdsInAnyCase(excluded.Path, file) && !s.isReopened(excluded.Path, file, isRead)
		// A search from above would walk into the path, unless a deny rule keeps it out.
		isAbove := holdsInAnyCase(file, excluded.Path) && !holdsInAnyCase(excluded.Path, file) && s.PathRule(policy.Deny, rules.Read, path.Join(excluded.Path, "x")) == nil
		if isInside || isAbove {
			return excluded.At
		}
	}
	return doc.Value{}
}

func holdsInAnyCase(folder, file string) bool {
	_, found := paths.Within(strings.ToLower(folder), strings.ToLower(file))
	return found
}

// isReopened reports whether a file is in a working directory or exempt path that itself lies in an excluded folder.
func (s *Simulator) isReopened(excluded, file string, isRead bool) bool {
	openings := append([]config.Directory{{Path: s.Cwd}}, s.Directories...)
	if isRead {
		openings = append(openings, s.FencePaths(config.ExemptPaths)...)
	}
	return slices.ContainsFunc(openings, func(opening config.Directory) bool {
		_, holdsFile := paths.Within(opening.Path, file)
		return holdsFile && holdsInAnyCase(excluded, opening.Path)
	})
}

// fenceLine corrects the ruling on a command line for what lets reads through the fence, and what does not.
func (s *Simulator) fenceLine(line string, r Ruling) Ruling {
	fence := s.AnyTrue(config.Scopes, "permissions", config.BlockReads)
	if r.Verdict == policy.Deny || !fence.Exists() {
		return r
	}
	script := s.parse(line)
	files := s.filesOf(script)
	var exemption doc.Value
	for _, file := range files {
		if !file.Reads {
			continue
		}
		if excluded := s.exclusion(file.resolved, true); excluded.Exists() {
			return r.overriddenBy(newRuling(policy.Ask, codes.WhyPathExcluded, config.ExcludedPaths, excluded, s.whyExcluded(file.resolved, fence)).held(always))
		}
		_, isFenced := s.fence(config.BlockReads, file.resolved)
		if allow := s.PathRule(policy.Allow, rules.Read, file.resolved); allow != nil && isFenced && !s.isInWorkspace(file.resolved) {
			why := words.Code(config.BlockReads) + " lets no rule or mode allow a command to read " + s.show(file.resolved)
			return r.overriddenBy(newRuling(policy.Ask, codes.WhyOutsideBlocked, config.BlockReads, fence, why).held(always)).despite(allow)
		}
		exemption = cmp.Or(exemption, s.Exemption(file.resolved))
	}
	if r.Code != codes.WhyOutsideBlocked || !exemption.Exists() {
		return r
	}
	readsOneFile := len(script.Commands) == 1 && len(files) == 1 && !files[0].Writes && !isUncertain(files[0].Access)
	if readsOneFile {
		return s.outside(files[0].resolved)
	}
	return r.dependsOn(codes.WhyPathExempt, "whether "+words.Code(config.ExemptPaths)+" covers all that this line reads outside the workspace", exemption, policy.Allow, policy.Ask)
}

// A namedFile is a file that a command names, with its absolute path.
type namedFile struct {
	commands.Access
	resolved string
}

// filesOf lists the files that a line names, following each plain `cd`.
func (s *Simulator) filesOf(script shell.Script) (files []namedFile) {
	folders := s.Folders
	add := func(access commands.Access) {
		files = append(files, namedFile{access, folders.Resolve(access.Path.Text)})
	}
	for _, c := range script.Commands {
		for _, access := range commands.Files(c) {
			add(access)
		}
		if commands.ReadsOwnFolder(c) {
			add(commands.Access{Path: shell.Word{Text: ".", Source: "."}, Reads: true})
		}
		for _, redirect := range c.Redirects {
			if redirect.Kind != shell.HereDocument {
				add(commands.Access{Path: redirect.Target, Reads: redirect.Kind == shell.Reads, Writes: redirect.Kind == shell.Writes, IsRedirect: true})
			}
		}
		if c.Name() == "cd" && len(c.Words) == 2 {
			add(commands.Access{Path: c.Words[1], Reads: true})
			folders.Cwd = folders.Resolve(c.Words[1].Text)
		}
	}
	return files
}
