package review

import (
	"cmp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/keydiff"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/extension"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/launch"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/risk"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// callerGaps are the tools that only the narrow side lacks, and the prompts that only it denies.
func (both pair) callerGaps() []gap {
	var gaps []gap
	for _, tool := range both.namedTools() {
		if at, isWithheld := both.narrow.Withholds(tool); isWithheld {
			if _, isAlso := both.wide.Withholds(tool); !isAlso {
				gaps = append(gaps, gapOf(codes.WhySettingDiffers, at, "Only one version has the tool "+words.Code(tool)+".", model.Probe{Calls: both.usualCalls(tool), Risk: risk.OfTool(tool)}))
			}
		}
	}
	if both.narrow.ShowsNoPrompt() && !both.wide.ShowsNoPrompt() {
		gaps = append(gaps, gapOf(codes.WhySettingDiffers, doc.Value{}, "Only one version can show a prompt.", both.everydayProbes()[0]))
	}
	return gaps
}

// namedTools has a tool for each class that a list of tools can tell apart.
func (both pair) namedTools() []string {
	tools := slices.Concat(release.AskingTools, release.FreeTools, []string{"mcp__any_server__any_tool"})
	for _, p := range []*Policy{both.wide, both.narrow} {
		agent := cmp.Or(p.Subagent, p.MainAgent())
		if agent == nil {
			continue
		}
		for _, entry := range slices.Concat(rules.Entries(agent.Get("tools")), rules.Entries(agent.Get("disallowedTools"))) {
			if server, tool, isMCP := rules.SplitMCP(entry.Text); isMCP && server != "*" {
				tools = append(tools, "mcp__"+server+"__"+cmp.Or(strings.TrimSuffix(tool, "*"), "any_tool"))
			}
		}
	}
	slices.Sort(tools)
	return slices.Compact(tools)
}

func (both pair) usualCalls(tool string) []policy.Call {
	calls := slices.DeleteFunc(both.everydayCalls(), func(call policy.Call) bool { return call.Tool != tool })
	switch {
	case tool == rules.Bash:
		return append(calls, newCall(tool, "cat .env"))
	case rules.FileRules(tool) != "":
		return append(calls, newCall(tool, "src/main.go"))
	case len(calls) == 0:
		return []policy.Call{policy.NewCall(tool, "{}")}
	}
	return calls
}

// addCallerChanges judges the changes to a skill, a subagent, a plugin or a launch that no verdict shows.
func (r revision) addCallerChanges(unseen *model.Unseen) {
	was, is := r.old.version, r.changed.version
	if was.Text == is.Text {
		return
	}
	if !is.IsWhole() {
		unseen.Report(codes.WhyVersionUnreadable, doc.Value{}, words.Code(is.Name)+" changed and cannot be read whole, so the change takes effect only once it is mended.")
		return
	}
	switch is.Kind {
	case doc.KindSkill:
		addWithHooks(unseen, skillKeys().Compare("", was.Root(), is.Root()), was.Root(), is.Root())
		addInlineCommands(unseen, was.File, is.File)
	case doc.KindSubagent:
		addWithHooks(unseen, subagentKeys().Compare("", was.Root(), is.Root()), was.Root(), is.Root())
	case doc.KindPlugin, doc.KindPluginHooks:
		addWithHooks(unseen, pluginKeys().Compare("", was.Root(), is.Root()), was.Root(), is.Root())
	case doc.KindOutsideLink:
		unseen.Report(codes.WhyVersionUnreadable, is.Root(), words.Code(is.Name)+" now links to another place outside the folder, which Permlens did not read.")
	default:
		r.addLaunchChanges(unseen)
	}
}

const proseKeys = "description when_to_use argument-hint arguments model effort color version license author metadata tags category keywords homepage repository"

func frontMatter() keydiff.Key {
	key := object("")
	key.Add(proseKeys+" name", harmless)
	key.Add("hooks", keydiff.Key{Other: hookEvent, Why: whyHooks})
	return key
}

func skillKeys() keydiff.Key {
	key := frontMatter()
	key.Add("allowed-tools disallowed-tools disallowedTools context", modelled)
	key.Add("user-invocable", harmless)
	key.Add("disable-model-invocation", explained("It decides whether the model can take the skill's grants by itself.", restricting))
	return key
}

func subagentKeys() keydiff.Key {
	key := frontMatter()
	key.Add("tools disallowedTools permissionMode memory", modelled)
	key.Add("maxTurns", harmless)
	key.Add("mcpServers", keydiff.Key{Judge: keydiff.TightIfGone, Why: "A server runs its own code, and brings tools."})
	return key
}

func pluginKeys() keydiff.Key {
	key := object(whyPlugins)
	key.Add(proseKeys, harmless)
	key.Add("hooks", keydiff.Key{Other: hookEvent, Why: whyHooks})
	return key
}

func addInlineCommands(unseen *model.Unseen, was, is *doc.File) {
	earlier := extension.InlineCommands(was)
	for _, command := range extension.InlineCommands(is) {
		isKnown := slices.ContainsFunc(earlier, func(other extension.InlineCommand) bool { return other.Line == command.Line })
		if !isKnown {
			message := "The inline command " + words.Code(words.Shorten(command.Line, 80)) + " is new. It runs as soon as the skill is invoked, if the rules allow it."
			unseen.Open = append(unseen.Open, because.At(policy.Decides, codes.WhyKeyChanged, new(is.Place(command.At)), message))
		}
	}
}

// addLaunchChanges compares who can start a session, and what it is started with beside its rules and its mode.
func (r revision) addLaunchChanges(unseen *model.Unseen) {
	was, is := r.old.Launch, r.changed.Launch
	if is == nil {
		return
	}
	if was == nil {
		was = &launch.Launch{}
		unseen.Report(codes.WhyKeyChanged, is.Trigger.At, words.Sentence(is.Label+" is new, and runs Claude Code"))
	} else if is.Trigger.Who != was.Trigger.Who && !(was.Trigger.IsOpen && !is.Trigger.IsOpen) {
		unseen.Report(codes.WhyKeyChanged, is.Trigger.At, words.Sentence(is.Label+" can now be triggered by "+is.Trigger.Who))
	}
	unseen.AddKeys(r.settings().Compare("settings", inlineSettings(was), inlineSettings(is)), "")
	if !slices.Equal(was.Unmodelled(), is.Unmodelled()) {
		unseen.Report(codes.WhyKeyChanged, is.File.Root(), words.Sentence(is.Label+" has other servers, plugins, secrets, token permissions or expressions, whose effect Permlens does not model"))
	}
	for _, other := range launch.Read(is.File, r.changed.version.Kind) {
		isSame := func(earlier *launch.Launch) bool {
			return earlier.Job == other.Job && keydiff.Equal(earlier.Step, other.Step)
		}
		if other.Job != is.Job && !slices.ContainsFunc(launch.Read(r.old.version.File, r.old.version.Kind), isSame) {
			unseen.Report(codes.WhyOtherJobChanged, other.Step, words.Sentence(other.Label+" changed too, and only one job is compared at a time"))
		}
	}
}

func inlineSettings(l *launch.Launch) doc.Value {
	for _, settings := range l.Settings {
		if settings.File != nil {
			return settings.File.Root()
		}
	}
	return doc.Value{}
}
