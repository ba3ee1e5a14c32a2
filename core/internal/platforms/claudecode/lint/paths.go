package lint

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/reach"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/policy"
)

func isPathRule(r *rules.Rule) bool {
	return (r.Tool == rules.Read || r.Tool == rules.Edit) && !r.IsWholeTool()
}

// rootFolders are at the root of a machine, and seldom of a project.
var rootFolders = strings.Fields("home Users root etc usr var tmp opt mnt Volumes Library Applications System proc sys srv")

func hasRootFolder(specifier string) bool {
	rest, hasSlash := strings.CutPrefix(strings.TrimPrefix(specifier, "/private"), "/") // As in macOS's `/private/tmp`.
	top, _, _ := strings.Cut(rest, "/")
	return hasSlash && slices.Contains(rootFolders, top)
}

func (l *linter) deadPath(r *rules.Rule) *problem {
	if !isPathRule(r) {
		return nil
	}
	written, text, pattern := r.Specifier, l.code(r.Text), l.Pattern(r)
	followsRelative := l.relative[listOf(r)]
	l.relative[listOf(r)] = followsRelative || (pattern.IsRelative && !pattern.Exempts)
	to := func(specifier string, p *problem) *problem { return l.ifMissed(r, r.Tool+"("+specifier+")", p) }
	dead := func(cause string) *problem {
		return newProblem(codes.RulePathSyntax, "%s does not match what it seems to: %s.", text, cause).of(cause)
	}
	top, rest, _ := strings.Cut(written, "/")
	switch {
	case pattern.Exempts && r.List != policy.Allow && !followsRelative:
		return newProblem(codes.RuleIdleExemption, "%s exempts nothing: a `!` reaches only the relative %s rules before it in the same list.", text, l.code(r.Tool))
	case pattern.Exempts:
	case top == "" && !strings.HasPrefix(rest, "/"):
		return l.singleSlash(r, pattern)
	case paths.IsWindows(written):
		return to("/"+paths.Posix(written), dead("by the docs, Windows paths are compared in the form `//c/folder`"))
	case top == "$HOME", top == "${HOME}":
		return to("~/"+rest, dead("variables are not expanded in a path"))
	case strings.HasPrefix(top, "$") && top == strings.ToUpper(top):
		return dead("variables are not expanded in a path")
	case written[0] == ' ':
		return to(strings.TrimSpace(written), dead("the space counts as a part of the name"))
	case slices.Contains(strings.Split(written, "/"), ".."):
		return dead("`..` is not resolved in a path. Start with `//` for the root, or with `~/`")
	case hasAlternatives(written):
		return spelledOut(r, dead("`{a,b}` is not expanded in a path. Write one rule for each"))
	}
	return nil
}

// spelledOut gives a problem the fix of one rule for each alternative, unless those are nested or too many.
func spelledOut(r *rules.Rule, p *problem) *problem {
	const most = 32
	texts := []string{r.Text}
	for hasAlternatives(texts[0]) {
		var expanded []string
		for _, text := range texts {
			before, rest, _ := strings.Cut(text, "{")
			inside, after, _ := strings.Cut(rest, "}")
			if strings.Contains(inside, "{") || len(expanded) > most {
				return p
			}
			for alternative := range strings.SplitSeq(inside, ",") {
				expanded = append(expanded, before+alternative+after)
			}
		}
		texts = expanded
	}
	p.replacement = texts[0]
	p.further = texts[1:]
	if r.List == policy.Allow {
		p.allows = "more"
	}
	return p
}

func hasAlternatives(pattern string) bool {
	_, rest, _ := strings.Cut(pattern, "{")
	inside, _, isClosed := strings.Cut(rest, "}")
	return isClosed && strings.Contains(inside, ",")
}

func (l *linter) singleSlash(r *rules.Rule, pattern paths.Pattern) *problem {
	base := "the project"
	if pattern.Base != l.Cwd {
		base = l.code(l.brief(pattern.Base))
	}
	switch {
	case hasRootFolder(r.Specifier), strings.HasPrefix(r.Specifier, l.Cwd+"/"):
		return l.ifMissed(r, r.Tool+"(/"+r.Specifier+")",
			newProblem(codes.RuleSingleSlash, "%s points into %s, as one `/` does not stand for the root: an absolute path starts with `//`.", l.code(r.Text), base))
	case r.Scope == doc.ScopeUser:
		return newProblem(codes.RuleSingleSlash.As(finding.Hint), "In user settings, %s points into %s, not into the project. Start with `./` for the working directory, or `//` for the root.", l.code(r.Text), base)
	}
	return nil
}

// brief writes a path as a person in the working directory would.
func (l *linter) brief(file string) string {
	if relative, found := paths.Within(l.Cwd, file); found && relative != "" {
		return relative
	}
	if relative, found := paths.Within(l.Home, file); found {
		return path.Join("~", relative)
	}
	return file
}

// ownFolders may hold the files under `.claude` that Claude Code writes freely.
var ownFolders = strings.Fields("plans projects jobs memory agent-memory")

func (l *linter) protected(r *rules.Rule) *problem {
	if r.List != policy.Allow || r.Tool != rules.Edit || r.IsWholeTool() {
		return nil
	}
	pattern := l.Pattern(r)
	// With its wildcards left in, the pattern is protected only by a name that all its paths have.
	part := paths.Protected(path.Join(pattern.Base, path.Join(pattern.Segments...)))
	call, found := reach.Example(l.Config, r)
	if part == "" || !found || slices.ContainsFunc(pattern.Segments, func(name string) bool { return slices.Contains(ownFolders, name) }) ||
		l.alone(r, call).Verdict != policy.Ask {
		return nil
	}
	return newProblem(codes.RuleProtectedPath, "%s does not spare the prompt for %s: %s is protected, and only the mode `bypassPermissions` writes there unasked.",
		l.code(r.Text), l.code(l.brief(reach.Subject(call))), l.code(part))
}

// localDeny finds the denies of user settings that seem to hold everywhere.
func (l *linter) localDeny(r *rules.Rule) *problem {
	if r.List != policy.Deny || r.Scope != doc.ScopeUser || !isPathRule(r) || !l.Pattern(r).IsRelative {
		return nil
	}
	if strings.Trim(r.Specifier, "./*") == "" {
		return nil // It is about the project as a whole, and from the root it would deny every file.
	}
	elsewhere := l.Pattern(r)
	elsewhere.Base = path.Join(l.Home, "other")
	file, found := reach.ExamplePath(elsewhere, r.Specifier)
	call := reach.Call(r.Tool, file)
	if !found || l.decide(call) == policy.Deny {
		return nil
	}
	meant := r.Tool + "(//**/" + strings.TrimPrefix(strings.TrimPrefix(r.Specifier, "./"), "**/") + ")"
	p := newProblem(codes.RuleRelativeDeny, "Even in user settings, %s reaches only the workspace, so not %s.", l.code(r.Text), l.code(l.brief(file)))
	if l.runsUnasked(call) {
		p.severity, p.message = finding.Warning, p.message+" That call runs unasked."
	}
	if l.exempts[listOf(r)] {
		return p // A `!` would no longer reach the rule.
	}
	return l.revive(r, meant, p)
}
