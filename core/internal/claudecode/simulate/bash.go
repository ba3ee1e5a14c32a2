package simulate

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/claudecode/commands"
	"github.com/permlens/permlens/core/internal/claudecode/rules"
	"github.com/permlens/permlens/core/internal/claudecode/shell"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// checkBash decides a command line by its parts, of which the strictest wins.
func (s *Simulator) checkBash(line string) Ruling {
	line = strings.TrimSpace(line)
	script := shell.Parse(line)
	var rulings []Ruling
	var parts []policy.Part
	folder := s.Cwd
	for _, c := range script.Commands {
		r := s.checkCommand(c, script, &folder)
		rulings, parts = append(rulings, r), append(parts, policy.Part{Text: c.String(), Verdict: r.Verdict, Reasons: r.Reasons})
	}
	if whole, found := strongest("the line as a whole", s.commandRule(policy.Deny, line), s.commandRule(policy.Ask, line)); found {
		rulings = append(rulings, whole)
	}
	if script.Unread != "" {
		rulings = append(rulings, unknown("what this line runs, which Permlens cannot tell as "+script.Unread))
	}
	if script.Obstacle != "" {
		rulings = slices.Insert(rulings, 0, byDefault(policy.Ask, "too complex", "the line has "+script.Obstacle+", so no pattern can allow it"))
	}
	ruling := noRule("an empty command")
	if len(rulings) > 0 {
		ruling = strictest(rulings)
	}
	if exact := s.exactRule(line); exact != nil && ruling.Verdict == policy.Ask && ruling.hold == unlessAllowed {
		ruling = byRule(exact, "the line as a whole")
	}
	if len(parts) > 1 {
		if ruling.Parts = parts; ruling.Verdict == policy.Allow {
			ruling.Why = "each of its commands is allowed"
		}
	}
	return ruling
}

// strictest returns the first of the rulings that is hardest to get past.
func strictest(rulings []Ruling) Ruling {
	rank := func(r Ruling) int {
		return map[policy.Verdict]int{policy.Allow: 0, policy.Ask: 1 + int(r.hold), policy.Depends: 4, policy.Deny: 5}[r.Verdict]
	}
	return slices.MaxFunc(rulings, func(a, b Ruling) int { return rank(a) - rank(b) })
}

// commandRule returns a rule of a list that matches one of a command's spellings, or nil.
func (s *Simulator) commandRule(list policy.Verdict, spellings ...string) *rules.Rule {
	for _, text := range spellings {
		for r := range s.Rules(list).Commands(text) {
			if r.Pattern.Matches(text) {
				return r.Rule
			}
		}
	}
	return nil
}

func (s *Simulator) exactRule(spellings ...string) *rules.Rule {
	for _, text := range spellings {
		for r := range s.Rules(policy.Allow).Commands(text) {
			if r.Pattern.IsExact() && r.Pattern.Matches(text) {
				return r.Rule
			}
		}
	}
	return nil
}

// allowance returns the rule that allows a command, or nil.
func (s *Simulator) allowance(c shell.Command) *rules.Rule {
	spellings, inner := c.Spellings(), c.Inner()
	if exact := s.exactRule(spellings...); exact != nil || commands.NeedsExactRule(inner) {
		return exact
	}
	if r := s.commandRule(policy.Allow, spellings...); r != nil {
		return r
	}
	if fed, isFed := strings.CutPrefix(inner.String(), "xargs "); isFed && s.exactRule(fed) == nil {
		return s.commandRule(policy.Allow, fed)
	}
	return nil
}

// checkCommand decides one simple command, run in a folder that it may change.
func (s *Simulator) checkCommand(c shell.Command, script shell.Script, folder *string) Ruling {
	what, inner, allow := words.Code(c.String()), c.Inner(), s.allowance(c)
	spellings := c.AllSpellings()
	var rulings []Ruling
	if restricted, found := strongest(what, s.commandRule(policy.Deny, spellings...), s.commandRule(policy.Ask, spellings...)); found {
		rulings = append(rulings, restricted)
	}
	rulings = append(rulings, s.checkFiles(inner, script, folder, allow != nil)...)
	hasHereDocument := slices.ContainsFunc(c.Redirects, func(r shell.Redirect) bool { return r.Kind == shell.HereDocument })
	switch {
	case allow != nil:
		rulings = append(rulings, byRule(allow, what))
	case len(c.Words) == 0, commands.IsReadOnly(inner) && !hasHereDocument:
		rulings = append(rulings, byDefault(policy.Allow, "read-only", what+" only reads"))
	case commands.IsEdit(inner) && s.acceptsEdits():
		rulings = append(rulings, s.byMode(policy.Allow, "the mode "+words.Code(string(s.Start.Mode))+" accepts "+words.Code(inner.Name())+" in the workspace"))
	default:
		rulings = append(rulings, unallowed(inner, what))
	}
	return strictest(rulings).despite(allow)
}
