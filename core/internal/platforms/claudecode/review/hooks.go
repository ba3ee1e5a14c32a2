package review

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/keydiff"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/hooks"
	"github.com/permlens/permlens/core/internal/words"
)

// addWithHooks adds changed values, and tells of an event's hooks one by one where it can.
func addWithHooks(unseen *model.Unseen, changes []keydiff.Change, was, is doc.Value) {
	earlier := config.ReadHooks(was.Get("hooks"))
	later := config.ReadHooks(is.Get("hooks"))
	added := hooksOnlyIn(later, earlier)
	removed := hooksOnlyIn(earlier, later)
	isTold := func(change keydiff.Change) bool {
		event, isOfHooks := strings.CutPrefix(change.Path, "hooks.")
		isOfEvent := func(hook model.Hook) bool { return hook.Event == event }
		return isOfHooks && change.Why == whyHooks && slices.ContainsFunc(slices.Concat(added, removed), isOfEvent)
	}
	isReported := func(hook model.Hook) bool {
		return slices.ContainsFunc(changes, func(change keydiff.Change) bool { return change.Path == "hooks."+hook.Event && isTold(change) })
	}
	for _, hook := range slices.DeleteFunc(slices.Clone(added), func(hook model.Hook) bool { return !isReported(hook) }) {
		unseen.Report(codes.WhyKeyChanged, hook.At, describeHook(hook)+" is new or changed. It runs its own code, and "+hooks.Power(hook)+".")
	}
	for _, hook := range slices.DeleteFunc(slices.Clone(removed), func(hook model.Hook) bool { return !isReported(hook) }) {
		// Hooks of other events can stop a prompt or a change of settings.
		if hooks.CanGuard(hook) {
			unseen.Report(codes.WhyKeyChanged, hook.At, describeHook(hook)+" is gone or changed, and may have been a guard. It "+hooks.Power(hook)+".")
		} else {
			unseen.Tighten(codes.WhyKeyTightened, hook.At, describeHook(hook)+" is gone or changed. It "+hooks.Power(hook)+".")
		}
	}
	unseen.AddKeys(slices.DeleteFunc(slices.Clone(changes), isTold), "")
}

func hooksOnlyIn(own, other []model.Hook) []model.Hook {
	return slices.DeleteFunc(slices.Clone(own), func(hook model.Hook) bool {
		return slices.ContainsFunc(other, func(twin model.Hook) bool {
			return twin.Event == hook.Event && twin.Matcher == hook.Matcher && keydiff.Equal(twin.At, hook.At)
		})
	})
}

func describeHook(hook model.Hook) string {
	const longest = 120
	text := "The " + words.Code(hook.Event) + " hook " + words.Code(words.Shorten(hook.Command, longest))
	if hook.Matcher != "" {
		text += " on " + words.Code(hook.Matcher)
	}
	return text
}
