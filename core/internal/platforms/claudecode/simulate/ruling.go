package simulate

import (
	"fmt"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Ruling is a verdict on a call, or on a part of one.
type Ruling struct {
	Verdict policy.Verdict
	// Rule is the rule that decided, if one did. By names it, or else the cause, in a few words.
	Rule *rules.Rule
	By   string
	// Why is a clause, as in "no rule allows `make`".
	Why string
	// Reasons start with the one that decides.
	Reasons    []policy.Reason
	Parts      []policy.Part
	Dependence *policy.Dependence

	hold hold
	// isForPerson says that no classifier answers this prompt.
	isForPerson bool
	// guardsRemoval says that this prompt is about what a command may remove.
	guardsRemoval bool
	// restsOnFolder names a folder without which this denial would not be given.
	restsOnFolder string
}

// A hold says what can lift a prompt.
type hold int

const (
	unlessAllowed  hold = iota // A rule on the whole tool, or `bypassPermissions`.
	unlessBypassed             // Only `bypassPermissions`.
	always
)

// because makes a ruling whose cause is at a value, which may be missing.
func because(verdict policy.Verdict, by string, at doc.Value, why string) Ruling {
	return Ruling{Verdict: verdict, By: by, Why: why, Reasons: []policy.Reason{policy.Because(policy.Decides, at, words.Sentence(why))}}
}

// byDefault makes a ruling that no document has a part in.
func byDefault(verdict policy.Verdict, by, why string) Ruling {
	return because(verdict, by, doc.Value{}, why)
}

func noRule(what string) Ruling { return byDefault(policy.Ask, "no rule", "no rule allows "+what) }

func byRule(r *rules.Rule, what string) Ruling {
	ruling := because(r.List, r.Text, r.At, describe(r)+" covers "+what)
	if ruling.Rule = r; r.List == policy.Ask {
		ruling.hold = always
	}
	return ruling
}

func describe(r *rules.Rule) string {
	if !r.At.Exists() {
		return words.Code(r.Text) + " in " + map[policy.Verdict]string{policy.Allow: "`--allowedTools`", policy.Deny: "`--disallowedTools`"}[r.List]
	}
	return fmt.Sprintf("the %s rule %s", r.List, words.Code(r.Text))
}

const loses = " matches too, and loses"

// lost is the reason for a rule that matches and does not decide.
func lost(r *rules.Rule) policy.Reason {
	return policy.Because(policy.Overridden, r.At, words.Sentence(describe(r)+loses))
}

// strongest rules by the first of some matching rules, which come strongest first and may be nil.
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
		winner.Parts = r.Parts
	}
	return winner.despite(r.Rule)
}

// turnedInto returns the later ruling, with this one as the way to it.
func (r Ruling) turnedInto(later Ruling) Ruling {
	for _, reason := range r.Reasons {
		if reason.Role == policy.Decides {
			reason.Role = policy.Supports
		}
		later.Reasons = append(later.Reasons, reason)
	}
	later.Parts, later.Rule, later.hold = r.Parts, r.Rule, r.hold
	return later
}

// dependsOn leaves the last word to something that cannot be known offline.
func (r Ruling) dependsOn(what string, at doc.Value, outcomes ...policy.Verdict) Ruling {
	open := r.turnedInto(because(policy.Depends, what, at, "it depends on "+what))
	open.Dependence = &policy.Dependence{On: what, Outcomes: outcomes, RulesAlone: r.Verdict}
	if earlier := r.Dependence; earlier != nil {
		open.Dependence = &policy.Dependence{On: what + ", and " + earlier.On, RulesAlone: earlier.RulesAlone}
		outcomes = slices.Concat(outcomes, earlier.Outcomes)
		open.Dependence.Outcomes = slices.DeleteFunc(slices.Clone(anyOutcome), func(v policy.Verdict) bool { return !slices.Contains(outcomes, v) })
	}
	return open
}

var anyOutcome = []policy.Verdict{policy.Allow, policy.Ask, policy.Deny}

// unknown is the ruling on a call that we have no model of.
func unknown(what string) Ruling {
	r := byDefault(policy.Depends, "not modelled", "it depends on "+what)
	r.Dependence = &policy.Dependence{On: what, Outcomes: anyOutcome}
	return r
}

// rulesAlone is the verdict, or what it would be but for that on which it depends.
func (r Ruling) rulesAlone() policy.Verdict {
	if r.Dependence != nil {
		return r.Dependence.RulesAlone
	}
	return r.Verdict
}

// mayAsk reports whether the call can end in a prompt.
func (r Ruling) mayAsk() bool {
	return r.Verdict == policy.Ask || r.Dependence != nil && slices.Contains(r.Dependence.Outcomes, policy.Ask)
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
	return subject + " depends on " + r.Dependence.On + "."
}

func (r Ruling) decision(subject string) policy.Decision {
	decision := policy.Decision{Verdict: r.Verdict, Summary: r.summary(subject), Reasons: r.Reasons, Parts: r.Parts, Dependence: r.Dependence}
	decision.SummaryHasReason = r.Verdict != policy.Depends && len(r.Parts) == 0
	return decision
}
