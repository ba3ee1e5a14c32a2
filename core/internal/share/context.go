package share

import (
	"maps"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
)

// DescribeContext writes out all that a case holds beside its documents.
func DescribeContext(c doc.Case) string {
	settings := [][2]string{
		{"Mode", c.Context.Mode}, {"Working directory", c.Context.Cwd}, {"Home", c.Context.Home},
		{"--allowedTools", c.Context.AllowedTools}, {"--disallowedTools", c.Context.DisallowedTools},
		{"Agent", c.Context.Agent}, {"Setup", c.Context.Setup}, {"Folder", c.Context.Folder},
		{"Skill", c.Context.Skill}, {"Subagent", c.Context.Subagent}, {"Workflow", c.Context.Workflow}, {"Job", c.Context.Job},
		{"Sandbox", string(c.Context.Sandbox)}, {"Other hooks", string(c.Context.Hooks)}, {"Call", c.View.Call},
	}
	for _, command := range slices.Sorted(maps.Keys(c.Context.HookAnswers)) {
		settings = append(settings, [2]string{"Hook " + command, string(c.Context.HookAnswers[command])})
	}
	var lines []string
	for _, setting := range settings {
		if setting[1] != "" {
			lines = append(lines, setting[0]+": "+setting[1])
		}
	}
	for _, e := range c.Expect {
		if e.IsGuarantee() {
			lines = append(lines, strings.TrimSpace("Never: "+e.Never+" "+string(e.In)))
			continue
		}
		lines = append(lines, strings.TrimSpace("Call: "+e.Tool+" "+string(e.Input)+" "+e.Verdict))
	}
	return strings.Join(lines, "\n")
}
