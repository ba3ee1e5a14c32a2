package codes

import (
	"strings"

	"github.com/permlens/permlens/core/finding"
)

// Limit is the family of findings about an input that is past a limit.
var Limit = family("Past a limit").about(
	"[Limits](files.md#limits) has the numbers.")

// The findings about an input that is past a limit.
var (
	LimitSize = Limit.finding("limit/size", finding.Error, "A document, a value or its indentation is too big.",
		file("data.yaml", "- item\n…").repeating("- item\n", 800_000))
	LimitDepth = Limit.finding("limit/depth", finding.Error, "A document is nested too deeply.",
		text(`[…`).repeating("[", 300))
	LimitAliases = Limit.finding("limit/aliases", finding.Error, "YAML's aliases expand to too much.",
		file("data.yaml", "a: &a [1, …]\nb: [*a, *a, *a, *a, *a, *a]").repeating("1, ", 25_000))
	LimitSchemaSize = Limit.finding("limit/schema-size", finding.Error, "A schema is too big.",
		against(`{"allOf": [{"const": #}, …{}]}`, `1`).repeating(`{"const": #}, `, 5_001))
	LimitSchemaDepth = Limit.finding("limit/schema-depth", finding.Error, "A schema is nested too deeply.",
		against(strings.Repeat(`{"not":`, 34)+`{}`+strings.Repeat(`}`, 34), `1`))
	LimitSchemaWork = Limit.finding("limit/schema-work", finding.Error, "A schema takes too many steps on a value.",
		against(`{"items": {"allOf": [{"$ref": "#"}, {"$ref": "#"}]}}`, `[[[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]]`))
	LimitNumber = Limit.finding("limit/number", finding.Error, "A number is too big to compare.",
		against(`{"maximum": 1}`, `1e9999`))
	LimitPattern = Limit.finding("limit/pattern", finding.Error, "A schema's patterns are too big, or the text to match is.",
		against(`{"pattern": "a{1000}…"}`, `"a"`).repeating("a{1000}", 6))
	LimitAgents = Limit.finding("limit/agents", finding.Hint, "There are too many agents. The rest are not resolved or linted.",
		agent(`[`+agentA+`, …`+agentA+`]`).repeating(agentA+`, `, 1_001))
	LimitEntries = Limit.finding("limit/entries", finding.Error, "An agent has too many tools, servers or domains.",
		serverEntries(`{"name": "tool#"}, …{"name": "last"}`).repeating(`{"name": "tool#"}, `, 600))
	LimitLint = Limit.finding("limit/lint", finding.Hint, "There are too many rules. Those from here on were not linted.",
		permissions(`"allow": ["Bash(t# *)", …"Read"], "deny": ["Bash(t# *)", …"Edit"]`).repeating(`"Bash(t# *)", `, 20_000))
	LimitFindings = Limit.finding("limit/findings", finding.Error, "There are more findings than those listed. It is a hint where the rest was still checked.",
		against(`{"items": {"type": "string"}}`, `[1, …1]`).repeating("1, ", 1_100))
)
