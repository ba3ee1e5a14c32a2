package mask

import (
	"slices"
	"strings"
)

// A rule such as Bash(kubectl * checkout-*) goes by a part of a word. If a masked value has that
// part, the part stays, so `checkout-service` becomes `checkout-MASKED_VALUE_1` and the rule still
// matches. That shows nothing which the rule does not show.

// A pattern is the literal stretches of a rule, in their order.
type pattern []literal

type literal struct {
	text string
	// These say that no wildcard stands on that side, so that a word must end there.
	closedLeft, closedRight bool
}

// ruleTools are the tools whose rules go by a command, a path or a host.
var ruleTools = setOf("Bash PowerShell Read Edit Write MultiEdit NotebookEdit Glob Grep WebFetch")

// noteRule remembers the rule whose tool is named at text[start:end].
func (l *layer) noteRule(start, end int) {
	const longest, mostRules = 500, 5000
	text := l.text[:min(len(l.text), end+longest)]
	length := bracketsLength(text[end:], '(', ')')
	isWholeText := start == 0 && len(text) == len(l.text) && strings.HasSuffix(text, ")") && strings.Count(text, "(") == 1
	if isWholeText {
		length = len(text) - end // Its brackets need not be balanced.
	}
	if length == 0 || len(l.rules) >= mostRules || at(text, start-1) == '.' {
		return
	}
	tool, body := text[start:end], text[end+1:end+length-1]
	if tool != "Bash" && tool != "PowerShell" {
		if !strings.ContainsAny(body, "*/:") { // A call in source code.
			return
		}
		body = strings.TrimPrefix(body, "domain:")
		for _, root := range []string{"./", "~/", "//", "/"} {
			body = strings.TrimPrefix(body, root)
		}
	}
	l.rules[strings.Clone(strings.TrimSuffix(body, ":*"))] = true
}

