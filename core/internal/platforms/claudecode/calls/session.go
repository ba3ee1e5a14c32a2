package calls

import (
	"fmt"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/hooks"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Replay is the calls of some logs, each with what the case's settings make of it.
type Replay struct {
	*timeline.Timeline
	hits map[ruleKey]int
}

// A ruleKey names a rule whichever setting its configuration was loaded for.
type ruleKey struct {
	at   doc.Value
	list policy.Verdict
	text string
}

// Hits counts the calls that a rule decides, whole or in one of their commands.
func (r *Replay) Hits(rule *rules.Rule) int { return r.hits[ruleKey{rule.At, rule.List, rule.Text}] }

// Join reads logs, in order. Without simulators, it gives only what they record.
func Join(files []*doc.File, simulators *Simulators) *Replay {
	var records []doc.Value
	for _, f := range files {
		records = append(records, f.Records...)
	}
	l := join(records)
	r := &Replay{Timeline: &timeline.Timeline{Rows: make([]*timeline.Row, len(l.calls))}, hits: map[ruleKey]int{}}
	byRow, known := make(map[*timeline.Row]*call, len(l.calls)), rulings{}
	for i, c := range l.calls {
		r.Rows[i], byRow[&c.Row] = &c.Row, c
		if simulators == nil || lacksInput(c.Call) {
			continue
		}
		c.Record.Reached("Simulating the calls of")
		counting := simulators.Counting().In(c.setting)
		ruled := known.of(counting, c.Call)
		c.Simulated = ruled.verdict
		c.DecidedBy = ruled.by
		c.Code = ruled.code
		c.Policy = counting
		c.Disagrees = c.disagrees()
		if c.Disagrees && c.Recorded != "" {
			c.DecidedBy = "unknown" // The row shows the logged verdict, which these rules did not give.
		}
		for _, rule := range ruled.hits {
			r.hits[rule]++
		}
	}
	r.Headline = l.headline(simulators != nil)
	r.Notes = l.notes(simulators)
	if len(l.calls) == 1 && l.calls[0].Outcome != timeline.Waiting {
		r.Headline = l.calls[0].headline(simulators)
		if l.calls[0].hasEnded() {
			r.Headlined = &l.calls[0].Row
		}
	}
	r.ownUpTo(unreadOf(files, l.notUnderstood))
	r.Detail = func(row *timeline.Row) timeline.Detail {
		c := byRow[row]
		detail := timeline.Detail{Summary: c.summary(), Reasons: c.steps(), Evidence: c.evidence()}
		if c.Simulated != "" {
			detail.Simulated = new(simulators.In(c.setting).Evaluate(c.Call))
		}
		return detail
	}
	r.Surroundings = func(rows []*timeline.Row) (records []doc.Value) {
		for _, row := range rows {
			from := byRow[row].origin
			records = append(records, from.session, from.cwd, from.mode)
		}
		return records
	}
	return r
}

// ownUpTo says how many lines were passed over. With any, a log cannot be said to have no call.
func (r *Replay) ownUpTo(passed unread) {
	if passed.lines == 0 {
		return
	}
	r.LinesNotUnderstood = passed.lines
	r.Notes = append([]string{passed.note()}, r.Notes...)
	if len(r.Rows) == 0 {
		r.Headline = "The log was not read whole, and no tool call was found in the rest."
	}
}

// rulings remembers what was simulated, as a session repeats itself.
type rulings map[question]ruling

type question struct {
	simulator   *simulate.Simulator
	tool, input string
}

type ruling struct {
	verdict  policy.Verdict
	by, code string
	hits     []ruleKey
}

func (known rulings) of(s *simulate.Simulator, c policy.Call) ruling {
	key := question{s, c.Tool, c.Input.JSON()}
	if r, isKnown := known[key]; isKnown {
		return r
	}
	whole := s.Rule(c)
	r := ruling{verdict: whole.Verdict, by: whole.By, code: whole.Code.ID}
	for _, rule := range whole.DecidingRules() {
		r.hits = append(r.hits, ruleKey{rule.At, rule.List, rule.Text})
	}
	known[key] = r
	return r
}

func (l *log) count(counts func(*call) bool) int {
	n := 0
	for _, c := range l.calls {
		if counts(c) {
			n++
		}
	}
	return n
}

// hasEnded reports whether the log tells what became of the call.
func (c *call) hasEnded() bool { return c.Outcome != timeline.Open || c.wasStopped() }

// headline is for the only call of a log, such as a pasted hook input.
func (c *call) headline(simulators *Simulators) string {
	headline := "The log has one call, of " + words.Code(c.Call.Tool) + "."
	if c.hasEnded() {
		headline += " " + c.summary()
	}
	if c.Simulated == "" {
		return headline
	}
	return headline + " " + simulators.In(c.setting).EvaluateAs("By these settings, it", c.Call).Summary
}

func (l *log) headline(isSimulated bool) string {
	if len(l.calls) == 0 {
		return "The log has no tool call."
	}
	if i := slices.IndexFunc(l.calls, func(c *call) bool { return c.Outcome == timeline.Waiting }); i >= 0 {
		return "The session waits for its host to allow or deny a call of " + words.Code(l.calls[i].Call.Tool) + "."
	}
	tally := func(verdict func(*call) policy.Verdict, phrases map[policy.Verdict]string) string {
		var parts []string
		for _, v := range []policy.Verdict{policy.Deny, policy.Ask, policy.Allow, policy.Depends} {
			if n := l.count(func(c *call) bool { return verdict(c) == v }); n > 0 {
				parts = append(parts, fmt.Sprintf(phrases[v], words.Number(n)))
			}
		}
		return words.And(parts)
	}
	recorded := tally(func(c *call) policy.Verdict { return c.Recorded }, map[policy.Verdict]string{policy.Deny: "%s denied", policy.Ask: "%s held"})
	if recorded == "" {
		recorded = "none denied or held"
	}
	headline := "Of " + words.Count(len(l.calls), "call") + ", the log shows " + recorded + "." + l.unfinished()
	simulated := tally(func(c *call) policy.Verdict { return c.Simulated }, map[policy.Verdict]string{
		policy.Deny: "deny %s", policy.Ask: "prompt for %s", policy.Allow: "allow %s", policy.Depends: "leave %s open",
	})
	if isSimulated && simulated != "" {
		headline += " These settings would " + simulated + "."
	}
	return headline
}

// unfinished counts the calls that were neither denied nor gave a result, in a sentence that
// starts with a space. It is "" if there are none.
func (l *log) unfinished() string {
	var parts []string
	for _, outcome := range []timeline.Outcome{timeline.Rejected, timeline.Cancelled, timeline.Deferred} {
		n := l.count(func(c *call) bool { return c.Outcome == outcome })
		switch {
		case n == 1:
			parts = append(parts, "1 was "+string(outcome))
		case n > 1:
			parts = append(parts, words.Number(n)+" were "+string(outcome))
		}
	}
	if parts == nil {
		return ""
	}
	return " " + words.And(parts) + "."
}

func (l *log) notes(simulators *Simulators) []string {
	var notes []string
	if l.orphans > 0 {
		notes = append(notes, "The log lacks the call for "+words.Count(l.orphans, "result")+", so it may start mid-way.")
	}
	if len(l.calls) == 0 {
		return notes
	}
	if simulators == nil {
		return append(notes, "Add the session's settings files to see which rule decides each call.")
	}
	first := l.calls[0].setting
	if l.count(func(c *call) bool { return simulators.taken(c.setting) != simulators.taken(first) }) > 0 {
		notes = append(notes, "The mode or the working directory changes in the log. Each call is simulated with its own, unless the case sets one.")
	} else {
		notes = append(notes, simulators.Notes(first, "the log")...)
	}
	if open := simulators.own.OpenHooks(); open != nil {
		notes = append(notes, "The counts go by the rules. "+words.Sentence(hooks.Name(open...)+" can still change a verdict"))
	}
	if l.changesFolder {
		notes = append(notes, "The shell changes folder in the log. Relative paths are still taken from where the session began.")
	}
	return notes
}
