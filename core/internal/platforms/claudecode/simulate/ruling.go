package simulate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Ruling is a verdict on a call, or on a part of one.
type Ruling struct {
	Verdict policy.Verdict
	// Code is the kind of cause, for programs. By names the cause in a few words, for a table.
	Code *codes.Reason
	By   string
	// Rule is the rule that decided, if one did.
	Rule *rules.Rule
	// Why is a clause, as in "no rule allows `make`".
	Why string
	// Reasons start with the one that decides.
	Reasons    []policy.Reason
	Parts      []policy.Part
	Dependence *policy.Dependence

	// partRules decide the commands of a line.
	partRules []*rules.Rule
	hold      hold
	// isForPerson says that no classifier answers this prompt.
	isForPerson bool
	// guardsRemoval says that this prompt is about what a command may remove.
	guardsRemoval bool
	// restsOnFolder names a folder without which this denial would not be given.
	restsOnFolder string
	// outranksHooks says that a hook's `allow` or `ask` changes nothing.
	outranksHooks bool
	// hookMayAsk says that a hook can bring up a prompt, which `dontAsk` does not stop.
	hookMayAsk bool
	// lead stands in for the summary of an open verdict, where something is known all the same.
	lead string
}

// DecidingRules returns the rules that decide the call, whole or in one of its commands, each once.
func (r Ruling) DecidingRules() []*rules.Rule {
	var deciding []*rules.Rule
	for _, rule := range append([]*rules.Rule{r.Rule}, r.partRules...) {
		if rule != nil && !slices.Contains(deciding, rule) {
			deciding = append(deciding, rule)
		}
	}
	return deciding
}

// A hold says what can lift a prompt.
type hold int

const (
	unlessAllowed  hold = iota // A rule on the whole tool, or `bypassPermissions`.
	unlessBypassed             // Only `bypassPermissions`.
	always
)

// newRuling makes a ruling whose cause is at a value, which may be missing.
func newRuling(verdict policy.Verdict, code *codes.Reason, by string, at doc.Value, why string) Ruling {
	reason := because.Decides(code, at, words.Sentence(why))
	return Ruling{Verdict: verdict, Code: code, By: by, Why: why, Reasons: []policy.Reason{reason}}
}

// builtInCauses has the [Ruling.By] of each cause that is neither a rule nor a setting.
var builtInCauses = map[*codes.Reason]string{
	codes.WhyNoRule:            "no rule",
	codes.WhyNotReadOnly:       "no rule",
	codes.WhyNotModelled:       "not modelled",
	codes.WhyReadOnly:          "read-only",
	codes.WhyRunsNothing:       "runs nothing",
	codes.WhyTooComplex:        "too complex",
	codes.WhyUncertainPath:     "uncertain path",
	codes.WhyChangesFolder:     "changes folder",
	codes.WhyCriticalRemoval:   "critical path",
	codes.WhyOutsideWorkspace:  "outside the workspace",
	codes.WhyOddPath:           "odd path",
	codes.WhyNetworkPath:       "network path",
	codes.WhyOwnFile:           "own file",
	codes.WhyProtectedPath:     "protected path",
	codes.WhyServerOff:         "server off",
	codes.WhyDocumentationSite: "documentation site",
	codes.WhyNeedsNoApproval:   "needs no approval",
	codes.WhyNeedsPerson:       "needs a person",
	codes.WhyClassifierChecks:  "checked by the classifier",
}

// byDefault makes a ruling that no document has a part in. Its code is one of [builtInCauses].
func byDefault(verdict policy.Verdict, code *codes.Reason, why string) Ruling {
	return newRuling(verdict, code, builtInCauses[code], doc.Value{}, why)
}

// notReadOnly is [noRule] for a command that would need no rule if it were written more plainly.
func notReadOnly(what string) Ruling {
	return byDefault(policy.Ask, codes.WhyNotReadOnly, "no rule allows "+what)
}

func noRule(what string) Ruling {
	return byDefault(policy.Ask, codes.WhyNoRule, "no rule allows "+what)
}

var ruleCodes = map[policy.Verdict]*codes.Reason{policy.Allow: codes.WhyAllowRule, policy.Ask: codes.WhyAskRule, policy.Deny: codes.WhyDenyRule}

// byRule is the ruling of a rule that matches something, such as "this call".
func byRule(r *rules.Rule, what string) Ruling {
	ruling := newRuling(r.List, ruleCodes[r.List], r.Text, r.At, describe(r)+" covers "+what)
	ruling.Rule = r
	if r.List == policy.Ask {
		ruling.hold = always
	}
	return ruling
}

var ruleFlags = map[policy.Verdict]string{policy.Allow: "`--allowedTools`", policy.Deny: "`--disallowedTools`"}

// RuleName names the rule that decides, in a sentence. There must be one.
func (r Ruling) RuleName() string { return describe(r.Rule) }

// describe names a rule in a sentence. A rule that stands in no file comes from a flag.
func describe(r *rules.Rule) string {
	if r.Origin != "" || !r.At.Exists() {
		return words.Code(r.Text) + " in " + cmp.Or(r.Origin, ruleFlags[r.List])
	}
	return fmt.Sprintf("the %s rule %s", r.List, words.Code(r.Text))
}

// aboutRule makes a reason whose sentence starts with a rule's name, and goes on with a predicate.
func aboutRule(role policy.Role, code *codes.Reason, r *rules.Rule, predicate string) policy.Reason {
	return because.New(role, code, r.At, words.Sentence(describe(r)+" "+predicate))
}

