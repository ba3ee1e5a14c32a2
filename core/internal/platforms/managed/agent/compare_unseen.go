package agent

import (
	"cmp"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/keydiff"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/words"
)

// Unseen judges each value that differs between the two files, in every agent and outside them.
func (p *Policy) Unseen(before model.Reviewable) model.Unseen {
	earlier := before.(*Policy)
	var unseen model.Unseen
	old, changed := earlier.Definition.Value.File(), p.Definition.Value.File()
	if (!old.IsWhole() || !changed.IsWhole()) && old.Text != changed.Text {
		unseen.Report(codes.WhyVersionUnreadable, doc.Value{}, "One version cannot be read whole, so not all of it was compared.")
	}

	agents := pairAgents(p, earlier)
	for _, both := range agents.changed {
		owner := ""
		if !both.isChosen {
			owner = " of " + both.own.label()
		}
		revision{old: both.other, changed: both.own}.addTo(&unseen, owner)
	}
	for _, agent := range agents.onlyOwn {
		unseen.Report(codes.WhyAgentAddedOrGone, agent.Definition.Value, words.Sentence(agent.label()+" is new, and has tools and policies of its own"))
	}
	for _, agent := range agents.onlyOther {
		// Any document of the file counts as an agent, and one of another kind may have restricted the rest.
		if looksLikeBody(agent.Definition.Value) {
			unseen.Tighten(codes.WhyAgentAddedOrGone, agent.Definition.Value, words.Sentence(agent.label()+" is gone"))
		} else {
			unseen.Report(codes.WhyAgentAddedOrGone, agent.Definition.Value, "A part of the file is gone that is no whole agent.")
		}
	}

	outside := keydiff.Key{Why: "It is no part of an agent, so Permlens does not model what it does."}
	unseen.AddKeys(outside.CompareMembers("", earlier.outsideAgents(), p.outsideAgents()), "")
	return unseen
}

// A revision is one agent before and after a change.
type revision struct{ old, changed filedAgent }

func (r revision) addTo(unseen *model.Unseen, owner string) {
	if overflow := firstSet(r.changed.overflow, r.old.overflow); overflow.Exists() {
		unseen.Report(codes.WhyNotCompared, overflow, "The tools"+owner+" were not compared: the limit is "+limitsInWords+".")
		return
	}
	known := len(unseen.Open)
	unseen.AddKeys(r.fieldChanges(), owner)
	unseen.AddKeys(r.tools().CompareMembers("tools", slices.Collect(r.old.Definition.Tools()), slices.Collect(r.changed.Definition.Tools())), owner)
	unseen.AddKeys(sessionKeys().Compare("", r.old.session, r.changed.session), owner)

	for _, t := range r.changed.Tools() {
		isOtherTool := func(earlier Tool) bool { return earlier.Family != t.Family || earlier.Server != t.Server }
		if t.Enabled && slices.ContainsFunc(r.old.Lookup(t.CallName()), isOtherTool) && len(r.old.Lookup(t.CallName())) == 1 {
			unseen.Report(codes.WhyToolUnclear, t.toolset, words.Code(t.CallName())+owner+" now names another tool.")
		}
	}
	oldGap, oldWhy := r.old.Gap()
	gap, why := r.changed.Gap()
	if why != oldWhy && len(unseen.Open) == known {
		unseen.Report(codes.WhyToolsUnknown, cmp.Or(gap, oldGap), "One version"+owner+" does not tell all its tools: that depends on "+cmp.Or(why, oldWhy)+".")
	}
}

// fieldChanges are those to anything but the tools. A list of tools, or one tool, has no other fields.
func (r revision) fieldChanges() []keydiff.Change {
	fields := func(d Definition) doc.Value {
		if d.Form == FormTools || d.Form == FormTool {
			return doc.Value{}
		}
		return d.Value
	}
	return r.fields().Compare("", fields(r.old.Definition), fields(r.changed.Definition))
}

func firstSet(values ...doc.Value) doc.Value {
	return append(slices.DeleteFunc(values, func(v doc.Value) bool { return !v.IsSet() }), doc.Value{})[0]
}
