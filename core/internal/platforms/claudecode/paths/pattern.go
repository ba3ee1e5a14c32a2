package paths

import (
	"path"
	"slices"
	"strings"
)

// Pattern is the specifier of a Read or Edit rule: a gitignore pattern under a base folder.
type Pattern struct {
	Base string
	// Segments are in lower case, as case does not count. A pattern that fits at any depth starts with `**`.
	Segments []string
	// IsRelative says that no `/`, `~/` or `//` chose the base.
	IsRelative bool
	// Exempts says that the pattern starts with `!`.
	Exempts     bool
	OnlyFolders bool
}

// ParsePattern reads a specifier. A leading `/` stands for scopeBase. Deny and ask rules are
// restrictive, which makes them reach further.
func ParsePattern(specifier string, folders Folders, scopeBase string, isRestrictive bool) Pattern {
	p := Pattern{Base: folders.Cwd}
	text, exempts := strings.CutPrefix(strings.TrimRight(specifier, " "), "!")
	p.Exempts = exempts
	switch {
	case exempts:
		p.IsRelative = true
	case strings.HasPrefix(text, "//"):
		p.Base = "/"
		text = text[1:]
	case strings.HasPrefix(text, "~/"):
		p.Base = folders.Home
		text = text[1:]
	case strings.HasPrefix(text, "/"):
		p.Base = scopeBase
	default:
		p.IsRelative = true
	}
	if strings.HasPrefix(text, "#") && !isRestrictive {
		return p // A comment, as in gitignore.
	}
	if !exempts {
		text = strings.TrimPrefix(text, "./")
	}
	for strings.Contains(text, "//") {
		text = strings.ReplaceAll(text, "//", "/")
	}
	if strings.HasSuffix(text, "/**/") {
		text = strings.TrimSuffix(text, "/")
	} else if folder, isTree := strings.CutSuffix(text, "/**"); isTree && folder != "" {
		text = folder
		if !isRestrictive && !strings.Contains(folder, "/") {
			text = "/" + folder
		}
	}
	text, p.OnlyFolders = strings.CutSuffix(text, "/")
	if !strings.Contains(text, "/") {
		text = "**/" + text
	}
	p.Segments = strings.Split(plainClasses.Replace(strings.ToLower(strings.TrimPrefix(text, "/"))), "/")
	return p
}

// plainClasses rewrites classes for [path.Match]: none can be negated, and a dash at either end is a dash.
var plainClasses = strings.NewReplacer("[^", `[\^`, "[-", `[\-`, `\-`, `\-`, "-]", `\-]`)

// Covers reports whether the pattern matches a path or one of its folders.
func (p Pattern) Covers(file string) bool { return slices.Contains(p.matchesByDepth(file), true) }

// matchesByDepth tells for each of a path's folders below the base, and then for the path, whether the pattern matches it.
func (p Pattern) matchesByDepth(file string) []bool {
	relative, found := Within(strings.ToLower(p.Base), strings.ToLower(file))
	if !found || relative == "" || p.Segments == nil {
		return nil
	}
	names := strings.Split(relative, "/")
	// reached[n] says that the segments so far match the first n names.
	reached := make([]bool, len(names)+1)
	reached[0] = true
	for i, segment := range p.Segments {
		next := make([]bool, len(reached))
		for n := range reached {
			switch {
			case segment == "**":
				takesNoName := reached[n] && i < len(p.Segments)-1 // A final `**` needs at least one.
				takesThisName := n > 0 && (next[n-1] || reached[n-1])
				next[n] = takesNoName || takesThisName
			case n > 0 && reached[n-1]:
				next[n], _ = path.Match(segment, names[n-1])
			}
		}
		reached = next
		if !slices.Contains(reached, true) {
			break
		}
	}
	reached[len(names)] = reached[len(names)] && !p.OnlyFolders
	return reached[1:]
}

// Match returns the index of the pattern that covers a path, or -1, among the patterns of one
// source in their order. The last to match a folder or the file wins, and nothing in a covered
// folder can be exempted.
func Match(patterns []Pattern, file string) int {
	if i := slices.IndexFunc(patterns, func(p Pattern) bool { return !p.IsRelative && p.Covers(file) }); i >= 0 {
		return i
	}
	return MatchRelative(patterns, file)
}

// MatchRelative is [Match] among the relative patterns alone.
func MatchRelative(patterns []Pattern, file string) int {
	var winners []int
	for i, p := range patterns {
		if !p.IsRelative {
			continue
		}
		for depth, matches := range p.matchesByDepth(file) {
			if depth == len(winners) {
				winners = append(winners, -1)
			}
			if matches {
				winners[depth] = i
			}
		}
	}
	for _, i := range winners {
		if i >= 0 && !patterns[i].Exempts {
			return i
		}
	}
	return -1
}
