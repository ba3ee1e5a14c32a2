// Package lint finds the rules and keys of settings that do not do what they seem to. What a
// finding says of a call has been put to the simulator first.
package lint

import (
	"cmp"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/reach"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/policy"
)

// Work is counted in comparisons of two short rules, so that a huge file gets a quick answer, and always the same.
const (
	maxWork     = 5_000_000
	workPerRule = 50
	workPerCall = 500
)

type linter struct {
	*config.Config
	// manual is in the mode `default`, and session in the mode that the settings start in.
	manual, session *simulate.Simulator
	// size is the work of going through all the rules once.
	work, size int

	// first has the earliest rule of each meaning.
	first   map[meaning]*rules.Rule
	exempts map[ruleList]bool
	// relative has the lists in which a relative path rule has been seen so far.
	relative map[ruleList]bool
	secrets  *strings.Replacer
	report
}

// A ruleList is the rules on one tool in one list of one file.
type ruleList struct {
	file *doc.File
	list policy.Verdict
	tool string
}

func listOf(r *rules.Rule) ruleList { return ruleList{r.At.File(), r.List, r.Tool} }

// Findings lints settings as if every file loaded, since its rules will count once it does.
// It passes over the rules that the known findings are about.
func Findings(c *config.Config, known []finding.Finding) []finding.Finding {
	isKnown := map[finding.Place]bool{}
	for _, f := range known {
		isKnown[f.Place] = true
	}
	isDue := func(r *rules.Rule) bool { return len(known) == 0 || !r.At.Exists() || !isKnown[r.At.Place()] }
	return lintSome(c, func(config.Source) bool { return true }, isDue)
}

// FindingsIn lints the rules and the settings that stand in one file, such as a skill or a workflow.
func FindingsIn(c *config.Config, name string) []finding.Finding {
	isDue := func(r *rules.Rule) bool { return r.At.Exists() && strings.HasPrefix(r.At.File().Name, name) }
	return lintSome(c, func(source config.Source) bool { return source.IsInline }, isDue)
}

func lintSome(c *config.Config, isSourceDue func(config.Source) bool, isDue func(*rules.Rule) bool) []finding.Finding {
	c = cmp.Or(c.Repaired(), c)
	l := newLinter(c)
	found := l.checkSecrets()
	for _, source := range c.Sources {
		if isSourceDue(source) {
			found = append(found, l.checkKeys(source)...)
		}
	}
	l.survey()
	for _, r := range c.Written {
		if !isDue(r) {
			continue
		}
		l.work += workPerRule
		if l.work > maxWork || len(l.groups) >= doc.MaxFindings {
			l.add(r, newProblem(codes.LimitLint, "There are too many rules to lint them all: this one and those after it were not checked."))
			break
		}
		l.add(r, l.check(r))
	}
	return append(found, l.findings()...)
}

// Problem is what keeps one rule from matching.
type Problem struct {
	Code    *codes.Finding
	Message string
	// Replacement is the rule that was probably meant, or "".
	Replacement string
	IsDead      bool
}

// Problems returns, by their entries, the rules that can decide no call.
func Problems(c *config.Config) map[doc.Value]Problem {
	l := newLinter(c)
	l.checkSecrets() // No message may repeat one.
	l.survey()
	problems := map[doc.Value]Problem{}
	for _, r := range c.Written {
		for _, check := range []func(*rules.Rule) *problem{l.dropped, l.toolName, l.unreadSpecifier, l.deadDomain, l.deadPath, l.deadCommand, l.shadowed} {
			if p := check(r); p != nil {
				problems[r.At] = Problem{p.code, p.message, p.replacement, p.severity != finding.Hint}
				break
			}
		}
	}
	return problems
}

func newLinter(c *config.Config) *linter {
	return &linter{
		Config: c, manual: simulate.New(c, string(config.Default)), session: simulate.New(c, c.Context.Mode),
		first: map[meaning]*rules.Rule{}, exempts: map[ruleList]bool{}, relative: map[ruleList]bool{},
	}
}

