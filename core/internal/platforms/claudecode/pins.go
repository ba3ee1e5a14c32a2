package claudecode

import (
	"cmp"
	"fmt"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/calls"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

func (a *analysis) PinTyped(text string) (policy.Call, error) {
	typed, err := calls.Read(text)
	if err != nil {
		return policy.Call{}, err
	}
	typed.Setting.Cwd = cmp.Or(typed.Setting.Cwd, a.loggedFolder())
	return a.pin(typed.Call, calls.NewSimulators(a.simulator()).Counting().In(typed.Setting))
}

func (a *analysis) PinLogged(row *timeline.Row) (policy.Call, error) {
	own, isSimulated := row.Policy.(*simulate.Simulator)
	if !isSimulated {
		return row.Call, nil
	}
	return a.pin(row.Call, own)
}

// pin returns a spelling of the call that gets, as a pin, the verdict that its own session gives it.
func (a *analysis) pin(call policy.Call, own *simulate.Simulator) (policy.Call, error) {
	shown := own.Rule(call)
	spellings := []policy.Call{call}
	if own.Context.Cwd != a.files.Context.Cwd {
		spellings = calls.Spellings(call, own.Folders)
	}
	// The best spelling is decided by the same rule, and still is once the logs have left the case.
	var best policy.Call
	bestFit := 0
	for _, spelling := range spellings {
		pinned := a.placed().WithoutHooks().Rule(spelling)
		if pinned.Verdict != shown.Verdict {
			continue
		}
		fit := 1
		for _, ruling := range []simulate.Ruling{pinned, a.simulator().WithoutHooks().Rule(spelling)} {
			if ruling.Verdict == shown.Verdict && ruling.By == shown.By {
				fit++
			}
		}
		if fit > bestFit {
			best = spelling
			bestFit = fit
		}
	}
	if bestFit == 0 {
		return policy.Call{}, a.whyNoPin(call, own)
	}
	return best, nil
}

// whyNoPin names what the call's verdict rests on, and the case does not set.
func (a *analysis) whyNoPin(call policy.Call, own *simulate.Simulator) error {
	inCaseMode := calls.NewSimulators(a.simulator()).Counting().In(calls.Setting{Cwd: own.Context.Cwd})
	if inCaseMode.Rule(call).Verdict != own.Rule(call).Verdict {
		return fmt.Errorf("to pin this verdict, set the mode to %s: pins are judged in the case's mode", words.Code(string(own.Start.Mode)))
	}
	return fmt.Errorf("to pin this verdict, set the working directory to %s: pins are judged in the case's own", words.Code(own.Context.Cwd))
}
