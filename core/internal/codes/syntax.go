package codes

import "github.com/permlens/permlens/core/finding"

// Syntax is the family of findings about the text.
var Syntax = family("The text").about(
	"[Broken text](files.md#broken-text) says after which of these the analysis goes on.")

// The findings about the text.
var (
	SyntaxComment = Syntax.finding("syntax/comment", finding.Error, "JSON has no comments.",
		text(`{"model": "opus" /* the default */}`))
	SyntaxTrailingComma = Syntax.finding("syntax/trailing-comma", finding.Error, "JSON has no comma after the last item.",
		text(`{"allow": ["Read",]}`))
	SyntaxMissingComma = Syntax.finding("syntax/missing-comma", finding.Error, "There is no comma between two items.",
		text(`{"allow": ["Read" "Edit"]}`))
	SyntaxLooseComma = Syntax.finding("syntax/loose-comma", finding.Error, "A comma follows a top-level value.",
		text(`{"id": 1},`))
	SyntaxCodeFence = Syntax.finding("syntax/code-fence", finding.Error, "A Markdown fence was copied along.",
		text("```json\n{}\n```"))
	SyntaxSmartQuotes = Syntax.finding("syntax/smart-quotes", finding.Error, "The quotes are curly, as chat tools write them.",
		text(`{“model”: “opus”}`))
	SyntaxOddSpace = Syntax.finding("syntax/odd-space", finding.Error, "There are no-break spaces, as chat tools write them.",
		text("{\u00a0\"model\": \"opus\"}"))
	SyntaxPython = Syntax.finding("syntax/python", finding.Error, "The text is a Python dump.",
		text(`{'enabled': True}`))
	SyntaxCutOff = Syntax.finding("syntax/cut-off", finding.Error, "A value stops before it is complete.",
		text(`{"allow": ["Read"`))
	SyntaxEmpty = Syntax.finding("syntax/empty", finding.Error, "The document holds no value.",
		text(``))
	SyntaxExtraValue = Syntax.finding("syntax/extra-value", finding.Error, "There is a second value, where this kind of document holds one.",
		settings(`{"model": "opus"} {"model": "haiku"}`))
	SyntaxNotJSON = Syntax.finding("syntax/not-json", finding.Error, "The text is YAML, and this kind of document is read as JSON only.",
		file("settings.yaml", `model: opus`).with("--kind settings"))
	SyntaxYAML = Syntax.finding("syntax/yaml", finding.Error, "The YAML is broken, or has a key that JSON cannot have.",
		file("data.yaml", `tools: [bash`))
	SyntaxEncoding = Syntax.finding("syntax/encoding", finding.Error, "There is a zero byte. A byte that is not UTF-8 is a warning.",
		text("{\x00}"))
	SyntaxInvalid = Syntax.finding("syntax/invalid", finding.Error, "The text is not JSON, for any other cause.",
		text(`{"path": "C:\src"}`))
	SyntaxDuplicateKey = Syntax.finding("syntax/duplicate-key", finding.Warning, "A key is set twice, and the last one wins.",
		text(`{"model": "opus", "model": "haiku"}`))
	SyntaxUnclosedQuote = Syntax.finding("syntax/unclosed-quote", finding.Error, "A quote in a command line is never closed.",
		file("command.txt", `claude -p "fix the tests`))
)
