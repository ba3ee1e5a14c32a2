package review

import (
	"cmp"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/keydiff"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// A revision is the two policies of a review, in the order of time.
type revision struct{ old, changed *Policy }

// Unseen judges each value that differs between the two versions.
func (p *Policy) Unseen(before model.Reviewable) model.Unseen {
	r := revision{before.(*Policy), p}
	var unseen model.Unseen
	if p.version.File == nil {
		r.addStartChange(&unseen)
		return unseen
	}
	if p.version.Kind != doc.KindSettings && p.version.Kind != doc.KindMCP {
		r.addCallerChanges(&unseen)
		return unseen
	}
	// A fault hides every other change, until someone mends it.
	if fault := p.loadFault(); fault != nil && r.old.version.Text != p.version.Text {
		message := words.Code(p.version.Name) + " changed and does not load, so the change takes effect only once it is mended."
		unseen.Open = append(unseen.Open, because.At(policy.Decides, codes.WhyVersionUnreadable, &fault.Place, message))
		return unseen
	}
	changes := r.changedKeys()
	for i, change := range changes {
		if change.Effect != keydiff.Unknown && (r.old.isInvalid(change.Was) || p.isInvalid(change.Is)) {
			changes[i].Effect = keydiff.Unknown
			changes[i].Why = "One version has a value that Claude Code does not accept, so it is not certain what holds."
		}
	}
	addWithHooks(&unseen, changes, r.old.loaded(), r.changed.loaded())
	r.addStartChange(&unseen)
	return unseen
}

func (r revision) changedKeys() []keydiff.Change {
	was, is := r.old.loaded(), r.changed.loaded()
	switch {
	case r.changed.version.Scope == "":
		return r.serverFileChanges(was, is)
	case r.old.version.Scope != r.changed.version.Scope:
		// A key means something else in another scope, so each counts as removed and added.
		return slices.Concat(r.settings().Compare("", was, doc.Value{}), r.settings().Compare("", doc.Value{}, is))
	}
	return r.settings().Compare("", was, is)
}

// loadFault returns the fault for which Claude Code leaves the version out, or nil.
func (p *Policy) loadFault() *finding.Finding {
	for _, source := range p.Sources {
		if source.File == p.version.File {
			return source.Fault
		}
	}
	if i := slices.IndexFunc(p.version.Findings, func(f finding.Finding) bool { return f.Severity == finding.Error }); i >= 0 {
		return &p.version.Findings[i]
	}
	return nil
}

// loaded returns what Claude Code reads of the version.
func (p *Policy) loaded() doc.Value {
	if p.loadFault() != nil {
		return doc.Value{}
	}
	return p.version.Root()
}

// isInvalid reports whether a value of the version breaks its schema. Claude Code may then drop it, or what stands beside it.
func (p *Policy) isInvalid(v doc.Value) bool {
	return v.Exists() && slices.ContainsFunc(p.version.Validate(), func(f finding.Finding) bool {
		isInside := v.KeySpan().Start <= f.Start && f.Start < v.Span().End
		return (isInside && codes.Schema.Has(f)) || codes.Limit.Has(f)
	})
}

// addStartChange adds a change to the mode that a session starts in, where verdicts are for
// another: the case's own, or the `default` that is assumed.
func (r revision) addStartChange(unseen *model.Unseen) {
	was, is := r.old.StartIn(""), r.changed.StartIn("")
	wasBelowAuto := was.IsSet && was.Mode != config.Auto && was.Mode != config.Bypass
	switch {
	case wasBelowAuto && !is.IsSet && r.changed.hasAuto():
		message := "Nothing sets the mode any more, so a terminal session starts in `auto`."
		if len(is.Ignored) > 0 {
			message = is.Ignored[0].Message + " With no mode set, a terminal session may start in `auto`."
		}
		unseen.Report(codes.WhyStartModeChanged, was.At, message)
	case r.changed.Context.Mode != "" && was.Mode != is.Mode:
		message := "A session now starts in " + words.Code(string(is.Mode)) + ", not " + words.Code(string(was.Mode)) + ". The mode given for this case hides that."
		if isBelow(is.Mode, was.Mode) {
			unseen.Tighten(codes.WhyStartModeChanged, cmp.Or(is.At, was.At), message)
		} else {
			unseen.Report(codes.WhyStartModeChanged, cmp.Or(is.At, was.At), message)
		}
	}
}
