// Package tidy finds the allow rules of a settings file that can go without any call getting more.
package tidy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/edit"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/lint"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/reach"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/mask"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

// MaxRules bounds the allow rules of a file, as each is held against the others.
const MaxRules = 5000

type tidier struct {
	*config.Config
	file *doc.File
	own  []*rules.Rule
	// gone has the rules that have been removed so far.
	gone   map[*rules.Rule]bool
	report review.Tidied
}

// Tidy works on one file by itself, so that the result holds whatever the other files are. isUsed is nil without logs.
func Tidy(source config.Source, context doc.Context, isUsed func(doc.Value) bool) review.Tidied {
	alone := doc.Context{Cwd: context.Cwd, Home: context.Home}
	t := &tidier{Config: config.Load([]config.Source{source}, alone), file: source.File, gone: map[*rules.Rule]bool{}}
	t.report = review.Tidied{Removed: []review.Removal{}, Offers: []review.Offer{}}
	t.own = slices.DeleteFunc(slices.Clone(t.Written), func(r *rules.Rule) bool { return r.List != policy.Allow })
	problems := lint.Problems(t.Config)
	t.removeRepeatedAndDead(problems)
	t.removeCovered()
	if entries := t.entries(func(r *rules.Rule) bool { return t.gone[r] }); entries != nil {
		t.report.Fix = t.removing(entries)
	}
	t.offer(review.Secret, "may hold a secret. Remove them, and change the secret.", t.holdsSecret())
	if isUsed != nil {
		t.offer(review.Unused, "decided no call of these logs.", func(r *rules.Rule) bool { return !isUsed(r.At) })
	}
	t.offerRepairs(problems)
	slices.SortStableFunc(t.report.Removed, func(a, b review.Removal) int { return a.Place.Start - b.Place.Start })
	return t.report
}

func (t *tidier) remove(r *rules.Rule, cause review.Cause, why string) {
	t.gone[r] = true
	t.report.Removed = append(t.report.Removed, review.Removal{Rule: r.Text, Cause: cause, Why: why, Place: r.At.Place()})
}

func (t *tidier) removeRepeatedAndDead(problems map[doc.Value]lint.Problem) {
	isSeen := map[string]bool{}
	for _, r := range t.own {
		problem := problems[r.At]
		switch {
		case isSeen[r.Text]:
			t.remove(r, review.Repeated, "It stands in the list already.")
		case r.Fault != rules.Sound, problem.IsDead && t.decidesNothing(r):
			t.remove(r, review.Dead, cmp.Or(problem.Message, "Claude Code drops it."))
		}
		isSeen[r.Text] = true
	}
}

// decidesNothing puts a rule's own example to the simulator, as a check on the lint.
func (t *tidier) decidesNothing(r *rules.Rule) bool {
	call, exists := reach.Example(t.Config, r)
	return !exists || simulate.New(t.Config, string(config.Default)).Rule(call).Rule != r
}

// removeCovered goes from the last rule to the first, so that of two with one meaning the earlier stays.
func (t *tidier) removeCovered() {
	differsInAuto := 0
	for _, inner := range slices.Backward(t.own) {
		if t.gone[inner] {
			continue
		}
		at := slices.IndexFunc(t.own, func(outer *rules.Rule) bool { return outer != inner && !t.gone[outer] && t.standsFor(outer, inner) })
		if at < 0 {
			continue
		}
		why := words.Code(t.own[at].Text) + " covers it."
		if t.own[at].IsSetAsideInAuto() && !inner.IsSetAsideInAuto() {
			why += " In the mode `auto`, the classifier now decides instead."
			differsInAuto++
		}
		t.remove(inner, review.Covered, why)
	}
	if differsInAuto > 0 {
		t.report.Notes = append(t.report.Notes, "The mode `auto` sets aside the broader rule for "+words.Count(differsInAuto, "removed rule")+", so there the classifier now decides their calls.")
	}
}

// standsFor reports whether one allow rule lets every call run that another does. To match it is not
// always enough: only an exact rule allows a line with several commands or with odd syntax.
func (t *tidier) standsFor(outer, inner *rules.Rule) bool {
	hasExemption := strings.HasPrefix(inner.Specifier, "!") || strings.HasPrefix(outer.Specifier, "!")
	if outer.Fault != rules.Sound || hasExemption || !mayStartAlike(outer, inner) {
		return false
	}
	if doesMore(inner, outer) || !reach.Contains(t.Config, outer, inner) {
		return false
	}
	call, exists := reach.Example(t.Config, inner)
	if !exists {
		return false
	}
	under := func(kept *rules.Rule) policy.Verdict {
		only := t.Without(func(r *rules.Rule) bool { return r != kept })
		return simulate.New(only, string(config.Default)).Rule(call).Verdict
	}
	return under(outer).Access() >= under(inner).Access()
}

