package simulate

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/commands"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// workingFolder is the folder that a line has reached.
type workingFolder struct {
	folder string
	// isUnsure says that the line, earlier or later, changes folder in a way that Claude Code does not follow.
	isUnsure bool
	// hasPushed says that a `pushd` or `popd` has run.
	hasPushed bool
	// runsGit says that the line, earlier or later, runs `git`.
	runsGit bool
}

// startOf returns where a line starts. Claude Code follows one `cd`: to `/…` or `./…` in the workspace, at the head of a chain of `&&`.
func (s *Simulator) startOf(script shell.Script) *workingFolder {
	at := &workingFolder{folder: s.Cwd}
	for i, c := range script.Commands {
		switch inner := c.Inner(); inner.Name() {
		case "git":
			at.runsGit = true
		case "pushd":
			at.isUnsure = true
		case "cd":
			for _, to := range commands.Files(inner) {
				isAnchored := path.IsAbs(to.Path.Text) || strings.HasPrefix(to.Path.Text, "./")
				target := s.Resolve(to.Path.Text)
				isFirst := i == 0 || (i == 1 && s.staysPut(script.Commands[0]))
				isFollowed := isAnchored && isFirst && s.isInWorkspace(target) && script.IsChain()
				if !isFollowed && target != s.Cwd && release.UnfollowedCd.Applies() {
					at.isUnsure = true
				}
			}
		}
	}
	return at
}

func (s *Simulator) staysPut(c shell.Command) bool { return c.String() == "cd "+s.Cwd }

// changeFolder follows a `cd`, `pushd` or `popd`, and returns what stands against it.
func (s *Simulator) changeFolder(at *workingFolder, c shell.Command) []Ruling {
	if !slices.Contains([]string{"cd", "pushd", "popd"}, c.Name()) {
		return nil
	}
	var rulings []Ruling
	if at.folder != s.Cwd || at.hasPushed {
		rulings = append(rulings, byDefault(policy.Ask, codes.WhyChangesFolder, "the line changes folder more than once"))
	}
	to := commands.Files(c)
	operands := slices.DeleteFunc(slices.Clone(c.Words[1:]), func(w shell.Word) bool { return strings.HasPrefix(w.Text, "-") })
	if c.Name() == "cd" && len(operands) > 1 && release.CdWithSeveralFolders.Applies() {
		rulings = append(rulings, byDefault(policy.Ask, codes.WhyChangesFolder, "it is not certain where a `cd` with several folders leads"))
	}
	at.hasPushed = at.hasPushed || c.Name() != "cd"
	if len(to) == 0 {
		return rulings
	}
	at.folder = s.folderAt(at.folder).Resolve(to[0].Path.Text)
	if target, isLink := s.followProcessLink(at.folder); isLink {
		at.folder = target
	}
	if at.folder != s.Cwd && at.runsGit {
		rulings = append(rulings, byDefault(policy.Ask, codes.WhyChangesFolder, "the line runs `git` in another folder, whose hooks could run anything"))
	}
	return rulings
}

// checkUnsurePaths decides the relative paths of a command in an unsure folder. Deny rules are tried
// from the working directory too, and any for Read is cause to ask about a read.
func (s *Simulator) checkUnsurePaths(c shell.Command) []Ruling {
	if c.Name() == "cd" {
		return nil
	}
	reads := commands.ReadsOwnFolder(c)
	for _, access := range commands.Files(c) {
		if path.IsAbs(access.Path.Text) || strings.HasPrefix(access.Path.Text, "~") {
			continue
		}
		if fromStart := s.denials(workingFolder{folder: s.Cwd}, access); fromStart != nil {
			return fromStart
		}
		reads = reads || access.Reads
	}
	if commands.IsWritingSed(c) {
		return []Ruling{byDefault(policy.Ask, codes.WhyChangesFolder, "the line changes folder, so it is not certain what this `sed` may write")}
	}
	if deny := s.AnyReadRule(policy.Deny); deny != nil && reads {
		why := "the line changes folder, so what " + words.Code(c.Name()) + " reads cannot be checked against deny rules such as " + words.Code(deny.Text)
		return []Ruling{newRuling(policy.Ask, codes.WhyChangesFolder, "changes folder", deny.At, why)}
	}
	return nil
}

// AnyReadRule returns the first Read rule of a list, or nil.
func (s *Simulator) AnyReadRule(list policy.Verdict) *rules.Rule {
	for r := range s.Rules(list).For(rules.Read) {
		if r.Tool == rules.Read {
			return r
		}
	}
	return nil
}

func afterCd(written string) Ruling {
	return byDefault(policy.Ask, codes.WhyChangesFolder, "the line changes folder, so it is not certain where "+words.Code(written)+" lies")
}

func (s *Simulator) folderAt(cwd string) paths.Folders { return paths.Folders{Cwd: cwd, Home: s.Home} }
