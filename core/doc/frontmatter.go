package doc

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/lazy"
)

// Claude Code gives the front matter of a skill or a subagent a second try if it is not valid YAML:
// it takes each value that looks like YAML syntax for plain text. Recorded as "extensions" and "agents".

// looseFrontMatter is the hint to read a file that way.
const looseFrontMatter Syntax = "loose front matter"

var (
	// firstLineFrontMatter has to start on the first line, and may be empty.
	firstLineFrontMatter = lazy.Regexp(`(?s)\A---[ \t]*\r?\n((?:.*?\n)??)---[ \t]*(?:\r?\n|\z)`)
	topLevelPair         = lazy.Regexp(`^([a-zA-Z_-]+:[ \t]+)(\S.*?)\s*$`)
	looksLikeSyntax      = lazy.Regexp("[{}\\[\\]*&#!|>%@`]|: ")
	blockScalarHeader    = lazy.Regexp(`^[|>][-+\d]*$`)
)

func (f *File) readAsClaudeCode(within Span) {
	f.Body = within
	match := firstLineFrontMatter().FindStringSubmatchIndex(f.Text[within.Start:min(within.End, within.Start+MaxYAMLSize)])
	if match != nil {
		f.readLooseYAML(Span{within.Start + match[2], within.Start + match[3]})
		f.Body.Start = within.Start + match[1]
	}
	f.Syntax = SyntaxMarkdown
}

func (f *File) readLooseYAML(within Span) {
	trial := &File{Text: f.Text}
	trial.readYAML(within)
	if trial.IsWhole() {
		f.readYAML(within)
		return
	}
	text, standIns := withPlainValues(f.Text[within.Start:within.End])
	f.readYAMLAs(within, text, standIns)
}

// withPlainValues puts an empty string in the place of each value that is to be taken as it stands,
// and spaces in the place of tabs that indent.
func withPlainValues(text string) (mended string, standIns map[int]string) {
	standIns = map[int]string{}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		content := strings.TrimLeft(line, "\t")
		lines[i] = strings.Repeat(" ", len(line)-len(content)) + content
		pair := topLevelPair().FindStringSubmatch(line)
		if pair != nil && needsQuotes(pair[2]) {
			lines[i] = pair[1] + `""`
			standIns[i+1] = pair[2]
		}
	}
	return strings.Join(lines, "\n"), standIns
}

func needsQuotes(value string) bool {
	isWrappedIn := func(opening, closing string) bool {
		return len(value) > 1 && strings.HasPrefix(value, opening) && strings.HasSuffix(value, closing)
	}
	switch {
	case isWrappedIn(`"`, `"`), isWrappedIn("'", "'"), blockScalarHeader().MatchString(value):
		return false
	case isWrappedIn("[", "]") && yamlTooDeep(value) < 0:
		return yaml.Unmarshal([]byte("key: "+value), new(yaml.Node)) != nil
	}
	return looksLikeSyntax().MatchString(value)
}

// guessFrontMatter sets [File.Partial] where only the second try can read the front matter,
// so that a pasted skill or subagent is told for one.
func (f *File) guessFrontMatter(within Span) {
	if f.IsWhole() || slices.ContainsFunc(f.Findings, func(found finding.Finding) bool { return codes.Limit.Has(found) }) {
		return
	}
	trial := &File{Name: f.Name, Text: f.Text}
	trial.readLooseYAML(within)
	f.Partial = trial.Root()
}
