package reach

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
)

// maxSegments bounds the work of comparing two patterns, and of finding an example of one.
const maxSegments = 64

// ContainsPaths reports whether outer covers every path that inner covers.
func ContainsPaths(outer, inner paths.Pattern) bool {
	wide := fromRoot(outer)
	narrow := fromRoot(inner)
	if outer.Exempts || inner.Exempts || len(wide) > maxSegments || len(narrow) > maxSegments {
		return false
	}
	// reached[n] says that the segments of outer so far contain the first n of inner.
	reached := make([]bool, len(narrow)+1)
	reached[0] = true
	for i, segment := range wide {
		// A last `*` covers all below it, and so whatever `**` and the rest stand for.
		takesRest := segment == "*" && i == len(wide)-1 && !outer.OnlyFolders
		next := make([]bool, len(reached))
		for n := range reached {
			if segment == "**" {
				next[n] = reached[n] || (n > 0 && next[n-1])
			} else if n > 0 && reached[n-1] {
				next[n] = takesRest || containsNames(segment, narrow[n-1])
			}
		}
		reached = next
	}
	if outer.OnlyFolders && !inner.OnlyFolders {
		reached = reached[:len(narrow)]
	}
	return slices.Contains(reached, true)
}

// FixedFolder returns the path that holds all that a pattern covers, as far as its names are spelt out.
func FixedFolder(p paths.Pattern) string {
	wild := slices.IndexFunc(append(slices.Clip(p.Segments), "*"), func(segment string) bool { return strings.ContainsAny(segment, `*?[\`) })
	return path.Join(p.Base, path.Join(p.Segments[:wild]...))
}

var quoteName = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`)

// fromRoot returns a pattern's segments after those of its base. They never end in `**`, as `*`
// covers the same there.
func fromRoot(p paths.Pattern) []string {
	base := strings.FieldsFunc(quoteName.Replace(strings.ToLower(p.Base)), func(r rune) bool { return r == '/' })
	segments := slices.Concat(base, p.Segments)
	if last := len(segments) - 1; last >= 0 && segments[last] == "**" {
		segments[last] = "*"
	}
	return segments
}

// containsNames compares the patterns of one file name.
func containsNames(outer, inner string) bool {
	switch {
	case inner == "**":
		return false
	case outer == inner, outer == "*":
		return true
	case !strings.ContainsAny(inner, `*?[\`):
		return matchesName(outer, inner)
	}
	return !strings.ContainsAny(outer+inner, `?[\`+anyText) && rules.Glob(outer, strings.ReplaceAll(inner, "*", anyText))
}

func matchesName(segment, name string) bool {
	matches, _ := path.Match(strings.ReplaceAll(segment, "[!", "[^"), name)
	return matches
}
