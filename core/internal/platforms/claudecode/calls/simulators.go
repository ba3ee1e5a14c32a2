package calls

import (
	"cmp"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/internal/words"
)

// Simulators hands out a case's simulator for each setting that its calls come with.
type Simulators struct {
	own  *simulate.Simulator
	made map[Setting]*simulate.Simulator
	// counting is nil until it is first asked for.
	counting *Simulators
}

// NewSimulators starts from the simulator of the case's own context.
func NewSimulators(own *simulate.Simulator) *Simulators {
	return &Simulators{own: own, made: map[Setting]*simulate.Simulator{{}: own}}
}

// Counting returns the simulators that counts go by: those in which no hook answers, unless the case says what.
func (all *Simulators) Counting() *Simulators {
	if all.counting == nil {
		all.counting = all
		if silent := all.own.WithoutHooks(); silent != all.own {
			all.counting = NewSimulators(silent)
		}
	}
	return all.counting
}

// taken is what counts of a setting: what the case leaves open, and no unknown mode.
func (all *Simulators) taken(setting Setting) Setting {
	if _, isKnown := config.ParseMode(setting.Mode); !isKnown || all.own.Context.Mode != "" {
		setting.Mode = ""
	}
	if all.own.Context.Cwd != "" {
		setting.Cwd = ""
	}
	return setting
}

// In returns the simulator for a setting. What the case sets comes first.
func (all *Simulators) In(setting Setting) *simulate.Simulator {
	setting = all.taken(setting)
	if all.made[setting] == nil {
		context := all.own.Context
		context.Cwd = cmp.Or(setting.Cwd, context.Cwd)
		context.Mode = cmp.Or(setting.Mode, context.Mode)
		all.made[setting] = simulate.New(all.own.Reload(all.own.Sources, context), context.Mode)
	}
	return all.made[setting]
}

// Notes say what is taken from a setting, and what is not. The source is a phrase such as "the log".
func (all *Simulators) Notes(setting Setting, source string) []string {
	var notes, used []string
	taken := all.taken(setting)
	if taken.Cwd != "" {
		used = append(used, "the working directory "+words.Code(taken.Cwd))
	}
	if taken.Mode != "" {
		used = append(used, "the mode "+words.Code(taken.Mode))
	}
	if used != nil {
		notes = append(notes, "Simulated with "+words.And(used)+", from "+source+".")
	}
	if mode := all.In(setting).Start.Mode; setting.Mode != "" && setting.Mode != string(mode) {
		notes = append(notes, words.Sentence(source+" has the mode "+words.Code(setting.Mode)+", but "+words.Code(string(mode))+" is simulated"))
	}
	return notes
}
