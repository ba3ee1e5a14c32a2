package simulate

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/commands"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// checkFiles returns what stands against the files that a command names or redirects to.
func (s *Simulator) checkFiles(c shell.Command, at *workingFolder, isAllowed bool) []Ruling {
	rulings := s.checkRemovals(c, at.folder)
	if inner, isBehind := c.BehindEnv(); isBehind {
		for _, access := range commands.Files(inner) {
			access.IsCopied = false
			rulings = append(rulings, s.denials(*at, access)...)
		}
	}
	files, flag := commands.Files(c), commands.OpaqueFlag(c)
	for _, access := range files {
		if r := s.checkAccess(access, *at, isAllowed || s.acceptsEdits()); flag == "" || r.Verdict == policy.Deny {
			rulings = append(rulings, r)
		}
	}
	rulings = append(rulings, s.denials(*at, commands.Destinations(c)...)...)
	if commands.ReadsOwnFolder(c) && !at.isUnsure {
		rulings = append(rulings, s.denials(*at, commands.Access{Path: shell.Word{Text: ".", Source: "."}, Reads: true})...)
	}
	if flag != "" {
		rulings = append(rulings, byDefault(policy.Ask, codes.WhyUncertainPath, "with the flag "+words.Code(flag)+", it is not certain which files "+words.Code(c.Name())+" changes"))
	}
	if c.Name() == "sed" && slices.ContainsFunc(files, func(access commands.Access) bool { return access.Path.IsGlob }) {
		rulings = append(rulings, byDefault(policy.Ask, codes.WhyUncertainPath, "with a wildcard among its files, it is not certain what `sed` is given"))
	}
	for _, redirect := range c.Redirects {
		if redirect.Kind == shell.HereDocument {
			continue
		}
		access := commands.Access{Path: redirect.Target, Reads: redirect.Kind == shell.Reads, Writes: redirect.Kind == shell.Writes, IsRedirect: true}
		rulings = append(rulings, s.checkAccess(access, *at, false))
		if at.isUnsure {
			rulings = append(rulings, s.denials(workingFolder{folder: s.Cwd}, access)...)
		}
		if at.isUnsure && redirect.Kind == shell.Reads && !path.IsAbs(redirect.Target.Text) {
			rulings = append(rulings, afterCd(redirect.Target.Text))
		}
	}
	if at.isUnsure {
		rulings = append(rulings, s.checkUnsurePaths(c)...)
	}
	rulings = append(rulings, s.changeFolder(at, c)...)
	return slices.DeleteFunc(rulings, func(r Ruling) bool { return r.Verdict == policy.Allow })
}

// checkAccess decides one file of a command. A vouched command may write anywhere in the workspace.
func (s *Simulator) checkAccess(access commands.Access, at workingFolder, isVouched bool) Ruling {
	if target, isLink := s.followProcessLink(access.Path.Text); isLink {
		behind := access
		behind.Path.Text = target
		// A write through a link is asked about, wherever it leads.
		if r := s.checkAccess(behind, at, isVouched); r.Verdict == policy.Deny || !access.Writes {
			return r
		}
	}
	written := access.Path.Text
	if at.isUnsure && path.IsAbs(written) && release.CopyAfterCd.Applies() {
		access.IsCopied = false
	}
	if release.QuotedGlobs.Applies() {
		access.Path.IsGlob = strings.ContainsAny(written, "*?[")
	}
	file := s.folderAt(at.folder).Resolve(written)
	doubtful := s.doubtfulFolder(at.folder, written)
	isChecked := !escapesRules(access) && (doubtful == "" || !s.lacksDoubtfulFolders)
	var deny *rules.Rule
	namesOneFile := (!access.Path.IsGlob || access.IsRedirect) && !hasBraces(written)
	if isChecked && access.Writes && !access.IsCopied && namesOneFile {
		deny = s.PathRule(policy.Deny, rules.Edit, file)
	}
	if access.Path.IsGlob { // Rules see only the folder that a glob is in.
		file = path.Dir(file[:strings.IndexAny(file+"*", "*?[")] + "x")
	}
	if isChecked && deny == nil && access.Reads {
		deny = s.PathRule(policy.Deny, rules.Read, file)
	}
	switch {
	case deny != nil:
		denied := byRule(deny, s.show(file))
		denied.restsOnFolder = doubtful
		return denied
	case access.Writes && strings.HasPrefix(access.Path.Source, "~/") && s.mayWriteInShell(access, file).hold != unlessAllowed:
		return s.mayWriteInShell(access, file)
	case isUncertain(access), access.Path.IsDynamic && s.AnyTrue(config.Scopes, "permissions", config.BlockReads).Exists():
		return s.fenceRead(access, byDefault(policy.Ask, codes.WhyUncertainPath, "it is not certain which file "+words.Code(written)+" is"))
	case !access.Writes:
		if fromStart := s.Resolve(written); at.isUnsure && !s.isInWorkspace(fromStart) && s.isInWorkspace(file) {
			return afterCd(written)
		}
		return s.fenceRead(access, s.mayReadInShell(file))
	}
	ruling := s.mayWriteInShell(access, file)
	switch {
	case ruling.hold != unlessAllowed:
		return ruling
	case at.isUnsure:
		return afterCd(written)
	case !s.isInWorkspace(file):
		return s.fenceRead(access, ruling)
	case isVouched:
		return Ruling{Verdict: policy.Allow}
	}
	return ruling
}

// mayWriteInShell differs from the Write tool in that fewer paths are protected as the source of `cp`.
func (s *Simulator) mayWriteInShell(access commands.Access, file string) Ruling {
	if access.IsCopied {
		return s.mayWrite(file, paths.ProtectedSource(file))
	}
	return s.mayWrite(file, paths.Protected(file))
}

// mayReadInShell differs from the Read tool in that an Edit rule opens nothing.
func (s *Simulator) mayReadInShell(file string) Ruling {
	if file == "/dev/stdin" || s.isInWorkspace(file) || s.PathRule(policy.Allow, rules.Read, file) != nil {
		return Ruling{Verdict: policy.Allow}
	}
	return s.outside(file)
}

// fenceRead makes the prompt for a read hold in every mode, if a setting keeps reads in the workspace.
func (s *Simulator) fenceRead(access commands.Access, r Ruling) Ruling {
	const key = "blockReadsOutsideWorkingDirectories"
	setting := s.AnyTrue(config.Scopes, "permissions", key)
	if !access.Reads || r.Verdict != policy.Ask || !setting.Exists() {
		return r
	}
	return newRuling(policy.Ask, codes.WhyOutsideBlocked, key, setting, words.Code(key)+" lets no rule or mode allow a command to read "+words.Code(access.Path.Text)).held(always)
}

// unallowed is the ruling on a command that nothing allows, with what kept it from being read-only.
func unallowed(c shell.Command, what string) Ruling {
	if obstacle := commands.Obstacle(c); obstacle != "" {
		return notReadOnly(what + ", which does not count as read-only with " + obstacle)
	}
	return noRule(what)
}
