package advise

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/commands"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/policy"
)

// Each rule that is tried loads the settings again, so long lines get no rule per command.
const (
	maxCandidates = 24
	maxLine       = 4000
)

// candidates returns sets of rules for a list that might cover a call, the narrowest first.
// They are guesses, which the simulator has to confirm.
func candidates(s *simulate.Simulator, list policy.Verdict, call policy.Call) [][]string {
	tool, scope := rules.Canonical(call.Tool), fittingFile(s, list).Scope
	argument := call.Input.Get(rules.MainInput(tool)).Str()
	one := func(text string) [][]string { return [][]string{{text}} }
	switch tool {
	case rules.Bash, rules.Monitor:
		return commandCandidates(s, list, scope, strings.TrimSpace(argument))
	case rules.PowerShell:
		return one(rules.Spell(tool, argument))
	case rules.Read, "Glob", "Grep":
		file := pathRule(s, scope, rules.Read, argument)
		return [][]string{{file}, {strings.TrimSuffix(file, ")") + "/**)"}}
	case rules.Edit, rules.Write, "NotebookEdit":
		return one(pathRule(s, scope, rules.Edit, argument))
	case rules.WebFetch:
		address, err := url.Parse(argument)
		if err != nil || address.Hostname() == "" {
			return nil
		}
		return one(rules.Spell(tool, "domain:"+rules.NormalHost(address.Hostname())))
	case rules.Agent, rules.Skill:
		if name := cmp.Or(call.Input.Get("subagent_type").Str(), call.Input.Get("skill").Str()); name != "" {
			return [][]string{{rules.Spell(tool, name)}, {tool}}
		}
	}
	return one(tool)
}

func commandCandidates(s *simulate.Simulator, list policy.Verdict, scope doc.Scope, line string) [][]string {
	if line == "" || len(line) > maxLine {
		return nil
	}
	var asking, acting, reading, files []string
	script := shell.ParseAt(line, s.Home)
	for _, c := range script.Commands {
		if text := c.String(); commands.IsReadOnly(c.Inner()) {
			reading = append(reading, rules.Spell(rules.Bash, text))
		} else if text != "" && s.Rule(policy.NewCall(rules.Bash, `{"command":`+doc.Quote(text)+"}")).Verdict == policy.Allow {
			acting = append(acting, rules.Spell(rules.Bash, text))
		} else if text != "" {
			asking = append(asking, rules.Spell(rules.Bash, text))
		}
	}
	for _, file := range namedFiles(s, script) {
		files = append(files, file.rule(s, scope))
	}
	// To restrict a line, one of its commands will do: the least harmless comes first.
	var sets [][]string
	if each := slices.Concat(asking, acting, reading); list != policy.Allow {
		sets = slices.Collect(slices.Chunk(each[:min(len(each), maxCandidates)], 1))
	} else if all := distinct(append(each, files...)); len(all) > 0 && len(all) <= maxCandidates {
		sets = [][]string{all}
	}
	return append(sets, []string{rules.Spell(rules.Bash, line)})
}

func accesses(c shell.Command) []commands.Access {
	all := slices.Clone(commands.Files(c.Inner()))
	for _, redirect := range c.Redirects {
		if redirect.Kind == shell.Reads || redirect.Kind == shell.Writes {
			all = append(all, commands.Access{Path: redirect.Target, Writes: redirect.Kind == shell.Writes})
		}
	}
	return all
}

func distinct(texts []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(texts, func(text string) bool {
		defer func() { seen[text] = true }()
		return seen[text]
	})
}

var globEscaper = strings.NewReplacer("*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`)

// pathRule spells a rule for one file alone, as a settings file of a scope has to.
func pathRule(s *simulate.Simulator, scope doc.Scope, tool, written string) string {
	return rules.Spell(tool, patternOf(s, scope, s.Resolve(written)))
}

// folderRule covers all that a folder holds.
func folderRule(s *simulate.Simulator, scope doc.Scope, tool, folder string) string {
	// Where a pattern starts depends on the path's depth, so this takes that of a file in the folder.
	start, _ := path.Split(patternOf(s, scope, path.Join(folder, "file")))
	return rules.Spell(tool, start+"**")
}

func patternOf(s *simulate.Simulator, scope doc.Scope, file string) string {
	pattern := "/" + file
	inProject, isInProject := paths.Within(s.Cwd, file)
	inHome, isInHome := paths.Within(s.Home, file)
	switch isOfProject := isInProject && inProject != "" && (scope == doc.ScopeProject || scope == doc.ScopeLocal); {
	case isOfProject && strings.Contains(inProject, "/"):
		pattern = "./" + inProject
	case isOfProject:
		pattern = "/" + inProject // `./name` would match at any depth.
	case isInHome && inHome != "":
		pattern = "~/" + inHome
	}
	return globEscaper.Replace(pattern)
}