// lost is the reason for a rule that matches and does not decide.
func lost(r *rules.Rule) policy.Reason {
	return aboutRule(policy.Overridden, codes.WhyRuleLoses, r, "matches too, and loses")
}

// strongest returns the ruling of the first rule that is not nil. The rules come in the order deny, ask, allow.
func strongest(what string, matching ...*rules.Rule) (Ruling, bool) {
	matching = slices.DeleteFunc(matching, func(r *rules.Rule) bool { return r == nil })
	if len(matching) == 0 {
		return Ruling{}, false
	}
	ruling := byRule(matching[0], what)
	return ruling.despite(matching[1:]...), true
}

// despite notes the rules, which may be nil, that match and would have given another verdict.
func (r Ruling) despite(losers ...*rules.Rule) Ruling {
	for _, loser := range losers {
		if loser != nil && loser.List != r.Verdict {
			r.Reasons = append(r.Reasons, lost(loser))
		}
	}
	return r
}

func (r Ruling) held(h hold) Ruling {
	r.hold = h
	return r
}

func (r Ruling) forPerson() Ruling {
	r.isForPerson = true
	return r.held(unlessBypassed)
}

// overriddenBy returns the winner, with this ruling's rule and parts as what it overrode.
func (r Ruling) overriddenBy(winner Ruling) Ruling {
	if len(r.Parts) > 1 {
		winner.Parts = slices.Clone(r.Parts)
		winner.partRules = r.partRules
	}
	for i, part := range winner.Parts {
		// What allows the whole line leaves none of its commands waiting.
		if winner.Verdict == policy.Allow && part.Verdict == policy.Ask {
			winner.Parts[i] = policy.Part{Text: part.Text, Verdict: policy.Allow, Reasons: winner.Reasons}
		}
	}
	return winner.despite(r.Rule)
}

// turnedInto returns the later ruling, and keeps the reasons of this one to explain it.
func (r Ruling) turnedInto(later Ruling) Ruling {
	for _, reason := range r.Reasons {
		if reason.Role == policy.Decides {
			reason.Role = policy.Supports
		}
		later.Reasons = append(later.Reasons, reason)
	}
	later.Parts = r.Parts
	later.partRules = r.partRules
	later.Rule = r.Rule
	later.hold = r.hold
	later.hookMayAsk = r.hookMayAsk
	return later
}

// dependsOn turns the verdict into `depends`, on something that cannot be known offline.
func (r Ruling) dependsOn(code *codes.Reason, what string, at doc.Value, outcomes ...policy.Verdict) Ruling {
	open := r.turnedInto(newRuling(policy.Depends, code, what, at, "it depends on "+what))
	open.Dependence = &policy.Dependence{On: what, Outcomes: outcomes, RulesAlone: r.Verdict}
	if earlier := r.Dependence; earlier != nil {
		open.Dependence = &policy.Dependence{On: what + ", and " + earlier.On, RulesAlone: earlier.RulesAlone}
		open.Dependence.Outcomes = inOrder(slices.Concat(outcomes, earlier.Outcomes)...)
	}
	return open
}

// orElse turns the verdict into `depends`, between what it is and one other.
func (r Ruling) orElse(other policy.Verdict, code *codes.Reason, what string, at doc.Value) Ruling {
	return r.dependsOn(code, what, at, inOrder(other, r.Verdict)...)
}

// inOrder returns the firm verdicts among some, each once and in the order of [anyOutcome].
func inOrder(verdicts ...policy.Verdict) []policy.Verdict {
	return slices.DeleteFunc(slices.Clone(anyOutcome), func(v policy.Verdict) bool { return !slices.Contains(verdicts, v) })
}

var anyOutcome = []policy.Verdict{policy.Allow, policy.Ask, policy.Deny}

// unknown is the ruling on a call that we have no model of.
func unknown(what string) Ruling {
	r := byDefault(policy.Depends, codes.WhyNotModelled, "it depends on "+what)
	r.Dependence = &policy.Dependence{On: what, Outcomes: anyOutcome}
	return r
}

// rulesAlone is the verdict before a hook, a classifier or the like turned it into `depends`.
func (r Ruling) rulesAlone() policy.Verdict {
	if r.Dependence != nil {
		return r.Dependence.RulesAlone
	}
	return r.Verdict
}

// mayEndIn reports whether a verdict is this ruling's, or one of its possible outcomes.
func (r Ruling) mayEndIn(verdict policy.Verdict) bool {
	return r.Verdict == verdict || (r.Dependence != nil && slices.Contains(r.Dependence.Outcomes, verdict))
}

// outcomes are the firm verdicts that it can end in.
func (r Ruling) outcomes() []policy.Verdict {
	if r.Dependence != nil {
		return r.Dependence.Outcomes
	}
	return []policy.Verdict{r.Verdict}
}

// summary is the answer in a sentence that starts with a subject, such as "It".
func (r Ruling) summary(subject string) string {
	switch r.Verdict {
	case policy.Allow:
		return subject + " runs unasked: " + r.Why + "."
	case policy.Ask:
		return subject + " asks first: " + r.Why + "."
	case policy.Deny:
		return subject + " is denied: " + r.Why + "."
	}
	return cmp.Or(r.lead, subject+" depends on "+r.Dependence.On+".")
}

func (r Ruling) decision(subject string) policy.Decision {
	decision := policy.Decision{Verdict: r.Verdict, Summary: r.summary(subject), Reasons: r.Reasons, Parts: r.Parts, Dependence: r.Dependence}
	decision.SummaryHasReason = r.Verdict != policy.Depends && len(r.Parts) == 0
	return decision
}
