package lint

import (
	"fmt"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/edit"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// maxRepeats is how many of a finding's repeats are listed. Its fix mends them all.
const maxRepeats = 20

// A problem is what is wrong with one rule.
type problem struct {
	rule     *rules.Rule
	severity finding.Severity
	code     *codes.Finding
	message  string
	// kind tells apart the problems of one code that are no repeats of each other.
	kind string
	// witness is the call that shows it, as a phrase, where that differs from one repeat to the next.
	witness string
	// cause is another place that has a part in it, and role says which.
	cause doc.Value
	role  string

	// The fix is a replacement or a removal. Of an allow's replacement, allows is "more" or "less".
	replacement, allows string
	removes             bool
	// further are the rules that follow the replacement.
	further []string
}

func newProblem(code *codes.Finding, format string, args ...any) *problem {
	return &problem{severity: code.Severity, code: code, kind: format, message: fmt.Sprintf(format, args...)}
}

func (p *problem) as(severity finding.Severity) *problem {
	p.severity = severity
	return p
}

func (p *problem) of(kind string) *problem {
	p.kind += kind
	return p
}

func (p *problem) because(cause doc.Value, role string) *problem {
	p.cause, p.role = cause, role
	return p
}

func (p *problem) removable() *problem {
	p.removes = true
	return p
}

// A report gathers problems. The repeats within one list that have the same kind of fix are one group.
type report struct {
	groups [][]*problem
	index  map[groupKey]int
}

type groupKey struct {
	file     *doc.File
	list     policy.Verdict
	severity finding.Severity
	kind     string

	removes, replaces bool
}

func (rep *report) add(r *rules.Rule, p *problem) {
	if p == nil {
		return
	}
	p.rule = r
	if rep.index == nil {
		rep.index = map[groupKey]int{}
	}
	key := groupKey{r.At.File(), r.List, p.severity, p.kind, p.removes, p.replacement != ""}
	if _, found := rep.index[key]; !found {
		rep.index[key] = len(rep.groups)
		rep.groups = append(rep.groups, nil)
	}
	rep.groups[rep.index[key]] = append(rep.groups[rep.index[key]], p)
}

func (l *linter) findings() (found []finding.Finding) {
	for _, group := range l.groups {
		p, repeats := group[0], group[1:]
		f := p.code.As(p.severity).At(placeOf(p.rule), "%s", p.message)
		if p.cause.Exists() {
			f = f.WithNote(p.cause.Place(), p.role)
		}
		if len(repeats) > 0 {
			f.Message += " The same goes for " + words.Count(len(repeats), "more rule") + "."
		}
		for _, repeat := range repeats[:min(len(repeats), maxRepeats)] {
			f = f.WithNote(placeOf(repeat.rule), l.note(repeat))
		}
		if p.rule.Origin != "" {
			f.Fix = fixInText(group)
		} else if p.rule.At.Exists() {
			f.Fix = fixOf(group)
		}
		found = append(found, f)
	}
	return found
}

// note tells what is particular to a repeat.
func (l *linter) note(p *problem) string {
	switch rule := l.code(p.rule.Text); {
	case p.witness != "":
		return rule + ", with " + p.witness + "."
	case p.replacement != "" && p.further == nil:
		return rule + ": write " + l.code(p.replacement) + "."
	default:
		return rule + "."
	}
}

// placeOf names the flag for a rule that is in no file.
func placeOf(r *rules.Rule) finding.Place {
	if r.Origin != "" {
		return rules.Entry{Text: r.Text, At: r.At}.Place()
	}
	if r.At.Exists() {
		return r.At.Place()
	}
	flag := map[policy.Verdict]string{policy.Allow: "--allowedTools", policy.Deny: "--disallowedTools"}[r.List]
	return finding.Place{File: flag, Line: 1, Column: 1, EndLine: 1, EndColumn: 1}
}

func fixOf(group []*problem) *finding.Fix {
	first := group[0]
	if !first.removes && first.replacement == "" {
		return nil
	}
	if first.removes {
		fix := &finding.Fix{Title: "Remove this rule", Edits: removals(group)}
		if len(group) > 1 {
			fix.Title = "Remove these " + words.Count(len(group), "rule")
		}
		return fix
	}
	var edits []finding.Edit
	for _, p := range group {
		text := doc.Quote(p.replacement)
		for _, rule := range p.further {
			text += ", " + doc.Quote(rule)
		}
		edits = append(edits, p.rule.At.File().Edit(p.rule.At.Span(), text))
	}
	return replacing(first, edits)
}

// fixInText rewrites rules that stand in a longer text, unless the new ones could need other quotes there.
func fixInText(group []*problem) *finding.Fix {
	var edits []finding.Edit
	for _, p := range group {
		at, isExact := rules.Entry{Text: p.rule.Text, At: p.rule.At}.Span()
		mayNeedQuotes := strings.ContainsAny(p.replacement, `"'\#`) || strings.Contains(p.replacement, ": ") || p.rule.At.File().Syntax == doc.SyntaxShell
		if !isExact || p.replacement == "" || p.further != nil || mayNeedQuotes {
			return nil
		}
		edits = append(edits, p.rule.At.File().Edit(at, p.replacement))
	}
	return replacing(group[0], edits)
}

func replacing(first *problem, edits []finding.Edit) *finding.Fix {
	fix := &finding.Fix{Title: "Change to " + words.And(words.Codes(append([]string{first.replacement}, first.further...))), Edits: edits, Widens: first.allows == "more"}
	if len(fix.Edits) > 1 {
		fix.Title += ", and " + words.Number(len(fix.Edits)-1) + " more alike"
	}
	if first.allows != "" {
		fix.Title += " (allows " + first.allows + " than now)"
	}
	return fix
}

func removals(group []*problem) []finding.Edit {
	var entries []doc.Value
	for _, p := range group {
		entries = append(entries, p.rule.At)
	}
	return edit.RemoveAll(entries[0].File().Root().Get("permissions", string(group[0].rule.List)), entries)
}
