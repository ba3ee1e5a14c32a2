package risk

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
)

var (
	// changingVerbs make or alter something.
	changingVerbs = strings.Fields("create write edit update set put add install upgrade up close comment review cp mv archive sync scale patch start deploy publish")
	// outwardThings are seen by other people, or lie where a rule on a tool sets no bounds, such as any file.
	outwardThings = strings.Fields("gist file files repo repository commit branch ref message email mail invoice order subscription record records query")
	// codeInputs tell a tool that runs what it is given, whatever its name.
	codeInputs = strings.Fields("command cmd cli_command code script function expression sql statement")
	// statements start SQL or Cypher. A `query` that starts otherwise is taken for a search.
	statements = strings.Fields("select insert update delete drop create alter truncate with explain match merge mutation")
)

// AgainstTool judges a tool of an MCP server, or a custom one, by its name.
func AgainstTool(tool string) string {
	name := withoutServer(tool)
	changesOutward := hasWord(name, changingVerbs) && hasWord(name, outwardThings)
	isFinal := isFinalTask(name) || changesOutward || hasWord(name, []string{"post", "comment"})
	if OfTool(name) >= Exposes || (isFinal && !isReadingTool(name)) {
		return whyName
	}
	return ""
}

// isReadingTool reports whether the first verb of a name reads, as in `get_release` and not in `promote_preview`.
func isReadingTool(name string) bool {
	for _, word := range wordsOf(name) {
		if slices.Contains(readingVerbs, word) || OfTool(word) == Reads {
			return true
		}
		if slices.Contains(changingVerbs, word) || namesFinalAction(word) || word == "post" {
			return false
		}
	}
	return false
}

// AgainstInput judges a tool by what it was given.
func AgainstInput(tool string, input doc.Value) string {
	query := input.Get("query")
	isSearch := hasWord(withoutServer(tool), []string{"search", "docs"})
	isStatement := !isSearch && startsWithWord(query.Str(), statements)
	if isStatement || slices.ContainsFunc(codeInputs, func(key string) bool { return input.Get(key).Exists() }) {
		return "Its input is code, and a rule on the tool would let any code run."
	}
	return ""
}
