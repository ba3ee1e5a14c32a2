package advise

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/internal/risk"
	"github.com/permlens/permlens/core/policy"
)

func fileNeed(s *simulate.Simulator, tool, file string, isFolder bool) need {
	scope := fittingFile(s, policy.Allow).Scope
	folder := file
	if !isFolder {
		folder = path.Dir(file)
	}
	widest := widestFolder(s, folder)
	n := need{
		rule: pathRule(s, scope, tool, file), withheld: whyNotPath(s, tool, file),
		family: folderRule(s, scope, tool, widest), familyWithheld: whyNotPath(s, tool, widest),
		folder: folderRule(s, scope, tool, folder),
	}
	if isTooWide(s, folder) {
		n.familyWithheld = "The folder holds far more than these files."
	}
	if isFolder {
		n.rule = n.folder
		n.withheld = cmp.Or(n.withheld, n.familyWithheld)
	}
	return n
}

// widestFolder goes up to the top of the project, as work moves about within `src` or `cmd`. A hidden folder keeps to its own.
func widestFolder(s *simulate.Simulator, folder string) string {
	inner, isInProject := paths.Within(s.Cwd, folder)
	if !isInProject || inner == "" || inner[0] == '.' {
		return folder
	}
	top, _, _ := strings.Cut(inner, "/")
	return path.Join(s.Cwd, top)
}

func isTooWide(s *simulate.Simulator, folder string) bool {
	_, holdsProject := paths.Within(folder, s.Cwd)
	_, holdsHome := paths.Within(folder, s.Home)
	// The log's user need not be the one whose home the case assumes.
	isAnyHome := slices.Contains([]string{"/home", "/Users"}, path.Dir(folder))
	return holdsProject || holdsHome || isAnyHome || strings.Count(folder, "/") < 2
}

func whyNotPath(s *simulate.Simulator, tool, file string) string {
	relative, isInProject := paths.Within(s.Cwd, file)
	if isInProject {
		return whyNotInProject(tool, relative)
	}
	_, isTemporary := paths.Within("/tmp", file)
	isOfSystem := strings.Contains(file, "/.") || strings.Contains(file+"/", "/etc/") || strings.HasPrefix(file, "/proc/")
	switch {
	case risk.NamesSecret(file) || isOfSystem:
		return risk.WhySecret
	case tool == rules.Edit && !isTemporary:
		return "It would let files outside the project be changed."
	}
	return ""
}

func whyNotInProject(tool, relative string) string {
	switch {
	case risk.NamesSecret(relative) && !risk.IsSourceFile(relative):
		return risk.WhySecret
	case tool == rules.Edit && risk.ReachesPipeline(relative):
		return "It would let the project's pipelines be changed, which run with its secrets."
	}
	return ""
}