// patternOf splits a rule at its wildcards. Quotes and backslashes count as such, since a call may spell them differently.
func patternOf(rule string) pattern {
	var p pattern
	for start := 0; start < len(rule); {
		end := len(rule)
		if length := strings.IndexAny(rule[start:], `*"'\`); length >= 0 {
			end = start + length
		}
		if end > start {
			p = append(p, literal{rule[start:end], start == 0, end == len(rule)})
		}
		start = end + 1
	}
	return p
}

// An overlap is a way in which a literal of a pattern could lie across a secret.
type overlap struct {
	pattern pattern
	literal int
	offset  int // Where the literal starts, counted from the secret's start. It may be negative.
}

// reliance is what the rules of a case rely on in its secrets.
type reliance struct {
	patterns []pattern
	// Both are by a secret's spelling. An overlap is dropped once it has been found in a text.
	overlaps map[string][]overlap
	shown    map[string][]bool // For each byte, whether it stays.
}

func newReliance(rules map[string]bool) *reliance {
	r := &reliance{overlaps: map[string][]overlap{}, shown: map[string][]bool{}}
	for rule := range rules {
		r.patterns = append(r.patterns, patternOf(rule))
	}
	return r
}

// learn notes which parts of the hits in a text a rule matches.
func (r *reliance) learn(text string, hits []hit) {
	if len(r.patterns) == 0 {
		return
	}
	for _, h := range hits {
		spelling := text[h.start:h.end]
		overlaps, known := r.overlaps[spelling]
		if !known {
			overlaps = r.overlapsOf(spelling, h.secret.kind)
		}
		r.overlaps[spelling] = slices.DeleteFunc(overlaps, func(o overlap) bool {
			if !o.matches(text, h.start) {
				return false
			}
			if r.shown[spelling] == nil {
				r.shown[spelling] = make([]bool, len(spelling))
			}
			from, to := o.within(spelling)
			for i := from; i < to; i++ {
				r.shown[spelling][i] = true
			}
			return true
		})
	}
}

// within returns the stretch of a secret that the literal covers.
func (o overlap) within(spelling string) (from, to int) {
	return max(o.offset, 0), min(o.offset+len(o.pattern[o.literal].text), len(spelling))
}

func (r *reliance) overlapsOf(spelling string, k *kind) []overlap {
	const longest = 300
	if k.isOwn() || len(spelling) > longest || strings.ContainsAny(spelling, "\\%\n") || isNumber(spelling) {
		return nil
	}
	var overlaps []overlap
	for _, p := range r.patterns {
		for i, l := range p {
			for offset := 1 - len(l.text); offset < len(spelling); offset++ {
				if l.text[max(-offset, 0)] != spelling[max(offset, 0)] {
					continue
				}
				o := overlap{p, i, offset}
				from, to := o.within(spelling)
				isPart := to-from < len(spelling) && spelling[from:to] == l.text[from-offset:to-offset]
				// A credential is not the name of a program, and may hold a short literal by chance.
				isChance := k.isCredential() && ((l.closedLeft && offset >= 0) || len(l.text) < 4)
				if isPart && !isChance {
					overlaps = append(overlaps, o)
				}
			}
		}
	}
	return overlaps
}

// matches reports whether the pattern matches the line around a secret that starts at i.
func (o overlap) matches(text string, i int) bool {
	const reach = 2000
	l := o.pattern[o.literal]
	start := i + o.offset
	end := start + len(l.text)
	if start < 0 || !strings.HasPrefix(text[start:], l.text) {
		return false
	}
	joinsLeft := l.closedLeft && is(at(text, start-1), alnum) && at(text, start-2) != '\\'
	joinsRight := l.closedRight && is(at(text, end), alnum)
	if joinsLeft || joinsRight {
		return false
	}
	before, after := text[max(0, start-reach):start], text[end:min(len(text), end+reach)]
	return o.pattern[:o.literal].occursIn(before[strings.LastIndexByte(before, '\n')+1:]) &&
		o.pattern[o.literal+1:].occursIn(after[:lineEnd(after, 0)])
}

func (p pattern) occursIn(text string) bool {
	for _, l := range p {
		_, rest, found := strings.Cut(text, l.text)
		if !found {
			return false
		}
		text = rest
	}
	return true
}

// protect makes a secret of each part of a credential that a rule shows and that is telling by itself.
// It is then masked alike in the rule and in the call. protect reports whether it added any.
func (r *reliance) protect(known *registry) (added bool) {
	for spelling, shown := range r.shown {
		whole := known.bySpelling[spelling]
		if whole == nil || !whole.kind.isCredential() {
			continue
		}
		for _, part := range stretches(shown, true) {
			text := spelling[part.start:part.end]
			isTelling := len(text) >= shortestGuess && hasAny(text, digit) && !is(text[len(text)-1], joiner)
			switch own := known.bySpelling[text]; {
			case own == nil && isTelling:
				known.add(text, whole.kind)
				added = true
			case own != nil && own.reach() != reachAnywhere, own == nil && 2*len(text) > len(spelling):
				delete(r.shown, spelling) // To mask it whole comes before the verdict.
			}
		}
	}
	return added
}

// split replaces each hit that a rule relies on with hits for the parts that it does not.
// The parts that stay are searched for other secrets, which are masked in the rule too.
func (r *reliance) split(text string, hits []hit, again *recurrences) []hit {
	if len(r.shown) == 0 {
		return hits
	}
	var parts []hit
	for _, h := range hits {
		spelling := text[h.start:h.end]
		hidden := stretches(r.shown[spelling], false)
		if len(hidden) == 0 {
			parts = append(parts, h)
			continue
		}
		for _, part := range stretches(r.shown[spelling], true) {
			for _, inner := range again.find(spelling[part.start:part.end]) {
				parts = append(parts, hit{start: h.start + part.start + inner.start, end: h.start + part.start + inner.end, secret: inner.secret})
			}
		}
		for _, part := range hidden {
			parts = append(parts, hit{start: h.start + part.start, end: h.start + part.end, secret: h.secret, isRest: h.isRest})
		}
	}
	return parts
}

// stretches returns the runs of a value among flags.
func stretches(flags []bool, value bool) []region {
	var runs []region
	for i, flag := range flags {
		switch {
		case flag != value:
		case i > 0 && flags[i-1] == value:
			runs[len(runs)-1].end++
		default:
			runs = append(runs, region{start: i, end: i + 1})
		}
	}
	return runs
}

// wouldMatch reports whether a rule such as Bash(*TOKEN*) would match a placeholder that starts with stem.
func (r *reliance) wouldMatch(stem string) bool {
	return slices.ContainsFunc(r.patterns, func(p pattern) bool {
		return slices.ContainsFunc(p, func(l literal) bool {
			return !l.closedLeft && !l.closedRight && hasAny(l.text, letter) && strings.Contains(stem, l.text)
		})
	})
}
