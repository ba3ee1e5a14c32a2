package advise

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/policy"
)

// Samples returns a few calls worth trying, as one would type them. They are made from the
// configuration's own rules: one for each tool of each list, and some that test a rule's edges.
func Samples(c *config.Config) []string {
	const perList, longest = 2, 60
	var samples []string
	command := map[policy.Verdict]string{}
	for _, list := range config.Lists {
		var tools []string
		for _, r := range c.Written {
			if r.List != list || r.Fault != rules.Sound || slices.Contains(tools, r.Tool) {
				continue
			}
			text := sample(c, r)
			if text == "" || len(text) > longest {
				continue
			}
			tools = append(tools, r.Tool)
			if len(tools) <= perList {
				samples = append(samples, text)
			}
			if r.Tool == rules.Bash {
				command[list] = text
			}
		}
	}
	if allowed := command[policy.Allow]; allowed != "" {
		if other := cmp.Or(command[policy.Deny], command[policy.Ask]); other != "" {
			samples = append(samples, allowed+" && "+other)
		}
		samples = append(samples, "DEBUG=1 "+allowed)
	}
	if denied := command[policy.Deny]; denied != "" && !strings.Contains(denied, "'") {
		samples = append(samples, "sh -c '"+denied+"'")
	}
	return distinct(samples)
}

var wildcards = strings.NewReplacer("**/", "", "**", "notes.txt", "*", "example")

// sample returns a call that a rule is meant for, or "".
func sample(c *config.Config, r *rules.Rule) string {
	_, tool, isMCP := rules.SplitMCP(r.Tool)
	domain, isDomain := r.Domain()
	switch {
	case isMCP && tool == "":
		return wildcards.Replace(strings.TrimSuffix(r.Tool, "__")) + "__example"
	case isMCP:
		return wildcards.Replace(r.Tool)
	case r.IsWholeTool(), strings.HasPrefix(r.Specifier, "!"):
		return ""
	case r.Tool == rules.Bash:
		pattern := rules.ParseCommand(r.Specifier)
		if pattern.Pieces[0] == "" {
			return ""
		}
		return cmp.Or(pattern.Bare, strings.Join(pattern.Pieces, "example"))
	case r.Tool == rules.WebFetch && isDomain:
		return "https://" + wildcards.Replace(domain) + "/"
	case r.Tool == rules.Read, r.Tool == rules.Edit, r.Tool == rules.Write:
		file := strings.TrimPrefix(wildcards.Replace(r.Specifier), "./")
		if strings.HasPrefix(file, "/") {
			file = path.Join(c.Pattern(r).Base, file)
		}
		return r.Tool + " " + strings.TrimPrefix(file, c.Cwd+"/")
	}
	return ""
}
