package claudecode

import (
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/advise"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/calls"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Advice judges a call a dozen times or more, so these bound its command, path or address.
const maxAdvisedSize, maxAdvisedParts = 20_000, 100

func (a *analysis) ReadCall(text string) (policy.Call, error) {
	typed, err := calls.Read(text)
	return typed.Call, err
}

func (a *analysis) Advise(text string) (model.Advised, error) {
	typed, err := calls.Read(text)
	if err != nil {
		return model.Advised{}, err
	}
	simulators := calls.NewSimulators(a.simulator())
	notes := simulators.Notes(typed.Setting, "the pasted text")
	if cwd, source := a.toldFolder(); typed.Setting.Cwd == "" && cwd != "" {
		typed.Setting.Cwd = cwd
		notes = append(notes, simulators.Notes(calls.Setting{Cwd: cwd}, source)...)
	}
	s := simulators.In(typed.Setting)
	advised := model.Advised{Call: typed.Call, Decision: s.Evaluate(typed.Call), Notes: notes}
	subject := typed.Call.Input.Get(rules.MainInput(rules.Canonical(typed.Call.Tool))).Str()
	if len(subject) <= maxAdvisedSize && len(advised.Parts) <= maxAdvisedParts {
		advised.Advice = policy.Advice{Modes: advise.Modes(s, typed.Call), Changes: advise.Changes(s, typed.Call)}
	} else {
		advised.Notes = append(advised.Notes, "This call is over "+words.Size(maxAdvisedSize)+" or "+words.Count(maxAdvisedParts, "command")+", so other modes and rules were not tried on it.")
	}
	if name := a.droppedFile(); name != "" && !isDecidedByFault(s, advised.Decision) {
		advised.Headline = name + " does not load. " + s.EvaluateAs("The call", typed.Call).Summary
	}
	if typed.Note != "" {
		advised.Notes = append(advised.Notes, typed.Note)
	}
	return advised, nil
}

// isDecidedByFault reports whether a file's fault changes the verdict, so that the summary names that file already.
func isDecidedByFault(s *simulate.Simulator, decision policy.Decision) bool {
	place := decision.Deciding().Place
	for _, source := range s.Sources {
		if source.Fault != nil && place != nil && *place == source.Fault.Place {
			return true
		}
	}
	return false
}

func (a *analysis) Timeline() *timeline.Timeline {
	if replay := a.replay(); replay != nil {
		return replay.Timeline
	}
	return nil
}

// replay is nil if the case has no log.
func (a *analysis) replay() *calls.Replay {
	if logs := a.logs(); a.joined == nil && logs != nil {
		var simulators *calls.Simulators
		if a.hasPolicy() {
			simulators = calls.NewSimulators(a.simulator())
		}
		a.joined = calls.Join(logs, simulators)
		// The notes say which mode and folder the calls are judged in.
		a.joined.Timeline.ReplayNotes = a.joined.Timeline.Notes
		if a.hasPolicy() && a.droppedFile() != "" {
			a.joined.Headlined = nil // The headline tells of the file instead.
		}
	}
	return a.joined
}
