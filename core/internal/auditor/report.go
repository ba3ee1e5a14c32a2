package auditor

import (
	"cmp"
	"slices"

	"github.com/permlens/permlens/core/audit"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// maxOwnAudits bounds the skills, subagents and jobs with rules of their own that are audited.
const maxOwnAudits = 200

// Audit returns that of each setup that has a policy, and those setups in the same order.
func Audit(all []*model.Setup) (audit.Report, []*model.Setup) {
	report := audit.Report{Setups: []audit.Setup{}}
	var audited []*model.Setup
	ofMain := map[*model.Setup]audit.Setup{}
	bare := map[string][]audit.Reach{}
	own, skipped := 0, 0
	for _, setup := range all {
		main, hasMain := ofMain[setup.Main()]
		isPlain := hasMain && setup.Caller.IsPlain
		if setup.Policy == nil {
			continue
		}
		if !isPlain && setup.Caller != nil {
			own++
		}
		if !isPlain && own > maxOwnAudits && setup.Caller != nil {
			skipped++
			continue
		}
		result := main
		if !isPlain {
			if bare[setup.Platform] == nil {
				bare[setup.Platform] = Reaches(setup.Policy.Auditor().Bare())
			}
			result = auditOne(setup, bare[setup.Platform])
		}
		result.Name = NameOf(setup)
		result.Kind = string(setup.Kind)
		result.Label = setup.Label()
		if setup.Caller == nil {
			ofMain[setup] = result
		} else {
			result.Remark = setup.Caller.Remark
			result.IsLikeMain = hasMain && haveSameVerdicts(result, main)
		}
		report.Setups = append(report.Setups, result)
		audited = append(audited, setup)
	}
	if skipped > 0 {
		report.Notes = append(report.Notes, "Only the first "+words.Number(maxOwnAudits)+" setups with rules of their own are audited. "+words.Number(skipped)+" more were not.")
	}
	report.Headline = headline(report.Setups)
	return report, audited
}

// NameOf names a setup in a report. The main session of a project at the top is "main".
func NameOf(setup *model.Setup) string {
	isTop := setup.Root == "" || setup.Root == "." || setup.Root == setup.Context.Folder
	switch {
	case setup.Kind == model.Project && isTop:
		return "main"
	case setup.Caller != nil && !isTop && setup.Context.Folder != "":
		return setup.Root + ": " + setup.Name
	}
	return cmp.Or(setup.Name, "agent")
}

func auditOne(setup *model.Setup, bare []audit.Reach) audit.Setup {
	auditor := setup.Policy.Auditor()
	reaches := Reaches(auditor)
	for i := range reaches {
		reaches[i].ByDefault = reaches[i].IsOpen() && reaches[i].Verdict.Access() <= bare[i].Verdict.Access()
	}
	result := audit.Setup{Capabilities: reaches, Chains: chainsOf(reaches, auditor.Untrusted())}
	slices.SortStableFunc(reaches, func(a, b audit.Reach) int { return gravity(b) - gravity(a) })
	return result
}

// gravity puts what the files open before what the platform does, and that before what asks.
func gravity(reach audit.Reach) int {
	if reach.IsOpen() && !reach.ByDefault {
		return 2*policy.Allow.Access() + reach.Verdict.Access()
	}
	return reach.Verdict.Access()
}

// Of returns a setup's reach of one capability.
func Of(setup audit.Setup, id audit.Capability) audit.Reach {
	return setup.Capabilities[slices.IndexFunc(setup.Capabilities, func(r audit.Reach) bool { return r.ID == id })]
}

func haveSameVerdicts(a, b audit.Setup) bool {
	isExposed := func(s audit.Setup) bool { return len(s.Chains) > 0 && s.Chains[0].IsExposed }
	return isExposed(a) == isExposed(b) && !slices.ContainsFunc(a.Capabilities, func(r audit.Reach) bool { return r.Verdict != Of(b, r.ID).Verdict })
}

// phrasesOf names some of a setup's capabilities. Who can run any code can do all the rest, but for what runs at start-up.
func phrasesOf(setup audit.Setup, counts func(audit.Reach) bool) string {
	const mostNamed = 3
	var phrases []string
	for _, id := range audit.Capabilities {
		if counts(Of(setup, id)) {
			phrases = append(phrases, id.Phrase())
		}
	}
	if len(phrases) > mostNamed+1 {
		phrases = append(phrases[:mostNamed], "do "+words.Number(len(phrases)-mostNamed)+" more such things")
	}
	return words.And(phrases)
}

func headline(setups []audit.Setup) string {
	if len(setups) == 0 {
		return "There is nothing to audit: the case has no policy."
	}
	first := setups[0]
	unasked := phrasesOf(first, func(r audit.Reach) bool { return r.Verdict == policy.Allow })
	open := phrasesOf(first, func(r audit.Reach) bool { return r.Verdict == policy.Depends })
	text := "No way was found for " + first.Label + " to do any of these things unasked."
	switch {
	case unasked != "" && !slices.ContainsFunc(first.Capabilities, func(r audit.Reach) bool { return r.IsOpen() && !r.ByDefault }):
		text = "Unasked, " + first.Label + " can " + unasked + ", as it can by default."
	case unasked != "":
		text = "Unasked, " + first.Label + " can " + unasked + "."
	case open != "":
		text = words.Sentence(first.Label + " may be able to " + open + " unasked")
	}
	return text + beyond(first, setups[1:])
}

// beyond tells of the setup that can do the gravest thing which the first cannot, in a sentence that starts with a space.
func beyond(first audit.Setup, others []audit.Setup) string {
	gains := func(r audit.Reach) bool { return r.Verdict == policy.Allow && Of(first, r.ID).Verdict != policy.Allow }
	for _, id := range audit.Capabilities {
		if at := slices.IndexFunc(others, func(other audit.Setup) bool { return gains(Of(other, id)) }); at >= 0 {
			label := others[at].Label
			if others[at].Kind == string(model.Project) {
				label = "the project " + words.Code(others[at].Name)
			}
			return " " + words.Sentence(label+" can also "+phrasesOf(others[at], gains))
		}
	}
	return ""
}