func (l *linter) survey() {
	for _, r := range l.Written {
		l.size += cost(r)
		if m := meaningOf(r); l.first[m] == nil {
			l.first[m] = r
		}
		if strings.HasPrefix(r.Specifier, "!") {
			l.exempts[listOf(r)] = true
		}
	}
}

func cost(r *rules.Rule) int {
	if isPathRule(r) {
		return 20 + len(r.Text)/4
	}
	return 1 + len(r.Text)/64
}

// check returns the gravest thing to say of a rule, or nil: one mistake, one finding.
func (l *linter) check(r *rules.Rule) *problem {
	if l.SourceOf(r.At).IsUnread() {
		return nil // The whole file has its finding.
	}
	for _, check := range []func(*rules.Rule) *problem{
		l.discarded, l.dropped, l.hidden, l.toolName, l.parameter, l.unreadSpecifier, l.unheededAsk, l.deadDomain, l.deadPath, l.deadCommand,
		l.shadowed, l.protected, l.repeated, l.wildSubcommand, l.interpreter, l.gluedStar, l.localDeny, l.wayRound,
	} {
		if p := check(r); p != nil {
			return p
		}
	}
	return nil
}

// decide is what the rules give for a call in the mode `default`, whatever a hook may add.
func (l *linter) decide(call policy.Call) policy.Verdict {
	l.work += workPerCall + l.size
	return byRules(l.manual.Rule(call))
}

func byRules(r simulate.Ruling) policy.Verdict {
	if r.Dependence != nil {
		return r.Dependence.RulesAlone
	}
	return r.Verdict
}

// runsUnasked reports whether a call is sure to run in the session, with its mode and hooks.
func (l *linter) runsUnasked(call policy.Call) bool {
	l.work += workPerCall + l.size
	return l.session.Rule(call).Verdict == policy.Allow
}

func (l *linter) isSandboxed() bool { return l.Value(config.Scopes, "sandbox", "enabled").IsTrue() }

// alone decides a call under no other rule than r.
func (l *linter) alone(r *rules.Rule, call policy.Call) simulate.Ruling {
	l.work += workPerCall
	source := config.Source{Scope: cmp.Or(r.Scope, doc.ScopeProject)}
	name := "settings.json"
	if r.At.Exists() {
		name = r.At.File().Name
	}
	source.File = doc.Read(doc.Document{Name: name, Text: `{"permissions":{"` + string(r.List) + `":[` + doc.Quote(r.Text) + `]}}`})
	return simulate.New(config.Load([]config.Source{source}, doc.Context{Cwd: l.Cwd, Home: l.Home}), string(config.Default)).Rule(call)
}

// respelt returns a rule with another text in the place of r.
func respelt(r *rules.Rule, text string) *rules.Rule {
	other := rules.Parse(text, r.List)
	other.Scope = r.Scope
	other.At = r.At
	other.Origin = r.Origin
	return other
}

// ifMissed returns p with the fix of writing meant, unless r already decides the call that meant is about.
func (l *linter) ifMissed(r *rules.Rule, meant string, p *problem) *problem {
	if call, found := reach.Example(l.Config, respelt(r, meant)); found && l.alone(r, call).Rule != nil {
		return nil
	}
	return l.revive(r, meant, p)
}

// revive gives p the fix that makes a dead rule work.
func (l *linter) revive(r *rules.Rule, meant string, p *problem) *problem {
	if respelt(r, meant).Fault != rules.Sound {
		return p
	}
	p.message += " Write " + l.code(meant) + "."
	if r.List == policy.Allow {
		p.allows = "more"
	}
	return l.rewrite(meant, p)
}

// rewrite gives p the fix of another text, unless the fix would repeat a secret.
func (l *linter) rewrite(text string, p *problem) *problem {
	if l.secrets.Replace(text) == text {
		p.replacement = text
	}
	return p
}

// nothing is the consequence of a rule that matches no call.
func nothing(r *rules.Rule) string {
	return map[policy.Verdict]string{policy.Allow: "allows nothing", policy.Ask: "holds nothing back", policy.Deny: "denies nothing"}[r.List]
}
