package simulate

import (
	"path"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/commands"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// escapesRules reports whether Claude Code gives up on a path before it consults any rule.
// It then asks, and so runs the command wherever nobody is asked.
func escapesRules(access commands.Access) bool {
	w := access.Path
	isOthersHome := strings.HasPrefix(w.Text, "~") && w.Text != "~" && !strings.HasPrefix(w.Text, "~/")
	// A value amid the text of a path to read is taken for a plain name.
	isSubstituted := strings.Contains(w.Text, "$(") || strings.Contains(w.Text, "`")
	hasQuotedExpansion := !w.IsDynamic && strings.ContainsAny(w.Text, "$`")
	isExpansion := hasQuotedExpansion || (isSubstituted && (access.Writes || access.IsRedirect))
	isOneQuote := strings.HasPrefix(w.Source, `"`) && strings.Index(w.Source[1:], `"`) == len(w.Source)-2
	isPieced := access.IsRedirect && strings.Contains(w.Source, "$") && !isOneQuote
	return (isOthersHome || isExpansion || isPieced) && release.UncheckedPaths.Applies()
}

// tildeInAssignment matches a path such as `a=~/x`, whose `~` Bash expands.
var tildeInAssignment = lazy.Regexp(`^[A-Za-z_]\w*\+?=(.*:)?~`)

// isUncertain reports whether a path that no rule denies is asked about, wherever it seems to lie.
func isUncertain(access commands.Access) bool {
	w := access.Path
	climbsBack := strings.Contains(strings.TrimLeft(w.Text, "./")+"/", "/../")
	// An argument in the home folder is followed there, and a redirect is not.
	hasOpenTilde := strings.HasPrefix(w.Text, "~") && (access.IsRedirect || !strings.HasPrefix(w.Text, "~/"))
	mayExpand := w.IsDynamic || w.IsGlob || hasBraces(w.Text) || hasOpenTilde || strings.Contains(w.Source, "$")
	hasLateTilde := tildeInAssignment().MatchString(w.Text) && release.TildeInAssignment.Applies()
	writesExpanded := access.Writes && mayExpand
	return escapesRules(access) || climbsBack || hasLateTilde || writesExpanded
}

var (
	namesCwd = lazy.Regexp("\\$PWD\\b|\\$\\{PWD\\}|\\$\\(pwd\\)|`pwd`")
	// mayMisname finds what could make those stand for something else.
	mayMisname = lazy.Regexp(`['\\]|\b(cd|pushd|popd)\b|PWD=`)
)

// deniedWithCwd tries the rules on files again, with the working directory written out.
func (s *Simulator) deniedWithCwd(line string) (Ruling, bool) {
	if !strings.ContainsAny(line, "$`") || !namesCwd().MatchString(line) || mayMisname().MatchString(line) || strings.ContainsAny(s.Cwd, "$`") {
		return Ruling{}, false
	}
	r := s.checkBash(namesCwd().ReplaceAllLiteralString(line, s.Cwd))
	return r, r.Verdict == policy.Deny && r.Rule != nil && r.Rule.Tool != rules.Bash
}

// denials checks files where only a deny rule counts.
func (s *Simulator) denials(at workingFolder, files ...commands.Access) (denials []Ruling) {
	for _, access := range files {
		if r := s.checkAccess(access, at, true); r.Verdict == policy.Deny {
			denials = append(denials, r)
		}
	}
	return denials
}

func hasBraces(written string) bool { return strings.ContainsAny(written, "{}") }

// doubtfulFolder returns the first folder that a path enters and leaves again by `..`, and that may not exist.
func (s *Simulator) doubtfulFolder(from, written string) string {
	for i := range len(written) {
		if i > 0 && strings.HasPrefix(written[i:]+"/", "/../") && path.Base(written[:i]) != ".." {
			if folder := s.folderAt(from).Resolve(written[:i]); !strings.HasPrefix(s.Cwd+"/", strings.TrimSuffix(folder, "/")+"/") {
				return written[:i]
			}
		}
	}
	return ""
}

// doubtFolder leaves a denial open if it holds only where a folder exists: Claude Code follows
// a `..` on the disk, and consults no rule if that fails.
func (s *Simulator) doubtFolder(call policy.Call, denied Ruling) Ruling {
	without := *s
	without.lacksDoubtfulFolders = true
	if s.sifted != nil {
		sifted := *s.sifted
		sifted.lacksDoubtfulFolders = true
		without.sifted = &sifted
	}
	other := without.Rule(call)
	outcomes := []policy.Verdict{other.Verdict, policy.Deny}
	switch other.Verdict {
	case policy.Deny:
		return other
	case policy.Depends:
		outcomes = anyOutcome
	}
	return denied.dependsOn(codes.WhyFolderMayBeMissing, "whether the folder "+words.Code(denied.restsOnFolder)+" exists, as rules see past its `..` only then", doc.Value{}, outcomes...)
}
