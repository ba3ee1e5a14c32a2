package exposure

import (
	"cmp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/audit"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/edit"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/internal/programs"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// A change is what has been done to a session's files so far. Each step edits their text, which is then read afresh.
type change struct {
	// original is nil before the first step.
	original *simulate.Simulator
	// removed has the allow rules that are gone, by where they stood.
	removed []removal
	steps   []string
	// needsSandbox says that a step turned the sandbox on, and needsHand that one is in no settings file.
	needsSandbox, needsHand bool
}

// A removal has no place where the rule is given by a program, and can only be overruled.
type removal struct{ rule, from string }

// A draft is one round of steps.
type draft struct {
	*Auditor
	sources []config.Source
	change  change
}

// sealedSandbox has the settings with which no command runs outside the sandbox.
var sealedSandbox = [][2]string{{"enabled", "true"}, {"failIfUnavailable", "true"}, {"allowUnsandboxedCommands", "false"}}

// Tightened implements [model.Auditor]. It removes what allows a way, and restricts only what needs no rule.
func (a *Auditor) Tightened(ways []model.Way) (model.Auditor, bool) {
	d := &draft{Auditor: a, sources: slices.Clone(a.Sources), change: a.change}
	d.change.original = cmp.Or(a.change.original, a.Simulator)
	d.change.steps = slices.Clone(a.change.steps)
	var allowing []*rules.Rule
	var unruled []model.Way
	for _, way := range ways {
		r := a.states[len(a.states)-1].Rule(a.callOf(way.Action))
		if r.Rule != nil && r.Rule.List == policy.Allow && !slices.Contains(allowing, r.Rule) {
			allowing = append(allowing, r.Rule)
		} else if r.Rule == nil {
			unruled = append(unruled, way)
		}
	}
	if allowing != nil {
		d.removeRules(allowing)
	} else if !d.restrict(unruled) {
		return a, false
	}
	isRemoved := func(r *rules.Rule) bool {
		return r.List == policy.Allow && slices.Contains(d.change.removed, removal{r.Text, placeOf(r)})
	}
	tighter := New(simulate.New(a.Reload(d.sources, a.Context).Without(isRemoved), a.ModeFlag))
	tighter.change = d.change
	return tighter, true
}

func placeOf(r *rules.Rule) string {
	switch {
	case r.IsGiven:
		return ""
	case r.Origin != "":
		return r.Origin
	case r.At.Exists():
		return words.Code(r.At.File().Name)
	}
	return "`--allowedTools`"
}

func (d *draft) removeRules(allowing []*rules.Rule) {
	entries := map[*doc.File][]doc.Value{}
	for _, r := range allowing {
		d.change.removed = append(slices.Clip(d.change.removed), removal{r.Text, placeOf(r)})
		if source := d.SourceOf(r.At); source.File == nil || source.IsInline {
			d.change.needsHand = true
		}
	}
	// A rule may be written twice.
	for _, r := range d.Written {
		if r.List == policy.Allow && r.Origin == "" && slices.Contains(d.change.removed, removal{r.Text, placeOf(r)}) {
			entries[r.At.File()] = append(entries[r.At.File()], r.At)
		}
	}
	for i, source := range d.sources {
		if entries[source.File] != nil && !source.IsInline {
			d.apply(i, edit.RemoveAll(source.Root().Get("permissions", "allow"), entries[source.File])...)
		}
	}
}

func (d *draft) apply(source int, edits ...finding.Edit) {
	f := d.sources[source].File
	d.sources[source].File = doc.Read(doc.Document{Name: f.Name, Kind: doc.KindSettings, Text: finding.Fix{Edits: edits}.Apply(f.Text)})
}

// target returns the settings file that a restriction belongs in, which is a new one if there is none.
func (d *draft) target() int {
	for _, scope := range []doc.Scope{doc.ScopeProject, doc.ScopeLocal, doc.ScopeUser, doc.ScopeFlag, doc.ScopeManaged} {
		isFit := func(s config.Source) bool {
			return s.Scope == scope && s.Counts() && !s.IsInline && s.Root().Type() == doc.Object
		}
		if at := slices.IndexFunc(d.sources, isFit); at >= 0 {
			return at
		}
	}
	d.change.needsHand = true
	d.sources = append(d.sources, config.Source{File: doc.Read(doc.Document{Name: ".claude/settings.json", Text: "{}"}), Scope: doc.ScopeProject})
	return len(d.sources) - 1
}

// restrict takes one step against ways that no rule allows, and reports whether it knows one.
func (d *draft) restrict(ways []model.Way) bool {
	mode := d.Start.Mode
	modeFile := slices.IndexFunc(d.sources, func(s config.Source) bool { return s.File == d.Start.At.File() && !s.IsInline })
	isLaxMode := mode == config.Bypass || mode == config.AcceptEdits || d.Classifies(mode)
	isRead := func(way model.Way) bool { return way.Kind == model.Read }
	switch autoAllow := d.autoAllow(); {
	case len(ways) == 0:
		return false
	case isLaxMode && modeFile >= 0 && restsOnMode(ways):
		d.apply(modeFile, edit.Replace(d.Start.At, `"default"`))
		d.change.steps = append(d.change.steps, "set `defaultMode` to `default` in "+words.Code(d.sources[modeFile].Name))
	case slices.ContainsFunc(ways, isRead):
		d.denyReads(slices.DeleteFunc(slices.Clone(ways), func(way model.Way) bool { return !isRead(way) }))
	case !d.change.needsSandbox && d.SandboxState() != doc.SandboxAvailable && (autoAllow == nil || ways[0].Capability == audit.ReadSecrets):
		at := d.target()
		for _, setting := range sealedSandbox {
			d.apply(at, edit.Set(d.sources[at].Root(), setting[1], "sandbox", setting[0]))
		}
		d.change.needsSandbox = true
		d.change.steps = append(d.change.steps, "seal the sandbox (`enabled` and `failIfUnavailable` true, `allowUnsandboxedCommands` false), as no rule stops "+words.Code(ways[0].Target))
	case autoAllow != nil && d.SourceOf(autoAllow.at).File != nil:
		at := slices.IndexFunc(d.sources, func(s config.Source) bool { return s.File == autoAllow.at.File() })
		d.apply(at, edit.Replace(autoAllow.at, "false"))
		d.change.steps = append(d.change.steps, "set `autoAllowBashIfSandboxed` to false")
	default:
		return d.askAbout(ways)
	}
	return true
}

// restsOnMode is false for plain reading, which every mode allows. A hook's script has to be edited first.
func restsOnMode(ways []model.Way) bool {
	return ways[0].Capability != audit.ReadSecrets || slices.ContainsFunc(ways, func(way model.Way) bool { return way.RunBy != "" })
}

func (d *draft) denyReads(ways []model.Way) {
	var texts []string
	for _, way := range ways {
		file := way.Target
		if strings.HasPrefix(file, ".env") {
			file = ".env*"
		} else if strings.HasPrefix(file, "/") {
			file = "/" + file
		}
		texts = append(texts, rules.Spell(rules.Read, file))
	}
	d.add(policy.Deny, slices.Compact(texts), "")
}

// askAbout holds the few commands that need no rule and that the sandbox does not stop, such as `printenv`.
func (d *draft) askAbout(ways []model.Way) bool {
	const most = 3
	var texts []string
	for _, way := range ways {
		if way.Kind == model.Run {
			texts = append(texts, rules.Spell(rules.Bash, programs.Program(way.Target)+" *"))
		}
	}
	texts = slices.Compact(texts)
	if len(texts) == 0 || len(texts) > most {
		return false
	}
	first := ways[slices.IndexFunc(ways, func(way model.Way) bool { return way.Kind == model.Run })]
	d.add(policy.Ask, texts, ", as "+words.Code(first.Target)+" needs no rule")
	return true
}

// add ends the step's sentence with the reason.
func (d *draft) add(list policy.Verdict, texts []string, reason string) {
	at := d.target()
	for _, text := range texts {
		d.apply(at, edit.Append(d.sources[at].Root(), doc.Quote(text), "permissions", string(list)))
	}
	d.change.steps = append(d.change.steps, "add "+words.And(words.Codes(texts))+" to "+words.Code(string(list))+" in "+words.Code(d.sources[at].Name)+reason)
}

// Change implements [model.Auditor].
func (a *Auditor) Change() audit.Closing {
	c := a.change
	closing := audit.Closing{Message: words.Sentence(strings.Join(slices.Concat(c.removalSteps(), c.steps), ", then ")), NeedsSandbox: c.needsSandbox}
	if c.needsHand || c.original == nil {
		return closing
	}
	closing.Fix = &finding.Fix{Title: closing.Message}
	for i, source := range c.original.Sources {
		if text := a.Sources[i].Text; text != source.Text {
			closing.Fix.Edits = append(closing.Fix.Edits, edit.Between(source.File, text))
		}
	}
	return closing
}

// removalSteps names the first few rules of each place.
func (c change) removalSteps() []string {
	const mostNamed = 3
	var places []string
	byPlace := map[string][]string{}
	for _, gone := range c.removed {
		if byPlace[gone.from] == nil {
			places = append(places, gone.from)
		}
		byPlace[gone.from] = append(byPlace[gone.from], words.Code(words.Shorten(gone.rule, 60)))
	}
	var steps []string
	for _, place := range places {
		names := byPlace[place]
		if len(names) > mostNamed+1 {
			names = append(names[:mostNamed], words.Count(len(names)-mostNamed, "more rule"))
		}
		if place == "" {
			steps = append(steps, "add "+words.And(names)+" to `--disallowedTools`")
		} else {
			steps = append(steps, "remove "+words.And(names)+" from "+place)
		}
	}
	return steps
}