// doesMore reports whether a rule has an effect that another lacks, although that matches all its calls.
func doesMore(inner, outer *rules.Rule) bool {
	isPath := inner.Tool == rules.Read || inner.Tool == rules.Edit
	switch {
	case inner.IsWholeTool():
		return false
	case outer.IsWholeTool():
		// A path also opens its files to commands such as `cat`, and a domain opens its host in the sandbox.
		return isPath || inner.Tool == rules.WebFetch
	}
	// Where two patterns start depends on the file's scope and on folders, which may only be assumed.
	return isPath && anchorOf(inner.Specifier) != anchorOf(outer.Specifier)
}

// anchorOf returns the prefix that chooses a pattern's base, or "" for the working directory.
func anchorOf(specifier string) string {
	for _, anchor := range []string{"//", "~/", "/"} {
		if strings.HasPrefix(specifier, anchor) {
			return anchor
		}
	}
	return ""
}

// mayStartAlike spares most pairs of command rules the closer look.
func mayStartAlike(outer, inner *rules.Rule) bool {
	if outer.Tool != rules.Bash || inner.Tool != rules.Bash || outer.IsWholeTool() || inner.IsWholeTool() {
		return true
	}
	return outer.Specifier[0] == '*' || outer.Specifier[0] == inner.Specifier[0]
}

func (t *tidier) entries(isWanted func(*rules.Rule) bool) []doc.Value {
	var entries []doc.Value
	for _, r := range t.own {
		if isWanted(r) {
			entries = append(entries, r.At)
		}
	}
	return entries
}

func (t *tidier) removing(entries []doc.Value) *finding.Fix {
	return &finding.Fix{Title: "Remove " + words.Count(len(entries), "rule"), Edits: edit.RemoveAll(t.file.Root().Get("permissions", "allow"), entries)}
}

// holdsSecret finds the secrets of all rules in one pass, and returns a test for a rule that has one.
func (t *tidier) holdsSecret() func(*rules.Rule) bool {
	lines := make([]string, len(t.own))
	for i, r := range t.own {
		lines[i] = doc.Quote(r.Text)
	}
	var secrets []string
	for _, replacement := range mask.Case(doc.Case{Documents: []doc.Document{{Text: "[" + strings.Join(lines, ",\n") + "]"}}}, mask.Options{}).Replacements {
		if replacement.Category == mask.Credential || replacement.Category == mask.PossibleCredential {
			secrets = append(secrets, replacement.Secret)
		}
	}
	return func(r *rules.Rule) bool {
		return slices.ContainsFunc(secrets, func(secret string) bool { return strings.Contains(r.Text, secret) })
	}
}

func (t *tidier) offer(cause review.Cause, predicate string, applies func(*rules.Rule) bool) {
	entries := t.entries(func(r *rules.Rule) bool { return !t.gone[r] && applies(r) })
	if entries == nil {
		return
	}
	offer := review.Offer{Cause: cause, Message: words.Count(len(entries), "allow rule") + " " + predicate, Fix: t.removing(entries)}
	for _, entry := range entries {
		offer.Rules = append(offer.Rules, entry.Str())
		offer.Places = append(offer.Places, entry.Place())
	}
	t.report.Offers = append(t.report.Offers, offer)
}

// offerRepairs never removes a deny or ask rule: one that is dead was still meant to stop something.
func (t *tidier) offerRepairs(problems map[doc.Value]lint.Problem) {
	for _, r := range t.Written {
		problem := problems[r.At]
		if r.List == policy.Allow || !problem.IsDead || problem.Code == codes.RuleShadowed {
			continue
		}
		offer := review.Offer{Cause: review.DeadDeny, Message: problem.Message, Rules: []string{r.Text}, Places: []finding.Place{r.At.Place()}}
		if problem.Replacement != "" {
			offer.Fix = &finding.Fix{Title: "Change to " + words.Code(problem.Replacement), Edits: []finding.Edit{edit.Replace(r.At, doc.Quote(problem.Replacement))}}
		}
		t.report.Offers = append(t.report.Offers, offer)
	}
}
