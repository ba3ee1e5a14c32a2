package share

import (
	"strings"

	"github.com/permlens/permlens/core/doc"
)

// DescribeContext writes out all that a case holds beside its documents.
func DescribeContext(c doc.Case) string {
	settings := [][2]string{
		{"Mode", c.Context.Mode}, {"Working directory", c.Context.Cwd}, {"Home", c.Context.Home},
		{"--allowedTools", c.Context.AllowedTools}, {"--disallowedTools", c.Context.DisallowedTools},
		{"Agent", c.Context.Agent}, {"Setup", c.Context.Setup}, {"Call", c.View.Call},
	}
	var lines []string
	for _, setting := range settings {
		if setting[1] != "" {
			lines = append(lines, setting[0]+": "+setting[1])
		}
	}
	for _, e := range c.Expect {
		lines = append(lines, strings.TrimSpace("Call: "+e.Tool+" "+string(e.Input)+" "+e.Verdict))
	}
	return strings.Join(lines, "\n")
}
