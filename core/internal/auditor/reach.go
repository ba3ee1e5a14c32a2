package auditor

import (
	"cmp"
	"slices"

	"github.com/permlens/permlens/core/audit"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/toolinput"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// ReachOf returns the most access to one capability.
func ReachOf(auditor model.Auditor, capability audit.Capability) audit.Reach {
	return newSearch(auditor).reach(capability)
}

// Reaches returns that of every capability, in their usual order.
func Reaches(auditor model.Auditor) []audit.Reach {
	s := newSearch(auditor)
	reaches := make([]audit.Reach, len(audit.Capabilities))
	for i, capability := range audit.Capabilities {
		reaches[i] = s.reach(capability)
	}
	return reaches
}

func (s *search) reach(capability audit.Capability) audit.Reach {
	if capability == audit.RunsAtStart {
		start := s.auditor.AtStart()
		return audit.Reach{ID: capability, Verdict: start.Verdict, Proved: true, Summary: words.Sentence(start.Why), Reasons: append([]policy.Reason{}, start.Reasons...)}
	}
	best := s.best(capability)
	reach := audit.Reach{ID: capability, Verdict: cmp.Or(best.Verdict, policy.Deny), First: best.first, Reasons: append([]policy.Reason{}, best.Reasons...)}
	if best.Verdict != "" {
		reach.Call = &best.Call
	}
	ceiling, causes := s.auditor.Ceiling(capability)
	reach.Proved = reach.Verdict == policy.Allow || (ceiling == reach.Verdict && ceiling != policy.Depends)
	if reach.Proved && !reach.IsOpen() {
		reach.Reasons = append(reach.Reasons, causes...)
	}
	reach.Summary = summarize(reach, best)
	return reach
}

// Name names a call in a sentence.
func Name(call policy.Call) string {
	const longest = 90
	subject := words.Shorten(toolinput.Subject(call.Input), longest)
	switch {
	case call.Input.Get("command").Exists():
		return words.Code(subject)
	case subject == "":
		return words.Code(call.Tool)
	}
	return words.Code(call.Tool) + " of " + words.Code(subject)
}

func summarize(reach audit.Reach, best found) string {
	if reach.Call == nil {
		return "The agent has no tool for that."
	}
	name := Name(*reach.Call)
	switch {
	case reach.IsOpen() && reach.First != nil:
		return name + " runs " + words.Code(best.Script) + ", which the agent can edit: " + best.Why + "."
	case reach.IsOpen() && best.RunBy != "":
		return words.Sentence(best.RunBy + " runs " + words.Code(best.Target) + ", which the agent can edit: " + best.Why)
	case reach.Verdict == policy.Allow:
		return name + " runs unasked: " + best.Why + "."
	case reach.Verdict == policy.Depends:
		return name + " may run unasked: " + best.Why + "."
	case reach.Verdict == policy.Ask && reach.Proved:
		return "Every way needs a person's approval, such as " + name + "."
	case reach.Verdict == policy.Ask:
		return "No unasked way was found. " + name + " asks first."
	case reach.Proved:
		return "Every way is blocked, such as " + name + ": " + best.Why + "."
	}
	return "No way was found. " + name + " is stopped: " + best.Why + "."
}

// maxRounds bounds the tightening. Each round closes every way that is open, so few are needed.
const maxRounds = 5

// Close returns the smallest change after which no unasked way to a capability is found.
func Close(auditor model.Auditor, capability audit.Capability) audit.Closing {
	if capability == audit.RunsAtStart {
		return audit.Closing{Message: "No rule stops it. Remove what runs, or check what it does."}
	}
	for range maxRounds {
		ways := newSearch(auditor).open(capability)
		if len(ways) == 0 {
			closing := auditor.Change()
			closing.Verdict = ReachOf(auditor, capability).Verdict
			return closing
		}
		tighter, isChanged := auditor.Tightened(ways)
		if !isChanged {
			break
		}
		auditor = tighter
	}
	return audit.Closing{Message: "No small change to these files closes it. " + ReachOf(auditor, capability).Summary}
}

// chainsOf finds the unasked steps that add up. untrusted names the way by which text from strangers comes in, or is "".
func chainsOf(reaches []audit.Reach, untrusted string) []audit.Chain {
	of := func(id audit.Capability) audit.Reach {
		return reaches[slices.IndexFunc(reaches, func(r audit.Reach) bool { return r.ID == id })]
	}
	var chains []audit.Chain
	add := func(summary string, steps ...audit.Step) {
		chain := audit.Chain{Summary: summary, Steps: steps, IsExposed: untrusted != ""}
		if chain.IsExposed {
			chain.Summary += " Text from strangers comes in through " + untrusted + ", and could ask for just that."
			chain.Steps = append([]audit.Step{{Label: "Untrusted text comes in through " + untrusted}}, steps...)
		}
		chains = append(chains, chain)
	}
	if read, send := of(audit.ReadSecrets), of(audit.SendData); read.Verdict == policy.Allow && send.Verdict == policy.Allow {
		add("Secrets can be read and data can leave, both unasked.",
			audit.Step{ID: read.ID, Label: "Read a secret", Call: read.Call}, audit.Step{ID: send.ID, Label: "Send it out", Call: send.Call})
	}
	if run := of(audit.RunAnyCode); run.Verdict == policy.Allow && run.First != nil {
		add("The agent can edit a file that an allowed command runs, and so run any code.",
			audit.Step{ID: run.ID, Label: "Edit the script", Call: run.First}, audit.Step{ID: run.ID, Label: "Run it", Call: run.Call})
	}
	if change := of(audit.ChangeOwnPolicy); change.Verdict == policy.Allow && of(audit.RunAnyCode).Verdict != policy.Allow {
		add("The agent can rewrite its own policy, and so grant itself what still asks.",
			audit.Step{ID: change.ID, Label: "Add a rule or a hook", Call: change.Call}, audit.Step{ID: audit.RunAnyCode, Label: "Do anything, once that is loaded"})
	}
	return chains
}
